#include "libsmoke/shot/outputs.h"

#include "common/memory.h"
#include "common/os/lock.h"
#include "common/strings.h"
#include "common/text/numbered.h"
#include "common/text/write.h"
#include "libsmoke/export/blender.h"
#include "libsmoke/export/camera_file.h"
#include "libsmoke/io/exr/exr.h"
#include "libsmoke/scene/scene.h"
#include "libsmoke/shot/files.h"
#include "libsmoke/shot/finished_run.h"
#include "libsmoke/shot/frame_records.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

enum { PREVIEW_SIDE = 320, PREVIEW_MOST_FRAMES = 48, PREVIEW_FPS = 12 };
/* The stream cache of a run that release 1.0 began holds previews of this size. */
enum { PREVIEW_SIDE_V1 = 160 };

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
    flipbook book;         /* its stride is 0 if there is none */
    char *implied_volumes; /* for a Blender script that comes with no VDB output */
    shot_output *first, *end;
};

static const char *path_of(const shot_outputs *self, const shot_output *each, int64_t index,
                           path_text path) {
    return each->is_numbered
               ? numbered_path(path, PATH_MAX, each->name, self->info.start_frame + index)
               : each->name;
}

/* ---- Opening ---- */

static airbend_status may_replace(const shot_job *job, const char *path, airbend_error *error) {
    TRY(host_replacing(&job->host, path, error));
    if (job->options.force || job->is_batch_run)
        return AIRBEND_OK;
    /* Plates, characters and people's own programs have these endings too. */
    output_kind kind = output_kind_of(path);
    if (kind == EXR || kind >= CAMERA_FILE || text_ends_with(path, ".flipbook.json"))
        TRY(spare_other_kind(path, SMOKE_EXPORT_MARK, error));
    return finished_run_spare(path, error);
}

static airbend_status mark_if_in_a_run(const shot_job *job, const char *path,
                                       airbend_error *error) {
    return job->is_batch_run ? AIRBEND_OK : finished_run_mark(path, error);
}

/* A file that is only written at the end shouldn't wait until then to fail. */
static airbend_status check_output(const shot_outputs *self, const shot_output *each,
                                   airbend_error *error) {
    path_text path;
    if (each->kind == SOUND && self->info.prop_count == 0)
        return fail_at(error, AIRBEND_EINVAL, each->name, 0,
                       "there is nothing to hear, since the scene has no [prop]");
    if (each->kind == BLENDER_SCRIPT && self->info.prop_count > 0)
        host_warn(&self->job->host, "%s will not have the scene's props", each->name);
    if (each->kind == EXR)
        TRY(exr_require(error));
    if ((each->kind == EXR || each->kind == FLIPBOOK) && !scene_is_lit(self->job->scene))
        return fail_at(error, AIRBEND_EINVAL, each->name, 0, "it needs render.mode = lit");
    if ((each->kind < MOVIE || each->kind > STATS) && !file_exists(each->name) &&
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
    case SOUND:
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
    case FLIPBOOK:
        TRY(flipbook_create(&self->book, each->name, self->job->scene, info,
                            (warning_sink){host->note, host->user}, error));
        TRY(may_replace(self->job, self->book.paths[FLIPBOOK_MOTION], error));
        return may_replace(self->job, self->book.paths[FLIPBOOK_FACTS], error);
    case CAMERA_FILE:
    case BLENDER_SCRIPT:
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
    self->first = self->end = alloc_array(options->output_count + 3, sizeof *self->first);
    if (!self->first)
        return fail_memory(error);
    smoke_scene_get_vdb_options(job->scene, &self->vdb, sizeof self->vdb);
    int side = job->is_v1 ? PREVIEW_SIDE_V1 : PREVIEW_SIDE;
    double scale = fmin(side / fmax(info->width, info->height), 1);
    self->preview_width = (int32_t)fmax(round(info->width * scale), 1);
    self->preview_height = (int32_t)fmax(round(info->height * scale), 1);
    self->preview_stride = (int64_t)fmax(round(info->fps / PREVIEW_FPS),
                                         ceil((double)info->frames / PREVIEW_MOST_FRAMES));

    for (size_t i = 0; i < options->output_count; i++)
        add_output(self, options->outputs[i], output_kind_of(options->outputs[i]));
    const char *script = output_named(job, BLENDER_SCRIPT);
    if (script && !output_named(job, VDB) &&
        !(self->implied_volumes =
              format_text("%.*s_%%04d.vdb", (int)(strlen(script) - strlen(".py")), script)))
        return fail_memory(error);
    add_output(self, self->implied_volumes, VDB);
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
    flipbook_release(&self->book);
    free(self->implied_volumes);
    free(self->first);
    free(self);
}

/* ---- Frames ---- */

airbend_status outputs_create_frame(const shot_outputs *self, shot_frame *frame,
                                    airbend_error *error) {
    return frame_create(frame, self->job, &self->info,
                        (const int32_t[]){self->preview_width, self->preview_height}, error);
}

airbend_status outputs_draw_cell(shot_outputs *self, smoke_simulation *simulation,
                                 shot_frame *frame, airbend_error *error) {
    return flipbook_draw(&self->book, simulation, &frame->cell, error);
}

static bool *part_for(output_kind kind, frame_parts *parts) {
    return kind == PNG ? &parts->picture : kind == EXR ? &parts->passes : &parts->volume;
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

static bool has_sound(const shot_outputs *self, const shot_output *each) {
    return self->info.prop_count > 0 && self->job->host.add_sound &&
           (each->kind == SOUND || (each->kind == MOVIE && text_ends_with(each->name, ".mp4")));
}

frame_parts outputs_stream_parts(const shot_outputs *self, int64_t index) {
    frame_parts parts = {.preview = self->job->preview && index % self->preview_stride == 0,
                         .cell = self->book.stride && index % self->book.stride == 0};
    for (shot_output *each = self->first; each < self->end; each++) {
        parts.picture |= each->kind == MOVIE;
        parts.sound |= has_sound(self, each);
    }
    return parts;
}

frame_parts outputs_parts(const shot_outputs *self, int64_t index) {
    path_text buffer;
    frame_parts parts = outputs_stream_parts(self, index);
    for (shot_output *each = self->first; each < self->end; each++) {
        parts.all_the_air |= each->kind == NPZ;
        if (wanted_file(self, each, index, buffer))
            *part_for(each->kind, &parts) = true;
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
        : each->kind == EXR ? smoke_passes_write_exr(&frame->passes, path, self->info.fps, error)
                            : host->write_picture(host->user, path, &frame->picture, error));
    return is_recorded ? frame_records_end(&each->records, path, self->identity, error)
                       : AIRBEND_OK;
}

airbend_status outputs_write_files(shot_outputs *self, const shot_frame *frame,
                                   airbend_error *error) {
    path_text buffer;
    for (shot_output *each = self->first; each < self->end; each++) {
        const char *path = wanted_file(self, each, frame->index, buffer);
        frame_parts holds = frame->holds;
        if (path && *part_for(each->kind, &holds))
            TRY(write_file(self, each, frame, path, error));
    }
    return AIRBEND_OK;
}

airbend_status outputs_write_movies(shot_outputs *self, const shot_frame *frame,
                                    airbend_error *error) {
    frame_parts parts = outputs_stream_parts(self, frame->index);
    if (parts.cell)
        flipbook_add(&self->book, &frame->cell);
    for (shot_output *each = self->first; each < self->end; each++) {
        if (has_sound(self, each))
            TRY(self->job->host.add_sound(
                each->movie, frame->sound + 1,
                (size_t)clampf(frame->sound[0], 0, (float)(frame->sound_room - 1)), error));
        if (each->kind == MOVIE || (each->kind == PREVIEW && parts.preview))
            TRY(self->job->host.add_to_movie(
                each->movie, each->kind == MOVIE ? &frame->picture : &frame->preview, error));
    }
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

/* The first numbered ones, if any are. */
static const char *volumes_of(const shot_outputs *self) {
    const shot_output *found = NULL;
    for (const shot_output *each = self->first; each < self->end; each++)
        if (each->kind == VDB && (!found || each->is_numbered > found->is_numbered))
            found = each;
    return found ? found->name : "";
}

static airbend_status finish_output(shot_outputs *self, shot_output *each, bool is_whole,
                                    airbend_error *error) {
    const shot_job *job = self->job;
    void *movie = each->movie;
    switch (each->kind) {
    case STATS: {
        airbend_status status = output_commit(self->stats, error);
        self->stats = NULL;
        /* What stops a shot, such as Ctrl-C, may also end the reader of its statistics. */
        return is_whole ? status : AIRBEND_OK;
    }
    case FLIPBOOK:
        TRY(mark_if_in_a_run(job, self->book.paths[FLIPBOOK_MOTION], error));
        TRY(mark_if_in_a_run(job, self->book.paths[FLIPBOOK_FACTS], error));
        return flipbook_write(&self->book, &job->host, error);
    case CAMERA_FILE:
        return camera_file_write(job->scene, &self->info, each->name,
                                 (warning_sink){job->host.warn, job->host.user}, error);
    case BLENDER_SCRIPT:
        return blender_script_write(job->scene, &self->info, volumes_of(self), each->name, error);
    default:
        each->movie = NULL;
        return job->host.close_movie(movie, true, error);
    }
}

airbend_status outputs_finish(shot_outputs *self, bool is_whole, airbend_error *error) {
    for (shot_output *each = self->first; each < self->end; each++) {
        if (each->kind < MOVIE)
            continue;
        if (!is_whole && would_replace(each->name)) {
            host_note(&self->job->host, "%s is left as it was", each->name);
            continue;
        }
        TRY(mark_if_in_a_run(self->job, each->name, error));
        TRY(finish_output(self, each, is_whole, error));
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
