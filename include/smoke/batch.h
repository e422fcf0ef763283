/* A batch is many timelines, each under seeded variations, with a folder for every run. A catalog
 * is the finished runs of such a batch.
 *
 *     smoke_batch_create("worlds", scene, &options, &batch, &error);
 *     smoke_batch_vary(batch, "smoke.buoyancy", "0:2", &error);
 *     smoke_batch_add_timeline(batch, "moves", timeline, &error);
 *     smoke_batch_run(batch, &error);
 *
 *     smoke_catalog_open("worlds", NULL, NULL, NULL, &catalog, &error);
 *     smoke_catalog_select(catalog, query);
 *     const char *best = smoke_catalog_name(catalog, 0);
 *
 * The same batch again skips its finished runs and resumes the others, even after a crash. Finished
 * work stays after a failure. docs/batch.md describes the folder. */
#ifndef SMOKE_BATCH_H
#define SMOKE_BATCH_H

#include <smoke/shot.h>
#include <smoke/worlds.h>

AIRBEND_BEGIN_DECLS

/* ---- Saying what to run ---- */

typedef struct smoke_batch smoke_batch;

enum { SMOKE_BATCH_MAX_SAMPLES = 1000000 };
enum {
    SMOKE_WRITE_VDB = 1 << 0,
    SMOKE_WRITE_NPZ = 1 << 1,
    SMOKE_WRITE_PNG = 1 << 2,
    SMOKE_WRITE_GIF = 1 << 3,
    SMOKE_WRITE_MP4 = 1 << 4,
    SMOKE_WRITE_EXR = 1 << 5,
    SMOKE_WRITE_CAMERA = 1 << 6,
    SMOKE_WRITE_BLENDER = 1 << 7, /**< The script, and so the VDB files too. */
    SMOKE_WRITE_FLIPBOOK = 1 << 8
};

typedef struct smoke_batch_options {
    uint64_t struct_size;
    uint64_t seed; /**< Chooses the variations. Default 1. */
    /** Runs of each timeline. The default, 0, makes one for each combination of the lists that
     *  vary. With no list it makes 1, or 16 when refining. */
    int64_t samples;
    /** Makes only every shard_count-th run, from number shard_index. Default 0 of 1. */
    int64_t shard_index, shard_count;
    double checkpoint_seconds; /**< Between checkpoints, by the wall clock. Default 2. */
    airbend_threads threads;
    const smoke_callbacks *callbacks; /**< May be NULL. Runs get previews if it can write movies. */
    const char *stats; /**< NAME.csv, for each run's statistics in its folder. Default NULL. */
    uint32_t writes;   /**< SMOKE_WRITE_ flags. Default SMOKE_WRITE_VDB. */
    /** At 1, replaces finished runs that had other inputs, and a runs.csv or index.html that no
     *  batch wrote. Default 0. */
    int32_t force;
    AIRBEND_PAD_32
} smoke_batch_options;

/** Fills in the defaults. Pass sizeof *options. */
AIRBEND_API void smoke_batch_options_init(smoke_batch_options *options, size_t size);

/** Copies its arguments, and changes no file. scene and options may be NULL for the defaults.
 *  folder may be NULL if the batch is to refine a run, and its runs then go beside that one. You
 *  own *out. */
AIRBEND_API airbend_status smoke_batch_create(const char *folder, const smoke_scene *scene,
                                              const smoke_batch_options *options, smoke_batch **out,
                                              airbend_error *error);
AIRBEND_API void smoke_batch_free(smoke_batch *batch);

/** Makes the batch sample new futures for a finished run. It takes that run's scene and timeline,
 *  and keeps all before `moment` seconds. Call it before varying or adding anything. After a
 *  failure, the batch can only be freed. */
AIRBEND_API airbend_status smoke_batch_refine(smoke_batch *batch, const char *run_folder,
                                              double moment, airbend_error *error);

/** As smoke_sampler_vary. If several samples are wanted and no key varies, the gestures' times,
 *  strengths and directions do. */
AIRBEND_API airbend_status smoke_batch_vary(smoke_batch *batch, const char *key, const char *values,
                                            airbend_error *error);

/** Copies a timeline, whose runs are called NAME-0001 and so on. */
AIRBEND_API airbend_status smoke_batch_add_timeline(smoke_batch *batch, const char *name,
                                                    const smoke_timeline *timeline,
                                                    airbend_error *error);
/** The same with a copy of a scene of its own, such as one with the take that it was spotted in. */
AIRBEND_API airbend_status smoke_batch_add_shot(smoke_batch *batch, const char *name,
                                                const smoke_scene *scene,
                                                const smoke_timeline *timeline,
                                                airbend_error *error);
/** Adds timelines from files, and from folders of them. One with a fault is reported to the `note`
 *  callback, and its runs fail. The call itself fails only if none can be read. */
AIRBEND_API airbend_status smoke_batch_read_timelines(smoke_batch *batch, const char *const *paths,
                                                      size_t count, airbend_error *error);

/** Plans, makes each run in turn and finishes. A run that fails gets a warning and stops nothing,
 *  and the call then fails at the end. Progress is that of the run under way. */
AIRBEND_API airbend_status smoke_batch_run(smoke_batch *batch, airbend_error *error);

/* ---- The same in steps, for hosts with threads or processes of their own ---- */

/** The runs of this shard. */
typedef struct smoke_batch_info {
    uint64_t struct_size;
    uint64_t pending;    /**< To be made. They are the indices of the calls below. */
    uint64_t outdated;   /**< Of those, how many will replace a finished run. */
    uint64_t finished;   /**< To be skipped. */
    uint64_t unreadable; /**< Failed already, since their timeline could not be read. */
    /** Estimates of what the pending runs write: usually, and if smoke fills the domain. */
    double usual_bytes, full_bytes;
    size_t jobs, cores; /**< As smoke_scene_plan_jobs gives them. */
    const char *folder; /**< It lives as long as the batch. */
    AIRBEND_PAD_32
} smoke_batch_info;

/** Finds what is left to do, and changes no file. It fails if that needs `force`. Lists with more
 *  combinations than there can be samples are AIRBEND_ELIMIT. Pass sizeof *info. */
AIRBEND_API airbend_status smoke_batch_plan(smoke_batch *batch, smoke_batch_info *info, size_t size,
                                            airbend_error *error);

enum { SMOKE_RUN_NAME_SIZE = 200 };
/** Writes the name of a pending run's folder, or "" if index is past the last. */
AIRBEND_API void smoke_batch_get_run_name(const smoke_batch *batch, size_t index,
                                          char name[SMOKE_RUN_NAME_SIZE]);

/** Makes a pending run. If that fails, the reason is also kept as NAME.log. Any number of threads
 *  and processes may call it at once. threads may be NULL, for the batch's own. */
AIRBEND_API airbend_status smoke_batch_make_run(const smoke_batch *batch, size_t index,
                                                const airbend_threads *threads,
                                                airbend_error *error);
/** Keeps the reason for a failure that smoke_batch_make_run could not, such as a crash. */
AIRBEND_API void smoke_batch_fail_run(const smoke_batch *batch, size_t index, const char *reason);

/** Lists the finished runs in runs.csv and, once every shard has tried all of its own, in
 *  index.html. has_page says whether it got that far, and may be NULL. */
AIRBEND_API airbend_status smoke_batch_finish(const smoke_batch *batch, bool *has_page,
                                              airbend_error *error);

/* ---- Catalogs ---- */

typedef struct smoke_catalog smoke_catalog;

/** Reads the summary of every finished run, and selects them all in order of name. A damaged one
 *  is left out, with a warning. threads and warn may be NULL. You own *out. */
AIRBEND_API airbend_status smoke_catalog_open(const char *folder, const airbend_threads *threads,
                                              airbend_warning_fn *warn, void *user,
                                              smoke_catalog **out, airbend_error *error);
AIRBEND_API void smoke_catalog_free(smoke_catalog *catalog);

/** Selects, from all the runs, those that pass the query, best first. Returns how many. */
AIRBEND_API size_t smoke_catalog_select(smoke_catalog *catalog, smoke_query *query);

/** How many runs are selected. */
AIRBEND_API size_t smoke_catalog_count(const smoke_catalog *catalog);
/** A selected run's name and summary live as long as the catalog, and are NULL past the last. */
AIRBEND_API const char *smoke_catalog_name(const smoke_catalog *catalog, size_t index);
AIRBEND_API const smoke_summary *smoke_catalog_summary(const smoke_catalog *catalog, size_t index);

/** Writes the first `most` selected runs as a page to choose from if the path ends in .html, and
 *  otherwise as CSV. 0 is all of them, or 200 in a page. Without `force`, it replaces no file of
 *  another kind, and leaves no batch with fewer runs in its own runs.csv or index.html. */
AIRBEND_API airbend_status smoke_catalog_write(const smoke_catalog *catalog, const char *path,
                                               size_t most, bool force, airbend_error *error);

AIRBEND_END_DECLS
#endif
