/* The CSV columns that say which input a row is about. */
#ifndef CLI_GESTURE_ENTRIES_H
#define CLI_GESTURE_ENTRIES_H

#include <mocap/manifest.h>

#include <stdio.h>

/* Whether any entry is cut from a longer take, so that rows need start and end columns. */
bool entries_have_spans(const mocap_manifest *manifest);

void put_entry_file(FILE *stream, const mocap_manifest *manifest, size_t index);
/* ",start,end" */
void put_entry_span(FILE *stream, const mocap_manifest *manifest, size_t index);

#endif
