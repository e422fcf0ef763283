/* Framing a clip, and turning its poses into rods. The scene has Y up, the floor at 0, and the
 * body about one unit tall. */
#include "libmocap/body/limb.h"
#include "libmocap/body/stance.h"
#include "libmocap/clip/axes.h"
#include "libmocap/clip/bounds.h"
#include "libmocap/view/paint.h"

#include "common/error.h"
#include "common/memory.h"
#include "common/os/floats.h"
#include "common/os/pool.h"
#include "common/sized.h"

#include <mocap/body.h>
#include <mocap/view.h>

enum { FRAMES_SURVEYED = 400, FOLLOW_SAMPLES = 15 };
#define FOLLOW_SECONDS 0.5
#define ROOM_TO_MOVE 1.5f /* a body that needs a wider scene than this is followed */
#define FOCAL_LENGTH 1.9f /* in picture heights */
#define THICKEST 0.019f
#define THINNEST 0.0045f

static const vec3 SIDE_COLORS[3] = {
    {0.42f, 0.44f, 0.48f}, {0.06f, 0.3f, 0.85f}, {0.95f, 0.3f, 0.04f}};

struct mocap_view {
    const mocap_clip *clip;
    pool *workers;
    painting picture;
    mocap_bone *bones;
    size_t bone_count;
    uint8_t *sides;  /* per joint, an index into SIDE_COLORS */
    vec3 *end_sites; /* per joint: those that are drawn, or NaN */
    vec3 *positions;
    quat *rotations;
    quat turn; /* clip to scene: turn, shift, then scale */
    vec3 shift;
    float scale;
    vec3 focus;
    float distance;
    bool follows;
};

static const mocap_view_options default_options = {
    .struct_size = sizeof default_options, .width = 512, .height = 512, .yaw = 30, .pitch = 12};

void mocap_view_options_init(mocap_view_options *options, size_t size) {
    sized_export(options, size, &default_options, sizeof default_options);
}

static vec3 to_stage(const mocap_view *self, vec3 point) {
    return vec3_scale(vec3_add(quat_rotate(self->turn, point), self->shift), self->scale);
}

static vec3 tip_of(const mocap_view *self, size_t joint) {
    return vec3_add(self->positions[joint],
                    quat_rotate(self->rotations[joint], self->end_sites[joint]));
}

/* Leaves the world pose in the view's arrays, and returns its bounds on the scene. */
static bounds take_pose(mocap_view *self, double time) {
    mocap_clip_pose_at(self->clip, time, self->positions, self->rotations);
    mocap_clip_pose_to_world(self->clip, self->positions, self->rotations);
    bounds box = BOUNDS_EMPTY;
    for (size_t joint = 0; joint < self->clip->joint_count; joint++) {
        bounds_include(&box, to_stage(self, self->positions[joint]));
        bounds_include(&box, to_stage(self, tip_of(self, joint)));
    }
    return box;
}

/* Sizes the scene and returns the bearing, in radians, of the way that the body mostly faces. */
static float survey(mocap_view *self) {
    const mocap_clip *clip = self->clip;
    role_joints joints = role_joints_of(clip);
    bounds all = BOUNDS_EMPTY;
    vec3 left = {0, 0, 0};
    float sizes = 0, count = 0;
    size_t step = clip->frame_count / FRAMES_SURVEYED + 1;
    for (size_t frame = 0; frame < clip->frame_count; frame += step) {
        bounds box = take_pose(self, clip->times[frame]);
        if (!vec3_is_finite(box.low))
            continue;
        bounds_include(&all, box.low);
        bounds_include(&all, box.high);
        sizes += bounds_longest_side(&box);
        count++;
        stance pose = stance_of(&joints, self->positions);
        vec3 across = vec3_sub(pose.at[ROLE_LEFT_SHOULDER], pose.at[ROLE_RIGHT_SHOULDER]);
        if (vec3_is_finite(across))
            left = vec3_add(left, quat_rotate(self->turn, across));
    }
    if (count == 0)
        all = (bounds){{0, 0, 0}, {0, 0, 0}};
    float body = sizes > 0 ? sizes / count : 1;
    vec3 middle = vec3_lerp(all.low, all.high, 0.5f);
    vec3 size = vec3_scale(vec3_sub(all.high, all.low), 1 / body);
    self->scale = 1 / body;
    self->shift = (vec3){-middle.x, THICKEST * body - all.low.y, -middle.z};
    self->focus = (vec3){0, size.y / 2, 0};

    float across = hypotf(size.x, size.z);
    self->follows = across > ROOM_TO_MOVE;
    across = fminf(across, ROOM_TO_MOVE);
    const camera *lens = &self->picture.lens;
    float needed = fmaxf(fmaxf(size.y, 1), across * (float)lens->height / (float)lens->width);
    self->distance = 1.12f * needed * FOCAL_LENGTH + across / 3;
    return atan2f(-left.z, left.x);
}

static void place_camera(mocap_view *self, const mocap_view_options *options) {
    double unit;
    mocap_axis up;
    mocap_clip_guess_space(self->clip, &unit, &up);
    self->turn = turn_between_axes(up, MOCAP_AXIS_Y);
    self->scale = 1;
    painting *picture = &self->picture;
    camera *lens = &picture->lens;
    *lens = (camera){.width = options->width,
                     .height = options->height,
                     .focal_pixels = FOCAL_LENGTH * (float)options->height};
    float yaw = survey(self) + options->yaw * (float)RADIANS_PER_DEGREE;
    float pitch = options->pitch * (float)RADIANS_PER_DEGREE;
    vec3 behind = {sinf(yaw), 0, cosf(yaw)};
    lens->forward = (vec3){-behind.x * cosf(pitch), -sinf(pitch), -behind.z * cosf(pitch)};
    lens->right = (vec3){behind.z, 0, -behind.x};
    lens->up = vec3_cross(lens->right, lens->forward);
    picture->toward_light =
        vec3_normalize(vec3_add(vec3_sub(behind, lens->right), (vec3){0, 2.0f, 0}));
    picture->grid_step = 0.3f;
    picture->floor_reach = 1.2f * self->distance;
}

static void find_sides(mocap_view *self) {
    const mocap_clip *clip = self->clip;
    for (size_t joint = 0; joint < clip->joint_count; joint++) {
        role which = clip->roles[joint];
        self->sides[joint] = which >= ROLE_RIGHT_COLLAR ? 2 : which >= ROLE_LEFT_COLLAR;
    }
    /* A point may come before its parent, so sides spread down until nothing changes. */
    for (bool changed = true; changed;) {
        changed = false;
        for (const mocap_bone *bone = self->bones; bone < self->bones + self->bone_count; bone++)
            if (clip->roles[bone->to] == ROLE_NONE && !self->sides[bone->to] &&
                self->sides[bone->from]) {
                self->sides[bone->to] = self->sides[bone->from];
                changed = true;
            }
    }
}

/* Beyond the toes, exporters invent ends, and the body would seem to stand on one. */
static void drop_ends_beyond_toes(mocap_view *self, role which) {
    const mocap_clip *clip = self->clip;
    int32_t toes = clip_find_role(clip, which);
    for (int32_t joint = toes + 1; toes != NO_JOINT && (size_t)joint < clip->joint_count; joint++)
        if (joint_carries(clip, toes, joint))
            self->end_sites[joint] = VEC3_NAN;
}

static airbend_status prepare(mocap_view *self, const mocap_view_options *options,
                              airbend_error *error) {
    size_t count = self->clip->joint_count;
    self->bones = alloc_array(count, sizeof *self->bones);
    self->sides = alloc_array(count, sizeof *self->sides);
    self->end_sites = copy_array(self->clip->end_sites, count, sizeof *self->end_sites);
    self->positions = alloc_array(count, sizeof *self->positions);
    self->rotations = alloc_array(count, sizeof *self->rotations);
    self->picture.rods = alloc_array(3 * count, sizeof *self->picture.rods);
    if (!self->bones || !self->sides || !self->end_sites || !self->positions || !self->rotations ||
        !self->picture.rods)
        return fail_memory(error);
    self->bone_count = mocap_clip_bones(self->clip, self->bones);
    find_sides(self);
    drop_ends_beyond_toes(self, ROLE_LEFT_FOOT);
    drop_ends_beyond_toes(self, ROLE_RIGHT_FOOT);
    place_camera(self, options);
    TRY(pool_create(&options->threads, &self->workers, error));
    return paint_init(&self->picture, pool_workers(self->workers)) ? AIRBEND_OK
                                                                   : fail_memory(error);
}

airbend_status mocap_view_create(const mocap_clip *clip, const mocap_view_options *options,
                                 mocap_view **out, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    *out = NULL;
    mocap_view_options ours = default_options;
    TRY(sized_import(&ours, sizeof ours, options, "mocap_view_options", error));
    if (MIN(ours.width, ours.height) < 1 || MAX(ours.width, ours.height) > MOCAP_MAX_PICTURE_SIDE)
        return fail(error, AIRBEND_EINVAL, "a picture's sides must be from 1 to %d pixels",
                    MOCAP_MAX_PICTURE_SIDE);
    if (!isfinite(ours.yaw) || !(fabsf(ours.pitch) <= 89))
        return fail(error, AIRBEND_EINVAL, "yaw must be finite, and pitch from -89 to 89");
    if (clip->joint_count == 0)
        return fail(error, AIRBEND_EINVAL, "the recording has no joints to draw, only channels");
    mocap_view *self = alloc_array(1, sizeof *self);
    if (!self)
        return fail_memory(error);
    self->clip = clip;
    airbend_status status = prepare(self, &ours, error);
    if (status == AIRBEND_OK)
        *out = self;
    else
        mocap_view_free(self);
    return status;
}

void mocap_view_free(mocap_view *view) {
    if (!view)
        return;
    pool_free(view->workers);
    free(view->bones);
    free(view->sides);
    free(view->end_sites);
    free(view->positions);
    free(view->rotations);
    free(view->picture.rods);
    free(view->picture.tiles);
    free(view);
}

/* Over the body's mean place around this time, so that steps don't shake the camera. */
static vec3 focus_at(mocap_view *self, double time) {
    vec3 sum = {0, 0, 0};
    float count = 0;
    for (int i = 0; self->follows && i < FOLLOW_SAMPLES; i++) {
        bounds box = take_pose(self, time + FOLLOW_SECONDS * (2.0 * i / (FOLLOW_SAMPLES - 1) - 1));
        if (vec3_is_finite(box.low)) {
            sum = vec3_add(sum, vec3_lerp(box.low, box.high, 0.5f));
            count++;
        }
    }
    return count > 0 ? (vec3){sum.x / count, self->focus.y, sum.z / count} : self->focus;
}

/* Short bones are thin, so that fingers stay apart. */
static void add_rod(mocap_view *self, vec3 from, vec3 to, float least_radius, size_t joint) {
    from = to_stage(self, from);
    to = to_stage(self, to);
    if (!vec3_is_finite(from) || !vec3_is_finite(to))
        return;
    float radius = clampf(0.22f * vec3_distance(from, to), least_radius, THICKEST);
    self->picture.rods[self->picture.rod_count++] =
        (rod){from, to, radius, 1.2f * radius, SIDE_COLORS[self->sides[joint]]};
}

void mocap_view_draw(mocap_view *view, double time, uint8_t *rgba) {
    USE_DEFAULT_FLOATS;
    painting *picture = &view->picture;
    vec3 focus = focus_at(view, time);
    picture->lens.eye = vec3_sub(focus, vec3_scale(picture->lens.forward, view->distance));
    picture->floor_x = focus.x;
    picture->floor_z = focus.z;
    picture->rgba = rgba;
    picture->rod_count = 0;

    take_pose(view, time);
    const vec3 *at = view->positions;
    for (const mocap_bone *bone = view->bones; bone < view->bones + view->bone_count; bone++)
        add_rod(view, at[bone->from], at[bone->to], THINNEST, (size_t)bone->to);
    for (size_t joint = 0; joint < view->clip->joint_count; joint++) {
        bool is_major = view->clip->roles[joint] != ROLE_NONE || view->bone_count == 0;
        add_rod(view, at[joint], at[joint], is_major ? 0.9f * THICKEST : THINNEST, joint);
        add_rod(view, at[joint], tip_of(view, joint), THINNEST, joint);
    }
    paint_prepare(picture);
    size_t bands = (size_t)(picture->lens.height + PAINT_TILE - 1) / PAINT_TILE;
    pool_run(view->workers, bands, paint_band, picture);
}
