/* A spotting report as one page that needs no other file and runs no script. */
#ifndef GESTURE_REPORT_SPOT_HTML_H
#define GESTURE_REPORT_SPOT_HTML_H

#include "common/text/write.h"

#include <gesture/spot_report.h>

void put_spot_report_html(const gesture_spot_report *self, output *page);

#endif
