#include "libmocap/graph/course.h"

#include "common/error.h"
#include "common/memory.h"

#include <mocap/graph.h>

enum { PADDING = 100, MOST_POINTS = 100000, ROUNDING = 16 /* points to each side */ };
/* Leg lengths: between points, and of a corner that may be cut in one go. */
static const double SPACING = 0.06;
static const float SHORTCUT = 0.5f;

static double gap_before(const vec3 *points, size_t index) {
    return hypot((double)points[index].x - points[index - 1].x,
                 (double)points[index].z - points[index - 1].z);
}

static void resample(course *self, const vec3 *metres, size_t count, double metres_per_leg) {
    double passed = 0;
    for (size_t i = 0, next = 1; i < self->count; i++) {
        double wanted = (double)i * self->spacing * metres_per_leg;
        for (; next + 1 < count && passed + gap_before(metres, next) <= wanted; next++)
            passed += gap_before(metres, next);
        double part = fmin((wanted - passed) / fmax(gap_before(metres, next), 1e-12), 1);
        vec3 from = metres[next - 1], to = metres[next];
        self->points[i] = (course_point){
            (float)((from.x + ((double)to.x - from.x) * part) / metres_per_leg - self->origin[0]),
            (float)((from.z + ((double)to.z - from.z) * part) / metres_per_leg - self->origin[1])};
    }
    course_point end = self->points[self->count - 1];
    course_point before = self->points[self->count - MIN(self->count, 6)];
    float scale = (float)SPACING / fmaxf(course_distance(before, end), 1e-6f);
    for (uint32_t i = 1; i <= PADDING; i++)
        self->points[self->count - 1 + i] =
            (course_point){end.x + (end.x - before.x) * scale * (float)i,
                           end.z + (end.z - before.z) * scale * (float)i};
}

airbend_status course_init(course *self, const vec3 *metres, size_t count, double metres_per_leg,
                           airbend_error *error) {
    *self = (course){0};
    double length = 0;
    for (size_t i = 1; i < count; i++)
        length += gap_before(metres, i);
    if (!isfinite(length))
        return fail(error, AIRBEND_EINVAL, "a point of the path is not finite");
    if (length > MOCAP_MAX_PATH_METRES || length / metres_per_leg > SPACING * MOST_POINTS)
        return fail(error, AIRBEND_ELIMIT,
                    "the path is %.0f m long, past the limit of %d m or %.0f leg lengths; if it is "
                    "not in metres, give its unit",
                    length, MOCAP_MAX_PATH_METRES, SPACING * MOST_POINTS);
    if (length < metres_per_leg / 2)
        return fail(error, AIRBEND_EINVAL, "the path is %.2g m long, which is less than a step",
                    length);
    self->count = (uint32_t)ceil(length / metres_per_leg / SPACING) + 1;
    self->padded_count = self->count + PADDING;
    self->spacing = (float)(length / metres_per_leg / (self->count - 1));
    self->origin[0] = metres[0].x / metres_per_leg;
    self->origin[1] = metres[0].z / metres_per_leg;
    self->points = alloc_array(self->padded_count, sizeof *self->points);
    if (!self->points)
        return fail_memory(error);
    resample(self, metres, count, metres_per_leg);
    return AIRBEND_OK;
}

/* The reach shrinks towards the ends, which therefore stay. */
static void smooth_points(const course_point *from, size_t count, course_point *to) {
    for (size_t i = 0; i < count; i++) {
        int reach = (int)MIN(MIN(i, count - 1 - i), ROUNDING);
        course_point sum = {0, 0};
        for (int apart = -reach; apart <= reach; apart++) {
            float weight = (float)(reach + 1 - abs(apart)) / (float)((reach + 1) * (reach + 1));
            sum.x += weight * ((from + i)[apart].x - from[i].x);
            sum.z += weight * ((from + i)[apart].z - from[i].z);
        }
        to[i] = (course_point){from[i].x + sum.x, from[i].z + sum.z};
    }
}

airbend_status course_round(const course *self, course *out, airbend_error *error) {
    *out = *self;
    out->points = copy_array(self->points, self->padded_count, sizeof *out->points);
    course_point *twice = alloc_array(self->count, sizeof *twice);
    bool has_memory = out->points && twice;
    if (has_memory) {
        smooth_points(self->points, self->count, out->points);
        smooth_points(out->points, self->count, twice);
    }
    /* Smoothing shrinks every bend, and doing it again shows by how much. */
    for (size_t i = 0; has_memory && i < self->count; i++)
        out->points[i] =
            (course_point){2 * out->points[i].x - twice[i].x, 2 * out->points[i].z - twice[i].z};
    free(twice);
    return has_memory ? AIRBEND_OK : fail_memory(error);
}

uint32_t course_locate(const course *self, uint32_t from, float length, course_point at,
                       float *distance) {
    uint32_t best = from, last = course_onward(self, from, length + SHORTCUT);
    float least = INFINITY;
    for (uint32_t i = from; i <= last; i++) {
        float x = self->points[i].x - at.x, z = self->points[i].z - at.z, square = x * x + z * z;
        best = square < least ? i : best;
        least = square < least ? square : least;
    }
    uint32_t first = MIN(best, self->padded_count - 2);
    course_point a = self->points[first], b = self->points[first + 1], near = self->points[best];
    float along = ((at.x - near.x) * (b.x - a.x) + (at.z - near.z) * (b.z - a.z)) / self->spacing;
    along = MIN(fabsf(along), self->spacing / 2);
    *distance = sqrtf(MAX(least - along * along, 0));
    return best;
}
