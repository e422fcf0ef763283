/* What fire's numbers mean. Where there is fuel, temperature is in thousands of kelvin above the
 * surrounding air. Flame is the part of that which glows, from 0 to 1. */
#ifndef LIBSMOKE_FIELD_FLAME_H
#define LIBSMOKE_FIELD_FLAME_H

#define AIR_TEMPERATURE 0.293f /* above absolute zero */
/* Fuel begins to burn at the first, and burns at its full rate from the second. */
#define IGNITION_TEMPERATURE 0.2f
#define LIT_TEMPERATURE 0.3f
/* Flame is 0 at the first and 1 at the second, which burning approaches. */
#define FAINTEST_FLAME_TEMPERATURE 0.4f
#define HOTTEST_FLAME_TEMPERATURE 1.7f

static inline float flame_kelvin(float flame) {
    return 1000 * (AIR_TEMPERATURE + FAINTEST_FLAME_TEMPERATURE +
                   flame * (HOTTEST_FLAME_TEMPERATURE - FAINTEST_FLAME_TEMPERATURE));
}

#endif
