/* The report's figures, as inline SVG that its style sheet colours. */
#ifndef GESTURE_REPORT_SVG_H
#define GESTURE_REPORT_SVG_H

#include "common/text/write.h"
#include "libgesture/report/findings.h"

/* The share of answers that were right, against their confidence. */
void plot_reliability(const gesture_report *self, output *page);
/* A dot per example at its matching score, in a row per gesture. */
void plot_examples(const gesture_report *self, output *page);
/* `counts` has a row of answers for each label. */
void plot_confusion(const char *const *gestures, size_t labels, const size_t *counts, output *page);

#endif
