/* Many worlds, after Twigg and James (2007): draw variations of a shot, keep a small summary of
 * where each one's smoke went, and search those. To refine a run, draw again from a moment in it.
 *
 * Calls that take const handles may run on any number of threads at once. */
#ifndef SMOKE_WORLDS_H
#define SMOKE_WORLDS_H

#include <smoke/scene.h>

AIRBEND_BEGIN_DECLS

/* ---- Variations ---- */

typedef struct smoke_sampler smoke_sampler;

/** With `from` at 0, a draw may change anything. Above 0, it leaves all before that many seconds as
 *  it was, so only timeline.* and smoke.* keys may vary. You own *out. */
AIRBEND_API airbend_status smoke_sampler_create(uint64_t seed, double from, smoke_sampler **out,
                                                airbend_error *error);
AIRBEND_API void smoke_sampler_free(smoke_sampler *sampler);

/** Varies one key, over "LOW:HIGH" or the list "A,B,C". The key is one of the scene's, or one that
 *  is drawn for each gesture: timeline.time (seconds added), timeline.strength (a factor),
 *  timeline.direction (degrees turned, any way), or timeline.x, .y or .z (added). At most 64 keys
 *  vary. The scene is only looked at. */
AIRBEND_API airbend_status smoke_sampler_vary(smoke_sampler *sampler, const smoke_scene *scene,
                                              const char *key, const char *values,
                                              airbend_error *error);

/** How many successive draws it takes to try each combination of the lists once. At most 2^32. */
AIRBEND_API uint64_t smoke_sampler_combinations(const smoke_sampler *sampler);

typedef struct smoke_summary smoke_summary;

/** Changes a scene and a timeline, which should be copies, into variation number `index` of the
 *  shot called `name`. The same seed, name and index always give the same variation. Each key's
 *  value, or its mean over the gestures, is noted in `notes`, which may be NULL. After a failure
 *  all three may be partly changed. */
AIRBEND_API airbend_status smoke_sampler_draw(const smoke_sampler *sampler, const char *name,
                                              uint64_t index, smoke_scene *scene,
                                              smoke_timeline *timeline, smoke_summary *notes,
                                              airbend_error *error);

/** How many simulations of a scene to run at once, for the most work per second within this
 *  machine's memory. *cores is how many there are to share; a 0 there becomes the number that
 *  this process may use. */
AIRBEND_API size_t smoke_scene_plan_jobs(const smoke_scene *scene, size_t *cores);

/* ---- Summaries ---- */

/** Makes a summary with no samples. You own *out. */
AIRBEND_API airbend_status smoke_summary_create(smoke_summary **out, airbend_error *error);
AIRBEND_API void smoke_summary_free(smoke_summary *summary);

/** Adds a sample at `time` seconds: the smoke in each block of cells, to within 3.2% of itself or
 *  1/4096 of the fullest block. Samples at that time or later are dropped first, so a resumed run
 *  can record again. All must be of one domain, and there can be 65535. */
AIRBEND_API airbend_status smoke_summary_record(smoke_summary *summary, const smoke_solver *solver,
                                                double time, airbend_error *error);

/** Keeps a named piece of text with the summary, in place of any with that name. Both are copied.
 *  There can be 1024 notes. */
AIRBEND_API airbend_status smoke_summary_set_note(smoke_summary *summary, const char *name,
                                                  const char *text, airbend_error *error);
/** That text, or NULL. It lives until the note is set again or the summary is freed. */
AIRBEND_API const char *smoke_summary_note(const smoke_summary *summary, const char *name);
/** The notes' names in the order that they were first set, and NULL past the last. */
AIRBEND_API const char *smoke_summary_note_name(const smoke_summary *summary, size_t index);

/** The file holds the notes too. */
AIRBEND_API airbend_status smoke_summary_save(const smoke_summary *summary, const char *path,
                                              airbend_error *error);
/** The same into new memory, which you free(). */
AIRBEND_API airbend_status smoke_summary_save_memory(const smoke_summary *summary, void **data,
                                                     size_t *size, airbend_error *error);
/** You own *out. */
AIRBEND_API airbend_status smoke_summary_load(const char *path, smoke_summary **out,
                                              airbend_error *error);
/** The same from memory, which is not kept. */
AIRBEND_API airbend_status smoke_summary_load_memory(const void *data, size_t size,
                                                     smoke_summary **out, airbend_error *error);

typedef struct smoke_summary_info {
    uint64_t struct_size;
    uint64_t samples;
    double end_time;           /**< Of the last sample, or 0. */
    airbend_vec3 origin, size; /**< The domain, in metres. */
    float block_size;          /**< Metres. Smoke counts as spread evenly over each block. */
    float peak_mass;           /**< The most smoke that any sample has, as density times m^3. */
} smoke_summary_info;

/** Pass sizeof *info. */
AIRBEND_API void smoke_summary_get_info(const smoke_summary *summary, smoke_summary_info *info,
                                        size_t size);

/* ---- Searching ---- */

/** A box in metres, over a span of time. Bounds may be infinite, and by default all are. */
typedef struct smoke_region {
    uint64_t struct_size;
    double from, to;
    airbend_vec3 low, high;
    /** Smoke is in the region when the box holds more than this share of the run's peak mass at one
     *  of its samples. Default 0.02. */
    float share;
    int32_t reserved;
} smoke_region;

/** Fills in the defaults. Pass sizeof *region. */
AIRBEND_API void smoke_region_init(smoke_region *region, size_t size);

typedef int32_t smoke_metric;
enum {
    SMOKE_METRIC_MASS = 0,   /**< The most smoke in the box at once, as density times m^3. */
    SMOKE_METRIC_HEIGHT = 1, /**< The highest Y of all the smoke's centre. The box is not used. */
    SMOKE_METRIC_SWIRL = 2,  /**< The smoke's mean vorticity, in 1/s. The box is not used. */
    SMOKE_METRIC_ARRIVAL = 3 /**< When smoke is first in the region; INFINITY for never. */
};

/** region may be NULL, for everywhere and always. */
AIRBEND_API airbend_status smoke_summary_measure(const smoke_summary *summary, smoke_metric metric,
                                                 const smoke_region *region, double *value,
                                                 airbend_error *error);

typedef struct smoke_query smoke_query;

/** Makes a query that every run passes, in the order given. threads may be NULL. You own *out. */
AIRBEND_API airbend_status smoke_query_create(const airbend_threads *threads, smoke_query **out,
                                              airbend_error *error);
AIRBEND_API void smoke_query_free(smoke_query *query);

/** Runs must also have smoke in the region at some time (reach), or at none (avoid). The region
 *  is copied. */
AIRBEND_API airbend_status smoke_query_reach(smoke_query *query, const smoke_region *region,
                                             airbend_error *error);
AIRBEND_API airbend_status smoke_query_avoid(smoke_query *query, const smoke_region *region,
                                             airbend_error *error);
/** Puts the largest value first, or the earliest arrival, unless `reverse`. region may be NULL. */
AIRBEND_API airbend_status smoke_query_rank(smoke_query *query, smoke_metric metric,
                                            const smoke_region *region, bool reverse,
                                            airbend_error *error);

/** A run that passes a query. */
typedef struct smoke_match {
    size_t index; /**< Among the summaries. */
    AIRBEND_GAP_32
    double value; /**< Of the ranking's metric; 0 when there is none. */
} smoke_match;

/** Writes the runs that pass, best first and ties in the order given, and returns how many. matches
 *  must have room for `count`. */
AIRBEND_API size_t smoke_query_run(smoke_query *query, const smoke_summary *const *summaries,
                                   size_t count, smoke_match *matches);

AIRBEND_END_DECLS
#endif
