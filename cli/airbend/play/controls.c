#include "cli/airbend/play/controls.h"

#include "cli/support/message.h"
#include "common/memory.h"

#include <math.h>
#include <unistd.h>

static const float DEGREES_PER_PIXEL = 0.4f, DEGREES_PER_KEY = 6, ZOOM_STEP = 1.1f;
static const float STEEPEST_PITCH = 85, LEAST_ZOOM = 0.25f, MOST_ZOOM = 8;
static const double TIME_TO_STAND = 4; /* seconds, to get from the keyboard to the middle */
enum { POINTER_FOLLOWER = GESTURE_MAX_FOLLOWERS + 1, NAME_SIZE = 32 };

static const char *const HELP[] = {
    "Arrows        up, down, left, right",
    "F, B          front, back",
    "O, Enter      ball, shoot",
    "T             track the pointer",
    "X             fire or smoke",
    "Drag          orbit (or Shift+arrows)",
    "Wheel         zoom (or + and -)",
    "V             first view",
    "K             calibrate the room",
    "Space         pause",
    "C             clear",
    "S             screenshot",
    "R             record",
    "F11           full screen",
    "G             how gestures are made",
    "H             this help",
    "Q, Esc        quit",
    NULL,
};

static const struct {
    int key;
    const char *action;
} ACTION_KEYS[] = {{KEY_UP, "up"}, {KEY_DOWN, "down"}, {KEY_LEFT, "left"}, {KEY_RIGHT, "right"},
                   {'f', "front"}, {'b', "back"},      {'o', "ball"},      {'\r', "shoot"}};

static gesture_event event_now(const playback *self, int32_t kind) {
    return (gesture_event){.struct_size = sizeof(gesture_event),
                           .kind = kind,
                           .time = self->now,
                           .start = self->now,
                           .end = self->now,
                           .confidence = NAN,
                           .strength = 1};
}

static bool fire(playback *self, const char *name, const gesture_event *event) {
    airbend_error error;
    return !playback_take_event(self, 0, name, event) ||
           cli_ok(airbend_player_fire(self->player, 0, name, event, &error), &error);
}

static bool follow_pointer(playback *self) {
    gesture_event event = event_now(self, GESTURE_EVENT_TRACK);
    float x, y;
    window_pointer(self->window, &x, &y);
    event.follower = POINTER_FOLLOWER;
    event.position = (airbend_vec3){x, 1 - y, 0.5f};
    return fire(self, "track", &event);
}

static void choose_unused_name(char name[NAME_SIZE], const char *extension) {
    int number = 1;
    do
        snprintf(name, NAME_SIZE, "airbend-%03d.%s", number++, extension);
    while (access(name, F_OK) == 0);
}

/* A file that can't be written is reported, and playing goes on. */
void controls_take_screenshot(playback *self) {
    if (!self->wants_screenshot)
        return;
    self->wants_screenshot = false;
    char name[NAME_SIZE];
    choose_unused_name(name, "png");
    if (picture_write_png(&self->canvas, name))
        cli_note("saved %s", name);
}

static void toggle_recording(playback *self) {
    const smoke_scene_info *shot = &self->shot;
    if (self->movie) {
        if (movie_finish(self->movie))
            cli_note("saved the recording");
        self->movie = NULL;
    } else {
        char name[NAME_SIZE];
        choose_unused_name(name, "gif");
        self->movie = movie_open_live(name, shot->width, shot->height, shot->fps, 1);
        if (self->movie)
            cli_note("recording to %s; R stops", name);
    }
    self->words.is_recording = self->movie != NULL;
}

static void orbit(smoke_view *view, float yaw, float pitch) {
    view->yaw = fmodf(view->yaw + yaw, 360);
    view->pitch = fminf(fmaxf(view->pitch + pitch, -STEEPEST_PITCH), STEEPEST_PITCH);
}

static void zoom(smoke_view *view, float factor) {
    view->zoom = fminf(fmaxf(view->zoom * factor, LEAST_ZOOM), MOST_ZOOM);
}

/* These keys repeat while they are held. Returns whether it was one of them. */
static bool move_camera(smoke_view *view, window_input input) {
    int across = (input.key == KEY_RIGHT) - (input.key == KEY_LEFT);
    int over = (input.key == KEY_UP) - (input.key == KEY_DOWN);
    if (input.is_shifted && (across || over))
        orbit(view, (float)across * DEGREES_PER_KEY, (float)over * DEGREES_PER_KEY);
    else if (input.key == '+' || input.key == '=' || input.key == '-')
        zoom(view, input.key == '-' ? 1 / ZOOM_STEP : ZOOM_STEP);
    else
        return false;
    return true;
}

static void run_command(playback *self, int key) {
    switch (key) {
    case 't':
        self->follows_pointer = !self->follows_pointer;
        break;
    case 'x':
        self->is_on_fire = !self->is_on_fire;
        for (uint32_t person = 0; person < MOCAP_MAX_PEOPLE; person++)
            airbend_player_set_fuel(self->player, person, self->is_on_fire ? self->fuel : 0, NULL);
        break;
    case 'v':
        self->first_view.quality = airbend_player_view(self->player)->quality;
        *airbend_player_view(self->player) = self->first_view;
        break;
    case ' ':
        self->is_paused = !self->is_paused;
        break;
    case 'c':
        smoke_simulation_clear(airbend_player_simulation(self->player));
        break;
    case 's':
        self->wants_screenshot = true;
        break;
    case 'k':
        self->calibrates_at = self->now + TIME_TO_STAND;
        break;
    case 'r':
        toggle_recording(self);
        break;
    case 'g':
        self->words.gestures.is_shown = !self->words.gestures.is_shown;
        break;
    case 'h':
        self->words.help = self->words.help ? NULL : HELP;
        break;
    case KEY_F11:
        window_toggle_full_screen(self->window);
        break;
    default:
        self->is_over |= key == 'q' || key == KEY_ESCAPE;
    }
}

static bool press(playback *self, window_input input) {
    if ((!self->is_mirror && move_camera(airbend_player_view(self->player), input)) ||
        input.is_repeat)
        return true;
    gesture_event event = event_now(self, GESTURE_EVENT_GESTURE);
    for (size_t i = 0; i < COUNT_OF(ACTION_KEYS); i++)
        if (ACTION_KEYS[i].key == input.key)
            return fire(self, ACTION_KEYS[i].action, &event);
    run_command(self, input.key);
    return true;
}

static void calibrate(playback *self) {
    self->calibrates_at = 0;
    const mocap_room *room = airbend_player_calibrate(self->player);
    if (room)
        cli_note("calibrated; next time, give --room=%.4g,%.4g,%.4g,%.0f,%.4g", room->home.x,
                 room->home.y, room->home.z, room->turn, room->scale);
    else
        cli_note("nothing was calibrated, as no figure is walking in the smoke");
}

bool controls_apply(playback *self) {
    if (self->calibrates_at > 0 && self->now >= self->calibrates_at)
        calibrate(self);
    for (window_input input; window_poll(self->window, &input);) {
        if (input.kind == INPUT_CLOSE)
            self->is_over = true;
        else if (self->is_mirror && input.kind != INPUT_KEY)
            continue; /* the view must stay the camera's */
        else if (input.kind == INPUT_DRAG)
            orbit(airbend_player_view(self->player), -input.x * DEGREES_PER_PIXEL,
                  input.y * DEGREES_PER_PIXEL);
        else if (input.kind == INPUT_WHEEL)
            zoom(airbend_player_view(self->player), powf(ZOOM_STEP, input.y));
        else if (!press(self, input))
            return false;
    }
    return !self->follows_pointer || follow_pointer(self);
}
