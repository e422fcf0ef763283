#include "libairbend/play/session.h"

#include "common/io/input.h"
#include "common/memory.h"
#include "common/os/path.h"
#include "common/roles.h"
#include "common/strings.h"
#include "common/text/write.h"
#include "libairbend/play/scene_keys.h"

#include <mocap/stream.h>

#include <stdio.h>
#include <string.h>

/* Seconds. Rows keep their sender's even pace until that is this far from the smoke's clock, as
 * after a pause. */
static const double MOST_DRIFT = 0.3;
static const double INSTANT = 1e-3;
/* A scene fills a shorter gap in a take, and holds its first and last poses. */
static const double UNFILLED_GAP = 0.51;

enum { NAME_SIZE = 32 };

typedef struct saved_person {
    mocap_recorder *recorder; /* NULL until they have been seen */
    person_look look;
    bool is_body, is_present;
    size_t point_count;
    double offset; /* from the frames' clock to the smoke's */
    double latest; /* row's time */
} saved_person;

struct session {
    char *folder, *scene_path;
    smoke_scene *scene;
    char *scene_text; /* without the people; NULL until something is saved */
    size_t scene_size;
    output *timeline;
    saved_person people[MOCAP_MAX_PEOPLE];
    const char *role_names[ROLE_COUNT], *marker_names[MOCAP_MAX_LIMBS];
    char marker_texts[MOCAP_MAX_LIMBS][24];
    vec3 points[MOCAP_MAX_LIMBS];
};

/* Performers would change these defaults. With a size, another grid covers the same room. */
static airbend_status pin_scene(smoke_scene *scene, const smoke_view *view, airbend_error *error) {
    smoke_scene_info info;
    smoke_scene_get_info(scene, NULL, &info, sizeof info);
    vec3 cells = {(float)info.grid[0], (float)info.grid[1], (float)info.grid[2]};
    TRY(set_vector(scene, "domain.size", vec3_scale(cells, info.cell_size), error));
    smoke_scene_info resized;
    smoke_scene_get_info(scene, NULL, &resized, sizeof resized);
    if (memcmp(resized.grid, info.grid, sizeof info.grid) != 0)
        TRY(set_vector(scene, "domain.grid", cells, error));
    TRY(set_vector(scene, "domain.origin", info.origin, error));
    TRY(pin_key(scene, "domain.boundary", error));
    TRY(set_number(scene, "shot.start_time", info.start_time, error));
    TRY(smoke_scene_set(scene, "actions.timing", "time", error));
    TRY(set_vector(scene, "camera.margin_low", view->margin_low, error));
    return set_vector(scene, "camera.margin_high", view->margin_high, error);
}

static airbend_status set_up_session(session *self, const char *folder, const smoke_scene *scene,
                                     const smoke_view *view, airbend_error *error) {
    for (role which = 0; which < ROLE_COUNT; which++)
        self->role_names[which] = role_name(which);
    for (int i = 0; i < MOCAP_MAX_LIMBS; i++) {
        snprintf(self->marker_texts[i], sizeof self->marker_texts[i], "marker%d", i + 1);
        self->marker_names[i] = self->marker_texts[i];
    }
    self->folder = copy_text(folder);
    self->scene_path = path_join(folder, "scene.ini");
    char *timeline_path = path_join(folder, "timeline.csv");
    airbend_status status = self->folder && self->scene_path && timeline_path
                                ? folder_create(folder, error)
                                : fail_memory(error);
    status = status ? status : output_open(timeline_path, &self->timeline, error);
    free(timeline_path);
    TRY(status);
    TRY(smoke_scene_copy(scene, &self->scene, error));
    return pin_scene(self->scene, view, error);
}

airbend_status session_create(const char *folder, const smoke_scene *scene, const smoke_view *view,
                              session **out, airbend_error *error) {
    session *self = alloc_array(1, sizeof *self);
    airbend_status status =
        self ? set_up_session(self, folder, scene, view, error) : fail_memory(error);
    *out = status == AIRBEND_OK ? self : NULL;
    if (status != AIRBEND_OK)
        session_free(self);
    return status;
}

void session_free(session *self) {
    if (!self)
        return;
    for (size_t i = 0; i < MOCAP_MAX_PEOPLE; i++)
        mocap_recorder_free(self->people[i].recorder);
    output_discard(self->timeline);
    smoke_scene_free(self->scene);
    free(self->scene_text);
    free(self->scene_path);
    free(self->folder);
    free(self);
}

/* ---- The timeline ---- */

/* An event that has a peak is written with every column, but may stop short of fuel and color. */
static airbend_status put_line(session *self, const smoke_event *event, bool is_header,
                               airbend_error *error) {
    smoke_timeline *one;
    void *text = NULL;
    size_t size = 0;
    TRY(smoke_timeline_create(&one, error));
    airbend_status status = smoke_timeline_add(one, event, error);
    status = status ? status : smoke_timeline_write_memory(one, &text, &size, error);
    smoke_timeline_free(one);
    TRY(status);
    size_t header = (size_t)((char *)memchr(text, '\n', size) + 1 - (char *)text);
    output_bytes(self->timeline, (char *)text + (is_header ? 0 : header),
                 is_header ? header : size - header);
    free(text);
    return output_publish(self->timeline, error);
}

static airbend_status begin(session *self, airbend_error *error) {
    if (self->scene_text)
        return AIRBEND_OK;
    smoke_event any;
    smoke_event_init(&any, sizeof any);
    any.gesture = "none";
    any.peak = 0;
    any.fuel = 0;
    TRY(put_line(self, &any, true, error));
    /* This puts its meshes and keyframes beside it. */
    TRY(smoke_scene_write(self->scene, self->scene_path, error));
    input *written;
    TRY(input_open(self->scene_path, &written, error));
    airbend_status status = input_read_all(written, &self->scene_text, &self->scene_size, error);
    input_close(written);
    return status;
}

airbend_status session_add_event(session *self, const smoke_event *event, airbend_error *error) {
    TRY(begin(self, error));
    return put_line(self, event, false, error);
}

/* ---- People ---- */

/* A scene that was itself saved from a performance has such names already, and keeps its people. */
static void choose_name(const smoke_scene *scene, int number, char name[NAME_SIZE]) {
    char key[NAME_SIZE + 16];
    for (int round = 1;; round++) {
        snprintf(name, NAME_SIZE, round == 1 ? "player%d" : "player%d_%d", number, round);
        snprintf(key, sizeof key, "performer.%s.take", name);
        if (!smoke_scene_is_set(scene, key))
            return;
    }
}

static void write_performer(output *file, const smoke_scene *scene, int number, person_look look) {
    static const char *const modes[] = {[SMOKE_BODY_SHOWN] = "shown",
                                        [SMOKE_BODY_STIRRING] = "stirring",
                                        [SMOKE_BODY_SOLID] = "solid"};
    char name[NAME_SIZE];
    choose_name(scene, number, name);
    output_format(file, "\n[performer %s]\ntake = player-%d.csv\nscale = 1\nup = y\nmode = %s\n",
                  name, number, modes[look.mode]);
    if (!isnan(look.color.x))
        output_format(file, "color = #%02lx%02lx%02lx\n", lroundf(255 * look.color.x),
                      lroundf(255 * look.color.y), lroundf(255 * look.color.z));
}

static airbend_status write_cast(const session *self, airbend_error *error) {
    output *file;
    TRY(output_open(self->scene_path, &file, error));
    output_bytes(file, self->scene_text, self->scene_size);
    for (int i = 0; i < MOCAP_MAX_PEOPLE; i++)
        if (self->people[i].recorder)
            write_performer(file, self->scene, i + 1, self->people[i].look);
    return output_commit(file, error);
}

/* Without a figure the row is empty. */
static airbend_status add_row(session *self, saved_person *who, const mocap_figure *figure,
                              double time, airbend_error *error) {
    mocap_limb limbs[MOCAP_MAX_LIMBS];
    size_t markers = figure && !who->is_body ? mocap_figure_limbs(figure, limbs) : 0;
    for (size_t i = 0; i < who->point_count; i++)
        self->points[i] = figure && who->is_body ? mocap_figure_joint(figure, self->role_names[i])
                          : i < markers          ? limbs[i].from
                                                 : NOWHERE;
    const mocap_frame row = {sizeof row,
                             who->latest = time,
                             0,
                             who->point_count,
                             who->is_body ? self->role_names : self->marker_names,
                             self->points};
    return mocap_recorder_add(who->recorder, &row, error);
}

/* Leaves the recorder NULL if the figure shows nothing yet. */
static airbend_status start_track(session *self, uint32_t person, const mocap_figure *figure,
                                  airbend_error *error) {
    saved_person *who = &self->people[person];
    mocap_limb limbs[MOCAP_MAX_LIMBS];
    size_t count = mocap_figure_limbs(figure, limbs), balls = 0, tracked = 0;
    for (size_t i = 0; i < count; i++) {
        tracked += vec3_is_finite(limbs[i].from);
        balls += vec3_distance(limbs[i].from, limbs[i].to) == 0;
    }
    if (tracked == 0)
        return AIRBEND_OK;
    who->is_body = balls < tracked;
    who->point_count = who->is_body ? ROLE_COUNT : count;
    who->latest = -INFINITY;
    TRY(begin(self, error));
    char name[NAME_SIZE];
    snprintf(name, sizeof name, "player-%d.csv", (int)person + 1);
    char *path = path_join(self->folder, name);
    airbend_status status =
        path ? mocap_recorder_create_live(path, &who->recorder, error) : fail_memory(error);
    free(path);
    return status;
}

static bool is_same_look(person_look a, person_look b) {
    return a.mode == b.mode &&
           (isnan(a.color.x) ? isnan(b.color.x) : vec3_distance(a.color, b.color) == 0);
}

airbend_status session_add_pose(session *self, uint32_t person, const mocap_figure *figure,
                                person_look look, pose_times times, airbend_error *error) {
    saved_person *who = &self->people[person];
    bool is_new = !who->recorder;
    if (is_new)
        TRY(start_track(self, person, figure, error));
    if (!who->recorder)
        return AIRBEND_OK;
    double moment = fabs(times.host - times.smoke) < MOST_DRIFT ? times.host : times.smoke;
    if (!who->is_present || !(fabs(times.frame + who->offset - times.smoke) < MOST_DRIFT))
        who->offset = moment - times.frame;
    double time = times.frame + who->offset;
    if (time < who->latest + INSTANT)
        return AIRBEND_OK;
    if (is_new && time > INSTANT)
        TRY(add_row(self, who, NULL, fmin(time - UNFILLED_GAP, 0), error));
    TRY(add_row(self, who, figure, time, error));
    who->is_present = true;
    if (!is_new && is_same_look(who->look, look))
        return AIRBEND_OK;
    who->look = look;
    return write_cast(self, error);
}

/* Their last pose has stood there until now. */
airbend_status session_leave(session *self, uint32_t person, const mocap_figure *figure, double now,
                             airbend_error *error) {
    saved_person *who = &self->people[person];
    if (!who->is_present)
        return AIRBEND_OK;
    who->is_present = false;
    if (now > who->latest + INSTANT)
        TRY(add_row(self, who, figure, now, error));
    return add_row(self, who, NULL, who->latest + UNFILLED_GAP, error);
}
