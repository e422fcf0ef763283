#include "common/error.h"
#include "common/memory.h"
#include "common/os/floats.h"
#include "common/sized.h"
#include "libairbend/play/aim.h"
#include "libairbend/play/mirror.h"
#include "libairbend/play/scene_keys.h"
#include "libairbend/play/session.h"

#include <airbend/props.h>
#include <airbend/watcher.h>
#include <gesture/report.h>
#include <smoke/budget.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

typedef struct person_state {
    /* Both are made when the person first comes. */
    airbend_watcher *watcher;
    mocap_figure *figure;
    tracker_room *room; /* NULL while they are away */
    person_look look;
    float fuel; /* NaN for the scene's */
} person_state;

struct airbend_player {
    airbend_player_options options;
    warning_sink warnings;
    const gesture_model *model;
    smoke_simulation *simulation;
    smoke_budget *budget;
    smoke_view view;
    stage stage;
    person_state people[MOCAP_MAX_PEOPLE];
    session *session; /* or NULL */
    mirror mirror;
    double latest_moment; /* that a frame was pushed with */
    smoke_shape capsules[MOCAP_MAX_LIMBS];
    bool has_met_unbound;
};

/* Of a person's body and their smoke. The first has the scene's. */
static const vec3 COLORS[MOCAP_MAX_PEOPLE] = {
    {NAN, NAN, NAN},      {0.88f, 0.44f, 0.19f}, {0.33f, 0.7f, 0.36f}, {0.78f, 0.35f, 0.7f},
    {0.9f, 0.76f, 0.22f}, {0.2f, 0.72f, 0.7f},   {0.84f, 0.25f, 0.3f}, {0.52f, 0.42f, 0.85f}};

void airbend_player_options_init(airbend_player_options *options, size_t size) {
    airbend_player_options defaults = {.struct_size = sizeof defaults};
    sized_export(options, size, &defaults, sizeof defaults);
}

static airbend_status check_person(uint32_t person, airbend_error *error) {
    return person < MOCAP_MAX_PEOPLE
               ? AIRBEND_OK
               : fail(error, AIRBEND_ELIMIT, "at most %d people can play", MOCAP_MAX_PEOPLE);
}

static bool is_in_smoke(const airbend_player *self) {
    return self->stage.body == AIRBEND_BODY_INSIDE || self->stage.body == AIRBEND_BODY_MIRRORED;
}

static bool is_mirrored(const airbend_player *self, uint32_t person) {
    return self->stage.body == AIRBEND_BODY_MIRRORED && person == 0;
}

static airbend_status create_watcher(airbend_player *self, airbend_error *error) {
    airbend_watcher_options options;
    airbend_watcher_options_init(&options, sizeof options);
    gesture_spot_options at_once;
    gesture_spot_options_init(&at_once, sizeof at_once);
    at_once.early = 1;
    options.spotting = self->options.spotting ? self->options.spotting : &at_once;
    options.follows = self->options.follows;
    options.follow_count = self->options.follow_count;
    options.follows_hand = true;
    return airbend_watcher_create(self->model, &options, &self->people[0].watcher, error);
}

static airbend_status create_smoke(airbend_player *self, airbend_error *error) {
    smoke_simulation_options options;
    smoke_simulation_options_init(&options, sizeof options);
    options.threads = self->options.threads;
    options.warn = self->options.warn;
    options.user = self->options.user;
    smoke_scene *staged;
    TRY(stage_make_scene(&self->stage, self->options.scene, &staged, error));
    airbend_scene_accept_props(staged);
    airbend_status status = smoke_simulation_create(staged, &options, &self->simulation, error);
    smoke_scene_free(staged);
    TRY(status);
    const smoke_scene *scene = smoke_simulation_scene(self->simulation);
    smoke_scene_info info;
    smoke_scene_get_info(scene, NULL, &info, sizeof info);
    smoke_scene_get_view(scene, &self->view, sizeof self->view);
    TRY(smoke_budget_create(1 / info.fps, &self->budget, error));
    stage_lay_out(&self->stage, &info, &self->view);
    mirror_init(&self->mirror, &self->stage, &self->view, (float)info.width / (float)info.height);
    for (int64_t frame = 0; frame < info.preroll_frames; frame++)
        TRY(airbend_player_step(self, 1 / info.fps, error));
    return AIRBEND_OK;
}

static airbend_status set_up(airbend_player *self, const airbend_player_options *theirs,
                             airbend_error *error) {
    airbend_player_options *options = &self->options;
    airbend_player_options_init(options, sizeof *options);
    TRY(sized_import(options, sizeof *options, theirs, "airbend_player_options", error));
    if (options->body < AIRBEND_BODY_INSIDE || options->body > AIRBEND_BODY_MIRRORED)
        return fail(error, AIRBEND_EINVAL, "body %d is no airbend_body", (int)options->body);
    self->warnings = (warning_sink){options->warn, options->user};
    self->stage.body = options->body;
    smoke_body_mode mode = is_in_smoke(self) ? SMOKE_BODY_STIRRING : SMOKE_BODY_SHOWN;
    for (size_t i = 0; i < MOCAP_MAX_PEOPLE; i++)
        self->people[i] = (person_state){.look = {COLORS[i], mode}, .fuel = NAN};
    TRY(create_watcher(self, error));
    return create_smoke(self, error);
}

airbend_status airbend_player_create(const gesture_model *model,
                                     const airbend_player_options *options, airbend_player **out,
                                     airbend_error *error) {
    USE_DEFAULT_FLOATS;
    *out = NULL;
    airbend_player *self = alloc_array(1, sizeof *self);
    if (!self)
        return fail_memory(error);
    self->model = model;
    airbend_status status = set_up(self, options, error);
    if (status == AIRBEND_OK)
        *out = self;
    else
        airbend_player_free(self);
    return status;
}

void airbend_player_free(airbend_player *player) {
    if (!player)
        return;
    for (size_t i = 0; i < MOCAP_MAX_PEOPLE; i++) {
        mocap_figure_free(player->people[i].figure);
        airbend_watcher_free(player->people[i].watcher);
    }
    session_free(player->session);
    smoke_budget_free(player->budget);
    smoke_simulation_free(player->simulation);
    free(player);
}

static double smoke_time(const airbend_player *self) {
    smoke_simulation_info info;
    smoke_simulation_get_info(self->simulation, &info, sizeof info);
    return info.time;
}

/* ---- Gestures ---- */

/* NULL unless gestures are to leave their limbs. */
static const mocap_figure *figure_in_smoke(const airbend_player *self, uint32_t person) {
    return is_in_smoke(self) ? airbend_player_figure(self, person) : NULL;
}

static limb_aim find_limb(const airbend_player *self, uint32_t person, const gesture_event *seen) {
    const mocap_figure *figure = figure_in_smoke(self, person);
    if (!figure || !seen->joint)
        return (limb_aim){.at = NOWHERE};
    if (!is_mirrored(self, person))
        return aim_of_figure(figure, seen);
    return (limb_aim){figure,
                      mirror_find_joint(&self->mirror, seen->joint, seen->time - seen->peak),
                      mirror_direction(seen->world_direction)};
}

airbend_status airbend_player_fire(airbend_player *player, uint32_t person, const char *name,
                                   const gesture_event *event, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    TRY(check_person(person, error));
    gesture_event seen = {0};
    TRY(sized_import(&seen, sizeof seen, event, "gesture_event", error));
    char id[32];
    int length = snprintf(id, sizeof id, "%d", (int)person + 1);
    if (seen.follower > 0) {
        snprintf(id + length, sizeof id - (size_t)length, ":%d", (int)seen.follower);
        name = "track";
    }
    const smoke_scene *scene = smoke_simulation_scene(player->simulation);
    smoke_event action =
        aim_event(scene, &player->stage, find_limb(player, person, &seen), name, &seen);
    const person_state *who = &player->people[person];
    action.id = id;
    action.fuel = who->fuel;
    action.has_color = !isnan(who->look.color.x) && !gesture_key_is_set(scene, name, "color");
    action.color = action.has_color ? who->look.color : action.color;
    action.time = fmax(smoke_time(player), 0);
    action.peak = seen.joint ? fmax(action.time - (seen.time - seen.peak), 0) : action.time;
    TRY(smoke_simulation_fire(player->simulation, &action, error));
    if (!player->has_met_unbound && player->stage.warns_of_unbound &&
        !smoke_scene_find_action(scene, name)) {
        warn_at(player->warnings, NULL, 0,
                "gestures without an action, such as '%s', strike along the limb; to choose "
                "another, set the scene's key, as in 'gesture.%s.action=up'",
                name, name);
        player->has_met_unbound = true;
    }
    return player->session ? session_add_event(player->session, &action, error) : AIRBEND_OK;
}

static airbend_status answer(airbend_player *self, uint32_t person, gesture_event *event,
                             airbend_error *error) {
    /* What waited while the program started counts as its first moment. */
    event->time = fmax(event->time, 0);
    event->start = fmax(event->start, 0);
    event->end = fmax(event->end, 0);
    event->peak = fmax(event->peak, 0);
    event->take_start = 0;
    const mocap_figure *figure = figure_in_smoke(self, person);
    const char *joint =
        airbend_watcher_followed_joint(self->people[person].watcher, event->follower);
    vec3 at = joint && figure ? mocap_figure_joint(figure, joint) : NOWHERE;
    if (vec3_is_finite(at))
        event->position = stage_shares(&self->stage, at);
    const char *name = gesture_event_name(self->model, event);
    if (self->options.on_event && !self->options.on_event(self->options.user, person, name, event))
        return AIRBEND_OK;
    return airbend_player_fire(self, person, name, event, error);
}

static airbend_status fire_waiting_events(airbend_player *self, uint32_t person,
                                          airbend_error *error) {
    gesture_event event;
    while (airbend_watcher_next(self->people[person].watcher, &event, sizeof event))
        TRY(answer(self, person, &event, error));
    return AIRBEND_OK;
}

/* ---- People ---- */

static airbend_status join(airbend_player *self, const mocap_frame *frame, airbend_error *error) {
    person_state *who = &self->people[frame->person];
    if (!who->watcher)
        TRY(airbend_watcher_create_like(self->people[0].watcher, &who->watcher, error));
    const mocap_figure_options options = {sizeof options, .height = self->stage.figure_height};
    if (!who->figure)
        TRY(mocap_figure_create(&options, &who->figure, error));
    who->room = stage_enter(&self->stage, frame->tracker);
    mocap_figure_use_room(who->figure,
                          is_mirrored(self, frame->person) ? &self->mirror.room : &who->room->room);
    return AIRBEND_OK;
}

static airbend_status finish_person(airbend_player *self, uint32_t person, airbend_error *error) {
    TRY(airbend_watcher_finish(self->people[person].watcher, error));
    return fire_waiting_events(self, person, error);
}

airbend_status airbend_player_leave(airbend_player *player, uint32_t person, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    TRY(check_person(person, error));
    person_state *who = &player->people[person];
    if (!who->room)
        return AIRBEND_OK;
    TRY(finish_person(player, person, error));
    who->room->people--;
    who->room = NULL;
    return player->session
               ? session_leave(player->session, person, who->figure, smoke_time(player), error)
               : AIRBEND_OK;
}

static airbend_status move_figure(airbend_player *self, const mocap_frame *frame, double now,
                                  airbend_error *error) {
    person_state *who = &self->people[frame->person];
    mocap_figure_update(who->figure, frame);
    if (!self->session || self->stage.body == AIRBEND_BODY_HIDDEN)
        return AIRBEND_OK;
    const pose_times times = {frame->time, now, smoke_time(self)};
    return session_add_pose(self->session, frame->person, who->figure, who->look, times, error);
}

airbend_status airbend_player_push(airbend_player *player, const mocap_frame *given, double now,
                                   airbend_error *error) {
    USE_DEFAULT_FLOATS;
    mocap_frame frame = {.struct_size = sizeof frame};
    TRY(sized_import(&frame, sizeof frame, given, "mocap_frame", error));
    TRY(check_person(frame.person, error));
    person_state *who = &player->people[frame.person];
    bool is_gone = frame.flags & MOCAP_FRAME_GONE;
    if (is_gone || (who->room && who->room->tracker != frame.tracker))
        TRY(airbend_player_leave(player, frame.person, error));
    if (is_gone)
        return AIRBEND_OK;
    /* A last gesture leaves the body that made it. */
    if (who->room && (frame.flags & (MOCAP_FRAME_BREAK | MOCAP_FRAME_NEW_NAMES)))
        TRY(finish_person(player, frame.person, error));
    if (!who->room) {
        frame.flags |= who->figure ? MOCAP_FRAME_BREAK : MOCAP_FRAME_NEW_NAMES;
        TRY(join(player, &frame, error));
    }
    player->latest_moment = now;
    if (is_mirrored(player, frame.person))
        mirror_take_frame(&player->mirror, &frame);
    else
        TRY(move_figure(player, &frame, now, error));
    airbend_error cause;
    airbend_status status = airbend_watcher_push(who->watcher, &frame, now, &cause);
    TRY(fire_waiting_events(player, frame.person, error));
    if (status != AIRBEND_EINVAL || !player->options.live)
        return fail_callback(error, status, &cause);
    warn_at(player->warnings, NULL, 0, "no gestures can be spotted: %s", cause.message);
    return AIRBEND_OK;
}

airbend_status airbend_player_push_sighting(airbend_player *player, const mocap_sighting *given,
                                            airbend_error *error) {
    USE_DEFAULT_FLOATS;
    mocap_sighting sighting = {.struct_size = sizeof sighting};
    TRY(sized_import(&sighting, sizeof sighting, given, "mocap_sighting", error));
    const mocap_rgb *picture = &sighting.picture;
    if (!is_mirrored(player, 0))
        return fail(error, AIRBEND_EINVAL, "pictures are only for AIRBEND_BODY_MIRRORED");
    if ((picture->pixels || sighting.landmarks) &&
        (MIN(picture->width, picture->height) < 1 ||
         (picture->stride && picture->stride / 3 < (size_t)picture->width)))
        return fail(error, AIRBEND_EINVAL, "a picture needs a size, and a stride of 0 or a row");
    if (!player->people[0].room)
        sighting.landmarks = NULL;
    mocap_frame pose;
    return mirror_take_sighting(&player->mirror, &sighting, &pose)
               ? move_figure(player, &pose, player->latest_moment, error)
               : AIRBEND_OK;
}

airbend_status airbend_player_finish(airbend_player *player, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    for (uint32_t person = 0; person < MOCAP_MAX_PEOPLE; person++)
        if (player->people[person].room)
            TRY(finish_person(player, person, error));
    return AIRBEND_OK;
}

static bool is_share(float value) {
    return value >= 0 && value <= 1;
}

airbend_status airbend_player_set_color(airbend_player *player, uint32_t person, airbend_vec3 color,
                                        airbend_error *error) {
    USE_DEFAULT_FLOATS;
    TRY(check_person(person, error));
    if (!(is_share(color.x) && is_share(color.y) && is_share(color.z)))
        return fail(error, AIRBEND_EINVAL, "a color's parts must be from 0 to 1");
    player->people[person].look.color = color;
    return AIRBEND_OK;
}

airbend_status airbend_player_set_mode(airbend_player *player, uint32_t person,
                                       smoke_body_mode mode, airbend_error *error) {
    TRY(check_person(person, error));
    if (mode < SMOKE_BODY_SHOWN || mode > SMOKE_BODY_SOLID)
        return fail(error, AIRBEND_EINVAL, "unknown body mode %d", (int)mode);
    player->people[person].look.mode = mode;
    return AIRBEND_OK;
}

airbend_status airbend_player_set_fuel(airbend_player *player, uint32_t person, float fuel,
                                       airbend_error *error) {
    USE_DEFAULT_FLOATS;
    const float most = 100;
    TRY(check_person(person, error));
    if (fuel < 0 || fuel > most)
        return fail(error, AIRBEND_EINVAL, "fuel must be from 0 to %g", most);
    player->people[person].fuel = fuel;
    return AIRBEND_OK;
}

bool airbend_player_get_scores(const airbend_player *player, uint32_t person, float *scores,
                               float *progress) {
    if (!airbend_player_figure(player, person))
        return false;
    airbend_watcher_get_scores(player->people[person].watcher, scores, progress);
    return true;
}

const mocap_figure *airbend_player_figure(const airbend_player *player, uint32_t person) {
    bool is_there = person < MOCAP_MAX_PEOPLE && player->people[person].room;
    return is_there ? player->people[person].figure : NULL;
}

/* ---- The room ---- */

const mocap_room *airbend_player_calibrate(airbend_player *player) {
    USE_DEFAULT_FLOATS;
    for (uint32_t person = 0; person < MOCAP_MAX_PEOPLE; person++) {
        person_state *who = &player->people[person];
        if (player->stage.body == AIRBEND_BODY_INSIDE && who->room &&
            mocap_figure_calibrate(who->figure, stage_middle(&player->stage)))
            return &who->room->room;
    }
    return NULL;
}

airbend_status airbend_player_set_room(airbend_player *player, uint32_t index,
                                       const mocap_room *room, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    TRY(check_person(index, error));
    if (!vec3_is_finite(room->home) || !isfinite(room->turn + room->scale) || room->scale < 0)
        return fail(error, AIRBEND_EINVAL, "a room needs finite numbers, and a scale of 0 or more");
    if (player->stage.body != AIRBEND_BODY_INSIDE)
        return fail(error, AIRBEND_EINVAL, "only figures that walk in the smoke have a room");
    player->stage.rooms[index].room = (mocap_room){
        MOCAP_ROOM_FIXED, room->home, stage_middle(&player->stage), room->turn, room->scale};
    return AIRBEND_OK;
}

/* ---- The smoke ---- */

airbend_status airbend_player_record(airbend_player *player, const char *folder,
                                     airbend_error *error) {
    USE_DEFAULT_FLOATS;
    if (player->session)
        return fail(error, AIRBEND_EINVAL, "the performance is being recorded already");
    return session_create(folder, smoke_simulation_scene(player->simulation), &player->view,
                          &player->session, error);
}

static airbend_status place_body(airbend_player *self, uint32_t person, airbend_error *error) {
    const person_state *who = &self->people[person];
    if (!who->figure || self->stage.body == AIRBEND_BODY_HIDDEN)
        return AIRBEND_OK;
    mocap_limb limbs[MOCAP_MAX_LIMBS];
    const smoke_body body = {
        sizeof body,    self->capsules,  who->room ? mocap_figure_limbs(who->figure, limbs) : 0,
        who->look.mode, who->look.color, is_mirrored(self, person)};
    for (size_t i = 0; i < body.count; i++)
        self->capsules[i] = (smoke_shape){SMOKE_SHAPE_CAPSULE, .position = limbs[i].from,
                                          .end = limbs[i].to, .radius = limbs[i].radius};
    return smoke_simulation_place_body(self->simulation, person, &body, error);
}

/* Keyframes take the camera over from the host, and leave it the rest of the view. */
static void follow_keyed_camera(airbend_player *self) {
    if (!smoke_scene_is_set(smoke_simulation_scene(self->simulation), "camera.keyframes"))
        return;
    smoke_view keyed, *view = &self->view;
    smoke_simulation_get_view(self->simulation, &keyed, sizeof keyed);
    view->yaw = keyed.yaw;
    view->pitch = keyed.pitch;
    view->distance = keyed.distance;
    view->zoom = keyed.zoom;
    view->position = keyed.position;
    view->target = keyed.target;
    view->rotation = keyed.rotation;
    view->roll = keyed.roll;
    view->field_of_view = keyed.field_of_view;
    view->orthographic = keyed.orthographic;
    view->ortho_height = keyed.ortho_height;
}

airbend_status airbend_player_step(airbend_player *player, double seconds, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    for (uint32_t person = 0; person < MOCAP_MAX_PEOPLE; person++)
        TRY(place_body(player, person, error));
    return smoke_simulation_step(player->simulation, seconds, error);
}

airbend_status airbend_player_draw(airbend_player *player, uint8_t *rgba, int32_t width,
                                   int32_t height, size_t stride, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    follow_keyed_camera(player);
    TRY(smoke_simulation_draw(player->simulation, &player->view, rgba, width, height, stride,
                              error));
    mirror_draw_behind(&player->mirror, rgba, width, height, stride ? stride : 4 * (size_t)width);
    return AIRBEND_OK;
}

void airbend_player_report_work(airbend_player *player, double seconds) {
    USE_DEFAULT_FLOATS;
    player->view.quality = smoke_budget_report(player->budget, seconds);
    smoke_detail *detail = smoke_simulation_detail(player->simulation);
    if (detail)
        smoke_detail_set_quality(detail, player->view.quality);
}

smoke_view *airbend_player_view(airbend_player *player) {
    return &player->view;
}

smoke_simulation *airbend_player_simulation(airbend_player *player) {
    return player->simulation;
}
