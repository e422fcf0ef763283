#include "libsmoke/export/flipbook.h"

#include "common/memory.h"
#include "common/strings.h"
#include "common/text/write.h"
#include "libsmoke/scene/scene.h"

#include <smoke/compositing.h>

#include <inttypes.h>
#include <string.h>

enum { MOST_ATLAS_SIDE = 16384, EMPTY_BORDER = 1, FADED_BORDER = 3, CELLS_PER_SPREAD = 32 };

int64_t flipbook_stride(const smoke_scene *scene, const smoke_scene_info *info) {
    const int32_t *layout = scene->sections[SECTION_SHOT].values.shot.flipbook;
    int64_t cells = (int64_t)layout[0] * layout[1];
    return (info->frames + cells - 1) / cells;
}

bool flipbook_cell_create(flipbook_cell *cell, size_t pixels) {
    *cell = (flipbook_cell){alloc_array(pixels, 4), alloc_array(pixels, 2 * sizeof(float)), pixels};
    return cell->rgba && cell->motion;
}

void flipbook_cell_release(flipbook_cell *cell) {
    free(cell->rgba);
    free(cell->motion);
}

airbend_status flipbook_create(flipbook *self, const char *name, const smoke_scene *scene,
                               const smoke_scene_info *info, warning_sink notes,
                               airbend_error *error) {
    const shot_settings *shot = &scene->sections[SECTION_SHOT].values.shot;
    int stem = (int)(strlen(name) - strlen(".png"));
    *self = (flipbook){{copy_text(name), format_text("%.*s_motion.png", stem, name),
                        format_text("%.*s.json", stem, name)},
                       shot->flipbook[0],
                       shot->flipbook[1],
                       info->width,
                       info->height,
                       flipbook_stride(scene, info),
                       .is_green_down = shot->flipbook_green != 0};
    self->fps = info->fps / (double)self->stride;
    if (MAX(self->columns * self->width, self->rows * self->height) > MOST_ATLAS_SIDE)
        return fail_at(error, AIRBEND_ELIMIT, name, 0,
                       "a flipbook may be at most %d pixels a side; shot.size is that of one cell",
                       MOST_ATLAS_SIDE);
    size_t pixels = (size_t)self->width * (size_t)self->height;
    int64_t cells = (int64_t)self->columns * self->rows,
            used = (info->frames - 1) / self->stride + 1;
    self->colors = alloc_array(pixels, 4 * sizeof(float));
    self->sums[0] = alloc_array(pixels, 3 * sizeof(float));
    self->sums[1] = alloc_array(pixels, 3 * sizeof(float));
    if (!flipbook_cell_create(&self->atlas, pixels * (size_t)cells) || !self->colors ||
        !self->sums[0] || !self->sums[1] || !self->paths[0] || !self->paths[1] || !self->paths[2])
        return fail_memory(error);
    if (used < cells)
        warn_at(notes, NULL, 0,
                "%s: %" PRId64 " frames fill %" PRId64 " of its %" PRId64
                " cells; --frames %" PRId64 " fills them all",
                name, info->frames, used, cells, cells * self->stride);
    return AIRBEND_OK;
}

void flipbook_release(flipbook *self) {
    for (int i = 0; i < FLIPBOOK_FILES; i++)
        free(self->paths[i]);
    flipbook_cell_release(&self->atlas);
    free(self->colors);
    free(self->sums[0]);
    free(self->sums[1]);
}

/* ---- One cell ---- */

/* A sprite is seen square on, against nothing, unless the scene says otherwise. */
static smoke_view view_for_sprites(const smoke_simulation *simulation) {
    static const char *const lens_keys[] = {"orthographic", "field_of_view", "focal_length",
                                            "distance",     "position",      "keyframes"};
    const section *sections = smoke_simulation_scene(simulation)->sections;
    const section *camera_keys = &sections[SECTION_CAMERA];
    smoke_view view;
    smoke_simulation_get_view(simulation, &view, sizeof view);
    view.transparent = 1;
    view.floor = view.floor && section_gives(&sections[SECTION_RENDER], "floor");
    for (size_t i = 0; i < COUNT_OF(lens_keys); i++)
        if (section_gives(camera_keys, lens_keys[i]))
            return view;
    view.orthographic = 1;
    view.yaw = section_gives(camera_keys, "yaw") ? view.yaw : 0;
    view.pitch = section_gives(camera_keys, "pitch") ? view.pitch : 0;
    return view;
}

static uint8_t srgb_byte(float linear) {
    float value = linear <= 0.0031308f ? 12.92f * linear : 1.055f * powf(linear, 1 / 2.4f) - 0.055f;
    return (uint8_t)(255 * clampf(value, 0, 1) + 0.5f);
}

/* Filtering must not bring in the next cell. */
static float border_share(int at, int size) {
    return clampf((float)(MIN(at, size - 1 - at) + 1 - EMPTY_BORDER) / FADED_BORDER, 0, 1);
}

/* The mean of three numbers a pixel over a window along one axis. */
static void blur_lines(const float *from, float *to, int lines, int length, size_t line_step,
                       size_t step, int reach) {
    for (int line = 0; line < lines; line++, from += line_step, to += line_step) {
        double sums[3] = {0};
        for (int at = -reach; at < length; at++)
            for (size_t i = 0; i < 3; i++) {
                sums[i] += at + reach < length ? from[(size_t)(at + reach) * step + i] : 0;
                sums[i] -= at > reach ? from[(size_t)(at - reach - 1) * step + i] : 0;
                if (at >= 0)
                    to[(size_t)at * step + i] = (float)(sums[i] / (2 * reach + 1));
            }
    }
}

static float visibility(const float color[4]) {
    return clampf(MAX(color[3], color[0]), 0, 1);
}

/* An engine looks the motion up where the smoke is about to be, so it is spread past the edges. */
static void spread_motion(flipbook *self, float *motion) {
    const float faint = 2e-3f, spread_weight = 0.1f;
    size_t width = (size_t)self->width, pixels = width * (size_t)self->height;
    int reach = 1 + MAX(self->width, self->height) / CELLS_PER_SPREAD;
    float *near = self->sums[0];
    for (size_t i = 0; i < pixels; i++) {
        near[3 * i + 2] = visibility(self->colors + 4 * i);
        near[3 * i] = motion[2 * i] * near[3 * i + 2];
        near[3 * i + 1] = motion[2 * i + 1] * near[3 * i + 2];
    }
    blur_lines(near, self->sums[1], self->height, self->width, 3 * width, 3, reach);
    blur_lines(self->sums[1], near, self->width, self->height, 3, 3 * width, reach);
    const float cells_per_pixel[2] = {1 / (float)self->width, 1 / (float)self->height};
    for (size_t i = 0; i < 2 * pixels; i++) {
        const float own = visibility(self->colors + i / 2 * 4), *around = near + i / 2 * 3;
        motion[i] = (motion[i] * own + spread_weight * around[i % 2]) /
                    MAX(own + spread_weight * around[2], spread_weight * faint) *
                    cells_per_pixel[i % 2] / (float)self->fps;
    }
}

airbend_status flipbook_draw(flipbook *self, smoke_simulation *simulation, flipbook_cell *cell,
                             airbend_error *error) {
    smoke_view view = view_for_sprites(simulation);
    smoke_passes passes = {sizeof passes, self->width, self->height, .picture = self->colors,
                           .motion = cell->motion};
    TRY(smoke_simulation_draw_passes(simulation, &view, &passes, error));
    spread_motion(self, cell->motion);
    const float *color = self->colors;
    uint8_t *pixel = cell->rgba;
    for (int y = 0; y < self->height; y++)
        for (int x = 0; x < self->width; x++, color += 4, pixel += 4) {
            float share = border_share(x, self->width) * border_share(y, self->height);
            for (int i = 0; i < 3; i++)
                pixel[i] = srgb_byte(color[i] * share);
            pixel[3] = (uint8_t)(255 * clampf(color[3] * share, 0, 1) + 0.5f);
        }
    return AIRBEND_OK;
}

/* ---- The atlas ---- */

void flipbook_add(flipbook *self, const flipbook_cell *cell) {
    size_t width = (size_t)self->width, height = (size_t)self->height,
           columns = (size_t)self->columns;
    size_t left = (size_t)self->filled % columns * width,
           top = (size_t)self->filled / columns * height;
    for (size_t y = 0; y < height; y++) {
        size_t to = (top + y) * columns * width + left;
        memcpy(self->atlas.rgba + 4 * to, cell->rgba + 4 * y * width, 4 * width);
        memcpy(self->atlas.motion + 2 * to, cell->motion + 2 * y * width,
               2 * width * sizeof(float));
    }
    self->filled++;
}

static airbend_status write_facts(const flipbook *self, float scale, airbend_error *error) {
    output *to;
    TRY(output_open(self->paths[FLIPBOOK_FACTS], &to, error));
    output_format(
        to,
        "{\n  \"generator\": \"" SMOKE_EXPORT_MARK "\",\n  \"columns\": %d,\n  \"rows\": %d,\n"
        "  \"frames\": %d,\n  \"fps\": %.9g,\n  \"cell_width\": %d,\n  \"cell_height\": %d,\n"
        "  \"premultiplied\": true,\n  \"motion_green\": \"%s\",\n"
        "  \"motion_scale\": %.9g,\n  \"motion_scale_in_atlas\": [%.9g, %.9g]\n}\n",
        (int)self->columns, (int)self->rows, (int)self->filled, self->fps, (int)self->width,
        (int)self->height, self->is_green_down ? "down" : "up", scale, scale / (float)self->columns,
        scale / (float)self->rows);
    return output_commit(to, error);
}

airbend_status flipbook_write(flipbook *self, const smoke_callbacks *host, airbend_error *error) {
    airbend_picture atlas = {self->columns * self->width, self->rows * self->height,
                             self->atlas.rgba};
    size_t pixels = (size_t)atlas.width * (size_t)atlas.height;
    TRY(host->write_picture(host->user, self->paths[FLIPBOOK_COLOR], &atlas, error));
    const float *motion = self->atlas.motion;
    float scale = 1e-6f;
    for (size_t i = 0; i < 2 * pixels; i++)
        scale = MAX(scale, fabsf(motion[i]));
    float red = 127.5f / scale, green = self->is_green_down ? red : -red;
    for (size_t i = 0; i < pixels; i++)
        memcpy(atlas.rgba + 4 * i,
               (const uint8_t[]){(uint8_t)clampf(128 + motion[2 * i] * red, 0, 255),
                                 (uint8_t)clampf(128 + motion[2 * i + 1] * green, 0, 255), 0, 255},
               4);
    TRY(host->write_picture(host->user, self->paths[FLIPBOOK_MOTION], &atlas, error));
    return write_facts(self, scale, error);
}
