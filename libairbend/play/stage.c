#include "libairbend/play/stage.h"

#include "common/error.h"
#include "common/memory.h"
#include "libairbend/play/scene_keys.h"

#include <string.h>

/* The default stage surrounds the middle of the default scene's room. */
static const vec3 STAGE_SIZE = {3.6f, 2.4f, 2.8f}, STAGE_ORIGIN = {-1.3f, 0, -0.9f};
static const float STAGE_FIGURE = 1.7f;
/* Actions are in proportion to the domain, and here must suit the figure. */
static const double STAGE_ACTIONS = 0.38;

/* A mirror shows this many metres from top to bottom, in the middle of its domain's depth. The
 * domain is larger by a share, so that its sides don't show. */
static const float MIRROR_HEIGHT = 2, MIRROR_DEPTH = 1.6f, MIRROR_SURROUND = 1.15f;
static const float MIRROR_CELL = 0.055f, MIRROR_ACTION_UNIT = 1.15f, MIRROR_ANGLE = 20;
static const double MIRROR_PACE = 0.7; /* a hand is often near the picture's edge */

/* Of any other domain's height, which leaves room for raised arms. */
static const float FIGURE_HEIGHT = 0.8f;
/* In figure heights: the room that it needs to each side and behind it, and how far one beside the
 * domain may stray. */
static const float ELBOW_ROOM = 0.36f, HEEL_ROOM = 0.12f, STRAY = 0.15f;
/* Where each tracker's first person starts, in figure heights from the middle. The viewer looks
 * over their shoulders, so both have the same left and right. */
static const vec3 STARTS[MOCAP_MAX_PEOPLE] = {
    {-0.28f, 0, 0.35f}, {0.33f, 0, 0.35f},  {-0.75f, 0, 0.1f}, {0.15f, 0, -0.25f},
    {0.75f, 0, -0.2f},  {-0.45f, 0, -0.4f}, {0.45f, 0, -0.6f}, {-0.8f, 0, -0.6f}};

static bool has_domain(const smoke_scene *scene) {
    smoke_scene_info info;
    smoke_scene_get_info(scene, NULL, &info, sizeof info);
    /* Recorded performers move the origin. */
    return smoke_scene_is_set(scene, "domain.size") || smoke_scene_is_set(scene, "domain.grid") ||
           smoke_scene_is_set(scene, "domain.origin") || vec3_length(info.origin) > 0;
}

static airbend_status set_default_stage(stage *self, smoke_scene *scene, airbend_error *error) {
    self->figure_height = STAGE_FIGURE;
    TRY(set_vector(scene, "domain.size", STAGE_SIZE, error));
    TRY(set_vector(scene, "domain.origin", STAGE_ORIGIN, error));
    if (!smoke_scene_is_set(scene, "domain.boundary"))
        TRY(set_default(scene, "domain.bottom", "closed", error));
    TRY(set_default(scene, "domain.boundary", "open", error));
    TRY(multiply_key(scene, "actions.size", STAGE_ACTIONS, error));
    TRY(multiply_key(scene, "actions.speed", STAGE_ACTIONS, error));
    TRY(set_default(scene, "render.opacity", "40", error));
    TRY(set_default(scene, "render.edge_fade", "0.1", error));
    if (smoke_scene_is_set(scene, "camera.position") ||
        smoke_scene_is_set(scene, "camera.keyframes"))
        return AIRBEND_OK;
    TRY(set_default(scene, "camera.yaw", "28", error));
    return set_default(scene, "camera.zoom", "1.28", error);
}

static airbend_status set_mirror_domain(smoke_scene *scene, airbend_error *error) {
    smoke_scene_info info;
    smoke_scene_get_info(scene, NULL, &info, sizeof info);
    float height = MIRROR_SURROUND * MIRROR_HEIGHT;
    float width = height * clampf((float)info.width / (float)info.height, 0.25f, 4);
    vec3 cells = {roundf(width / MIRROR_CELL), roundf(height / MIRROR_CELL),
                  roundf(MIRROR_DEPTH / MIRROR_CELL)};
    TRY(set_vector(scene, "domain.size", vec3_scale(cells, MIRROR_CELL), error));
    if (!smoke_scene_is_set(scene, "domain.cell_size"))
        TRY(set_vector(scene, "domain.grid", cells, error));
    TRY(set_default(scene, "domain.boundary", "open", error));
    double share = MIRROR_ACTION_UNIT / clampf(width, MIRROR_DEPTH, height);
    TRY(multiply_key(scene, "actions.size", share, error));
    TRY(multiply_key(scene, "actions.speed", MIRROR_PACE * share, error));
    TRY(set_default(scene, "render.opacity", "30", error));
    return set_default(scene, "render.edge_fade", "0.08", error);
}

/* The view is square on. A saved scene keeps it, and so frames the body as the camera did. */
static airbend_status set_mirror_stage(stage *self, smoke_scene *scene, airbend_error *error) {
    static const char *const own_camera[] = {
        "camera.position",     "camera.keyframes",    "camera.roll",    "camera.focal_length",
        "camera.orthographic", "camera.ortho_height", "camera.shift_x", "camera.shift_y"};
    for (size_t i = 0; i < COUNT_OF(own_camera); i++)
        if (smoke_scene_is_set(scene, own_camera[i]))
            return fail(
                error, AIRBEND_EINVAL,
                "a mirror sees through the webcam, so leave out %s, or use --backdrop plain",
                own_camera[i]);
    if (!has_domain(scene))
        TRY(set_mirror_domain(scene, error));
    smoke_scene_info info;
    smoke_scene_get_info(scene, NULL, &info, sizeof info);
    float shown = (float)info.grid[1] * info.cell_size / MIRROR_SURROUND;
    self->figure_height = shown * STAGE_FIGURE / MIRROR_HEIGHT;
    static const char *const fixed[][2] = {
        {"camera.yaw", "0"},        {"camera.pitch", "0"},          {"camera.zoom", "1"},
        {"camera.target", "0 0 0"}, {"camera.margin_low", "0 0 0"}, {"camera.margin_high", "0 0 0"},
        {"render.floor", "no"}};
    for (size_t i = 0; i < COUNT_OF(fixed); i++)
        TRY(smoke_scene_set(scene, fixed[i][0], fixed[i][1], error));
    TRY(set_default(scene, "light.direction", "-0.5 0.8 0.6", error));
    TRY(set_default(scene, "light.ambient_intensity", "0.7", error));
    TRY(set_number(scene, "camera.field_of_view", MIRROR_ANGLE, error));
    return set_number(scene, "camera.distance", shown / 2 / tanf(MIRROR_ANGLE * (PI_F / 360)),
                      error);
}

static airbend_status complete_scene(stage *self, smoke_scene *scene, airbend_error *error) {
    char unknown[16] = "";
    smoke_scene_get(scene, "actions.unknown", unknown, sizeof unknown, NULL);
    self->warns_of_unbound = !unknown[0] || strcmp(unknown, "error") == 0;
    if (self->warns_of_unbound)
        TRY(smoke_scene_set(scene, "actions.unknown", "strike", error));
    if (self->body == AIRBEND_BODY_MIRRORED)
        return set_mirror_stage(self, scene, error);
    if (self->body == AIRBEND_BODY_INSIDE && !has_domain(scene))
        TRY(set_default_stage(self, scene, error));
    return AIRBEND_OK;
}

airbend_status stage_make_scene(stage *self, const smoke_scene *given, smoke_scene **out,
                                airbend_error *error) {
    TRY(given ? smoke_scene_copy(given, out, error) : smoke_scene_create(out, error));
    airbend_status status = complete_scene(self, *out, error);
    if (status != AIRBEND_OK)
        smoke_scene_free(*out);
    return status;
}

vec3 stage_middle(const stage *self) {
    return vec3_add(self->origin, (vec3){self->size.x / 2, 0, self->size.z / 2});
}

static mocap_room room_inside(const stage *self, size_t index) {
    vec3 start = vec3_add(stage_middle(self), vec3_scale(STARTS[index], self->figure_height));
    vec3 low = self->origin, high = vec3_add(low, self->size);
    start = (vec3){clampf(start.x, low.x, high.x), start.y, clampf(start.z, low.z, high.z)};
    float edge = STRAY * self->figure_height;
    return (mocap_room){.place = start,
                        .low = {fminf(low.x + edge, start.x), 0, fminf(low.z + edge, start.z)},
                        .high = {fmaxf(high.x - edge, start.x), 0, fmaxf(high.z - edge, start.z)}};
}

/* To the left and the right in turn. */
static mocap_room room_beside(const stage *self, size_t index) {
    size_t rank = index / 2;
    float away = self->size.x / 2 + ELBOW_ROOM * self->figure_height * (float)(1 + rank);
    vec3 start = vec3_add(stage_middle(self), (vec3){index % 2 ? away : -away, 0, 0});
    vec3 stray = vec3_scale((vec3){STRAY, 0, STRAY}, self->figure_height);
    return (mocap_room){
        .place = start, .low = vec3_sub(start, stray), .high = vec3_add(start, stray)};
}

void stage_lay_out(stage *self, const smoke_scene_info *scene, smoke_view *view) {
    self->origin = scene->origin;
    self->size =
        vec3_scale((vec3){(float)scene->grid[0], (float)scene->grid[1], (float)scene->grid[2]},
                   scene->cell_size);
    if (self->figure_height == 0)
        self->figure_height = FIGURE_HEIGHT * self->size.y;
    for (size_t i = 0; i < COUNT_OF(self->rooms); i++)
        self->rooms[i].room =
            (self->body == AIRBEND_BODY_BESIDE ? room_beside : room_inside)(self, i);
    view->transparent |= self->body == AIRBEND_BODY_MIRRORED;
    if (self->body == AIRBEND_BODY_HIDDEN || self->body == AIRBEND_BODY_MIRRORED)
        return;
    vec3 first = vec3_sub(self->rooms[0].room.place, self->origin);
    float elbow = ELBOW_ROOM * self->figure_height, heel = HEEL_ROOM * self->figure_height;
    view->margin_low.x = fmaxf(view->margin_low.x, elbow - first.x);
    view->margin_high.x = fmaxf(view->margin_high.x, first.x + elbow - self->size.x);
    view->margin_high.z = fmaxf(view->margin_high.z, first.z + heel - self->size.z);
}

/* There are as many rooms as people, so one is always free. */
tracker_room *stage_enter(stage *self, uint32_t tracker) {
    tracker_room *found = NULL, *end = self->rooms + COUNT_OF(self->rooms);
    for (tracker_room *each = self->rooms; each < end && !found; each++)
        if (each->has_tracker && each->tracker == tracker)
            found = each;
    for (tracker_room *each = self->rooms; each < end && !found; each++)
        if (each->people == 0)
            found = each;
    found = found ? found : self->rooms;
    if (found->tracker != tracker && found->room.fit == MOCAP_ROOM_AUTOMATIC)
        found->room.scale = 0;
    found->has_tracker = true;
    found->tracker = tracker;
    found->people++;
    return found;
}

static float share(float offset, float size) {
    return clampf(offset / size, 0, 1);
}

vec3 stage_shares(const stage *self, vec3 point) {
    vec3 offset = vec3_sub(point, self->origin);
    return (vec3){share(offset.x, self->size.x), share(offset.y, self->size.y),
                  share(offset.z, self->size.z)};
}
