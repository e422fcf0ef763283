/* A match web of files: keeping it up to date, searching it, and cutting out what was found. */
#ifndef AIRBEND_SEARCH_H
#define AIRBEND_SEARCH_H

#include <airbend/dataset.h>

#include <gesture/web.h>

AIRBEND_BEGIN_DECLS

/** Drops the takes whose files are gone and reads again those that have changed, telling on_error
 *  of each. Then it adds the new files among the paths, which are manifests, folders or recordings;
 *  count may be 0. *added, which may be NULL, is how many takes were read. Call gesture_web_build
 *  next. After a failure, the web keeps the changes so far. */
AIRBEND_API airbend_status airbend_web_update(gesture_web *web, const char *const *paths,
                                              size_t count, const airbend_files_options *options,
                                              size_t *added, airbend_error *error);

/** As gesture_web_search, for a span of a file. The file is read only if it is none of the web's
 *  takes. `read` may be NULL. You own *out. */
AIRBEND_API airbend_status airbend_web_search(const gesture_web *web, const char *path,
                                              double start, double end,
                                              const mocap_read_options *read,
                                              const gesture_search_options *options,
                                              gesture_hits **out, airbend_error *error);

/** Receives the hit with this index, as a clip that lasts for the call. A status other than
 *  AIRBEND_OK ends the cutting. */
typedef airbend_status airbend_hit_fn(void *user, size_t index, const mocap_clip *clip,
                                      airbend_error *error);

enum { AIRBEND_MAX_SHEET_HITS = 60 };

typedef struct airbend_cut_options {
    uint64_t struct_size;
    size_t max_hits;                /**< How many of the best to cut. Default SIZE_MAX. */
    const mocap_read_options *read; /**< May be NULL. */
    airbend_hit_fn *on_clip;        /**< May be NULL. */
    void *user;
    /** Nonzero: each is the cycle nearest to its hit, closed as by mocap_clip_loop. */
    int32_t loop;
    int32_t reserved;
} airbend_cut_options;

/** Fills in the defaults. Pass sizeof *options. */
AIRBEND_API void airbend_cut_options_init(airbend_cut_options *options, size_t size);

/** Cuts hits out of their takes' files, a take at a time, so that each is read once, and mirrors
 *  those that matched in mirror image. `sheet` may be NULL. Otherwise it gets a picture of the
 *  first AIRBEND_MAX_SHEET_HITS, with a strip of poses for each, in which a column shows one moment
 *  of the query. Release its pixels with free(). */
AIRBEND_API airbend_status airbend_hits_cut(const gesture_web *web, const gesture_hits *hits,
                                            const airbend_cut_options *options,
                                            airbend_picture *sheet, airbend_error *error);

AIRBEND_END_DECLS
#endif
