/* A window that shows pictures, plays sound and reports keys and the mouse. All of SDL is behind
 * it. Calls that return false or NULL have printed why. */
#ifndef CLI_AIRBEND_WINDOW_H
#define CLI_AIRBEND_WINDOW_H

#include "cli/support/picture.h"

typedef struct window window;

/* Other keys are their unshifted ASCII character. */
enum { KEY_ESCAPE = 27, KEY_UP = 128, KEY_DOWN, KEY_LEFT, KEY_RIGHT, KEY_F11 };

typedef struct window_input {
    enum { INPUT_KEY, INPUT_DRAG, INPUT_WHEEL, INPUT_CLOSE } kind;
    int key;
    bool is_shifted, is_repeat;
    float x, y; /* a drag's pixels; y is also the wheel's clicks */
} window_input;

window *window_open(const char *title, int width, int height);
void window_close(window *self);

/* The picture is scaled to fit if the window has been resized. */
bool window_show(window *self, const picture *frame);
/* Without a device, it only warns. */
void window_open_sound(window *self);
/* Mono at MOVIE_SOUND_RATE, to follow what was played before. */
void window_play(window *self, const float *samples, size_t count);
/* Takes the next input, or returns false at once. */
bool window_poll(window *self, window_input *input);
/* From 0 to 1, from the top left. */
void window_pointer(const window *self, float *x, float *y);
void window_toggle_full_screen(window *self);

#endif
