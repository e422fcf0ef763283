#include <airbend/rotations.h>

#include "common/memory.h"
#include "common/os/floats.h"
#include "common/sized.h"
#include "libairbend/gestures/files.h"

#include <mocap/body.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

/* The roles of the joints that move each section. */
static const char *const SECTION_ROLES[] = {
    [AIRBEND_SECTION_LEGS] = "left_hip,left_knee,left_ankle,right_hip,right_knee,right_ankle",
    [AIRBEND_SECTION_ABDOMEN] = "spine,chest",
    [AIRBEND_SECTION_HEAD] = "neck,head",
    [AIRBEND_SECTION_LEFT_ARM] = "left_shoulder,left_elbow,left_wrist",
    [AIRBEND_SECTION_RIGHT_ARM] = "right_shoulder,right_elbow,right_wrist",
};
enum { SECTION_COUNT = COUNT_OF(SECTION_ROLES), NAME_SIZE = 256 };

static const airbend_rotations_options defaults = {
    .struct_size = sizeof defaults, .rate = 24, .start = -INFINITY, .end = INFINITY};

void airbend_rotations_options_init(airbend_rotations_options *options, size_t size) {
    sized_export(options, size, &defaults, sizeof defaults);
}

struct airbend_rotations {
    airbend_rotations_info info;
    mocap_manifest *manifest;
    gesture_rotations *templates;
    double *starts;
};

typedef struct rotation_reader {
    airbend_rotations *result;
    airbend_rotations_options options;
    mocap_read_options read;
    mocap_clip *rig; /* the first template */
    mocap_clip *query;
    mocap_clip *take; /* the latest template's file, fitted to the rig; NULL in the first */
    mocap_clip_info query_info;
    int32_t *joints; /* the query's that are compared */
    size_t joint_count;
} rotation_reader;

static bool has_skeleton(const mocap_clip *clip) {
    mocap_clip_info info;
    mocap_clip_get_info(clip, &info, sizeof info);
    return info.kind == MOCAP_SKELETON;
}

/* Free *clip after a failure too. */
static airbend_status read_skeleton(const rotation_reader *self, const char *path,
                                    mocap_clip **clip, airbend_error *error) {
    TRY(mocap_clip_read(path, &self->read, clip, error));
    if (!has_skeleton(*clip))
        return fail_at(error, AIRBEND_EINVAL, path, 0,
                       "it has no joint rotations; 'mocap convert' can make a BVH file of a track");
    return AIRBEND_OK;
}

/* Replaces a track, or a skeleton with another rest pose, by its motion on the rig. */
static airbend_status fit_to_rig(const rotation_reader *self, const char *path, mocap_clip **clip,
                                 airbend_error *error) {
    if (has_skeleton(*clip) && mocap_clip_rests_like(*clip, self->rig))
        return AIRBEND_OK;
    const char *rig_path = entry_at(self->result->manifest, 0).path;
    mocap_clip *played;
    airbend_error cause;
    airbend_status status = mocap_clip_retarget(*clip, self->rig, &played, &cause);
    if (status != AIRBEND_OK)
        return fail_at(error, status, path, 0, "cannot play it on the skeleton of %s: %s", rig_path,
                       cause.message);
    if (has_skeleton(*clip))
        warn_at(read_warnings(&self->read), path, 0, "retargeted to the skeleton of %s", rig_path);
    mocap_clip_free(*clip);
    *clip = played;
    return AIRBEND_OK;
}

static void choose_joint(rotation_reader *self, int32_t joint) {
    for (size_t i = 0; i < self->joint_count; i++)
        if (self->joints[i] == joint)
            return;
    self->joints[self->joint_count++] = joint;
}

static airbend_status choose_listed(rotation_reader *self, const char *list, bool are_required,
                                    airbend_error *error) {
    while (*list) {
        list += strspn(list, ", ");
        char name[NAME_SIZE];
        size_t length = strcspn(list, ",");
        snprintf(name, sizeof name, "%.*s", (int)length, list);
        list += length;
        int32_t joint = mocap_clip_find_joint(self->query, name);
        if (joint >= 0)
            choose_joint(self, joint);
        else if (are_required && length > 0)
            return fail(error, AIRBEND_EINVAL, "the query has no joint '%s'", name);
    }
    return AIRBEND_OK;
}

static airbend_status choose_joints(rotation_reader *self, airbend_error *error) {
    const char *list = self->options.joints;
    bool whole_body = !list && self->options.section == AIRBEND_SECTION_BODY;
    self->joints = alloc_array(self->query_info.joint_count, sizeof *self->joints);
    if (!self->joints)
        return fail_memory(error);
    if (list)
        TRY(choose_listed(self, list, true, error));
    for (airbend_section part = AIRBEND_SECTION_LEGS; !list && part < SECTION_COUNT; part++)
        if (whole_body || self->options.section == part)
            TRY(choose_listed(self, SECTION_ROLES[part], false, error));
    /* A root's rotation holds the heading, which should not count. */
    if (whole_body && self->joint_count == 0)
        for (size_t joint = 0; joint < self->query_info.joint_count; joint++)
            if (self->query_info.parents[joint] >= 0)
                self->joints[self->joint_count++] = (int32_t)joint;
    if (self->joint_count == 0)
        return fail(error, AIRBEND_EINVAL, "the query has none of the joints to compare");
    return AIRBEND_OK;
}

static airbend_status find_joints(const rotation_reader *self, const mocap_clip *clip,
                                  const char *path, int32_t *joints, airbend_error *error) {
    for (size_t i = 0; i < self->joint_count; i++) {
        const char *name = self->query_info.joint_names[self->joints[i]];
        const char *role = self->query_info.joint_roles[self->joints[i]];
        joints[i] = mocap_clip_find_joint(clip, role ? role : name);
        if (joints[i] < 0)
            return fail_at(error, AIRBEND_EINVAL, path, 0,
                           "it has no joint like '%s'; choose others with --joints", name);
    }
    return AIRBEND_OK;
}

/* Samples the chosen joints from *start on, or as near as the clip has. Free out->values either
 * way. */
static airbend_status sample(const rotation_reader *self, const mocap_clip *clip, const char *path,
                             double *start, double end, gesture_rotations *out,
                             airbend_error *error) {
    mocap_clip_info info;
    mocap_clip_get_info(clip, &info, sizeof info);
    double first = info.times[0], last = info.times[info.frame_count - 1];
    *start = fmax(*start, first);
    double frames = (fmin(end, last) - *start) * self->options.rate + 1.001;
    if (frames < 1)
        return fail_at(error, AIRBEND_EINVAL, path, 0,
                       "the span is outside the take, which runs from %g to %g s", first, last);
    if (frames > GESTURE_MATCH_MAX_TEMPLATE)
        return fail_at(error, AIRBEND_ELIMIT, path, 0, "it is longer than %d frames",
                       GESTURE_MATCH_MAX_TEMPLATE);
    size_t count = (size_t)frames, width = self->joint_count;
    airbend_quat *values = alloc_array(count * width, sizeof *values);
    airbend_quat *pose = alloc_array(info.joint_count, sizeof *pose);
    int32_t *joints = alloc_array(width, sizeof *joints);
    airbend_status status = values && pose && joints ? find_joints(self, clip, path, joints, error)
                                                     : fail_memory(error);
    for (size_t frame = 0; status == AIRBEND_OK && frame < count; frame++) {
        mocap_clip_pose_at(clip, *start + (double)frame / self->options.rate, NULL, pose);
        for (size_t i = 0; i < width; i++)
            values[frame * width + i] = pose[joints[i]];
    }
    free(pose);
    free(joints);
    *out = (gesture_rotations){values, count};
    return status;
}

static airbend_status read_query(rotation_reader *self, const char *path, airbend_error *error) {
    TRY(mocap_clip_read(path, &self->read, &self->query, error));
    TRY(fit_to_rig(self, path, &self->query, error));
    mocap_clip_get_info(self->query, &self->query_info, sizeof self->query_info);
    TRY(choose_joints(self, error));
    const airbend_rotations_options *asked = &self->options;
    airbend_rotations_info *info = &self->result->info;
    double end = fmin(asked->end, self->query_info.times[self->query_info.frame_count - 1]);
    info->query_start = asked->latest > 0 && !isfinite(asked->start)
                            ? end - (double)(asked->latest - 1) / asked->rate
                            : asked->start;
    info->rate = asked->rate;
    info->joint_count = self->joint_count;
    return sample(self, self->query, path, &info->query_start, end, &info->query, error);
}

/* A file is read once for all the neighbouring rows that name it. */
static airbend_status read_template(rotation_reader *self, size_t index, airbend_error *error) {
    airbend_rotations *result = self->result;
    mocap_manifest_entry entry = entry_at(result->manifest, index);
    if (index > 0 && strcmp(entry.path, entry_at(result->manifest, index - 1).path) != 0) {
        mocap_clip_free(self->take);
        TRY(read_skeleton(self, entry.path, &self->take, error));
        TRY(fit_to_rig(self, entry.path, &self->take, error));
    }
    result->starts[index] = entry.start;
    return sample(self, self->take ? self->take : self->rig, entry.path, &result->starts[index],
                  entry.end, &result->templates[index], error);
}

static airbend_status read_all(rotation_reader *self, const char *query, const char *const *paths,
                               size_t path_count, airbend_error *error) {
    airbend_rotations *result = self->result;
    TRY(list_recordings(paths, path_count, &self->read, &result->manifest, error));
    size_t count = mocap_manifest_count(result->manifest);
    result->info.manifest = result->manifest;
    result->info.templates = result->templates = alloc_array(count, sizeof *result->templates);
    result->info.template_starts = result->starts = alloc_array(count, sizeof *result->starts);
    if (!result->templates || !result->starts)
        return fail_memory(error);
    result->info.template_count = count;
    TRY(read_skeleton(self, entry_at(result->manifest, 0).path, &self->rig, error));
    TRY(read_query(self, query, error));
    for (size_t i = 0; i < count; i++)
        TRY(read_template(self, i, error));
    return AIRBEND_OK;
}

airbend_status airbend_rotations_read(const char *query, const char *const *templates, size_t count,
                                      const airbend_rotations_options *options,
                                      airbend_rotations **out, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    *out = NULL;
    rotation_reader self = {.options = defaults};
    TRY(sized_import(&self.options, sizeof self.options, options, "airbend_rotations_options",
                     error));
    TRY(import_read_options(&self.read, self.options.read, error));
    if (!isfinite(self.options.rate) || self.options.rate <= 0)
        return fail(error, AIRBEND_EINVAL, "the rate must be above 0");
    if (self.options.section < 0 || self.options.section >= SECTION_COUNT)
        return fail(error, AIRBEND_EINVAL, "there is no section %d", (int)self.options.section);
    self.result = alloc_array(1, sizeof *self.result);
    airbend_status status =
        self.result ? read_all(&self, query, templates, count, error) : fail_memory(error);
    if (status == AIRBEND_OK)
        *out = self.result;
    else
        airbend_rotations_free(self.result);
    mocap_clip_free(self.rig);
    mocap_clip_free(self.query);
    mocap_clip_free(self.take);
    free(self.joints);
    return status;
}

void airbend_rotations_free(airbend_rotations *rotations) {
    if (!rotations)
        return;
    for (size_t i = 0; i < rotations->info.template_count; i++)
        free((void *)rotations->templates[i].values);
    free((void *)rotations->info.query.values);
    free(rotations->templates);
    free(rotations->starts);
    mocap_manifest_free(rotations->manifest);
    free(rotations);
}

void airbend_rotations_get_info(const airbend_rotations *rotations, airbend_rotations_info *info,
                                size_t size) {
    sized_export(info, size, &rotations->info, sizeof rotations->info);
}
