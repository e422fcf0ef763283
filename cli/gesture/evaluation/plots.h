/* The report's figures, as inline SVG that its style sheet colours. */
#ifndef CLI_GESTURE_PLOTS_H
#define CLI_GESTURE_PLOTS_H

#include "cli/gesture/evaluation/findings.h"

/* The share of answers that were right, against their confidence. */
void plot_reliability(const findings *self, FILE *stream);
/* A dot per example at its matching score, in a row per gesture. */
void plot_examples(const findings *self, FILE *stream);
void plot_confusion(const findings *self, FILE *stream);

#endif
