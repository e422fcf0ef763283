/* The options that say how each player looks, and where each tracker lies in the room. */
#ifndef CLI_AIRBEND_PEOPLE_H
#define CLI_AIRBEND_PEOPLE_H

#include "cli/support/command.h"

#include <airbend/player.h>

typedef struct people_flags {
    cli_list looks, rooms;
    cli_option table[3];
} people_flags;

/* A row for the command's option table. `self` must not move afterwards. */
cli_option people_flags_group(people_flags *self);
/* After cli_parse. Exits on bad usage. */
void people_flags_check(const people_flags *self, const cli_call *call);
/* Prints why it returns false. */
bool people_flags_apply(const people_flags *self, airbend_player *player);

#endif
