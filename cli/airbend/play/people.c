#include "cli/airbend/play/people.h"

#include "cli/support/message.h"
#include "common/memory.h"
#include "common/text/number.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* What is not asked for is NaN or -1. */
typedef struct asked_look {
    uint32_t person;
    airbend_vec3 color;
    smoke_body_mode mode;
    float fuel;
} asked_look;

cli_option people_flags_group(people_flags *self) {
    *self = (people_flags){
        .table = {{"--player", CLI_LIST, &self->looks, "N=LOOK,...",
                   "For player N, any of a colour as #RRGGBB, fire or smoke,\nand stirring, solid "
                   "or shown"},
                  {"--room", CLI_LIST, &self->rooms, "X,Y,Z[,TURN[,SCALE]]",
                   "The middle of the floor as the tracker sees it;\nthe key K finds it"}}};
    return (cli_option){.kind = CLI_GROUP, .value = self->table};
}

static bool is_word(const char *text, size_t length, const char *word) {
    return strlen(word) == length && strncmp(text, word, length) == 0;
}

static bool read_look_part(const char *text, size_t length, asked_look *look) {
    static const char *const modes[] = {[SMOKE_BODY_SHOWN] = "shown",
                                        [SMOKE_BODY_STIRRING] = "stirring",
                                        [SMOKE_BODY_SOLID] = "solid"};
    if (text[0] == '#' && length == 7 && strspn(text + 1, "0123456789abcdefABCDEF") == 6) {
        long rgb = strtol(text + 1, NULL, 16);
        look->color = (airbend_vec3){(float)(rgb >> 16) / 255, (float)(rgb >> 8 & 255) / 255,
                                     (float)(rgb & 255) / 255};
        return true;
    }
    if (is_word(text, length, "fire") || is_word(text, length, "smoke")) {
        look->fuel = text[0] == 'f' ? 1 : 0;
        return true;
    }
    for (look->mode = 0; look->mode < (smoke_body_mode)COUNT_OF(modes); look->mode++)
        if (is_word(text, length, modes[look->mode]))
            return true;
    return false;
}

static bool read_look(const char *text, asked_look *look) {
    *look = (asked_look){(uint32_t)(text[0] - '1'), {NAN, NAN, NAN}, -1, NAN};
    if (look->person >= MOCAP_MAX_PEOPLE || text[1] != '=')
        return false;
    for (text++; *text; text += 1 + strcspn(text + 1, ","))
        if (!read_look_part(text + 1, strcspn(text + 1, ","), look))
            return false;
    return true;
}

static bool read_room(const char *text, mocap_room *room) {
    double numbers[5] = {0};
    const char *end = text + strlen(text);
    size_t count = 0;
    do {
        text = number_scan(text + (count > 0), end, &numbers[count]);
        if (!text || !(fabs(numbers[count++]) < 1e9))
            return false;
    } while (*text == ',' && count < COUNT_OF(numbers));
    *room = (mocap_room){.home = {(float)numbers[0], (float)numbers[1], (float)numbers[2]},
                         .turn = (float)numbers[3],
                         .scale = (float)numbers[4]};
    return text == end && count >= 3 && room->scale >= 0;
}

void people_flags_check(const people_flags *self, const cli_call *call) {
    asked_look look;
    mocap_room room;
    for (size_t i = 0; i < self->looks.count; i++)
        if (!read_look(self->looks.items[i], &look))
            cli_usage_error(call,
                            "--player takes a number from 1 to %d, and any of a colour, fire or "
                            "smoke, and a mode (stirring, solid or shown), such as 2=#e07030,solid",
                            MOCAP_MAX_PEOPLE);
    for (size_t i = 0; i < self->rooms.count; i++)
        if (!read_room(self->rooms.items[i], &room))
            cli_usage_error(call, "--room takes X,Y,Z, and then perhaps degrees and a scale, such "
                                  "as 0,0,2.5,180");
}

bool people_flags_apply(const people_flags *self, airbend_player *player) {
    airbend_error error;
    asked_look look;
    mocap_room room;
    for (size_t i = 0; i < self->looks.count && read_look(self->looks.items[i], &look); i++)
        if ((!isnan(look.color.x) &&
             airbend_player_set_color(player, look.person, look.color, &error)) ||
            (look.mode >= 0 && airbend_player_set_mode(player, look.person, look.mode, &error)) ||
            (!isnan(look.fuel) && airbend_player_set_fuel(player, look.person, look.fuel, &error)))
            return cli_report(&error);
    for (uint32_t i = 0; i < self->rooms.count && read_room(self->rooms.items[i], &room); i++)
        if (airbend_player_set_room(player, i, &room, &error))
            return cli_fail("--room: %s", error.message);
    return true;
}
