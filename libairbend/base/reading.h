/* libmocap's options for reading, and the lists of files that are read with them. All is
 * inline, since each folder of libairbend is linked on its own. */
#ifndef LIBAIRBEND_BASE_READING_H
#define LIBAIRBEND_BASE_READING_H

#include "common/error.h"
#include "common/sized.h"

#include <mocap/file.h>
#include <mocap/manifest.h>

/* Lays the caller's options, which may be NULL, over the defaults. */
static inline airbend_status import_read_options(mocap_read_options *ours,
                                                 const mocap_read_options *theirs,
                                                 airbend_error *error) {
    mocap_read_options_init(ours, sizeof *ours);
    return sized_import(ours, sizeof *ours, theirs, "mocap_read_options", error);
}

static inline warning_sink read_warnings(const mocap_read_options *read) {
    return (warning_sink){read->warn, read->user};
}

/* Options for a list that needs no labels, with the callbacks of `read`. */
static inline mocap_manifest_options listing_options(const mocap_read_options *read) {
    mocap_manifest_options options;
    mocap_manifest_options_init(&options, sizeof options);
    options.unlabelled = true;
    options.warn = read->warn;
    options.opening = read->opening;
    options.user = read->user;
    options.read = read;
    return options;
}

static inline mocap_manifest_entry entry_at(const mocap_manifest *manifest, size_t index) {
    mocap_manifest_entry entry;
    mocap_manifest_get_entry(manifest, index, &entry, sizeof entry);
    return entry;
}

#endif
