/* Open Sound Control 1.0 packets, read and written. */
#ifndef MOCAP_LIVE_OSC_H
#define MOCAP_LIVE_OSC_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Arguments past these are ignored, as are all from the first of an unknown type. */
enum { OSC_MAX_ARGUMENTS = 16 };

typedef struct osc_message {
    const char *address;
    const char *types; /* a letter per argument */
    size_t count;
    const char *texts[OSC_MAX_ARGUMENTS]; /* NULL where the argument is not text */
    double numbers[OSC_MAX_ARGUMENTS];    /* NaN where it is not a number */
} osc_message;

typedef void osc_visit_fn(void *user, const osc_message *message);

/* The time tag in seconds; NaN for "immediately" and for a bare message. */
double osc_bundle_time(const void *packet, size_t size);

/* Visits each message in order. Returns false where the packet turns out to be damaged. */
bool osc_visit(const void *packet, size_t size, osc_visit_fn *visit, void *user);

/* Copies `count` finite numbers of a believable size from argument `first` on, if it has them. */
bool osc_get_floats(const osc_message *message, size_t first, size_t count, float *values);

/* Room for a whole body in either protocol. */
enum { OSC_BUNDLE_CAPACITY = 4096 };

typedef struct osc_bundle {
    size_t size;
    unsigned char bytes[OSC_BUNDLE_CAPACITY];
} osc_bundle;

/* A NaN time is "immediately". */
void osc_bundle_start(osc_bundle *self, double seconds);
/* `types` is "sifff" or the like: an s takes `text`, and each i or f the next of `numbers`. */
void osc_bundle_add(osc_bundle *self, const char *address, const char *types, const char *text,
                    const float *numbers);

#endif
