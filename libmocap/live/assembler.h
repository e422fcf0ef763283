/* OSC packets put together into one person's frames. */
#ifndef MOCAP_LIVE_ASSEMBLER_H
#define MOCAP_LIVE_ASSEMBLER_H

#include "libmocap/live/body.h"
#include "libmocap/live/delivery.h"

enum { REMEMBERED_PACKETS = 16 };

typedef struct packet_trace {
    uint64_t hash;
    double arrival;
} packet_trace;

/* Starts zeroed. */
typedef struct assembler {
    const body_protocol *protocol; /* NULL while nobody is followed */
    double person;
    body_state body;
    double heard_at[BODY_MAX_JOINTS];
    joint_set fresh;       /* heard since the last frame */
    bool knows_whole_body; /* a joint has come round again, so `body.heard` is all there is */
    double stamp, arrival; /* of the unfinished frame */
    bool is_unavailable;
    double unavailable_since;

    packet_trace recent[REMEMBERED_PACKETS];
    size_t recent_count;

    const body_protocol *listed_protocol;
    joint_set listed;
    const char *names[BODY_MAX_JOINTS];
    vec3 positions[BODY_MAX_JOINTS];
    mocap_frame frame;
} assembler;

/* What a first pass finds in a packet. */
typedef struct packet_survey {
    const body_protocol *protocol; /* NULL if it says nothing about a body */
    size_t joints, malformed;
    double stamp;
    double person; /* whose joints they are; NaN if nobody is named, or several */
} packet_survey;

/* False if it is not sound OSC. */
bool survey_packet(const void *packet, size_t size, mocap_protocol only, packet_survey *survey);

void assembler_push(assembler *self, delivery *out, const void *packet, size_t size,
                    const packet_survey *survey, double now);
void assembler_tick(assembler *self, delivery *out, double now);
/* Reports the person gone, and forgets them. */
void assembler_let_go(assembler *self, delivery *out);

#endif
