/* A report as one page that needs no other file and runs no script. */
#ifndef GESTURE_REPORT_HTML_H
#define GESTURE_REPORT_HTML_H

#include "common/text/write.h"

#include <gesture/report.h>

void put_report_html(const gesture_report *self, output *page);

#endif
