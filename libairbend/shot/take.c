#include "libairbend/shot/take.h"

#include "common/memory.h"

#include <airbend/shot.h>
#include <mocap/edit.h>

/* Seconds. A timeline's clock ends here, and a shot needs room for its tail. */
#define LATEST_TIME 990000.0

static airbend_status check_joints(const mocap_clip *clip, const char *name, airbend_error *error) {
    mocap_clip_info info;
    mocap_clip_get_info(clip, &info, sizeof info);
    if (info.joint_count == 0)
        return fail_at(error, AIRBEND_EINVAL, name, 0,
                       "it has channels, such as '%s', but no joints, so there is no body to put "
                       "in a shot; a sensor's gestures make smoke with `gesture spot MODEL TAKE | "
                       "smoke run -`",
                       info.channel_count ? info.channel_names[0] : "");
    if (mocap_clip_untracked_part(clip) >= 1)
        return fail_at(error, AIRBEND_EINVAL, name, 0, "no joint is ever tracked");
    return AIRBEND_OK;
}

static void tell_guesses(const mocap_clip *clip, const char *name, warning_sink warnings) {
    mocap_clip_info stated;
    mocap_clip_get_info(clip, &stated, sizeof stated);
    double unit;
    mocap_axis up;
    mocap_clip_guess_space(clip, &unit, &up);
    if (stated.metres_per_unit == 0 && unit != 1)
        warn_at(
            warnings, name, 0,
            "it states no unit, and the body's size suggests %.3g m; --input-unit gives another",
            unit);
    if (stated.up_axis == MOCAP_AXIS_UNKNOWN && up != MOCAP_AXIS_Y)
        warn_at(warnings, name, 0,
                "it states no up axis, and the body stands along %s%c; --input-up gives another",
                up < 0 ? "-" : "", " XYZ"[abs(up)]);
    if (mocap_clip_guess_handedness(clip) == MOCAP_HANDED_LEFT)
        warn_at(warnings, name, 0,
                "the body shows left-handed axes, and is put right; --input-handed right keeps it "
                "as it is");
}

static airbend_status convert(const mocap_clip *clip, mocap_clip **out, airbend_error *error) {
    mocap_clip *right_handed;
    TRY(mocap_clip_make_right_handed(clip, &right_handed, error));
    airbend_status status = mocap_clip_change_space(right_handed, 1, MOCAP_AXIS_Y, out, error);
    mocap_clip_free(right_handed);
    return status;
}

/* libsmoke tells roles by names alone, so joints that got theirs another way are named by them. */
static void name_joints(shot_take *self, const mocap_clip_info *info) {
    role by_name[ROLES_MOST_JOINTS];
    size_t count = MIN(info->joint_count, COUNT_OF(by_name));
    bool has_scheme = roles_detect(info->joint_names, count, by_name), names_tell = true;
    for (role which = 0; which < ROLE_COUNT; which++)
        self->of_role[which] = -1;
    for (size_t joint = 0; joint < count; joint++) {
        role own = info->joint_roles[joint] ? role_from_name(info->joint_roles[joint]) : ROLE_NONE;
        names_tell &= own == (has_scheme ? by_name[joint] : ROLE_NONE);
        if (own != ROLE_NONE)
            self->of_role[own] = (int)joint;
    }
    for (size_t joint = 0; joint < info->joint_count; joint++)
        self->joint_names[joint] = names_tell || !info->joint_roles[joint]
                                       ? info->joint_names[joint]
                                       : info->joint_roles[joint];
}

static bool has_no_depth(const shot_take *self) {
    float low = INFINITY, high = -INFINITY;
    for (size_t i = 0; i < self->frame_count * self->joint_count; i++) {
        low = fminf(low, self->positions[i].z);
        high = fmaxf(high, self->positions[i].z);
    }
    return self->joint_count > 2 && high - low < 1e-4f;
}

static bool has_limb(const shot_take *self) {
    static const role middles[] = {ROLE_LEFT_ELBOW, ROLE_RIGHT_ELBOW, ROLE_LEFT_KNEE,
                                   ROLE_RIGHT_KNEE};
    for (size_t i = 0; i < COUNT_OF(middles); i++)
        if (self->of_role[middles[i] - 1] >= 0 && self->of_role[middles[i]] >= 0)
            return true;
    return false;
}

airbend_status take_prepare(shot_take *self, const mocap_clip *clip, const char *name,
                            warning_sink warnings, airbend_error *error) {
    *self = (shot_take){.name = name};
    TRY(check_joints(clip, name, error));
    tell_guesses(clip, name, warnings);
    TRY(convert(clip, &self->converted, error));
    mocap_clip_info info;
    mocap_clip_get_info(self->converted, &info, sizeof info);
    self->frame_count = info.frame_count;
    self->joint_count = info.joint_count;
    self->fps = info.fps;
    self->times = alloc_array(info.frame_count, sizeof *self->times);
    self->joint_names = alloc_array(info.joint_count, sizeof *self->joint_names);
    self->positions = alloc_array(info.frame_count, info.joint_count * sizeof(vec3));
    if (!self->times || !self->joint_names || !self->positions)
        return fail_memory(error);
    name_joints(self, &info);

    if (info.duration > LATEST_TIME)
        return fail_at(error, AIRBEND_ELIMIT, name, 0,
                       "it lasts %.0f seconds, and a shot can last %.0f; --time-unit gives the "
                       "unit of its times",
                       info.duration, LATEST_TIME);
    double first = info.times[0],
           zero = first < 0 || first + info.duration > LATEST_TIME ? first : 0;
    if (zero != 0)
        warn_at(warnings, name, 0,
                "its clock starts at %.15g s, and a shot's runs from 0 to %.0f, so times are "
                "counted from its first frame",
                first, LATEST_TIME);
    for (size_t frame = 0; frame < info.frame_count; frame++) {
        self->times[frame] = info.times[frame] - zero;
        mocap_clip_positions(self->converted, frame, self->positions + frame * info.joint_count);
    }
    if (!has_limb(self))
        warn_at(warnings, name, 0,
                "its joints' names show no arm or leg, so it has no kicks or punches; `mocap info` "
                "lists the roles that were found");
    else if (has_no_depth(self))
        warn_at(warnings, name, 0,
                "it is 2-D, so the body is flat, and only strikes across the picture are seen");
    return AIRBEND_OK;
}

void take_release(shot_take *self) {
    free(self->times);
    free(self->joint_names);
    free(self->positions);
    mocap_clip_free(self->converted);
}

vec3 take_role_at(const shot_take *self, size_t frame, role which) {
    int joint = self->of_role[which];
    return joint < 0 ? (vec3){NAN, NAN, NAN}
                     : self->positions[frame * self->joint_count + (size_t)joint];
}

airbend_status take_write_track(const shot_take *self, void **track, size_t *size,
                                airbend_error *error) {
    mocap_clip_arrays arrays;
    mocap_clip_arrays_init(&arrays, sizeof arrays);
    arrays.frame_count = self->frame_count;
    arrays.fps = self->fps;
    arrays.times = self->times;
    arrays.joint_count = self->joint_count;
    arrays.joint_names = self->joint_names;
    arrays.positions = self->positions;
    mocap_clip *points;
    TRY(mocap_clip_create(&arrays, &points, error));
    airbend_status status = mocap_clip_write_memory(points, NULL, track, size, error);
    mocap_clip_free(points);
    return status;
}

static airbend_status read_track(void *theirs, const char *path, void **track, size_t *size,
                                 airbend_error *error) {
    mocap_read_options read;
    mocap_clip *clip;
    TRY(import_read_options(&read, theirs, error));
    TRY(mocap_clip_read(path, &read, &clip, error));
    shot_take take;
    airbend_status status = take_prepare(&take, clip, path, read_warnings(&read), error);
    mocap_clip_free(clip);
    if (status == AIRBEND_OK)
        status = take_write_track(&take, track, size, error);
    take_release(&take);
    return status;
}

void airbend_scene_accept_motion(smoke_scene *scene, const mocap_read_options *read) {
    smoke_scene_set_take_reader(scene, read_track, (void *)read);
}
