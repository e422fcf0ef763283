#include "common/draw/draw.h"
#include "common/error.h"
#include "common/memory.h"
#include "common/os/floats.h"
#include "common/text/number.h"
#include "libmodal/model/model.h"

#include <modal/view.h>

#include <stdio.h>

enum { TILE = 256, CAPTION = 24, FINE = 2 * TILE, BACKGROUND = 0xF4F4F2, INK = 0x202428 };

/* One mode at twice the final size. Points are across, down and towards the viewer. */
typedef struct mode_canvas {
    const modal_model *model;
    vec3 right, up, toward, middle;
    float scale; /* pixels a metre */
    vec3 *points;
    float *amounts; /* per vertex, of the largest movement */
    float *depths;
    uint32_t *colors;
} mode_canvas;

static vec3 seen(const mode_canvas *self, vec3 v) {
    return (vec3){vec3_dot(v, self->right), -vec3_dot(v, self->up), vec3_dot(v, self->toward)};
}

/* Looks from above and to one side, so that no axis is seen end on. Returns the object's size. */
static float aim(mode_canvas *self) {
    const model_surface *surface = &self->model->surface;
    self->toward = vec3_normalize((vec3){0.55f, 0.6f, 0.8f});
    self->right = vec3_normalize(vec3_cross((vec3){0, 1, 0}, self->toward));
    self->up = vec3_cross(self->toward, self->right);
    vec3 low = seen(self, surface->vertices[surface->corners[0]]), high = low;
    for (size_t i = 0; i < 3 * surface->triangle_count; i++) {
        vec3 at = seen(self, surface->vertices[surface->corners[i]]);
        low = (vec3){MIN(low.x, at.x), MIN(low.y, at.y), 0};
        high = (vec3){MAX(high.x, at.x), MAX(high.y, at.y), 0};
    }
    float size = fmaxf(fmaxf(high.x - low.x, high.y - low.y), 1e-9f);
    self->middle = vec3_lerp(low, high, 0.5f);
    self->scale = 0.82f * FINE / size;
    return size;
}

static void bend(mode_canvas *self, size_t mode, float reach) {
    const model_surface *surface = &self->model->surface;
    float largest = 1e-20f;
    for (size_t i = 0; i < surface->vertex_count; i++) {
        self->amounts[i] = vec3_length(shape_at(&self->model->modes, i, mode));
        largest = MAX(largest, self->amounts[i]);
    }
    for (size_t i = 0; i < surface->vertex_count; i++) {
        vec3 move =
            vec3_scale(vec3_scale(shape_at(&self->model->modes, i, mode), 1 / largest), reach);
        vec3 at = vec3_sub(seen(self, vec3_add(surface->vertices[i], move)), self->middle);
        self->points[i] = vec3_add(vec3_scale(at, self->scale), (vec3){TILE, TILE, 0});
        self->amounts[i] /= largest;
    }
}

static uint32_t shaded(uint32_t color, float light) {
    uint32_t result = 0;
    for (int shift = 0; shift < 24; shift += 8)
        result |= (uint32_t)((float)(color >> shift & 255) * light) << shift;
    return result;
}

static void fill_triangle(mode_canvas *self, const uint32_t corners[3]) {
    vec3 a = self->points[corners[0]], b = self->points[corners[1]], c = self->points[corners[2]];
    vec3 normal = vec3_cross(vec3_sub(b, a), vec3_sub(c, a));
    if (!(normal.z < 0))
        return;
    float light = clampf(
        0.55f + 0.5f * fabsf(vec3_dot(vec3_normalize(normal), (vec3){-0.3f, -0.5f, 0.81f})), 0, 1);
    int left = (int)clampf(fminf(a.x, fminf(b.x, c.x)), 0, FINE),
        right = (int)clampf(fmaxf(a.x, fmaxf(b.x, c.x)) + 1, 0, FINE);
    int top = (int)clampf(fminf(a.y, fminf(b.y, c.y)), 0, FINE),
        bottom = (int)clampf(fmaxf(a.y, fmaxf(b.y, c.y)) + 1, 0, FINE);
    for (int y = top; y < bottom; y++)
        for (int x = left; x < right; x++) {
            vec3 from_a = {(float)x + 0.5f - a.x, (float)y + 0.5f - a.y, 0};
            float of_b = vec3_cross(from_a, vec3_sub(c, a)).z / normal.z,
                  of_c = vec3_cross(vec3_sub(b, a), from_a).z / normal.z;
            float of_a = 1 - of_b - of_c, depth = of_a * a.z + of_b * b.z + of_c * c.z;
            if (!(MIN(of_a, MIN(of_b, of_c)) >= -1e-4f && depth > self->depths[y * FINE + x]))
                continue;
            float amount = of_a * self->amounts[corners[0]] + of_b * self->amounts[corners[1]] +
                           of_c * self->amounts[corners[2]];
            self->depths[y * FINE + x] = depth;
            self->colors[y * FINE + x] = shaded(draw_heat(0.15f + 0.8f * amount), light);
        }
}

static void draw_mode(mode_canvas *self, size_t mode, picture *on, int left, int top) {
    const model_surface *surface = &self->model->surface;
    for (int i = 0; i < FINE * FINE; i++) {
        self->depths[i] = -INFINITY;
        self->colors[i] = BACKGROUND;
    }
    for (size_t i = 0; i < surface->triangle_count; i++)
        fill_triangle(self, surface->corners + 3 * i);
    for (int y = 0; y < TILE; y++)
        for (int x = 0; x < TILE; x++) {
            const uint32_t *fine = &self->colors[2 * y * FINE + 2 * x];
            uint8_t *pixel =
                on->rgba + 4 * ((size_t)(top + y) * (size_t)on->width + (size_t)(left + x));
            for (int channel = 0, shift = 16; channel < 3; channel++, shift -= 8)
                pixel[channel] =
                    (uint8_t)(((fine[0] >> shift & 255) + (fine[1] >> shift & 255) +
                               (fine[FINE] >> shift & 255) + (fine[FINE + 1] >> shift & 255)) /
                              4);
        }
    char hertz[NUMBER_TEXT_SIZE], caption[2 * NUMBER_TEXT_SIZE];
    double frequency = self->model->frequencies[mode];
    number_format_fixed(hertz, frequency, frequency < 10 ? 3 : frequency < 1000 ? 1 : 0);
    snprintf(caption, sizeof caption, "%zu: %s Hz", mode + 1, hertz);
    draw_text(on, left + (TILE - draw_text_width(caption, 2)) / 2, top + TILE, 2, INK, caption);
}

airbend_status modal_model_draw(const modal_model *model, size_t count, airbend_picture *out,
                                airbend_error *error) {
    USE_DEFAULT_FLOATS;
    *out = (picture){0};
    if (count == 0)
        return fail(error, AIRBEND_EINVAL, "there must be a mode to draw");
    int shown = (int)MIN(count, model->modes.count), columns = (int)ceil(sqrt(1.2 * shown) - 0.2);
    size_t vertices = model->surface.vertex_count;
    mode_canvas canvas = {model, .points = alloc_array(vertices, sizeof(vec3)),
                          .amounts = alloc_array(vertices, sizeof(float)),
                          .depths = alloc_array(FINE, FINE * sizeof(float)),
                          .colors = alloc_array(FINE, FINE * sizeof(uint32_t))};
    airbend_status status =
        canvas.points && canvas.amounts && canvas.depths && canvas.colors
            ? draw_background(out, columns * TILE,
                              (shown + columns - 1) / columns * (TILE + CAPTION), BACKGROUND, error)
            : fail_memory(error);
    float size = aim(&canvas);
    for (int mode = 0; status == AIRBEND_OK && mode < shown; mode++) {
        bend(&canvas, (size_t)mode, 0.07f * size);
        draw_mode(&canvas, (size_t)mode, out, mode % columns * TILE,
                  mode / columns * (TILE + CAPTION));
    }
    free(canvas.points);
    free(canvas.amounts);
    free(canvas.depths);
    free(canvas.colors);
    return status;
}
