#include "libmocap/graph/trip.h"

#include "common/draw/draw.h"
#include "common/error.h"
#include "common/memory.h"

#include <stdio.h>

enum { SIDE = 800, MARGIN = 50, HEADER = 48, LEAST_HEIGHT = 200 };
enum { PAPER = 0xFFFFFF, GRID = 0xECECEC, INK = 0x202020, PATH = 0xC4C4C4 };
enum { TAKE = 0x1F66B4, TRANSITION = 0xF28E2B, MISS = 0xD62728 };

static void note_gap(trip *self, float gap, uint32_t point, float tolerance) {
    self->worst = fmaxf(self->worst, gap);
    if (gap > tolerance)
        self->first_miss = MIN(self->first_miss, MIN(point, self->path->count - 1));
}

/* A corner can be cut by a root that is never far from the course, so both are held to the other.
 */
static void measure_course(trip *self, float tolerance) {
    size_t reach = (size_t)fmin(self->fps / 2 + 1, (double)self->count), frame = 0;
    for (uint32_t point = 0; point < self->path->count; point++) {
        while (frame + 1 < self->count && self->frames[frame].progress < point)
            frame++;
        course_point at = self->path->points[point];
        float least = INFINITY;
        for (size_t i = frame - MIN(frame, reach); i < MIN(frame + reach, self->count); i++) {
            course_point a = self->frames[i].root,
                         b = self->frames[MIN(i + 1, self->count - 1)].root;
            float x = b.x - a.x, z = b.z - a.z;
            float part =
                clampf(((at.x - a.x) * x + (at.z - a.z) * z) / (x * x + z * z + 1e-12f), 0, 1);
            least =
                fminf(least, course_distance(at, (course_point){a.x + part * x, a.z + part * z}));
        }
        note_gap(self, least, point, tolerance);
    }
}

void trip_measure(trip *self, float tolerance) {
    const course *path = self->path;
    self->first_miss = path->count;
    double sum = 0;
    for (size_t frame = 0; frame < self->count; frame++) {
        trip_frame *now = &self->frames[frame], *before = now - (frame > 0);
        float gap;
        now->progress = course_locate(path, before->progress,
                                      course_distance(before->root, now->root), now->root, &gap);
        note_gap(self, gap, now->progress, tolerance);
        sum += gap;
        if (now->progress + 1 >= path->count)
            self->count = frame + 1;
    }
    self->mean = (float)(sum / (double)self->count);
    measure_course(self, tolerance);
}

/* From above, with x to the right and z down the page. */
typedef struct plan_view {
    picture *on;
    course_point low;
    float scale; /* pixels a leg */
} plan_view;

static course_point to_pixels(const plan_view *view, course_point at) {
    return (course_point){MARGIN + (at.x - view->low.x) * view->scale,
                          HEADER + MARGIN + (at.z - view->low.z) * view->scale};
}

static void draw_between(const plan_view *view, course_point a, course_point b, float width,
                         uint32_t color) {
    a = to_pixels(view, a);
    b = to_pixels(view, b);
    draw_line(view->on, a.x, a.z, b.x, b.z, width, color);
}

static void draw_grid(const trip *self, const plan_view *view) {
    picture *on = view->on;
    double pixels_per_metre = view->scale / self->metres_per_leg;
    double rough = 60 / pixels_per_metre, power = pow(10, floor(log10(rough)));
    double step = power * (rough > 5 * power ? 10 : rough > 2 * power ? 5 : 2);
    for (int axis = 0; axis < 2; axis++) {
        double low =
            (self->path->origin[axis] + (axis ? view->low.z : view->low.x)) * self->metres_per_leg;
        for (int i = 0; i < 16; i++) {
            double value = (ceil((low - MARGIN / 3.0 / pixels_per_metre) / step) + i) * step + 0.0;
            int at = MARGIN + (int)((value - low) * pixels_per_metre);
            char text[32];
            snprintf(text, sizeof text, "%c %.6g", axis ? 'z' : 'x', value);
            if (axis)
                draw_box(on, 0, HEADER + at, on->width, 1, GRID);
            else
                draw_box(on, at, HEADER, 1, on->height, GRID);
            draw_text(on, axis ? 3 : at + 3, axis ? HEADER + at - 11 : HEADER + 2, 1, INK, text);
        }
    }
}

static void draw_legend(const trip *self, picture *on) {
    static const struct {
        const char *name;
        uint32_t color;
    } keys[] = {{"path", PATH},
                {"hips", TAKE},
                {"transition", TRANSITION},
                {"start", INK},
                {"too far", MISS}};
    char text[128];
    snprintf(text, sizeof text, "%.1f m in %.1f s, at most %.2f m from the path",
             (self->path->count - 1) * self->metres_per_leg * self->path->spacing,
             (double)(self->count - 1) / self->fps, self->worst * self->metres_per_leg);
    bool misses = self->first_miss < self->path->count;
    draw_text(on, 10, 6, 2, INK, misses ? "The takes cannot follow this path" : text);
    for (int i = 0, x = 10; i < (int)COUNT_OF(keys) - !misses; i++) {
        draw_box(on, x, 32, 14, 5, keys[i].color);
        draw_text(on, x + 18, 30, 1, INK, keys[i].name);
        x += 36 + draw_text_width(keys[i].name, 1);
    }
}

airbend_status trip_plot(const trip *self, airbend_picture *out, airbend_error *error) {
    const course *path = self->path;
    course_point low = {0, 0}, high = low;
    for (size_t i = 0; i < path->count + self->count; i++) {
        course_point at = i < path->count ? path->points[i] : self->frames[i - path->count].root;
        low = (course_point){fminf(low.x, at.x), fminf(low.z, at.z)};
        high = (course_point){fmaxf(high.x, at.x), fmaxf(high.z, at.z)};
    }
    plan_view view = {out, low, SIDE / fmaxf(fmaxf(high.x - low.x, high.z - low.z), 1)};
    int height = MAX((int)((high.z - low.z) * view.scale), LEAST_HEIGHT);
    view.low = (course_point){(low.x + high.x - SIDE / view.scale) / 2,
                              (low.z + high.z - (float)height / view.scale) / 2};
    TRY(draw_background(out, SIDE + 2 * MARGIN, HEADER + height + 2 * MARGIN, PAPER, error));
    draw_grid(self, &view);
    draw_legend(self, out);
    for (uint32_t i = 1; i < path->count; i++)
        draw_between(&view, path->points[i - 1], path->points[i], 8, PATH);
    for (const trip_frame *now = self->frames + 1; now < self->frames + self->count; now++)
        draw_between(&view, now[-1].root, now->root, 2.5f, now->is_blended ? TRANSITION : TAKE);
    draw_between(&view, path->points[0], path->points[0], 12, INK);
    if (self->first_miss < path->count)
        draw_between(&view, path->points[self->first_miss], path->points[self->first_miss], 14,
                     MISS);
    return AIRBEND_OK;
}
