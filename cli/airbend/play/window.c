#include "cli/airbend/play/window.h"

#include "cli/support/message.h"

#define WITHOUT_WINDOW "use -o OUT.gif to run without a window"

#include "optional/sdl2.h"
#if AIRBEND_WITH_SDL2

#include <SDL.h>
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

/* SDL2 is loaded when a window opens, so that the other commands run without it. */
#define EACH_SDL_CALL(X)              \
    X(ClearQueuedAudio)               \
    X(CreateRGBSurfaceWithFormat)     \
    X(CreateRGBSurfaceWithFormatFrom) \
    X(CreateWindow)                   \
    X(DestroyWindow)                  \
    X(FillRect)                       \
    X(FreeSurface)                    \
    X(GetCurrentVideoDriver)          \
    X(GetError)                       \
    X(GetMouseState)                  \
    X(GetQueuedAudioSize)             \
    X(GetWindowFlags)                 \
    X(GetWindowSize)                  \
    X(GetWindowSurface)               \
    X(Init)                           \
    X(OpenAudioDevice)                \
    X(PauseAudioDevice)               \
    X(PollEvent)                      \
    X(QueueAudio)                     \
    X(Quit)                           \
    X(SetHint)                        \
    X(SetSurfaceBlendMode)            \
    X(SetWindowFullscreen)            \
    X(SoftStretchLinear)              \
    X(StopTextInput)                  \
    X(UpdateWindowSurface)            \
    X(UpperBlit)                      \
    X(setenv)

static struct {
#define DECLARE(name) __typeof__(SDL_##name) *(name);
    EACH_SDL_CALL(DECLARE)
#undef DECLARE
} sdl;

/* Returns NULL, or the loader's complaint. */
static const char *sdl_load(void) {
    void *library = dlopen("libSDL2-2.0.so.0", RTLD_NOW | RTLD_LOCAL);
    bool found = library != NULL;
#define FIND(name) found = found && (*(void **)&sdl.name = dlsym(library, "SDL_" #name));
    EACH_SDL_CALL(FIND)
#undef FIND
    return found ? NULL : dlerror();
}

/* Pictures go to the window's own surface. Without a GPU, SDL's renderers would take a core. */
struct window {
    SDL_Window *handle;
    SDL_Surface *scaled;
    SDL_AudioDeviceID speaker; /* or 0 */
};

/* Finding no display, SDL would settle for a driver that shows nothing. */
static bool connect_display(void) {
    if (!getenv("SDL_VIDEODRIVER")) {
        const char *x11 = getenv("DISPLAY"), *wayland = getenv("WAYLAND_DISPLAY");
        const char *driver = x11 && *x11 ? "x11" : wayland && *wayland ? "wayland" : NULL;
        if (!driver)
            return cli_fail("there is no display: set DISPLAY, or " WITHOUT_WINDOW);
        sdl.setenv("SDL_VIDEODRIVER", driver, true);
    }
    sdl.SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    if (sdl.Init(SDL_INIT_VIDEO) != 0)
        return cli_fail("cannot reach the display (%s): check DISPLAY, or " WITHOUT_WINDOW,
                        sdl.GetError());
    if (strcmp(sdl.GetCurrentVideoDriver(), "x11") == 0)
        sdl.SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    return true;
}

window *window_open(const char *title, int width, int height) {
    const char *problem = sdl_load();
    if (problem) {
        cli_note("the window needs SDL2 (%s): install it (apt install libsdl2-2.0-0), "
                 "or " WITHOUT_WINDOW,
                 problem);
        return NULL;
    }
    window *self = calloc(1, sizeof *self);
    if (!self) {
        cli_note("out of memory");
    } else if (connect_display()) {
        self->handle = sdl.CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                        width, height, SDL_WINDOW_RESIZABLE);
        sdl.StopTextInput(); /* or an input method would take the keys */
        if (self->handle)
            return self;
        cli_note("cannot open a window (%s): " WITHOUT_WINDOW, sdl.GetError());
    }
    window_close(self);
    return NULL;
}

void window_close(window *self) {
    if (!self)
        return;
    sdl.FreeSurface(self->scaled);
    if (self->handle)
        sdl.DestroyWindow(self->handle);
    sdl.Quit();
    free(self);
}

static SDL_Rect fit(const picture *frame, const SDL_Surface *within) {
    int width = SDL_max(SDL_min(within->w, within->h * frame->width / frame->height), 1);
    int height = SDL_max(width * frame->height / frame->width, 1);
    return (SDL_Rect){(within->w - width) / 2, (within->h - height) / 2, width, height};
}

static SDL_Surface *scale(window *self, SDL_Surface *source, SDL_Rect size) {
    if (size.w == source->w && size.h == source->h)
        return source;
    if (!self->scaled || self->scaled->w != size.w || self->scaled->h != size.h) {
        sdl.FreeSurface(self->scaled);
        self->scaled =
            sdl.CreateRGBSurfaceWithFormat(0, size.w, size.h, 32, source->format->format);
    }
    return self->scaled && sdl.SoftStretchLinear(source, NULL, self->scaled, NULL) == 0
               ? self->scaled
               : NULL;
}

static bool present(window *self, SDL_Surface *source, const picture *frame) {
    SDL_Surface *target = sdl.GetWindowSurface(self->handle);
    if (!target)
        return false;
    SDL_Rect place = fit(frame, target);
    if (place.w < target->w || place.h < target->h)
        sdl.FillRect(target, NULL, 0);
    source = scale(self, source, place);
    if (!source || sdl.SetSurfaceBlendMode(source, SDL_BLENDMODE_NONE) != 0 ||
        sdl.UpperBlit(source, NULL, target, &place) != 0)
        return false;
    sdl.UpdateWindowSurface(self->handle); /* it fails harmlessly during a resize */
    return true;
}

bool window_show(window *self, const picture *frame) {
    SDL_Surface *source = sdl.CreateRGBSurfaceWithFormatFrom(
        frame->rgba, frame->width, frame->height, 32, 4 * frame->width, SDL_PIXELFORMAT_RGBA32);
    bool shown = source && present(self, source, frame);
    sdl.FreeSurface(source);
    return shown || cli_fail("cannot draw in the window: %s", sdl.GetError());
}

void window_open_sound(window *self) {
    const SDL_AudioSpec wanted = {
        .freq = MOVIE_SOUND_RATE, .format = AUDIO_F32SYS, .channels = 1, .samples = 512};
    if (sdl.Init(SDL_INIT_AUDIO) == 0)
        self->speaker = sdl.OpenAudioDevice(NULL, 0, &wanted, NULL, 0);
    if (self->speaker)
        sdl.PauseAudioDevice(self->speaker, 0);
    else
        cli_note("warning: the props are silent, since no sound device opens (%s)", sdl.GetError());
}

/* A little silence in front lets frames be late without a gap. The device's clock is not ours, so
 * what has piled up is dropped. */
void window_play(window *self, const float *samples, size_t count) {
    static const float lead[MOVIE_SOUND_RATE / 25] = {0};
    if (!self->speaker)
        return;
    if (sdl.GetQueuedAudioSize(self->speaker) > 6 * sizeof lead)
        sdl.ClearQueuedAudio(self->speaker);
    if (sdl.GetQueuedAudioSize(self->speaker) == 0)
        sdl.QueueAudio(self->speaker, lead, sizeof lead);
    sdl.QueueAudio(self->speaker, samples, (Uint32)(count * sizeof *samples));
}

static int key_of(SDL_Keycode code) {
    static const struct {
        SDL_Keycode code;
        int key;
    } named[] = {{SDLK_UP, KEY_UP},       {SDLK_DOWN, KEY_DOWN}, {SDLK_LEFT, KEY_LEFT},
                 {SDLK_RIGHT, KEY_RIGHT}, {SDLK_F11, KEY_F11},   {SDLK_KP_ENTER, '\r'},
                 {SDLK_KP_PLUS, '+'},     {SDLK_KP_MINUS, '-'}};
    for (size_t i = 0; i < SDL_arraysize(named); i++)
        if (named[i].code == code)
            return named[i].key;
    return code < KEY_UP ? code : 0;
}

static bool translate(const SDL_Event *event, window_input *input) {
    switch (event->type) {
    case SDL_QUIT:
        *input = (window_input){INPUT_CLOSE};
        return true;
    case SDL_KEYDOWN:
        *input = (window_input){INPUT_KEY, key_of(event->key.keysym.sym),
                                event->key.keysym.mod & KMOD_SHIFT, event->key.repeat};
        if (input->key == 'c' && (event->key.keysym.mod & KMOD_CTRL))
            input->kind = INPUT_CLOSE;
        return true;
    case SDL_MOUSEWHEEL:
        *input = (window_input){INPUT_WHEEL, .y = (float)event->wheel.y};
        return true;
    case SDL_MOUSEMOTION:
        *input = (window_input){INPUT_DRAG, .x = (float)event->motion.xrel,
                                .y = (float)event->motion.yrel};
        return event->motion.state & SDL_BUTTON_LMASK;
    default:
        return false;
    }
}

bool window_poll(window *self, window_input *input) {
    (void)self;
    for (SDL_Event event; sdl.PollEvent(&event);)
        if (translate(&event, input))
            return true;
    return false;
}

void window_pointer(const window *self, float *x, float *y) {
    int column, row, width, height;
    sdl.GetMouseState(&column, &row);
    sdl.GetWindowSize(self->handle, &width, &height);
    *x = (float)SDL_max(SDL_min(column, width), 0) / (float)width;
    *y = (float)SDL_max(SDL_min(row, height), 0) / (float)height;
}

void window_toggle_full_screen(window *self) {
    bool is_full = sdl.GetWindowFlags(self->handle) & SDL_WINDOW_FULLSCREEN;
    sdl.SetWindowFullscreen(self->handle, is_full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

#else

/* No window ever exists, so only opening and closing are reached. */
#pragma GCC diagnostic ignored "-Wunused-parameter"

window *window_open(const char *title, int width, int height) {
    cli_note("this build has no window: install libsdl2-dev and build again, or " WITHOUT_WINDOW);
    return NULL;
}

void window_close(window *self) {
}

bool window_show(window *self, const picture *frame) {
    return false;
}

void window_open_sound(window *self) {
}

void window_play(window *self, const float *samples, size_t count) {
}

bool window_poll(window *self, window_input *input) {
    return false;
}

void window_pointer(const window *self, float *x, float *y) {
}

void window_toggle_full_screen(window *self) {
}

#endif
