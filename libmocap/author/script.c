#include "libmocap/author/script.h"

/* A magnitude is held to the first range, and what the options make of it to the others. */
static const double LEAST_SCALE = 0.5, MOST_SCALE = 1.5;
static const double LEAST_SIZE = 0.1, MOST_SIZE = 2;
static const double LEAST_FACTOR = 0.1, MOST_FACTOR = 10;

static double held(double value, double low, double high) {
    return fmin(fmax(value, low), high);
}

script_line script_continue(const mocap_menu *menu, const script_line *last, const binding *action,
                            double magnitude) {
    script_line line = last ? *last : (script_line){.motion = NO_ITEM, .length = 1};
    line.action = action;
    line.place = menu_follow(line.place, action);
    double scale = held(magnitude, LEAST_SCALE, MOST_SCALE);
    switch (action->verb) {
    case VERB_PLAY:
        line.motion = action->item;
        line.size = menu->motions[line.motion].scales == SCALES_SIZE ? scale : 1;
        line.speed = menu->motions[line.motion].scales == SCALES_SPEED ? scale : 1;
        break;
    case VERB_SIZE:
        line.size = held(line.size * action->factor, LEAST_SIZE, MOST_SIZE);
        break;
    case VERB_SPEED:
        line.speed = held(line.speed * action->factor, LEAST_FACTOR, MOST_FACTOR);
        break;
    case VERB_LENGTH:
        line.length = held(line.length * action->factor, LEAST_FACTOR, MOST_FACTOR);
        break;
    case VERB_THEN:
        line.length = 1;
        break;
    default:
        break;
    }
    return line;
}
