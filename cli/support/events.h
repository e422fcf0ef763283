/* A spotter's events as the rows of a timeline, and the option that asks for track rows. */
#ifndef CLI_EVENTS_H
#define CLI_EVENTS_H

#include "cli/support/command.h"

#include <gesture/report.h>

#include <stdio.h>

void cli_put_event_header(FILE *stream);
/* Prints why it returns false. */
bool cli_put_named_event(FILE *stream, const char *name, const gesture_event *event);

/* Exits unless each is LABEL=JOINT. */
void cli_check_follows(const cli_call *call, cli_list requests);

#endif
