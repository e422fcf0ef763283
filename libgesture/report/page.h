/* What the reports' pages share: their style, and the cells of their tables. */
#ifndef GESTURE_REPORT_PAGE_H
#define GESTURE_REPORT_PAGE_H

#include "common/text/write.h"

/* All that comes before the heading. `style` is added to the style sheet. */
void put_page_head(output *page, const char *style);

void put_name(output *page, const char *text);
/* These give a dash for NaN. */
void put_share(output *page, double share);
void put_number(output *page, double value);
/* Two cells: a bar, and the share. */
void put_bar(output *page, double share);
/* "manifest.csv:12", or a dash for line 0. */
void put_line(output *page, const char *listing, uint64_t line);

/* A note for each label whose `meant` is another. */
void put_misspelt(output *page, const char *const *labels, const size_t *meant, size_t count);

#endif
