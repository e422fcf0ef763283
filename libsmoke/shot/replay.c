/* Shots that follow saved frames in place of solving. */
#include "common/os/floats.h"
#include "common/text/numbered.h"
#include "libsmoke/shot/files.h"
#include "libsmoke/shot/frame_records.h"
#include "libsmoke/shot/identity.h"
#include "libsmoke/shot/shot.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <sys/stat.h>

enum { WIDEST_GAP = 2000 };

/* The frames from `first`, until one is missing or another shot's. */
typedef struct saved_frames {
    const char *pattern;
    int64_t first, count;
    frame_records records;
    path_text path;
} saved_frames;

static const char *frame_path(saved_frames *self, int64_t index) {
    return numbered_path(self->path, sizeof self->path, self->pattern, self->first + index);
}

static void count_frames(saved_frames *self, shot_job *job) {
    uint64_t shot = frame_records_shot(&self->records, frame_path(self, 0));
    struct stat facts;
    for (; stat(frame_path(self, self->count), &facts) == 0 &&
           frame_records_shot(&self->records, self->path) == shot;
         self->count++) {
        host_opening(&job->host, self->path);
        job->replayed_hash = mix(mix(job->replayed_hash, (uint64_t)facts.st_mtim.tv_sec),
                                 (uint64_t)facts.st_mtim.tv_nsec);
    }
}

static airbend_status check_no_gap(saved_frames *self, airbend_error *error) {
    for (int64_t next = self->count + 1; next <= self->count + WIDEST_GAP; next++)
        if (file_exists(frame_path(self, next)))
            return fail_at(error, AIRBEND_EIO, self->pattern, 0,
                           "frame %" PRId64 " is missing, and the next is %" PRId64
                           "; choose a span with --start-frame%s",
                           self->first + self->count, self->first + next,
                           self->count ? " and --frames" : "");
    return AIRBEND_OK;
}

/* `wanted` is 0 for all that there are. */
static airbend_status check_end(saved_frames *self, int64_t wanted, const smoke_callbacks *host,
                                airbend_error *error) {
    int64_t end = self->first + self->count;
    if (!file_exists(frame_path(self, self->count)))
        return self->count > 0 && wanted ? AIRBEND_OK : check_no_gap(self, error);
    if (wanted > self->count)
        return fail_at(error, AIRBEND_EPARSE, self->pattern, 0,
                       "frame %" PRId64 " is from another shot; to play them as one, delete %s",
                       end, self->records.path);
    if (!wanted)
        host_warn(host,
                  "%s: frame %" PRId64 " is from another shot, so the replay ends before it; to "
                  "play them as one, delete %s",
                  self->pattern, end, self->records.path);
    return AIRBEND_OK;
}

static airbend_status read_info(const char *path, smoke_volume_info *info, airbend_error *error) {
    smoke_volume *volume;
    TRY(smoke_volume_create(&volume, error));
    airbend_status status = smoke_volume_read_npz(volume, path, error);
    smoke_volume_get_info(volume, info, sizeof *info);
    smoke_volume_free(volume);
    return status;
}

static airbend_status set_number(smoke_scene *scene, const char *key, double value,
                                 airbend_error *error) {
    char text[IDENTITY_TEXT_SIZE];
    TRY(nine_digits(value, text, error));
    return smoke_scene_set(scene, key, text, error);
}

static airbend_status fit_scene(smoke_scene *scene, saved_frames *frames, shot_job *job,
                                airbend_error *error) {
    const smoke_shot_options *options = &job->options;
    smoke_volume_info first, second = {.time = NAN};
    TRY(read_info(frame_path(frames, 0), &first, error));
    job->replayed_time = first.time;
    if (frames->count > 1)
        TRY(read_info(frame_path(frames, 1), &second, error));
    char grid[IDENTITY_TEXT_SIZE];
    snprintf(grid, sizeof grid, "%dx%dx%d", first.grid[0], first.grid[1], first.grid[2]);
    TRY(smoke_scene_set(scene, "domain.grid", grid, error));
    TRY(set_number(scene, "domain.cell_size", first.cell_size, error));
    TRY(set_number(scene, "domain.origin.x", first.origin.x, error));
    TRY(set_number(scene, "domain.origin.y", first.origin.y, error));
    TRY(set_number(scene, "domain.origin.z", first.origin.z, error));
    if (second.time > first.time && !options->use_scene_fps)
        TRY(set_number(scene, "shot.fps", 1 / (second.time - first.time), error));
    if (!options->use_scene_frames)
        TRY(set_number(scene, "shot.frames", (double)frames->count, error));
    return smoke_scene_set(scene, "shot.preroll", "0", error);
}

static airbend_status prepare(shot_job *job, smoke_scene *scene, airbend_error *error) {
    smoke_scene_info info;
    smoke_scene_get_info(scene, NULL, &info, sizeof info);
    saved_frames frames = {job->replayed, info.start_frame};
    airbend_status status =
        frame_records_read(&frames.records, frame_path(&frames, 0), false, error);
    if (status == AIRBEND_OK) {
        host_opening(&job->host, frames.records.path);
        count_frames(&frames, job);
        status =
            check_end(&frames, job->options.use_scene_frames ? info.frames : 0, &job->host, error);
    }
    frame_records_release(&frames.records);
    return status ? status : fit_scene(scene, &frames, job, error);
}

airbend_status smoke_shot_replay(const smoke_scene *scene, const char *pattern,
                                 const smoke_shot_options *options, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    shot_job job;
    smoke_scene *fitted;
    airbend_error cause = {0};
    if (!is_numbered(pattern))
        return fail(error, AIRBEND_EINVAL, "expected numbered frames, such as coarse%%04d.npz");
    TRY(shot_job_init(&job, options, error));
    TRY(smoke_scene_copy(scene, &fitted, error));
    job.scene = fitted;
    job.replayed = pattern;
    airbend_status status = prepare(&job, fitted, &cause);
    if (status == AIRBEND_OK)
        status = shot_run(&job, &cause);
    smoke_scene_free(fitted);
    return fail_callback(error, status, &cause);
}
