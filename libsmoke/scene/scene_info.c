/* What a scene's keys add up to, and whether they fit together. */
#include "common/memory.h"
#include "common/os/floats.h"
#include "common/sized.h"
#include "libsmoke/scene/camera_path.h"
#include "libsmoke/scene/object.h"
#include "libsmoke/scene/timed_action.h"
#include "libsmoke/scene/timeline.h"

static size_t count_props(const smoke_scene *self) {
    size_t count = 0;
    for (size_t i = SECTION_FIRST_NAMED; i < self->count; i++)
        count += self->sections[i].kind == SECTION_PROP;
    return count;
}

static airbend_status check_props(const smoke_scene *self, airbend_error *error) {
    for (const section *each = self->sections; each < self->sections + self->count; each++)
        if (each->kind == SECTION_PROP && !each->values.prop.model.path)
            return fail_at(error, AIRBEND_EINVAL, each->line ? self->file : NULL, each->line,
                           "[prop%s%s] needs a file from `modal build`, as in model = plant.modal",
                           each->name[0] ? " " : "", each->name);
    return count_props(self) <= SCENE_MAX_PROPS
               ? AIRBEND_OK
               : fail_at(error, AIRBEND_ELIMIT, self->file, 0, "a scene has at most %d props",
                         SCENE_MAX_PROPS);
}

airbend_status scene_check_prop_driver(const smoke_scene *self, airbend_error *error) {
    TRY(check_props(self, error));
    if (self->prop_driver || count_props(self) == 0)
        return AIRBEND_OK;
    return fail_at(error, AIRBEND_EUNSUPPORTED, self->file, 0,
                   "libsmoke alone cannot move a [prop]; use `airbend shot --timeline FILE.csv` "
                   "with this scene, or in C call airbend_scene_accept_props");
}

airbend_status scene_check_bindings(const smoke_scene *self, airbend_error *error) {
    TRY(check_props(self, error));
    for (const section *each = self->sections; each < self->sections + self->count; each++) {
        if (each->kind == SECTION_PERFORMER)
            TRY(performer_check(self, each, error));
        if (each->kind != SECTION_GESTURE || action_of_gesture(self, each->name) >= 0)
            continue;
        char actions[VALUE_TEXT_SIZE];
        list_words(action_names, actions);
        return fail_at(error, AIRBEND_EINVAL, each->line ? self->file : NULL, each->line,
                       "[gesture %s] needs an action: %s", each->name, actions);
    }
    return AIRBEND_OK;
}

airbend_status scene_check_timeline(const smoke_scene *self, const smoke_timeline *timeline,
                                    airbend_error *error) {
    domain_box domain = domain_of(self);
    for (size_t i = 0; i < timeline->count; i++) {
        timed_action resolved;
        const timeline_row *row = &timeline->rows[i];
        airbend_status status = action_resolve(self, &domain, &row->event, &resolved, error);
        if (status != AIRBEND_OK) {
            if (row->line)
                error_locate(error, timeline->file, row->line);
            return status;
        }
    }
    return AIRBEND_OK;
}

/* Seconds. A first gesture later than this is taken to be on a clock that started long before. */
#define LONGEST_EMPTY_OPENING 300.0

static bool opens_empty(const smoke_scene *self, const smoke_timeline *timeline) {
    if (!timeline || timeline->count == 0 || !isnan(timeline->take_start) ||
        self->first_performer || timeline->rows[0].event.time <= LONGEST_EMPTY_OPENING ||
        !isnan(self->sections[SECTION_SHOT].values.shot.start_time))
        return false;
    for (size_t i = SECTION_FIRST_NAMED; i < self->count; i++)
        if (self->sections[i].kind == SECTION_SOURCE)
            return false;
    return true;
}

/* From when the first performer would begin without a delay, to when the last has finished. */
static void find_performance(const smoke_scene *self, double *start, double *end) {
    *start = *end = NAN;
    for (size_t i = self->first_performer; i && i < self->count; i++) {
        const section *each = &self->sections[i];
        if (each->kind != SECTION_PERFORMER || !each->values.object.keyframes.take)
            continue;
        performer who = performer_of(each);
        *start = fmin(*start, performer_start(&who) - fmax(who.offset, 0));
        *end = fmax(*end, performer_end(&who));
    }
}

static double first_moment(const smoke_scene *self, const smoke_timeline *timeline) {
    double start, end;
    find_performance(self, &start, &end);
    if (!isnan(start))
        return fmin(fmax(start, 0), TIMELINE_MAX_SECONDS);
    if (!timeline || timeline->count == 0)
        return 0;
    double first = timeline->rows[0].event.time;
    return opens_empty(self, timeline) ? floor(first) - 1
                                       : fmin(fmax(timeline->take_start, 0), first);
}

double scene_start_time(const smoke_scene *self, const smoke_timeline *timeline) {
    const shot_settings *shot = &self->sections[SECTION_SHOT].values.shot;
    if (!isnan(shot->start_time))
        return shot->start_time;
    /* On a whole frame, so that frames have the times that they would from 0. */
    return floor(first_moment(self, timeline) * shot->fps + 1e-6) / shot->fps;
}

void scene_note_late_start(const smoke_scene *self, const smoke_timeline *timeline,
                           warning_sink warnings) {
    if (opens_empty(self, timeline))
        warn_at(warnings, timeline->file, 0,
                "nothing happens until %.0f s, so the shot begins just before; shot.start_time = 0 "
                "keeps the empty frames, and a column named 'time (ms)' is in milliseconds",
                floor(timeline->rows[0].event.time));
}

/* When the last gesture begins, or ends if it says how long it lasts. */
static double last_moment(const smoke_scene *scene, const smoke_timeline *timeline) {
    double last = 0;
    for (size_t i = 0; timeline && i < timeline->count; i++) {
        const smoke_event *event = &timeline->rows[i].event;
        last = fmax(last, event_start(scene, event) + fmax(event->duration, 0));
    }
    return last;
}

static int64_t frames_to_cover(double seconds, double fps) {
    return (int64_t)ceil(seconds * fps - 1e-6);
}

void smoke_scene_get_info(const smoke_scene *scene, const smoke_timeline *timeline,
                          smoke_scene_info *info, size_t size) {
    USE_DEFAULT_FLOATS;
    const shot_settings *shot = &scene->sections[SECTION_SHOT].values.shot;
    domain_box domain = domain_of(scene);
    double start = scene_start_time(scene, timeline), begun, finished;
    find_performance(scene, &begun, &finished);
    double seconds = fmax(fmax(last_moment(scene, timeline) - start, 0) + shot->tail,
                          (finished > TIMELINE_MAX_SECONDS ? 0 : finished) - start);
    int64_t enough = frames_to_cover(seconds, shot->fps);
    smoke_scene_info ours = {
        .struct_size = sizeof ours,
        .fps = shot->fps,
        .frames = shot->frames ? shot->frames : MAX(enough, 1),
        .preroll_frames = frames_to_cover(shot->preroll, shot->fps),
        .start_frame = shot->start_frame,
        .width = shot->size[0],
        .height = shot->size[1],
        .grid = {domain.grid[0], domain.grid[1], domain.grid[2]},
        .cell_size = domain.cell_size,
        .origin = domain.origin,
        .upsample = MAX(scene->sections[SECTION_DETAIL].values.detail.upsample, 1),
        .start_time = start,
        .prop_count = count_props(scene),
    };
    sized_export(info, size, &ours, sizeof ours);
}

/* A view's opacity is across the domain, and a scene's extinction is per metre. */
static float opacity_of(const smoke_scene *scene, float usual) {
    const render_settings *render = &scene->sections[SECTION_RENDER].values.render;
    if (isnan(render->extinction) && !isnan(render->view.opacity))
        return render->view.opacity;
    const domain_box domain = domain_of(scene);
    float extinction = value_or(render->extinction, usual / domain_optical_unit(&domain));
    return fminf(extinction * domain_shortest_side(&domain), 1e6f);
}

void smoke_scene_get_view(const smoke_scene *scene, smoke_view *view, size_t size) {
    USE_DEFAULT_FLOATS;
    section_values merged = scene->sections[SECTION_CAMERA].values;
    section_overlay(&scene->sections[SECTION_LIGHT], &merged);
    const float opacity = opacity_of(scene, merged.view.opacity);
    section_overlay(&scene->sections[SECTION_RENDER], &merged);
    merged.view.opacity = opacity;
    camera_apply_keys(scene, &merged.view);
    sized_export(view, size, &merged.view, sizeof merged.view);
}

void smoke_scene_get_vdb_options(const smoke_scene *scene, smoke_vdb_options *options,
                                 size_t size) {
    USE_DEFAULT_FLOATS;
    const volume_settings *keys = &scene->sections[SECTION_VDB].values.volumes;
    bool is_upsampled = scene->sections[SECTION_DETAIL].values.detail.upsample > 1;
    int fade = keys->fade >= 0 ? keys->fade : is_upsampled ? FADE_TOP : FADE_NONE;
    smoke_view view;
    smoke_scene_get_view(scene, &view, sizeof view);
    smoke_vdb_options ours = keys->options;
    ours.fade = fade == FADE_NONE ? 0 : view.edge_fade;
    ours.opacity = view.opacity;
    ours.fade_sides = fade == FADE_ALL;
    sized_export(options, size, &ours, sizeof ours);
}

void smoke_scene_list_files(const smoke_scene *scene, void (*visit)(void *user, const char *path),
                            void *user) {
    for (const section *part = scene->sections; part < scene->sections + scene->count; part++) {
        const section_type *type = &section_types[part->kind];
        for (const scene_key *key = type->keys; key < type->keys + type->key_count; key++)
            if (key->type == KEY_FILE && section_has(part, key))
                visit(user, section_file(part, key)->path);
    }
}

size_t scene_file_bytes(const smoke_scene *self) {
    size_t bytes = self->sections[SECTION_CAMERA].values.camera.keyframes.size;
    for (const section *part = self->sections; part < self->sections + self->count; part++)
        if (is_object(part))
            bytes += part->values.object.mesh.size + part->values.object.keyframes.size;
        else if (part->kind == SECTION_PROP)
            bytes += part->values.prop.model.size;
    return bytes;
}
