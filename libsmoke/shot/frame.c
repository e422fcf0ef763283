#include "libsmoke/shot/frame.h"

#include "common/memory.h"
#include "common/text/numbered.h"
#include "libsmoke/io/exr/exr.h"
#include "libsmoke/scene/scene.h"
#include "libsmoke/shot/files.h"
#include "libsmoke/shot/identity.h"
#include "libsmoke/shot/output_names.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

/* A slice has no depth. */
static const char *depth_pattern(const smoke_scene *scene) {
    return scene_is_lit(scene) ? scene->sections[SECTION_SHOT].values.shot.depth : NULL;
}

static bool make_picture(airbend_picture *self, int32_t width, int32_t height) {
    *self = (airbend_picture){width, height, alloc_array((size_t)width * (size_t)height, 4)};
    return self->rgba;
}

static bool make_passes(smoke_passes *self, int32_t width, int32_t height) {
    size_t pixels = (size_t)width * (size_t)height;
    enum { FLOATS_PER_PIXEL = 19 }; /* in all the planes below */
    float *block = alloc_array(pixels, FLOATS_PER_PIXEL * sizeof *block);
    if (block)
        *self = (smoke_passes){sizeof *self,
                               width,
                               height,
                               .picture = block,
                               .smoke = block + 4 * pixels,
                               .fire = block + 8 * pixels,
                               .backdrop = block + 11 * pixels,
                               .shadow = block + 15 * pixels,
                               .depth = block + 16 * pixels,
                               .motion = block + 17 * pixels};
    return block;
}

airbend_status frame_create(shot_frame *frame, const shot_job *job, const smoke_scene_info *info,
                            const int32_t preview_size[2], airbend_error *error) {
    size_t pixels = (size_t)info->width * (size_t)info->height;
    if (((output_named(job, PNG) || output_named(job, MOVIE)) &&
         !make_picture(&frame->picture, info->width, info->height)) ||
        (job->preview && !make_picture(&frame->preview, preview_size[0], preview_size[1])) ||
        (output_named(job, EXR) && !make_passes(&frame->passes, info->width, info->height)) ||
        (output_named(job, FLIPBOOK) && !flipbook_cell_create(&frame->cell, pixels)) ||
        (depth_pattern(job->scene) && !(frame->depth_in = alloc_array(pixels, sizeof(float)))))
        return fail_memory(error);
    frame->sound_room = info->prop_count ? (size_t)(SMOKE_SOUND_RATE / info->fps) + 3 : 0;
    if (frame->sound_room && !(frame->sound = alloc_array(frame->sound_room, sizeof(float))))
        return fail_memory(error);
    return smoke_volume_create(&frame->volume, error);
}

void frame_release(shot_frame *frame) {
    smoke_volume_free(frame->volume);
    free(frame->picture.rgba);
    free(frame->preview.rgba);
    free(frame->passes.picture);
    free(frame->depth_in);
    free(frame->sound);
    flipbook_cell_release(&frame->cell);
}

void frame_listen(shot_frame *frame, const smoke_simulation *simulation) {
    size_t count;
    const float *samples = smoke_simulation_get_sound(simulation, &count);
    memset(frame->sound, 0, frame->sound_room * sizeof(float));
    frame->sound[0] = (float)count;
    memcpy(frame->sound + 1, samples, count * sizeof(float));
}

static int64_t count_depth_files(const char *pattern, const smoke_scene_info *info) {
    return !pattern ? 0 : is_numbered(pattern) ? info->frames : 1;
}

uint64_t depth_files_hash(const smoke_scene *scene, const smoke_scene_info *info) {
    const char *pattern = depth_pattern(scene);
    uint64_t hash = 0;
    path_text path;
    struct stat facts;
    for (int64_t index = 0;
         index < count_depth_files(pattern, info) &&
         stat(numbered_path(path, sizeof path, pattern, info->start_frame + index), &facts) == 0;
         index++)
        hash = mix(mix(mix(hash + 1, (uint64_t)facts.st_size), (uint64_t)facts.st_mtim.tv_sec),
                   (uint64_t)facts.st_mtim.tv_nsec);
    return hash;
}

airbend_status depth_files_check(const shot_job *job, const smoke_scene_info *info, uint64_t *hash,
                                 airbend_error *error) {
    const char *pattern = depth_pattern(job->scene);
    *hash = 0;
    if (!pattern || !(job->preview || outputs_have_pictures(job)))
        return AIRBEND_OK;
    TRY(exr_require(error));
    path_text path;
    for (int64_t index = 0; index < count_depth_files(pattern, info); index++) {
        struct stat facts;
        if (stat(numbered_path(path, sizeof path, pattern, info->start_frame + index), &facts) != 0)
            return fail_system(error, path, "open shot.depth", errno);
        host_opening(&job->host, path);
    }
    *hash = depth_files_hash(job->scene, info);
    return AIRBEND_OK;
}

static airbend_status read_depth_in(shot_frame *frame, const smoke_simulation *simulation,
                                    int64_t number, int32_t width, int32_t height,
                                    airbend_error *error) {
    path_text path;
    if (!frame->depth_in)
        return AIRBEND_OK;
    numbered_path(path, sizeof path, depth_pattern(smoke_simulation_scene(simulation)), number);
    return smoke_depth_read_exr(path, width, height, frame->depth_in, error);
}

static airbend_status draw_picture(const shot_frame *frame, smoke_simulation *simulation,
                                   const airbend_picture *on, airbend_error *error) {
    const smoke_passes behind = {sizeof behind, on->width, on->height, frame->depth_in, on->rgba};
    return frame->depth_in
               ? smoke_simulation_draw_passes(simulation, NULL, &behind, error)
               : smoke_simulation_draw(simulation, NULL, on->rgba, on->width, on->height, 0, error);
}

airbend_status frame_draw(shot_frame *frame, smoke_simulation *simulation, int64_t number,
                          airbend_error *error) {
    if (frame->holds.picture || frame->holds.passes)
        TRY(read_depth_in(frame, simulation, number, MAX(frame->picture.width, frame->passes.width),
                          MAX(frame->picture.height, frame->passes.height), error));
    if (frame->holds.picture)
        TRY(draw_picture(frame, simulation, &frame->picture, error));
    if (!frame->holds.passes)
        return AIRBEND_OK;
    smoke_view view;
    smoke_simulation_get_view(simulation, &view, sizeof view);
    view.tone_map =
        view.tone_map && smoke_scene_is_set(smoke_simulation_scene(simulation), "render.tone_map");
    frame->passes.depth_in = frame->depth_in;
    return smoke_simulation_draw_passes(simulation, &view, &frame->passes, error);
}

airbend_status frame_draw_preview(shot_frame *frame, smoke_simulation *simulation, int64_t number,
                                  airbend_error *error) {
    TRY(read_depth_in(frame, simulation, number, frame->preview.width, frame->preview.height,
                      error));
    return draw_picture(frame, simulation, &frame->preview, error);
}
