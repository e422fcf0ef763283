/* A spotter's events as the rows of a timeline. */
#ifndef CLI_EVENTS_H
#define CLI_EVENTS_H

#include <gesture/spot.h>

#include <stdio.h>

void cli_put_event_header(FILE *stream);
void cli_put_event(FILE *stream, const gesture_model *model, const gesture_event *event);

#endif
