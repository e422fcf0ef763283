/* The actions that an author has taken and not undone, and the steps that they amount to. */
#ifndef MOCAP_AUTHOR_SCRIPT_H
#define MOCAP_AUTHOR_SCRIPT_H

#include "libmocap/author/menu.h"

typedef struct script_line {
    const binding *action;
    menu_place place; /* that it led to */
    /* Of the motion being set, and of its step, once the action is taken. */
    size_t motion;
    double size, speed, length;
} script_line;

/* The line after `last`, which is NULL for the first, from a gesture of this magnitude. */
script_line script_continue(const mocap_menu *menu, const script_line *last, const binding *action,
                            double magnitude);

/* Plays the steps one after another, cross-faded. You own *out. */
airbend_status script_compose(const mocap_menu *menu, const script_line *lines, size_t count,
                              mocap_clip **out, airbend_error *error);

#endif
