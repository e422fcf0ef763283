/* Searching a library of takes for movement like a query, through a match web (Kovar and Gleicher
 * 2004): a stored summary of everywhere that two takes run alike. Takes may differ in skeleton,
 * size, units, up axis and rate. Times are seconds on each take's own clock. */
#ifndef GESTURE_WEB_H
#define GESTURE_WEB_H

#include <gesture/input.h>

AIRBEND_BEGIN_DECLS

typedef struct gesture_web gesture_web;

enum {
    GESTURE_WEB_MAX_SECONDS = 86400,   /**< In one take. */
    GESTURE_WEB_MAX_PART_SECONDS = 120 /**< In a query that compares only some joints. */
};

/** You own *out. */
AIRBEND_API airbend_status gesture_web_create(gesture_web **out, airbend_error *error);
AIRBEND_API void gesture_web_free(gesture_web *web);

/** Copies what the web needs of a take, which is numbered after the others. If the first take has
 *  both arms and legs, every take must; otherwise every take must have the first one's joints.
 *  `path` is the file that it was read from, or NULL. Call gesture_web_build after adding. */
AIRBEND_API airbend_status gesture_web_add(gesture_web *web, const gesture_motion *take,
                                           const char *path, airbend_error *error);

/** Removes a take and its matches. Later takes move down by one. */
AIRBEND_API void gesture_web_remove(gesture_web *web, size_t take);

typedef struct gesture_web_options {
    uint64_t struct_size;
    airbend_threads threads;
    airbend_progress_fn *progress; /**< May be NULL. */
    void *user;
    AIRBEND_PAD_32
} gesture_web_options;

/** Fills in the defaults. Pass sizeof *options. */
AIRBEND_API void gesture_web_options_init(gesture_web_options *options, size_t size);

/** Compares the takes added since the last build with each other and with the rest. The result is
 *  that of building all at once. After a failure or cancellation, calling again carries on. */
AIRBEND_API airbend_status gesture_web_build(gesture_web *web, const gesture_web_options *options,
                                             airbend_error *error);

/** Takes' files are found again if they move along with the web's file, or if it moves alone. */
AIRBEND_API airbend_status gesture_web_save(const gesture_web *web, const char *path,
                                            airbend_error *error);
/** You own *out. It does not look inside the takes' files; see gesture_web_check_source. */
AIRBEND_API airbend_status gesture_web_load(const char *path, gesture_web **out,
                                            airbend_error *error);

/** To new memory that you free with free(). Takes' files are then known only by absolute paths. */
AIRBEND_API airbend_status gesture_web_save_memory(const gesture_web *web, void **data,
                                                   size_t *size, airbend_error *error);
/** You own *out, which needs nothing of the bytes afterwards. */
AIRBEND_API airbend_status gesture_web_load_memory(const void *data, size_t size, gesture_web **out,
                                                   airbend_error *error);

/** Its strings last until the web changes. */
typedef struct gesture_web_take {
    uint64_t struct_size;
    const char *name; /**< The motion's, or "". */
    const char *path; /**< Its file's absolute path, or "" if it came from none. */
    double start, end;
} gesture_web_take;

AIRBEND_API size_t gesture_web_take_count(const gesture_web *web);
/** Pass sizeof *take. */
AIRBEND_API void gesture_web_get_take(const gesture_web *web, size_t index, gesture_web_take *take,
                                      size_t size);
/** What to call a take: the name that it was added under, if that still leads to its file, and
 *  otherwise the file's absolute path. It lasts until the web changes. */
AIRBEND_API const char *gesture_web_take_file(const gesture_web *web, size_t index);
/** The take that came from this file, however the path is spelt, or -1. */
AIRBEND_API int64_t gesture_web_find_take(const gesture_web *web, const char *path);

/** Fails with AIRBEND_EIO if the take's file is gone, and with AIRBEND_EINVAL if its content has
 *  changed. A file is only read if its size is the same and its date is not. */
AIRBEND_API airbend_status gesture_web_check_source(const gesture_web *web, size_t take,
                                                    airbend_error *error);

/** A moment of each of two takes at which they are alike. */
typedef struct gesture_web_cell {
    size_t takes[2];
    double times[2];
    float distance;
    int32_t is_bridge; /**< 0 on a chain, 1 on a bridge between chains. */
} gesture_web_cell;

typedef void gesture_web_cell_fn(void *user, const gesture_web_cell *cell);

/** Visits every cell in one of its two orders, for drawing. Cells are 1/30 s apart. */
AIRBEND_API void gesture_web_visit(const gesture_web *web, gesture_web_cell_fn *visit, void *user);

typedef struct gesture_search_options {
    uint64_t struct_size;
    /** The largest distance at which two segments match: their points' separation, relative to how
     *  fast they move. Default 0.6; at most 1. Tiers after 30 matches use three quarters of it. */
    double threshold;
    /** When even the closest match is far, as for a new performer, the first tier takes all within
     *  15% of it, up to this distance. Default 0.8; at most 1. 0 keeps to the threshold. */
    double loosest_threshold;
    /** Each tier's matches are the next one's queries. Default 3; 0 goes on until none is new. */
    size_t tiers;
    airbend_threads threads; /**< For a query from outside the web, a mirror image or a part. */
    /** NULL, or the joints to compare, with commas between: "legs", "arms", "left_leg", "hands",
     *  "all", "right_knee"... There is then one tier, and a distance of 1 is as far from the query
     *  as holding still. If loosest_threshold is above threshold, matches go 1.6 times as far as
     *  the tenth closest, but at least to 3/4 of threshold and at most to loosest_threshold. */
    const char *joints;
    int32_t mirror; /**< Nonzero: also find the query's mirror image. */
    int32_t reserved;
    AIRBEND_PAD_32
} gesture_search_options;

/** Fills in the defaults. Pass sizeof *options. */
AIRBEND_API void gesture_search_options_init(gesture_search_options *options, size_t size);

/** The segments that a search found, best first. No two overlap by more than a quarter. */
typedef struct gesture_hits gesture_hits;

/** Searches for a span of one of the web's takes; that span is the first hit. NaN is that end of
 *  the take. You own *out. Any number of threads may search one web. */
AIRBEND_API airbend_status gesture_web_search(const gesture_web *web, size_t take, double start,
                                              double end, const gesture_search_options *options,
                                              gesture_hits **out, airbend_error *error);

/** The same for a span of any recording. */
AIRBEND_API airbend_status gesture_web_search_motion(const gesture_web *web,
                                                     const gesture_motion *recording, double start,
                                                     double end,
                                                     const gesture_search_options *options,
                                                     gesture_hits **out, airbend_error *error);

typedef struct gesture_hit {
    uint64_t struct_size;
    size_t take;
    AIRBEND_GAP_32
    double start, end;
    double distance; /**< Summed over the tiers that lead to it. */
    size_t tier;     /**< 0 for the query itself, 1 for its own matches, and so on. */
    /** The time alignment: time_count evenly spaced moments of the query, from its start to its
     *  end, and the take's for each. Neither ever falls. They belong to the hits. */
    size_t time_count;
    const double *query_times, *times;
    int32_t mirrored; /**< Nonzero: it is the segment's mirror image that is like the query. */
    int32_t reserved;
} gesture_hit;

AIRBEND_API size_t gesture_hits_count(const gesture_hits *hits);
/** Pass sizeof *hit. */
AIRBEND_API void gesture_hits_get_hit(const gesture_hits *hits, size_t index, gesture_hit *hit,
                                      size_t size);
AIRBEND_API void gesture_hits_free(gesture_hits *hits);

AIRBEND_END_DECLS
#endif
