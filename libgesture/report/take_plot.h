/* One take on a time line, as inline SVG: its marks, how much moved, and its detections. */
#ifndef GESTURE_REPORT_TAKE_PLOT_H
#define GESTURE_REPORT_TAKE_PLOT_H

#include "common/text/write.h"
#include "libgesture/model/spot_findings.h"

typedef struct take_findings {
    size_t take;
    const gesture_finding *items;
    size_t count, faults;
} take_findings;

/* The time line wraps after `row_seconds`, and a shorter take is spread out. */
void plot_take(const gesture_spot_report *report, const take_findings *findings, double row_seconds,
               output *page);

/* A round time in which a typical mark is wide enough to read. */
double plot_row_seconds(const gesture_set *set);

#endif
