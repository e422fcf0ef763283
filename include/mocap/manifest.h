/* Manifests: lists of recordings, with their labels, performers and spans. */
#ifndef MOCAP_MANIFEST_H
#define MOCAP_MANIFEST_H

#include <mocap/file.h>

AIRBEND_BEGIN_DECLS

enum {
    MOCAP_MAX_MANIFEST_ENTRIES = 1000000,
    MOCAP_MAX_SERIES_VALUES = 100000000 /**< In one UCR, UEA or GRT file. */
};

typedef struct mocap_manifest mocap_manifest;

typedef struct mocap_manifest_options {
    uint64_t struct_size;
    /** Takes labels and subjects from file names: "{label}_{subject}_*". `*` skips anything but a
     *  slash. It is matched against the end of each path, extensions aside, so it may name folders
     *  too: "{subject}/{label}_*". What it finds replaces a manifest's own. May be NULL. */
    const char *pattern;
    int32_t unlabelled; /**< Nonzero accepts entries that have no label. */
    int32_t reserved;
    airbend_warning_fn *warn; /**< May be NULL. */
    void *user;               /**< Passed to both callbacks. */
    /** Hears of each table that is read, such as the manifest.csv in a folder. May be NULL. */
    void (*opening)(void *user, const char *path);
    /** For UCR, UEA and GRT files: `fps` is their rate, which is otherwise 30, and `format` may be
     *  "ucr", "ts", "arff" or "grt". With a `layout`, no table is taken for UCR's. May be NULL. */
    const mocap_read_options *read;
    AIRBEND_PAD_32
} mocap_manifest_options;

/** One example. Its strings are never NULL and live as long as the manifest. */
typedef struct mocap_manifest_entry {
    uint64_t struct_size;
    const char *file;    /**< As the manifest or the list gave it; for a folder, relative to it. */
    const char *path;    /**< What to open. */
    const char *label;   /**< "" when there is none. */
    const char *subject; /**< Who performed it, or "". */
    double start, end;   /**< Seconds on the recording's clock; -INFINITY, INFINITY where absent. */
    uint64_t line;       /**< In the manifest, from 1; 0 for a folder or a list. */
    const char *listing; /**< The file that has that line, or "". */
    /** The series itself, from a UCR, UEA or GRT file, whose `file` ends in its number, as in
     *  "Wafer_TRAIN.tsv#12". The manifest owns it. NULL for a recording, which `path` leads to. */
    const mocap_clip *clip;
    /** Nonzero if the row has 1, yes or true under `mirrored`, as the results of a search may. */
    int32_t mirrored;
    int32_t reserved;
} mocap_manifest_entry;

/** Fills in the defaults. Pass sizeof *options. Thread-safe. */
AIRBEND_API void mocap_manifest_options_init(mocap_manifest_options *options, size_t size);

/** Whether the path is a folder of recordings, a table with a `file` column, or a UCR, UEA or GRT
 *  file, rather than one recording. False for "-", pipes and whatever can't be read.
 *  Thread-safe. */
AIRBEND_API bool mocap_is_manifest(const char *path);

/** Reads a CSV table of file,label[,subject,start,end] or a UCR, UEA or GRT file in its own order,
 *  or lists a folder in name order: each subfolder is a label, unless the folder holds a
 *  manifest.csv. A label or subject that is spelt in several ways keeps the first. Fails if it
 *  lists nothing or a file is missing; recordings are not opened. You own *out. Thread-safe. */
AIRBEND_API airbend_status mocap_manifest_read(const char *path,
                                               const mocap_manifest_options *options,
                                               mocap_manifest **out, airbend_error *error);

/** Joins the entries of several paths, in order. Each is a manifest, a folder or one recording,
 *  whose label can only come from the pattern. You own *out. Thread-safe. */
AIRBEND_API airbend_status mocap_manifest_gather(const char *const *paths, size_t count,
                                                 const mocap_manifest_options *options,
                                                 mocap_manifest **out, airbend_error *error);

AIRBEND_API void mocap_manifest_free(mocap_manifest *manifest);

/** The number of entries, at least 1. Thread-safe. */
AIRBEND_API size_t mocap_manifest_count(const mocap_manifest *manifest);

/** Describes the entry at an index below the count. Pass sizeof *entry. Thread-safe. */
AIRBEND_API void mocap_manifest_get_entry(const mocap_manifest *manifest, size_t index,
                                          mocap_manifest_entry *entry, size_t size);

AIRBEND_END_DECLS
#endif
