#include "libsmoke/shot/outputs.h"

#include "common/memory.h"
#include "common/os/lock.h"
#include "common/strings.h"
#include "common/text/numbered.h"
#include "common/text/write.h"
#include "libsmoke/shot/files.h"
#include "libsmoke/shot/finished_run.h"
#include "libsmoke/shot/frame_records.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

enum { PREVIEW_SIDE = 320, PREVIEW_MOST_FRAMES = 48, PREVIEW_FPS = 12 };

/* The streams come last. */
typedef enum output_kind { UNKNOWN, VDB, NPZ, PNG, MOVIE, PREVIEW, STATS } output_kind;

typedef struct shot_output {
    const char *name;
    output_kind kind;
    bool is_numbered;
    void *movie;           /* the host's, while it is open */
    frame_records records; /* unless it is a stream */
    file_lock lock;        /* if it is numbered */
} shot_output;

struct shot_outputs {
    const shot_job *job;
    smoke_scene_info info;
    uint64_t identity;
    smoke_vdb_options vdb;
    int32_t preview_width, preview_height;
    int64_t preview_stride; /* frames of the shot for each of its own */
    output *stats;
    shot_output *first, *end;
};

/* ---- Names ---- */

static output_kind kind_of(const char *name) {
    if (text_ends_with(name, ".gif") || text_ends_with(name, ".mp4"))
        return MOVIE;
    if (text_ends_with(name, ".png"))
        return PNG;
    return text_ends_with(name, ".vdb") ? VDB : text_ends_with(name, ".npz") ? NPZ : UNKNOWN;
}

/* Whether there is a %d of any width in it, fit for numbering or not. */
static bool looks_numbered(const char *name) {
    for (const char *mark = strchr(name, '%'); mark; mark = strchr(mark + 1, '%'))
        if (mark[1 + strspn(mark + 1, "0123456789")] == 'd')
            return true;
    return false;
}

airbend_status outputs_check(const shot_job *job, airbend_error *error) {
    const smoke_callbacks *host = &job->host;
    const char *const *names = job->options.outputs;
    for (size_t i = 0; i < job->options.output_count; i++) {
        output_kind kind = kind_of(names[i]);
        if (kind == UNKNOWN)
            return fail(error, AIRBEND_EINVAL, "'%s' must end in .gif, .mp4, .png, .vdb or .npz",
                        names[i]);
        if (kind != MOVIE && looks_numbered(path_last_part(names[i])) && !is_numbered(names[i]))
            return fail(error, AIRBEND_EINVAL,
                        "'%s' must have one %%d or %%04d for the frame's number", names[i]);
        if ((kind == PNG && !host->write_picture) ||
            (kind == MOVIE && !(host->open_movie && host->add_to_movie && host->close_movie)))
            return fail(error, AIRBEND_EINVAL, "'%s' needs callbacks that encode it", names[i]);
        for (size_t earlier = 0; earlier < i; earlier++)
            if (strcmp(names[i], names[earlier]) == 0)
                return fail(error, AIRBEND_EINVAL, "'%s' is named twice", names[i]);
    }
    return AIRBEND_OK;
}

bool outputs_have_pictures(const shot_job *job) {
    for (size_t i = 0; i < job->options.output_count; i++)
        if (kind_of(job->options.outputs[i]) >= PNG)
            return true;
    return false;
}

static const char *path_of(const shot_outputs *self, const shot_output *each, int64_t index,
                           path_text path) {
    return each->is_numbered
               ? numbered_path(path, PATH_MAX, each->name, self->info.start_frame + index)
               : each->name;
}

/* ---- Opening ---- */

static airbend_status may_replace(const shot_job *job, const char *path, airbend_error *error) {
    TRY(host_replacing(&job->host, path, error));
    return job->options.force || job->is_batch_run ? AIRBEND_OK : finished_run_spare(path, error);
}

static airbend_status mark_if_in_a_run(const shot_job *job, const char *path,
                                       airbend_error *error) {
    return job->is_batch_run ? AIRBEND_OK : finished_run_mark(path, error);
}

/* A file that is only written at the end shouldn't wait until then to fail. */
static airbend_status check_output(const shot_outputs *self, const shot_output *each,
                                   airbend_error *error) {
    path_text path;
    if (each->kind < MOVIE && !file_exists(each->name) &&
        access(folder_of(path, each->name), W_OK) != 0)
        return fail_system(error, each->name, "write", errno);
    if (!each->is_numbered)
        return may_replace(self->job, each->name, error);

    folder_listing all;
    airbend_status status = folder_list_all(folder_of(path, each->name), &all, error);
    int64_t first = self->info.start_frame, number;
    for (size_t i = 0; i < all.count && status == AIRBEND_OK; i++)
        if (number_in(each->name, all.names[i], &number) && number >= first &&
            number < first + self->info.frames)
            status = may_replace(self->job, path_of(self, each, number - first, path), error);
    folder_listing_free(&all);
    return status;
}

/* The lock is the first frame's, so that spans of one sequence can be made side by side. */
static airbend_status open_files(const shot_outputs *self, shot_output *each,
                                 airbend_error *error) {
    const smoke_shot_options *options = &self->job->options;
    path_text buffer;
    const char *first = path_of(self, each, 0, buffer);
    int code = each->is_numbered ? file_lock_take(&each->lock, first, false) : 0;
    if (code == EWOULDBLOCK)
        return fail_at(error, AIRBEND_EIO, each->name, 0,
                       "another program is writing these frames");
    if (code != 0)
        return fail_system(error, each->name, "write", code);
    TRY(frame_records_read(&each->records, first, each->is_numbered, error));
    if (each->is_numbered && options->resume && file_exists(first) &&
        !file_exists(options->checkpoint) &&
        !frame_records_confirm(&each->records, first, self->identity))
        host_warn(&self->job->host,
                  "%s is not known to be from these inputs and this CPU path, so it is written "
                  "again",
                  each->name);
    return AIRBEND_OK;
}

static airbend_status open_output(shot_outputs *self, shot_output *each, airbend_error *error) {
    const smoke_callbacks *host = &self->job->host;
    const smoke_scene_info *info = &self->info;
    switch (each->kind) {
    case MOVIE:
        return host->open_movie(host->user, each->name, info->width, info->height, info->fps,
                                &each->movie, error);
    case PREVIEW:
        return host->open_movie(host->user, each->name, self->preview_width, self->preview_height,
                                fmax(info->fps / (double)self->preview_stride, PREVIEW_FPS / 2.0),
                                &each->movie, error);
    case STATS:
        TRY(output_open(each->name, &self->stats, error));
        output_text(self->stats, SMOKE_STATS_HEADER "\n");
        return AIRBEND_OK;
    default:
        return open_files(self, each, error);
    }
}

static void add_output(shot_outputs *self, const char *name, output_kind kind) {
    if (name)
        *self->end++ = (shot_output){name, kind, kind < MOVIE && is_numbered(name)};
}

airbend_status outputs_open(const shot_job *job, const smoke_scene_info *info, uint64_t identity,
                            shot_outputs **out, airbend_error *error) {
    const smoke_shot_options *options = &job->options;
    shot_outputs *self = *out = alloc_array(1, sizeof *self);
    if (!self)
        return fail_memory(error);
    *self = (shot_outputs){job, *info, identity};
    self->first = self->end = alloc_array(options->output_count + 2, sizeof *self->first);
    if (!self->first)
        return fail_memory(error);
    smoke_scene_get_vdb_options(job->scene, &self->vdb, sizeof self->vdb);
    double scale = fmin(PREVIEW_SIDE / fmax(info->width, info->height), 1);
    self->preview_width = (int32_t)fmax(round(info->width * scale), 1);
    self->preview_height = (int32_t)fmax(round(info->height * scale), 1);
    self->preview_stride = (int64_t)fmax(round(info->fps / PREVIEW_FPS),
                                         ceil((double)info->frames / PREVIEW_MOST_FRAMES));

    for (size_t i = 0; i < options->output_count; i++)
        add_output(self, options->outputs[i], kind_of(options->outputs[i]));
    add_output(self, job->preview, PREVIEW);
    add_output(self, options->stats, STATS);
    for (shot_output *each = self->first; each < self->end; each++)
        TRY(check_output(self, each, error));
    for (shot_output *each = self->first; each < self->end; each++)
        TRY(open_output(self, each, error));
    return AIRBEND_OK;
}

bool outputs_preview_shows_wisps(const shot_outputs *self) {
    const int32_t *grid = self->info.grid;
    return self->job->preview && MAX(self->preview_width, self->preview_height) >=
                                     3 * MAX(grid[0], MAX(grid[1], grid[2]));
}

void outputs_free(shot_outputs *self) {
    if (!self)
        return;
    airbend_error ignored;
    for (shot_output *each = self->first; each < self->end; each++) {
        if (each->movie)
            self->job->host.close_movie(each->movie, false, &ignored);
        frame_records_release(&each->records);
        file_lock_release(&each->lock);
    }
    output_discard(self->stats);
    free(self->first);
    free(self);
}

/* ---- Frames ---- */

static bool make_picture(airbend_picture *self, int32_t width, int32_t height) {
    *self = (airbend_picture){width, height, alloc_array((size_t)width * (size_t)height, 4)};
    return self->rgba;
}

airbend_status frame_create(shot_frame *frame, const shot_outputs *to, airbend_error *error) {
    if ((outputs_have_pictures(to->job) &&
         !make_picture(&frame->picture, to->info.width, to->info.height)) ||
        (to->job->preview && !make_picture(&frame->preview, to->preview_width, to->preview_height)))
        return fail_memory(error);
    return smoke_volume_create(&frame->volume, error);
}

void frame_release(shot_frame *frame) {
    smoke_volume_free(frame->volume);
    free(frame->picture.rgba);
    free(frame->preview.rgba);
}

/* The file that a frame goes to, if any. A name with no number in it gets the last frame. */
static const char *wanted_file(const shot_outputs *self, const shot_output *each, int64_t index,
                               path_text buffer) {
    const char *path = path_of(self, each, index, buffer);
    bool is_wanted = each->is_numbered
                         ? !self->job->options.resume ||
                               !frame_records_confirm(&each->records, path, self->identity)
                         : each->kind < MOVIE && index == self->info.frames - 1;
    return is_wanted ? path : NULL;
}

frame_parts outputs_stream_parts(const shot_outputs *self, int64_t index) {
    frame_parts parts = {.preview = self->job->preview && index % self->preview_stride == 0};
    for (shot_output *each = self->first; each < self->end; each++)
        parts.picture |= each->kind == MOVIE;
    return parts;
}

frame_parts outputs_parts(const shot_outputs *self, int64_t index) {
    path_text buffer;
    frame_parts parts = outputs_stream_parts(self, index);
    for (shot_output *each = self->first; each < self->end; each++) {
        parts.all_the_air |= each->kind == NPZ;
        if (wanted_file(self, each, index, buffer))
            *(each->kind == PNG ? &parts.picture : &parts.volume) = true;
    }
    return parts;
}

/* A single file needs a record only where it takes the place of a numbered one. */
static airbend_status write_file(const shot_outputs *self, const shot_output *each,
                                 const shot_frame *frame, const char *path, airbend_error *error) {
    const smoke_callbacks *host = &self->job->host;
    bool is_recorded = each->is_numbered || frame_records_shot(&each->records, path) != 0;
    TRY(mark_if_in_a_run(self->job, path, error));
    if (is_recorded)
        TRY(frame_records_begin(&each->records, path, self->identity, error));
    TRY(each->kind == VDB   ? smoke_volume_write_vdb(frame->volume, path, &self->vdb, error)
        : each->kind == NPZ ? smoke_volume_write_npz(frame->volume, path, error)
                            : host->write_picture(host->user, path, &frame->picture, error));
    return is_recorded ? frame_records_end(&each->records, path, self->identity, error)
                       : AIRBEND_OK;
}

airbend_status outputs_write_files(shot_outputs *self, const shot_frame *frame,
                                   airbend_error *error) {
    path_text buffer;
    for (shot_output *each = self->first; each < self->end; each++) {
        const char *path = wanted_file(self, each, frame->index, buffer);
        if (path && (each->kind == PNG ? frame->holds.picture : frame->holds.volume))
            TRY(write_file(self, each, frame, path, error));
    }
    return AIRBEND_OK;
}

airbend_status outputs_write_movies(shot_outputs *self, const shot_frame *frame,
                                    airbend_error *error) {
    bool has_preview = outputs_stream_parts(self, frame->index).preview;
    for (shot_output *each = self->first; each < self->end; each++)
        if (each->kind == MOVIE || (each->kind == PREVIEW && has_preview))
            TRY(self->job->host.add_to_movie(
                each->movie, each->kind == MOVIE ? &frame->picture : &frame->preview, error));
    return AIRBEND_OK;
}

/* Other outputs go on without statistics that have failed, which is then reported at the end. */
airbend_status outputs_write_stats(shot_outputs *self, const shot_frame *frame,
                                   airbend_error *error) {
    const frame_stats *stats = &frame->stats;
    if (!self->stats)
        return AIRBEND_OK;
    output_format(self->stats, "%" PRId64 ",%.9g,%.9g,%.3g,%.3f,%.3f,%.3f\n",
                  self->info.start_frame + frame->index, stats->time, stats->mass,
                  stats->max_divergence, stats->step_ms, stats->upsample_ms, stats->render_ms);
    airbend_status status = output_keep_up(self->stats, error);
    return self->job->options.output_count > 0 ? AIRBEND_OK : status;
}

/* ---- Resuming ---- */

bool outputs_exist(const shot_outputs *self, int64_t count, bool or_unrecorded) {
    path_text path;
    for (shot_output *each = self->first; each < self->end; each++)
        for (int64_t index = 0; each->is_numbered && index < count; index++) {
            path_of(self, each, index, path);
            if (!frame_records_confirm(&each->records, path, self->identity) &&
                !(or_unrecorded && file_has_content(path) &&
                  frame_records_shot(&each->records, path) == 0))
                return false;
        }
    return true;
}

airbend_status outputs_adopt(shot_outputs *self, int64_t count, airbend_error *error) {
    path_text path;
    for (shot_output *each = self->first; each < self->end; each++)
        for (int64_t index = 0; each->is_numbered && index < count; index++)
            TRY(frame_records_end(&each->records, path_of(self, each, index, path), self->identity,
                                  error));
    return AIRBEND_OK;
}

/* ---- Finishing ---- */

airbend_status outputs_finish(shot_outputs *self, bool is_whole, airbend_error *error) {
    for (shot_output *each = self->first; each < self->end; each++) {
        if (each->kind < MOVIE)
            continue;
        if (!is_whole && would_replace(each->name)) {
            host_note(&self->job->host, "%s is left as it was", each->name);
            continue;
        }
        TRY(mark_if_in_a_run(self->job, each->name, error));
        if (each->kind == STATS) {
            airbend_status status = output_commit(self->stats, error);
            self->stats = NULL;
            /* What stops a shot, such as Ctrl-C, may also end the reader of its statistics. */
            TRY(is_whole ? status : AIRBEND_OK);
        } else {
            void *movie = each->movie;
            each->movie = NULL;
            TRY(self->job->host.close_movie(movie, true, error));
        }
    }
    return AIRBEND_OK;
}

airbend_status outputs_warn_of_other_shots(const shot_outputs *self, airbend_error *error) {
    path_text path;
    for (shot_output *each = self->first; each < self->end; each++)
        if (each->is_numbered && self->job->host.warn)
            TRY(warn_of_other_shots(each->name, path_of(self, each, 0, path), self->identity,
                                    &self->job->host, error));
    return AIRBEND_OK;
}
