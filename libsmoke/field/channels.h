/* The channels: what the air carries, at cell centres. Sources, advection, obstacles, forces,
 * stored states and volume files all work from this table. Density is always there, and any other
 * takes no memory or time until a source emits it or a caller sets it. Air that enters through an
 * open side has none of any. */
#ifndef LIBSMOKE_FIELD_CHANNELS_H
#define LIBSMOKE_FIELD_CHANNELS_H

#include "common/memory.h"

#include <smoke/solver.h>

#include <float.h>

/* A float in a public struct. All zero where a channel has no such setting, which then counts as 0.
 */
typedef struct channel_setting {
    size_t offset;
    const char *name; /* for messages */
} channel_setting;

typedef struct channel {
    const char *name; /* in stored states and NPZ */
    smoke_field_id id;
    float lowest;          /* 0 or less */
    channel_setting rate;  /* of a smoke_source: what it adds per second */
    channel_setting decay; /* of smoke_solver_options, in 1/s */
    channel_setting lift;  /* likewise, in upward m/s^2 per unit */
} channel;

/* A share of the density, which comes and fades with it. */
#define COLOR_CHANNEL(its_name, its_id)                                        \
    {                                                                          \
        .name = (its_name), .id = (its_id),                                    \
        .decay = {offsetof(smoke_solver_options, dissipation), "dissipation"}, \
    }

static const channel channel_table[] = {
    {.name = "density",
     .id = SMOKE_FIELD_DENSITY,
     .rate = {offsetof(smoke_source, rate), "a source's rate"},
     .decay = {offsetof(smoke_solver_options, dissipation), "dissipation"},
     .lift = {offsetof(smoke_solver_options, buoyancy), "buoyancy"}},
    {.name = "temperature",
     .id = SMOKE_FIELD_TEMPERATURE,
     .lowest = -FLT_MAX,
     .rate = {offsetof(smoke_source, heat), "a source's heat"},
     .decay = {offsetof(smoke_solver_options, cooling), "cooling"},
     .lift = {offsetof(smoke_solver_options, heat_buoyancy), "heat buoyancy"}},
    {.name = "fuel",
     .id = SMOKE_FIELD_FUEL,
     .rate = {offsetof(smoke_source, fuel), "a source's fuel"}},
    COLOR_CHANNEL("red", SMOKE_FIELD_RED),
    COLOR_CHANNEL("green", SMOKE_FIELD_GREEN),
    COLOR_CHANNEL("blue", SMOKE_FIELD_BLUE),
};

/* Fuel brings heat into use with it, and each colour the other two. */
enum { DENSITY_CHANNEL, HEAT_CHANNEL, FUEL_CHANNEL, RED_CHANNEL, GREEN_CHANNEL, BLUE_CHANNEL };
enum { CHANNEL_COUNT = COUNT_OF(channel_table) };

static inline bool channel_is_color(int row) {
    return row >= RED_CHANNEL && row <= BLUE_CHANNEL;
}

static inline float setting_get(const void *owner, channel_setting setting) {
    return setting.offset ? *(const float *)((const char *)owner + setting.offset) : 0;
}

static inline void setting_set(void *owner, channel_setting setting, float value) {
    if (setting.offset)
        *(float *)((char *)owner + setting.offset) = value;
}

#endif
