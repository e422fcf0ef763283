#include "libsmoke/scene/object.h"

#include "common/memory.h"
#include "common/strings.h"

#include <smoke/simulation.h>

#include <string.h>

/* Defaults, in the domain's unit. */
#define SOURCE_RADIUS 0.1f
#define OBSTACLE_RADIUS 0.15f
#define BONE_RADIUS 0.05f
#define DRAG_WHEN_MOVING 30.0f
/* Radians. Shapes go from one pose to the next by the shortest way, and capsules by a straight one.
 */
#define LONGEST_TURN 0.2f

static bool has_column(const keyframes *motion, size_t column) {
    return motion->count && !isnan(motion->values[column]);
}

size_t object_count_columns(const scene_object *self, motion_column first, size_t count) {
    size_t found = 0;
    for (size_t column = first; column < first + count; column++)
        found += has_column(&self->motion, column);
    return found;
}

const keyframes *object_rows(const scene_object *self) {
    return self->performer.take ? &self->performer.take->rows
           : self->motion.count ? &self->motion
                                : NULL;
}

/* One that names neither a start nor a duration has always been there. */
object_life object_life_from(const scene_object *self, double shot_start) {
    double start = self->settings.start, duration = self->settings.duration;
    if (isnan(start))
        start = isnan(duration) ? -INFINITY : shot_start;
    return (object_life){start, isnan(duration) ? INFINITY : start + duration};
}

static object_shape implied_shape(const object_settings *settings) {
    if (settings->shape >= 0)
        return (object_shape)settings->shape;
    if (settings->mesh.path)
        return OBJECT_MESH;
    if (settings->joints)
        return OBJECT_BODY;
    if (vector_is_given(settings->end))
        return OBJECT_CAPSULE;
    return vector_is_given(settings->size) ? OBJECT_BOX : OBJECT_SPHERE;
}

/* Meshes and bodies stay where their files put them. */
static void decide_defaults(scene_object *self, const smoke_scene *scene,
                            const domain_box *domain) {
    object_settings *settings = &self->settings;
    bool is_body = settings->shape == OBJECT_BODY;
    bool is_source = self->job == OBJECT_EMITS;
    bool has_own_place =
        self->performer.take || (settings->shape == OBJECT_MESH && settings->pivot == PIVOT_ORIGIN);
    float radius = is_body ? BONE_RADIUS : is_source ? SOURCE_RADIUS : OBSTACLE_RADIUS;
    float height = settings->pivot == PIVOT_BASE ? 0 : is_source ? 0.125f : 0.5f;
    vec3 home = has_own_place ? (vec3){0} : domain_point(domain, (vec3){0.5f, height, 0.5f});
    float thickness = self->from->kind == SECTION_PERFORMER ? settings->thickness : 1;
    for (size_t part = 0; is_body && part < self->part_count; part++)
        self->bones[part].radius =
            thickness *
            value_or(settings->radius, value_or(self->bones[part].radius, radius * domain->unit));
    settings->radius = value_or(settings->radius, radius * domain->unit);
    settings->place.position = vector_or(settings->place.position, home);
    settings->size = vector_or(settings->size, vec3_scale((vec3){2, 2, 2}, settings->radius));
    settings->end = vector_or(settings->end, settings->place.position);

    bool moves_air = vec3_length(settings->source.velocity) > 0 ||
                     vec3_length(settings->source.spin) > 0 ||
                     object_count_columns(self, MOTION_VELOCITY, 3);
    settings->source.drag = value_or(settings->source.drag, moves_air ? DRAG_WHEN_MOVING : 0);
    if (settings->source.fuel > 0 && !section_gives(self->from, "rate"))
        settings->source.rate = 0;
    bool is_calm = scene->sections[SECTION_SMOKE].values.physics.solver.vorticity == 0;
    if ((is_calm || settings->source.absorption > 0) && !section_gives(self->from, "noise"))
        settings->source.noise = 0;
    settings->source.has_color = is_source && vector_is_given(settings->color);
    settings->source.color = color_or(settings->color, (vec3){0});
}

/* ---- Bodies ---- */

static airbend_status add_chain(scene_object *self, char *chain, airbend_error *error) {
    const take *track = self->performer.take;
    char *rest = NULL;
    int earlier = TAKE_NO_JOINT;
    for (char *name = strtok_r(chain, ">", &rest); name; name = strtok_r(NULL, ">", &rest)) {
        if (self->part_count == OBJECT_MAX_PARTS)
            return fail(error, AIRBEND_EINVAL, "a body has at most %d bones", OBJECT_MAX_PARTS);
        name = text_trim(name);
        int joint = take_find_joint(track, name);
        if (!self->own_take)
            TRY(performer_find_joint(&self->performer, name, &joint, error));
        for (size_t axis = 0; axis < 3 && self->own_take; axis++)
            if (joint == TAKE_NO_JOINT || !has_column(&track->rows, 3 * (size_t)joint + axis))
                return fail_at(error, AIRBEND_EPARSE, self->settings.keyframes.path, 0,
                               "there are no values for '%s_%c'", name, "xyz"[axis]);
        /* A joint on its own is a sphere. */
        if (earlier != TAKE_NO_JOINT || !rest || !rest[0])
            self->bones[self->part_count++] =
                (bone){{earlier == TAKE_NO_JOINT ? joint : earlier, joint}, NAN};
        earlier = joint;
    }
    return AIRBEND_OK;
}

static airbend_status read_bones(scene_object *self, char *joints, airbend_error *error) {
    char *rest = NULL;
    for (char *chain = strtok_r(joints, ",", &rest); chain; chain = strtok_r(NULL, ",", &rest))
        TRY(add_chain(self, chain, error));
    return self->part_count ? AIRBEND_OK : fail(error, AIRBEND_EINVAL, "joints names no joint");
}

/* What has no shoulders is a sphere at each joint. */
static void plan_whole_body(scene_object *self) {
    const take *of = self->performer.take;
    float height = self->performer.height;
    if (take_joint_of(of, ROLE_LEFT_SHOULDER) == TAKE_NO_JOINT ||
        take_joint_of(of, ROLE_RIGHT_SHOULDER) == TAKE_NO_JOINT) {
        for (int joint = 0; joint < (int)MIN(of->joint_count, OBJECT_MAX_PARTS); joint++)
            self->bones[self->part_count++] = (bone){{joint, joint}, MARKER_RADIUS * height};
        return;
    }
    for (size_t i = 0; i < COUNT_OF(BODY_PLAN); i++)
        self->bones[self->part_count++] =
            (bone){{take_joint_of(of, BODY_PLAN[i].from), take_joint_of(of, BODY_PLAN[i].to)},
                   BODY_PLAN[i].radius * height};
}

static airbend_status find_own_performer(scene_object *self, const smoke_scene *scene,
                                         airbend_error *error) {
    const section *who = self->from;
    if (who->kind != SECTION_PERFORMER)
        TRY(performer_find(scene, self->settings.performer, &who, error));
    if (!who)
        return fail(error, AIRBEND_EINVAL, "%s",
                    self->settings.joint
                        ? "a joint needs a [performer] with a take"
                        : "a body needs both joints and keyframes, or a [performer] with a take");
    self->performer = performer_of(who);
    return self->performer.take ? AIRBEND_OK : performer_check(scene, who, error);
}

static airbend_status load_body(scene_object *self, const smoke_scene *scene,
                                airbend_error *error) {
    const scene_file *track = &self->settings.keyframes;
    bool is_performer = self->from->kind == SECTION_PERFORMER;
    if (track->path && !is_performer) {
        TRY(take_parse(track->path, track->bytes, track->size, INFINITY, "", &self->own_take,
                       error));
        self->performer = performer_make(self->own_take, &self->settings.place);
    } else {
        TRY(find_own_performer(self, scene, error));
    }
    self->part_count = 0;
    self->bones = alloc_array(OBJECT_MAX_PARTS, sizeof *self->bones);
    if (!self->bones)
        return fail_memory(error);
    const char *chains = self->settings.joints;
    if (!chains ||
        (text_equal(chains, "all") && take_find_joint(self->performer.take, chains) < 0)) {
        plan_whole_body(self);
        return AIRBEND_OK;
    }
    char *joints = copy_text(chains);
    airbend_status status = joints ? read_bones(self, joints, error) : fail_memory(error);
    free(joints);
    return status;
}

/* ---- Keyframes ---- */

/* The time, each motion_column, and the W that makes "rot_x" and its like a quaternion. */
enum { FOURTH_ANGLE = 1 + MOTION_COLUMNS, KIND_COUNT };
static const column_kind motion_kinds[KIND_COUNT] = {
    TIME_COLUMN,
    COLUMNS_OF_AXES("", QUANTITY_LENGTH, POSITION_ALIASES),
    COLUMNS_OF_AXES("r", QUANTITY_ANGLE, ANGLE_ALIASES),
    COLUMNS_OF_AXES("q", QUANTITY_SHARE, QUATERNION_ALIASES),
    {"qw", QUANTITY_SHARE, true, QUATERNION_ALIASES},
    COLUMNS_OF_AXES("v", QUANTITY_SPEED, "vel velocity"),
    {"radius", QUANTITY_LENGTH},
    {"strength", QUANTITY_SHARE},
    {"rw", QUANTITY_SHARE, true, ANGLE_ALIASES}};

static airbend_status read_motion(scene_object *self, input *from, csv **table,
                                  warning_sink warnings, airbend_error *error) {
    table_column found[KIND_COUNT], *columns = found + 1;
    TRY(columns_open(from, motion_kinds, KIND_COUNT, 1, table, found, error));
    columns_take_as_quaternion(&columns[MOTION_ANGLES], found[FOURTH_ANGLE],
                               &columns[MOTION_QUATERNION]);
    columns_warn_of_others(*table, motion_kinds, found, FOURTH_ANGLE, "", warnings);
    TRY(keyframes_read(&self->motion, *table, &found[0], columns, MOTION_COLUMNS, error));
    keyframes_align_quaternions(&self->motion, MOTION_QUATERNION);
    keyframes_fill_gaps(&self->motion, INFINITY);
    if (object_count_columns(self, 0, MOTION_COLUMNS) == 0)
        return fail_at(error, AIRBEND_EPARSE, csv_file(*table), 0,
                       "nothing moves; expected columns such as x, y, z, rx, radius or strength");
    return AIRBEND_OK;
}

static airbend_status load_motion(scene_object *self, warning_sink warnings, airbend_error *error) {
    const scene_file *file = &self->settings.keyframes;
    input *from;
    csv *table = NULL;
    TRY(input_open_memory(file->bytes, file->size, file->path, &from, error));
    airbend_status status = read_motion(self, from, &table, warnings, error);
    csv_close(table);
    input_close(from);
    return status;
}

/* ---- Loading ---- */

static airbend_status load_files(scene_object *self, const smoke_scene *scene,
                                 warning_sink warnings, airbend_error *error) {
    const object_settings *settings = &self->settings;
    if (!isnan(settings->period) && isnan(settings->duration))
        return fail(error, AIRBEND_EINVAL,
                    "a period needs a duration, for how long each pulse lasts");
    if (settings->shape == OBJECT_BODY)
        return load_body(self, scene, error);
    if (settings->joint) {
        TRY(find_own_performer(self, scene, error));
        TRY(performer_find_joint(&self->performer, settings->joint, &self->carrier, error));
    }
    if (settings->shape == OBJECT_MESH && !settings->mesh.path)
        return fail(error, AIRBEND_EINVAL, "a mesh needs its file, as in mesh = rock.obj");
    if (settings->shape == OBJECT_MESH)
        TRY(mesh_parse_obj(settings, &self->mesh, error));
    return settings->keyframes.path ? load_motion(self, warnings, error) : AIRBEND_OK;
}

static object_job job_of(const section *from) {
    if (from->kind != SECTION_PERFORMER)
        return from->kind == SECTION_SOURCE ? OBJECT_EMITS : OBJECT_BLOCKS;
    int32_t mode = from->values.object.mode;
    return mode == SMOKE_BODY_SOLID      ? OBJECT_BLOCKS
           : mode == SMOKE_BODY_STIRRING ? OBJECT_STIRS
                                         : OBJECT_IS_SHOWN;
}

airbend_status object_load(const smoke_scene *scene, const domain_box *domain, const section *from,
                           warning_sink warnings, scene_object *self, airbend_error *error) {
    *self = (scene_object){from, from->values.object, job_of(from), .part_count = 1,
                           .carrier = TAKE_NO_JOINT};
    self->settings.shape = (int32_t)implied_shape(&self->settings);
    airbend_status status = load_files(self, scene, warnings, error);
    if (status == AIRBEND_EINVAL && from->line)
        error_locate(error, scene->file, from->line);
    if (status == AIRBEND_OK)
        decide_defaults(self, scene, domain);
    return status;
}

void object_release(scene_object *self) {
    mesh_release(&self->mesh);
    keyframes_release(&self->motion);
    take_drop(self->own_take);
    free(self->bones);
}

/* ---- Posing ---- */

static void pose_keyframed(const scene_object *self, keyframe_span span, smoke_source *source) {
    /* A source may dash as it likes, since it only leaves a trail. */
    const jump_rule rule = {.metres_per_unit = 1, .least_speed = 8, .least_neighbours = 4};
    if (self->job == OBJECT_BLOCKS && span_is_jump(span, MOTION_POSITION, rule))
        span.weight = 0;
    smoke_shape *shape = &source->shape;
    shape->position = span_vector(span, MOTION_POSITION, shape->position);
    shape->radius = fmaxf(span_value(span, MOTION_RADIUS, shape->radius), 1e-6f);
    shape->rotation =
        object_count_columns(self, MOTION_QUATERNION, 4)
            ? span_rotation(span, MOTION_QUATERNION)
            : quat_from_degrees(span_vector(span, MOTION_ANGLES, self->settings.place.rotation));
    source->velocity = span_vector(span, MOTION_VELOCITY, source->velocity);
}

smoke_source object_pose(const scene_object *self, size_t part, double time, moment_side side) {
    static const int32_t kinds[] = {[OBJECT_SPHERE] = SMOKE_SHAPE_SPHERE,
                                    [OBJECT_BOX] = SMOKE_SHAPE_BOX,
                                    [OBJECT_CAPSULE] = SMOKE_SHAPE_CAPSULE,
                                    [OBJECT_MESH] = SMOKE_SHAPE_FORM,
                                    [OBJECT_BODY] = SMOKE_SHAPE_CAPSULE};
    const object_settings *settings = &self->settings;
    const room_place *place = &settings->place;
    smoke_source source = settings->source;
    smoke_shape *shape = &source.shape;
    *shape = (smoke_shape){.kind = kinds[settings->shape],
                           .position = place->position,
                           .rotation = quat_from_degrees(place->rotation),
                           .half_size = vec3_scale(settings->size, 0.5f),
                           .radius = settings->radius};
    if (settings->shape == OBJECT_BODY) {
        keyframe_span span = performer_at(&self->performer, time, side);
        shape->position = performer_joint(&self->performer, span, self->bones[part].joints[0]);
        shape->end = performer_joint(&self->performer, span, self->bones[part].joints[1]);
        shape->radius = self->bones[part].radius;
        return source;
    }
    if (self->motion.count)
        pose_keyframed(self, keyframes_at(&self->motion, time, side, place->loop), &source);
    if (self->carrier != TAKE_NO_JOINT)
        shape->position =
            vec3_add(shape->position,
                     performer_joint(&self->performer, performer_at(&self->performer, time, side),
                                     self->carrier));
    vec3 length = quat_rotate(shape->rotation, vec3_sub(settings->end, place->position));
    shape->end = vec3_add(shape->position, settings->shape == OBJECT_CAPSULE ? length : (vec3){0});
    return source;
}

float object_strength(const scene_object *self, double time, moment_side side) {
    if (!object_count_columns(self, MOTION_STRENGTH, 1))
        return 1;
    keyframe_span span = keyframes_at(&self->motion, time, side, self->settings.place.loop);
    return fmaxf(span_value(span, MOTION_STRENGTH, 1), 0);
}

/* Radians from a span's first row to its second. */
static float turn_over(const scene_object *self, keyframe_span span) {
    if (object_count_columns(self, MOTION_QUATERNION, 4)) {
        quat from = quat_normalize(row_quaternion(span.from, MOTION_QUATERNION));
        quat to = quat_normalize(row_quaternion(span.to, MOTION_QUATERNION));
        return 2 * acosf(fminf(fabsf(quat_dot(from, to)), 1));
    }
    float degrees = 0;
    for (size_t column = MOTION_ANGLES; column < MOTION_ANGLES + 3; column++)
        degrees += value_or(fabsf(span.to[column] - span.from[column]), 0);
    return degrees * PI_F / 180;
}

double object_steady_time(const scene_object *self, double time, double shortest) {
    double steady =
        self->performer.take ? performer_at(&self->performer, time, JUST_AFTER).left : INFINITY;
    if (!self->motion.count)
        return steady;
    keyframe_span span = keyframes_at(&self->motion, time, JUST_AFTER, self->settings.place.loop);
    float turn = self->settings.shape == OBJECT_SPHERE ? 0 : turn_over(self, span);
    if (turn > LONGEST_TURN) {
        const double *times = self->motion.times + span.row;
        steady = fmin(steady, fmax((times[1] - times[0]) * LONGEST_TURN / turn, shortest));
    }
    return fmin(steady, span.left);
}
