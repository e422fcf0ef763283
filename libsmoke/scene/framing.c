/* Aiming the camera at performers and the smoke that they make. */
#include "common/memory.h"
#include "common/os/floats.h"
#include "common/text/number.h"
#include "libsmoke/render/camera.h"
#include "libsmoke/scene/camera_path.h"
#include "libsmoke/scene/performer.h"
#include "libsmoke/scene/prop_place.h"
#include "libsmoke/scene/timed_action.h"
#include "libsmoke/scene/timeline.h"

#include <stdio.h>

enum { YAW_STEP = 5, YAW_COUNT = 360 / YAW_STEP, POSES = 400, EDGES = 4 };

/* Seeing the face counts this much against seeing the strikes from the side. */
#define FACE_WEIGHT 0.8f
/* Square metres: a performer whose place varies by less than this stays on the spot. */
#define ON_THE_SPOT 0.25f
/* In heights: the air to show round a joint, and how far a gesture's smoke flies, rises and
 * spreads. */
#define BODY_ROOM 0.13f
#define SMOKE_FLIGHT 0.5f
#define SMOKE_RISE 0.14f
#define SMOKE_ROOM 0.17f
#define PROP_ROOM 0.05f

typedef struct framing {
    const smoke_scene *scene;
    domain_box domain;
    /* For each yaw, the sum of how nearly gestures run along the line of sight. */
    float head_on[YAW_COUNT], aim_count;
    vec3 facing;
    double places[2], squares[3], pose_count; /* sums of x and z, and of xx, xz and zz */
    /* The outward normals of the picture's edges, and how far along each the subject goes. */
    vec3 normals[EDGES];
    float extents[EDGES];
} framing;

static vec3 towards_camera(float yaw, float pitch) {
    yaw *= RADIANS_PER_DEGREE;
    pitch *= RADIANS_PER_DEGREE;
    return (vec3){sinf(yaw) * cosf(pitch), sinf(pitch), cosf(yaw) * cosf(pitch)};
}

static void add_aim(framing *self, vec3 direction, float weight) {
    for (int i = 0; i < YAW_COUNT; i++) {
        float along = vec3_dot(direction, towards_camera((float)(i * YAW_STEP), 0));
        self->head_on[i] += weight * along * along * along * along;
    }
    self->aim_count += weight;
}

static void add_place(framing *self, vec3 place) {
    self->places[0] += place.x;
    self->places[1] += place.z;
    self->squares[0] += (double)place.x * place.x;
    self->squares[1] += (double)place.x * place.z;
    self->squares[2] += (double)place.z * place.z;
    self->pose_count++;
}

static vec3 middle_of_domain(const framing *self) {
    return domain_point(&self->domain, vec3_all(0.5f));
}

/* What leaves the domain is not seen, and a tracker's glitch must not shrink the picture. */
static void add_ball(framing *self, vec3 centre, float radius) {
    if (!vec3_is_finite(centre))
        return;
    vec3 half = vec3_scale(self->domain.size, 0.5f), at = vec3_sub(centre, middle_of_domain(self));
    at = vec3_highest(vec3_scale(half, -1), vec3_lowest(half, at));
    for (int edge = 0; edge < EDGES; edge++)
        self->extents[edge] =
            fmaxf(self->extents[edge],
                  vec3_dot(at, self->normals[edge]) + radius * vec3_length(self->normals[edge]));
}

static void survey_performer(framing *self, const performer *who) {
    const take *of = who->take;
    bool is_body = !isnan(of->height);
    for (size_t row = 0; row < of->rows.count; row += 1 + of->rows.count / POSES) {
        keyframe_span span = performer_at(who, of->rows.times[row] + who->offset, JUST_AFTER);
        for (int i = 0; i < (is_body ? ROLE_COUNT : (int)of->joint_count); i++)
            add_ball(self, performer_joint(who, span, is_body ? of->of_point[i] : i),
                     BODY_ROOM * who->height);
        vec3 pelvis = performer_joint(who, span, take_joint_of(of, PELVIS));
        if (!vec3_is_finite(pelvis))
            continue;
        add_place(self, pelvis);
        self->facing =
            vec3_add(self->facing, quat_rotate(performer_heading(who, span), (vec3){0, 0, -1}));
    }
}

/* A gesture with a fault is left for smoke_scene_check to report. */
static void survey(framing *self, const smoke_timeline *timeline) {
    const smoke_scene *scene = self->scene;
    float height = 0;
    for (size_t i = scene->first_performer; i < scene->count; i++) {
        const section *each = &scene->sections[i];
        performer who = each->kind == SECTION_PERFORMER ? performer_of(each) : (performer){0};
        if (who.take)
            survey_performer(self, &who);
        height = fmaxf(height, who.height);
    }
    for (const section *each = scene->sections; each < scene->sections + scene->count; each++)
        for (int corner = 0; each->kind == SECTION_PROP && corner < PROP_CORNERS; corner++)
            add_ball(self, prop_corner(&each->values.prop, corner), PROP_ROOM * height);
    for (size_t i = 0; timeline && i < timeline->count; i++) {
        timed_action fired;
        if (action_resolve(scene, &self->domain, &timeline->rows[i].event, &fired, NULL) ||
            fired.action == ACTION_NONE)
            continue;
        add_aim(self, fired.direction, 1);
        vec3 reached = vec3_add(fired.position, vec3_scale(fired.direction, SMOKE_FLIGHT * height));
        add_ball(self, reached, SMOKE_ROOM * height);
        add_ball(self, vec3_add(reached, (vec3){0, SMOKE_RISE * height, 0}), SMOKE_ROOM * height);
    }
}

/* From the front as far as it can, with the strikes and the travel across the picture. */
static float choose_yaw(framing *self) {
    double count = fmax(self->pose_count, 1), x = self->places[0] / count,
           z = self->places[1] / count;
    double xx = self->squares[0] / count - x * x, xz = self->squares[1] / count - x * z,
           zz = self->squares[2] / count - z * z;
    vec3 facing = vec3_scale(self->facing, (float)(1 / count));
    add_aim(self, facing, 0.5f);
    int best = 0;
    double best_score = -INFINITY;
    for (int i = 0; i < YAW_COUNT; i++) {
        vec3 back = towards_camera((float)(i * YAW_STEP), 0);
        double depth = xx * back.x * back.x + 2 * xz * back.x * back.z + zz * back.z * back.z;
        double score = FACE_WEIGHT * vec3_dot(facing, back) - self->head_on[i] / self->aim_count -
                       depth / (xx + zz + ON_THE_SPOT);
        if (score > best_score) {
            best_score = score;
            best = i;
        }
    }
    return (float)(best * YAW_STEP);
}

/* To three decimals, which keeps a written scene readable. */
static airbend_status set_numbers(smoke_scene *scene, const char *key, const float *values,
                                  size_t count, airbend_error *error) {
    char text[3 * (NUMBER_TEXT_SIZE + 1)], *end = text;
    for (size_t i = 0; i < count; i++) {
        end += number_format_fixed(end, values[i], 3);
        *end++ = i + 1 < count ? ' ' : '\0';
    }
    return smoke_scene_set(scene, key, text, error);
}

static airbend_status set_vector(smoke_scene *scene, const char *key, vec3 v,
                                 airbend_error *error) {
    return set_numbers(scene, key, (const float[]){v.x, v.y, v.z}, 3, error);
}

/* The light turns with the camera, so that smoke is lit from the side as it is by default. */
static airbend_status turn(smoke_scene *scene, const smoke_timeline *timeline, domain_box domain,
                           smoke_view view, airbend_error *error) {
    smoke_view usual;
    smoke_view_init(&usual, sizeof usual);
    if (!isnan(view.position.x)) {
        vec3 forward = view_camera(&view, &domain, 1, 1, 1).forward;
        view.yaw = atan2f(-forward.x, -forward.z) / RADIANS_PER_DEGREE;
    } else if (!section_gives(&scene->sections[SECTION_CAMERA], "yaw")) {
        framing all = {scene, domain};
        survey(&all, timeline);
        view.yaw = all.pose_count > 0 ? choose_yaw(&all) : usual.yaw;
        TRY(set_numbers(scene, "camera.yaw", &view.yaw, 1, error));
    }
    if (section_gives(&scene->sections[SECTION_LIGHT], "direction"))
        return AIRBEND_OK;
    quat turned = turn_about_y((view.yaw - usual.yaw) * RADIANS_PER_DEGREE);
    return set_vector(scene, "light.direction", quat_rotate(turned, usual.light_direction), error);
}

static airbend_status close_in(smoke_scene *scene, const smoke_timeline *timeline,
                               domain_box domain, airbend_error *error) {
    smoke_view view;
    smoke_scene_get_view(scene, &view, sizeof view);
    const int32_t *size = scene->sections[SECTION_SHOT].values.shot.size;
    vec3 back = towards_camera(view.yaw, view.pitch), right = towards_camera(view.yaw + 90, 0);
    const vec3 axes[2] = {right, vec3_cross(back, right)};
    float half_height = tanf(view.field_of_view / 2 * RADIANS_PER_DEGREE);
    const float slopes[2] = {half_height * (float)size[0] / (float)size[1], half_height};

    framing all = {scene, domain};
    for (int edge = 0; edge < EDGES; edge++) {
        all.normals[edge] = vec3_add(vec3_scale(axes[edge / 2], edge % 2 ? -1.0f : 1.0f),
                                     vec3_scale(back, slopes[edge / 2]));
        all.extents[edge] = -INFINITY;
    }
    survey(&all, timeline);
    float distance = 0;
    vec3 target = {0, 0, 0};
    for (size_t axis = 0; axis < 2; axis++) {
        const float *extent = &all.extents[2 * axis];
        distance = fmaxf(distance, (extent[0] + extent[1]) / (2 * slopes[axis]));
        target = vec3_add(target, vec3_scale(axes[axis], (extent[0] - extent[1]) / 2));
    }
    if (!(distance > 0) || !vec3_is_finite(target))
        return AIRBEND_OK;
    TRY(set_numbers(scene, "camera.distance", &distance, 1, error));
    return set_vector(scene, "camera.target", target, error);
}

/* The defaults of a shot that is about a performer: a wide picture, and little of a frozen pose. */
static airbend_status set_format(smoke_scene *scene, airbend_error *error) {
    if (!section_gives(&scene->sections[SECTION_SHOT], "size"))
        TRY(smoke_scene_set(scene, "shot.size", "720x480", error));
    return section_gives(&scene->sections[SECTION_SHOT], "tail")
               ? AIRBEND_OK
               : smoke_scene_set(scene, "shot.tail", "1.5", error);
}

airbend_status smoke_scene_frame(smoke_scene *scene, const smoke_timeline *timeline,
                                 airbend_error *error) {
    USE_DEFAULT_FLOATS;
    static const char *const placing[] = {"distance",    "target",   "margin_low",
                                          "margin_high", "position", "keyframes"};
    if (!scene->first_performer || section_gives(&scene->sections[SECTION_DOMAIN], "size"))
        return AIRBEND_OK;
    TRY(scene_check_bindings(scene, error));
    domain_box domain = domain_of(scene);
    TRY(set_format(scene, error));
    camera_path path;
    smoke_view first;
    smoke_scene_get_view(scene, &first, sizeof first);
    airbend_status status = camera_path_load(scene, (warning_sink){0}, &path, error);
    if (status == AIRBEND_OK)
        camera_path_apply(&path, scene_start_time(scene, timeline), &first);
    camera_path_release(&path);
    TRY(status);
    TRY(turn(scene, timeline, domain, first, error));
    for (size_t i = 0; i < COUNT_OF(placing); i++)
        if (section_gives(&scene->sections[SECTION_CAMERA], placing[i]))
            return AIRBEND_OK;
    return close_in(scene, timeline, domain, error);
}
