#include "libmocap/live/assembler.h"

#include "common/memory.h"

/* Longer than any tracker takes over one frame. */
#define FRAME_PATIENCE 0.1
/* A person who keeps still sends the same bytes again, but not this soon. */
#define ECHO_SECONDS 0.008
/* How long a packet is remembered, in case a copy comes after newer ones. */
#define REPEAT_SECONDS 0.3
enum { JOINTS_OF_A_WHOLE_FRAME = 12 };

typedef struct survey_visit {
    packet_survey *survey;
    mocap_protocol only;
} survey_visit;

static void survey_message(void *user, const osc_message *message) {
    static const body_protocol *const protocols[] = {&OSCELETON_PROTOCOL, &VMC_PROTOCOL};
    const survey_visit *visit = user;
    packet_survey *survey = visit->survey;
    for (size_t i = 0; i < COUNT_OF(protocols); i++) {
        mocap_protocol wanted = survey->protocol ? survey->protocol->id : visit->only;
        if (wanted != MOCAP_PROTOCOL_DETECT && wanted != protocols[i]->id)
            continue;
        body_message parsed = protocols[i]->parse(message);
        if (parsed.news == NEWS_JOINT) {
            bool is_same = survey->joints++ == 0 || survey->person == parsed.person;
            survey->person = is_same ? parsed.person : NAN;
        }
        survey->malformed += parsed.news == NEWS_MALFORMED;
        if (parsed.news == NEWS_TIME)
            survey->stamp = parsed.time;
        if (parsed.news != NEWS_NONE && parsed.news != NEWS_MALFORMED)
            survey->protocol = protocols[i];
    }
}

bool survey_packet(const void *packet, size_t size, mocap_protocol only, packet_survey *survey) {
    *survey = (packet_survey){.stamp = NAN, .person = NAN};
    bool is_sound = osc_visit(packet, size, survey_message, &(survey_visit){survey, only});
    /* VMC has a time message of its own, and a frame's packets may have that or not. */
    if (survey->protocol && survey->protocol->bundles_frames)
        survey->stamp = osc_bundle_time(packet, size);
    return is_sound;
}

static void list_joints(assembler *self, delivery *out) {
    const body_protocol *protocol = self->protocol;
    joint_set listed = (self->body.heard | protocol->always_listed) & ~protocol->never_listed;
    if (listed == self->listed && protocol == self->listed_protocol &&
        out->info.protocol == protocol->id)
        return;
    self->listed = listed;
    self->listed_protocol = protocol;
    self->frame = (mocap_frame){.struct_size = sizeof self->frame,
                                .joint_names = self->names,
                                .positions = self->positions};
    for (size_t joint = 0; joint < protocol->joint_count; joint++)
        if (listed & JOINT_BIT(joint))
            self->names[self->frame.joint_count++] = protocol->joint_name(joint);
    out->next_flags |= MOCAP_FRAME_NEW_NAMES;
}

/* Where joints that are left out are untracked, they keep their place for `grace` seconds. */
static void finish_frame(assembler *self, delivery *out, double grace) {
    const body_protocol *protocol = self->protocol;
    joint_set fresh = self->fresh;
    self->fresh = 0;
    if (!(fresh & ~protocol->never_listed))
        return;
    vec3 placed[BODY_MAX_JOINTS];
    protocol->place(&self->body, placed);
    list_joints(self, out);
    for (size_t joint = 0, index = 0; joint < protocol->joint_count; joint++) {
        bool is_current = !protocol->bundles_frames || (fresh & JOINT_BIT(joint)) ||
                          self->arrival - self->heard_at[joint] < grace;
        if (self->listed & JOINT_BIT(joint))
            self->positions[index++] = is_current ? placed[joint] : VEC3_NAN;
    }
    delivery_send(out, &self->frame, protocol->id, self->stamp, self->arrival);
}

void assembler_let_go(assembler *self, delivery *out) {
    if (!self->protocol)
        return;
    for (size_t i = 0; i < self->frame.joint_count; i++)
        self->positions[i] = VEC3_NAN;
    delivery_send_gone(out, &self->frame);
    out->stamp = NAN;
    self->protocol = NULL;
    self->body.heard = self->fresh = 0;
    self->knows_whole_body = false;
}

typedef struct packet_visit {
    assembler *self;
    delivery *out;
    const packet_survey *survey;
    double now;
    size_t own_joints, other_joints;
} packet_visit;

static bool is_about_followed(const assembler *self, const body_message *message) {
    return self->protocol && (isnan(message->person) || message->person == self->person);
}

static void take_joint(packet_visit *visit, const body_message *message) {
    assembler *self = visit->self;
    if (self->is_unavailable)
        return;
    if (!self->protocol) {
        self->protocol = visit->survey->protocol;
        self->person = message->person;
    }
    if (!is_about_followed(self, message)) {
        visit->other_joints++;
        return;
    }
    joint_set bit = JOINT_BIT(message->joint);
    bool starts_new_frame = !isnan(self->stamp) && visit->survey->stamp > self->stamp &&
                            visit->survey->joints >= JOINTS_OF_A_WHOLE_FRAME;
    if ((self->fresh & bit) || (self->fresh && starts_new_frame)) {
        finish_frame(self, visit->out, FRAME_PATIENCE);
        self->knows_whole_body = true;
    }
    if (!self->fresh || !isnan(visit->survey->stamp))
        self->stamp = visit->survey->stamp;
    self->arrival = self->heard_at[message->joint] = visit->now;
    self->fresh |= bit;
    self->body.heard |= bit;
    self->body.positions[message->joint] = message->position;
    self->body.rotations[message->joint] = message->rotation;
    visit->own_joints++;
}

static void take_message(void *user, const osc_message *osc) {
    packet_visit *visit = user;
    assembler *self = visit->self;
    body_message message = visit->survey->protocol->parse(osc);
    if (message.news == NEWS_JOINT) {
        take_joint(visit, &message);
    } else if (message.news == NEWS_UNAVAILABLE) {
        self->is_unavailable = true;
        self->unavailable_since = visit->now;
        assembler_let_go(self, visit->out);
    } else if (message.news == NEWS_LEFT && is_about_followed(self, &message)) {
        assembler_let_go(self, visit->out);
    } else if (message.news == NEWS_ARRIVED && is_about_followed(self, &message)) {
        visit->out->next_flags |= MOCAP_FRAME_BREAK;
    }
}

/* FNV-1a. */
static uint64_t hash_bytes(const unsigned char *bytes, size_t size) {
    uint64_t hash = 0xCBF29CE484222325u;
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ bytes[i]) * 0x100000001B3u;
    return hash;
}

static bool is_repeat(assembler *self, const void *packet, size_t size, const packet_survey *survey,
                      double now) {
    uint64_t hash = hash_bytes(packet, size);
    bool is_whole = survey->joints >= JOINTS_OF_A_WHOLE_FRAME;
    size_t remembered = MIN(self->recent_count, (size_t)REMEMBERED_PACKETS);
    for (size_t age = 1; age <= remembered; age++) {
        const packet_trace *trace = &self->recent[(self->recent_count - age) % REMEMBERED_PACKETS];
        if (trace->hash != hash)
            continue;
        /* Old bytes after newer ones, or under the same stamp, are no mere stillness. */
        bool is_telling = is_whole && (age > 1 || !isnan(survey->stamp));
        if (now - trace->arrival < (is_telling ? REPEAT_SECONDS : ECHO_SECONDS))
            return true;
        break;
    }
    self->recent[self->recent_count++ % REMEMBERED_PACKETS] = (packet_trace){hash, now};
    return false;
}

void assembler_push(assembler *self, delivery *out, const void *packet, size_t size,
                    const packet_survey *survey, double now) {
    if (self->protocol && self->protocol != survey->protocol) {
        delivery_note(out, TROUBLE_OTHERS, "");
        return;
    }
    if (survey->joints && is_repeat(self, packet, size, survey, now)) {
        out->info.stale++;
        return;
    }
    /* Somebody else's clock says nothing about the followed person's. */
    bool is_about_other =
        self->protocol && !isnan(survey->person) && survey->person != self->person;
    if (survey->joints && !is_about_other && delivery_is_late(out, survey->stamp))
        return;
    packet_visit visit = {self, out, survey, now};
    osc_visit(packet, size, take_message, &visit);
    if (visit.other_joints)
        delivery_note(out, TROUBLE_OTHERS, "");
    if (!self->protocol || !self->fresh)
        return;
    if (self->protocol->bundles_frames && visit.own_joints > 1)
        finish_frame(self, out, 0);
    else if (self->knows_whole_body && (self->fresh | self->protocol->never_listed) ==
                                           (self->body.heard | self->protocol->never_listed))
        finish_frame(self, out, FRAME_PATIENCE);
}

void assembler_tick(assembler *self, delivery *out, double now) {
    if (now - self->unavailable_since > FRAME_PATIENCE)
        self->is_unavailable = false;
    if (self->protocol && now - self->arrival > FRAME_PATIENCE)
        finish_frame(self, out, FRAME_PATIENCE);
    if (now - self->arrival > out->options.timeout)
        assembler_let_go(self, out);
}
