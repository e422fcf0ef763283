/* One simulation from its first frame to its last. run_frames has the outline. */
#include "libsmoke/shot/shot.h"

#include "common/memory.h"
#include "common/os/clock.h"
#include "common/os/floats.h"
#include "common/os/lock.h"
#include "common/os/thread.h"
#include "common/sized.h"
#include "common/strings.h"
#include "common/text/numbered.h"
#include "libsmoke/detail/result.h"
#include "libsmoke/scene/scene_v1.h"
#include "libsmoke/shot/files.h"
#include "libsmoke/shot/finished_run.h"
#include "libsmoke/shot/identity.h"
#include "libsmoke/shot/stream_cache.h"
#include "libsmoke/simulation/simulation.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <unistd.h>

/* Saving may take at most this share of the time, however large the grid. */
#define MOST_SAVING_SHARE 0.02

typedef struct shot {
    shot_job job;
    smoke_scene *own_scene; /* in place of the job's, once it has been adjusted */
    smoke_scene_info info;
    smoke_simulation_options options;
    smoke_simulation *simulation;
    smoke_volume *replayed;
    int64_t done; /* frames finished; negative during the preroll */

    shot_outputs *outputs;
    shot_frame frames[2]; /* one is filled while the other is written */
    const shot_frame *being_written;
    pthread_t writer;
    bool has_writer;
    airbend_status write_status;
    airbend_error write_error;

    uint64_t identity;   /* of all that decides the frames' bytes */
    uint64_t tag;        /* of that and the outputs, to know our checkpoint by */
    uint64_t tag_v1;     /* the same without the engine, as release 1.0 stored it */
    uint64_t loaded_tag; /* of the checkpoint that was there */
    char *default_checkpoint;
    file_lock checkpoint_lock;
    stream_cache cache;
    double next_save;
} shot;

/* ---- Starting ---- */

static airbend_status need_own_scene(shot *self, airbend_error *error) {
    if (!self->own_scene)
        TRY(smoke_scene_copy(self->job.scene, &self->own_scene, error));
    self->job.scene = self->own_scene;
    return AIRBEND_OK;
}

static airbend_status adjust_scene(shot *self, const char *key, const char *value,
                                   airbend_error *error) {
    TRY(need_own_scene(self, error));
    return smoke_scene_set(self->own_scene, key, value, error);
}

/* Blender's volumes hold what pictures show, unless the scene says otherwise: the wisps, and the
 * fading at the edges. */
static airbend_status adjust_for_blender(shot *self, airbend_error *error) {
    const detail_settings detail = self->job.scene->sections[SECTION_DETAIL].values.detail;
    if (!detail.upsample)
        TRY(adjust_scene(self, "detail.upsample", detail.resolution > 4 ? "8" : "4", error));
    return smoke_scene_is_set(self->job.scene, "vdb.fade")
               ? AIRBEND_OK
               : adjust_scene(self, "vdb.fade", "all", error);
}

static void read_scene_info(shot *self) {
    const shot_job *job = &self->job;
    smoke_scene_get_info(job->scene, job->timeline, &self->info, sizeof self->info);
    if (job->replayed && !isnan(job->replayed_time))
        self->info.start_time = job->replayed_time - 1 / self->info.fps;
}

/* The length is left out, so that a finished shot can be made longer. */
static airbend_status identify(shot *self, airbend_error *error) {
    const shot_job *job = &self->job;
    uint64_t depths;
    TRY(depth_files_check(job, &self->info, &depths, error));
    smoke_scene *scene;
    TRY(smoke_scene_copy(job->scene, &scene, error));
    airbend_status status = smoke_scene_set(scene, "shot.frames", "1", error);
    uint64_t inputs = mix(smoke_scene_hash(scene),
                          job->timeline ? smoke_timeline_hash(job->timeline) : job->replayed_hash);
    smoke_scene_free(scene);
    inputs += depths + (output_named(job, BLENDER_SCRIPT) != NULL);
    self->tag_v1 = mix(inputs, job->options.stats != NULL);
    for (size_t i = 0; i < job->options.output_count; i++)
        self->tag_v1 = mix_text(self->tag_v1, path_last_part(job->options.outputs[i]));
    if (output_named(job, FLIPBOOK))
        self->tag_v1 = mix(self->tag_v1, (uint64_t)flipbook_stride(job->scene, &self->info));
    char engine[IDENTITY_TEXT_SIZE];
    self->identity = mix_text(inputs, engine_name(engine));
    self->tag = mix_text(self->tag_v1, engine);
    return status;
}

/* By default it is beside the first output, under the name of that one's frame 0. */
static airbend_status claim_checkpoint(shot *self, airbend_error *error) {
    smoke_shot_options *options = &self->job.options;
    if (!options->checkpoint) {
        path_text first;
        numbered_path(first, sizeof first,
                      options->output_count ? options->outputs[0] : options->stats, 0);
        options->checkpoint = self->default_checkpoint = format_text("%s.checkpoint", first);
    }
    const char *path = options->checkpoint;
    if (!path)
        return fail_memory(error);
    TRY(host_replacing(&self->job.host, path, error));
    if (!options->force && !self->job.is_batch_run)
        TRY(spare_other_kind(path, "SMOKESIM", error));
    int code = file_lock_take(&self->checkpoint_lock, path, false);
    if (code == EWOULDBLOCK)
        return fail_at(error, AIRBEND_EIO, path, 0, "another program is using this checkpoint");
    return code == 0 ? AIRBEND_OK : fail_system(error, path, "write", code);
}

static int64_t frames_done(const shot *self) {
    smoke_simulation_info now;
    smoke_simulation_get_info(self->simulation, &now, sizeof now);
    return (int64_t)now.frames - self->info.preroll_frames;
}

/* One that can't be read leaves no simulation. */
static airbend_status load_checkpoint(shot *self, airbend_error *error) {
    airbend_status status = smoke_simulation_load(self->job.options.checkpoint, &self->options,
                                                  &self->simulation, &self->loaded_tag, error);
    if (status != AIRBEND_OK && status != AIRBEND_ENOMEM)
        host_warn(&self->job.host, "%s; starting again", error->message);
    return status == AIRBEND_ENOMEM ? status : AIRBEND_OK;
}

/* A shot that release 1.0 began keeps that release's defaults to its end. Its frames and its later
 * checkpoints get hashes of their own, since a fresh start would give other smoke. */
static airbend_status keep_v1_defaults(shot *self, airbend_error *error) {
    const uint64_t later_tag = mix(self->tag, 1);
    self->job.is_v1 |=
        self->simulation && (self->loaded_tag == self->tag_v1 || self->loaded_tag == later_tag);
    if (!self->job.is_v1)
        return AIRBEND_OK;
    self->tag = later_tag;
    self->identity = mix(self->identity, 1);
    TRY(need_own_scene(self, error));
    TRY(upgrade_scene_v1(self->own_scene, error));
    read_scene_info(self);
    return self->simulation ? upgrade_scene_v1(self->simulation->scene, error) : AIRBEND_OK;
}

static bool can_continue(shot *self) {
    const char *path = self->job.options.checkpoint;
    int64_t done = frames_done(self);
    if (self->loaded_tag != self->tag && self->loaded_tag != self->tag_v1)
        host_warn(&self->job.host,
                  "%s was saved with other inputs or outputs, or on another CPU path or version; "
                  "starting again",
                  path);
    else if (!outputs_exist(self->outputs, done, self->loaded_tag == self->tag_v1))
        host_warn(&self->job.host, "frames before %s are missing or have changed; starting again",
                  path);
    else if (!stream_cache_holds(&self->cache, self->frames, done))
        host_warn(&self->job.host, "%s is missing or cut short; starting again", self->cache.path);
    else
        return done < self->info.frames;
    return false;
}

/* Drops the loaded simulation unless the shot can go on from it. */
static airbend_status resume(shot *self, airbend_error *error) {
    const smoke_callbacks *host = &self->job.host;
    if (!can_continue(self)) {
        smoke_simulation_free(self->simulation);
        self->simulation = NULL;
        return AIRBEND_OK;
    }
    if (self->loaded_tag == self->tag_v1) {
        host_warn(host, "%s is from release 1.0, so its CPU path is taken to be this one",
                  self->job.options.checkpoint);
        TRY(outputs_adopt(self->outputs, frames_done(self), error));
    }
    host_note(host, "resuming at frame %" PRId64, self->info.start_frame + frames_done(self));
    return AIRBEND_OK;
}

static airbend_status create_simulation(shot *self, airbend_error *error) {
    const shot_job *job = &self->job;
    /* Wisps at twice the grid are all that a preview can show, and cost a third of the usual. */
    if (!self->options.pictures && !smoke_scene_is_set(job->scene, "detail.upsample") &&
        outputs_preview_shows_wisps(self->outputs)) {
        self->options.pictures = 1;
        TRY(adjust_scene(self, "detail.resolution", "2", error));
    }
    TRY(smoke_simulation_create(job->scene, &self->options, &self->simulation, error));
    if (job->timeline)
        TRY(smoke_simulation_schedule(self->simulation, job->timeline, error));
    if (job->options.checkpoint)
        unlink(job->options.checkpoint);
    return AIRBEND_OK;
}

static airbend_status start(shot *self, airbend_error *error) {
    const shot_job *job = &self->job;
    const smoke_shot_options *asked = &job->options;
    const bool is_for_blender = output_named(job, BLENDER_SCRIPT) != NULL;
    if (is_for_blender)
        TRY(adjust_for_blender(self, error));
    read_scene_info(self);
    smoke_simulation_options_init(&self->options, sizeof self->options);
    self->options.threads = asked->threads;
    self->options.pictures = outputs_have_pictures(job);
    self->options.prop_driver = job->scene->prop_driver;
    TRY(scene_check_prop_driver(job->scene, error));
    TRY(identify(self, error));
    if (asked->checkpoint || asked->resume)
        TRY(claim_checkpoint(self, error));
    if (asked->resume && file_exists(asked->checkpoint))
        TRY(load_checkpoint(self, error));
    TRY(keep_v1_defaults(self, error));
    TRY(outputs_open(job, &self->info, self->identity, &self->outputs, error));
    TRY(outputs_create_frame(self->outputs, &self->frames[0], error));
    TRY(outputs_create_frame(self->outputs, &self->frames[1], error));
    if (job->replayed)
        TRY(smoke_volume_create(&self->replayed, error));

    if (asked->checkpoint)
        TRY(stream_cache_open(&self->cache, asked->checkpoint, self->outputs, &job->host, error));
    if (self->simulation)
        TRY(resume(self, error));
    if (!self->simulation)
        TRY(create_simulation(self, error));
    if (is_for_blender && self->simulation->detail)
        detail_copy_as_drawn(self->simulation->detail);
    /* Only now, since the host has heard what checking the scene finds. */
    self->simulation->warnings = (warning_sink){job->host.warn, job->host.user};
    self->done = frames_done(self);
    self->next_save = clock_now() + asked->checkpoint_seconds;
    return asked->checkpoint ? stream_cache_restore(&self->cache, self->frames, self->done, error)
                             : AIRBEND_OK;
}

/* ---- One frame ---- */

static airbend_status advance(shot *self, airbend_error *error) {
    double dt = 1 / self->info.fps;
    if (!self->replayed)
        return smoke_simulation_step(self->simulation, dt, error);
    path_text path;
    numbered_path(path, sizeof path, self->job.replayed, self->info.start_frame + self->done);
    TRY(smoke_volume_read_npz(self->replayed, path, error));
    airbend_status status = smoke_simulation_replay(self->simulation, self->replayed, dt, error);
    if (status != AIRBEND_OK)
        error_locate(error, path, 0);
    return status;
}

static frame_stats measure(shot *self, double capture_seconds, double draw_seconds) {
    smoke_simulation_info now;
    smoke_solver_stats air;
    smoke_simulation_get_info(self->simulation, &now, sizeof now);
    smoke_solver_get_stats(smoke_simulation_solver(self->simulation), &air, sizeof air);
    return (frame_stats){
        .time = now.time,
        .mass = air.mass,
        .max_divergence = air.max_divergence,
        .step_ms = 1e3 * now.solver_seconds,
        .upsample_ms = 1e3 * (now.detail_seconds + (self->info.upsample > 1 ? capture_seconds : 0)),
        .render_ms = 1e3 * draw_seconds};
}

static bool is_drawn(frame_parts parts) {
    return parts.picture || parts.passes || parts.cell;
}

static airbend_status fill_frame(shot *self, shot_frame *frame, airbend_error *error) {
    frame->index = self->done;
    frame_parts parts = frame->holds = outputs_parts(self->outputs, frame->index);
    double started = clock_now();
    if (parts.volume)
        TRY(simulation_capture(self->simulation, frame->volume, !parts.all_the_air, error));
    double captured = clock_now();
    int64_t number = self->info.start_frame + frame->index;
    TRY(frame_draw(frame, self->simulation, number, error));
    if (parts.sound)
        frame_listen(frame, self->simulation);
    if (parts.cell)
        TRY(outputs_draw_cell(self->outputs, self->simulation, frame, error));
    if (self->job.options.stats) /* otherwise no timing may change the cache's bytes */
        frame->stats = measure(self, parts.volume ? captured - started : 0,
                               is_drawn(parts) ? clock_now() - captured : 0);
    return parts.preview ? frame_draw_preview(frame, self->simulation, number, error) : AIRBEND_OK;
}

static void *write_frame(void *context) {
    shot *self = context;
    const shot_frame *frame = self->being_written;
    airbend_error *error = &self->write_error;
    airbend_status status = outputs_write_files(self->outputs, frame, error);
    if (status == AIRBEND_OK)
        status = outputs_write_movies(self->outputs, frame, error);
    self->write_status = status ? status : stream_cache_add(&self->cache, frame, error);
    return NULL;
}

static airbend_status wait_for_writer(shot *self, airbend_error *error) {
    if (self->has_writer)
        pthread_join(self->writer, NULL);
    self->has_writer = false;
    return fail_callback(error, self->write_status, &self->write_error);
}

/* A thread writes each frame while the next is simulated. Statistics stay on the caller's, which is
 * the one that hears of a closed pipe. */
static airbend_status make_frame(shot *self, airbend_error *error) {
    const shot_job *job = &self->job;
    TRY(advance(self, error));
    if (self->done < 0)
        return AIRBEND_OK;
    shot_frame *frame = &self->frames[self->done & 1];
    if (job->observe)
        TRY(job->observe(job->observer, self->simulation, self->done, error));
    TRY(fill_frame(self, frame, error));
    TRY(wait_for_writer(self, error));
    self->being_written = frame;
    self->has_writer = job->options.threads.count != 1 && !job->options.threads.parallel_for &&
                       (is_drawn(frame->holds) || frame->holds.volume) &&
                       thread_start(&self->writer, THREAD_STACK_SIZE, write_frame, self);
    if (!self->has_writer) {
        write_frame(self);
        TRY(wait_for_writer(self, error));
    }
    return outputs_write_stats(self->outputs, frame, error);
}

/* ---- All the frames ---- */

static airbend_status save_observed(const shot_job *job, airbend_error *error) {
    return job->save_observed ? job->save_observed(job->observer, error) : AIRBEND_OK;
}

static airbend_status save_checkpoint(shot *self, airbend_error *error) {
    const smoke_shot_options *options = &self->job.options;
    TRY(wait_for_writer(self, error));
    double started = clock_now();
    TRY(save_observed(&self->job, error));
    TRY(smoke_simulation_save(self->simulation, options->checkpoint, self->tag, error));
    double now = clock_now();
    self->next_save = now + fmax((now - started) / MOST_SAVING_SHARE, options->checkpoint_seconds);
    return AIRBEND_OK;
}

static bool is_canceled(const shot *self) {
    const smoke_callbacks *host = &self->job.host;
    int64_t preroll = self->info.preroll_frames;
    return host->progress && host->progress(host->user, (uint64_t)(preroll + self->done),
                                            (uint64_t)(preroll + self->info.frames));
}

/* With a checkpoint, streams wait for the rest of their frames; without, they end here. */
static airbend_status stop_early(shot *self, airbend_error *error) {
    TRY(self->job.options.checkpoint ? save_checkpoint(self, error)
                                     : outputs_finish(self->outputs, false, error));
    return fail(error, AIRBEND_ECANCELED,
                "interrupted after %" PRId64 " of %" PRId64 " frames, which are whole",
                MAX(self->done, 0), self->info.frames);
}

static airbend_status finish(shot *self, airbend_error *error) {
    const char *checkpoint = self->job.options.checkpoint;
    TRY(outputs_finish(self->outputs, true, error));
    if (checkpoint && !self->default_checkpoint && !self->job.is_batch_run)
        return save_checkpoint(self, error);
    TRY(save_observed(&self->job, error));
    if (checkpoint)
        unlink(checkpoint);
    return AIRBEND_OK;
}

static airbend_status run_frames(shot *self, airbend_error *error) {
    TRY(start(self, error));
    for (; self->done < self->info.frames && !is_canceled(self); self->done++) {
        if (self->job.options.checkpoint && clock_now() >= self->next_save)
            TRY(save_checkpoint(self, error));
        TRY(make_frame(self, error));
    }
    TRY(wait_for_writer(self, error));
    if (self->done > 0)
        TRY(outputs_warn_of_other_shots(self->outputs, error));
    return self->done < self->info.frames ? stop_early(self, error) : finish(self, error);
}

airbend_status shot_run(const shot_job *job, airbend_error *error) {
    shot *self = alloc_array(1, sizeof *self);
    if (!self)
        return fail_memory(error);
    self->job = *job;
    airbend_status status = run_frames(self, error);
    wait_for_writer(self, NULL);
    /* The cache lasts as long as its checkpoint. */
    stream_cache_close(&self->cache, self->cache.file && file_exists(self->job.options.checkpoint));
    outputs_free(self->outputs);
    frame_release(&self->frames[0]);
    frame_release(&self->frames[1]);
    smoke_volume_free(self->replayed);
    smoke_simulation_free(self->simulation);
    file_lock_release(&self->checkpoint_lock);
    smoke_scene_free(self->own_scene);
    free(self->default_checkpoint);
    free(self);
    return status;
}

/* ---- The public calls ---- */

static const smoke_shot_options defaults = {sizeof defaults, USUAL_CHECKPOINT_SECONDS};

void smoke_shot_options_init(smoke_shot_options *options, size_t size) {
    sized_export(options, size, &defaults, sizeof defaults);
}

airbend_status shot_job_init(shot_job *job, const smoke_shot_options *options,
                             airbend_error *error) {
    *job = (shot_job){defaults};
    const smoke_shot_options *ours = &job->options;
    TRY(sized_import(&job->options, sizeof defaults, options, "smoke_shot_options", error));
    TRY(sized_import(&job->host, sizeof job->host, ours->callbacks, "smoke_callbacks", error));
    if (ours->resume && !ours->checkpoint && !ours->output_count && !ours->stats)
        return fail(error, AIRBEND_EINVAL, "--resume needs an output or --checkpoint");
    return outputs_check(job, error);
}

airbend_status smoke_shot_options_check(const smoke_shot_options *options, airbend_error *error) {
    shot_job job;
    return shot_job_init(&job, options, error);
}

airbend_status smoke_shot_run(const smoke_scene *scene, const smoke_timeline *timeline,
                              const smoke_shot_options *options, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    shot_job job;
    airbend_error cause = {0};
    TRY(shot_job_init(&job, options, error));
    job.scene = scene;
    job.timeline = timeline;
    job.is_v1 = scene->file && is_scene_of_v1_run(scene->file);
    if (job.is_v1)
        host_note(&job.host, "%s is of a run from release 1.0, and keeps that release's defaults",
                  scene->file);
    return fail_callback(error, shot_run(&job, &cause), &cause);
}
