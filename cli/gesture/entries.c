#include "cli/gesture/entries.h"

#include "cli/support/file.h"

#include <math.h>

static mocap_manifest_entry entry_at(const mocap_manifest *manifest, size_t index) {
    mocap_manifest_entry entry;
    mocap_manifest_get_entry(manifest, index, &entry, sizeof entry);
    return entry;
}

bool entries_have_spans(const mocap_manifest *manifest) {
    for (size_t i = 0; i < mocap_manifest_count(manifest); i++) {
        mocap_manifest_entry entry = entry_at(manifest, i);
        if (isfinite(entry.start) || isfinite(entry.end))
            return true;
    }
    return false;
}

void put_entry_file(FILE *stream, const mocap_manifest *manifest, size_t index) {
    cli_put_csv(stream, entry_at(manifest, index).file);
}

static void put_time(FILE *stream, double seconds) {
    fputc(',', stream);
    if (isfinite(seconds))
        fprintf(stream, "%.15g", seconds);
}

void put_entry_span(FILE *stream, const mocap_manifest *manifest, size_t index) {
    mocap_manifest_entry entry = entry_at(manifest, index);
    put_time(stream, entry.start);
    put_time(stream, entry.end);
}
