#include "common/memory.h"
#include "common/os/floats.h"
#include "libmocap/body/stance.h"
#include "libmocap/clip/frame.h"
#include "libmocap/formats/table/row_text.h"
#include "libmocap/live/body.h"

#include <mocap/live.h>

struct mocap_encoder {
    const body_protocol *protocol; /* NULL for CSV */
    fixed_columns columns;
    bool has_started;
    double first_time;
    role_joints joints;
    body_state sent;
    osc_bundle bundle;
    row_text text;
};

airbend_status mocap_encoder_create(mocap_protocol protocol, mocap_encoder **out,
                                    airbend_error *error) {
    USE_DEFAULT_FLOATS;
    *out = NULL;
    if (!mocap_protocol_name(protocol))
        return fail(error, AIRBEND_EINVAL, "an encoder needs a protocol: OSCeleton, VMC or CSV");
    if (!(*out = alloc_array(1, sizeof **out)))
        return fail_memory(error);
    if (protocol != MOCAP_PROTOCOL_CSV)
        (*out)->protocol = protocol == MOCAP_PROTOCOL_VMC ? &VMC_PROTOCOL : &OSCELETON_PROTOCOL;
    return AIRBEND_OK;
}

static airbend_status find_roles(mocap_encoder *self, const mocap_frame *frame,
                                 airbend_error *error) {
    role *roles = self->columns.names->roles;
    if (!frame->joint_count || !roles_detect(frame->joint_names, frame->joint_count, roles))
        return fail(error, AIRBEND_EINVAL,
                    "no joint is named as part of a human body, so it can only be sent as CSV");
    self->joints = role_joints_of(self->columns.names);
    return AIRBEND_OK;
}

/* Returns whether anything was tracked. */
static bool encode_body(mocap_encoder *self, const mocap_frame *frame) {
    stance pose = stance_of(&self->joints, frame->positions);
    bool is_tracked = false;
    for (role which = 0; which < ROLE_COUNT; which++)
        is_tracked |= vec3_is_finite(pose.at[which]);
    if (is_tracked)
        self->protocol->encode(pose.at, frame->time - self->first_time, &self->sent, &self->bundle);
    return is_tracked;
}

airbend_status mocap_encoder_encode(mocap_encoder *encoder, const mocap_frame *frame,
                                    const void **bytes, size_t *size, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    *bytes = encoder->bundle.bytes;
    *size = 0;
    mocap_frame checked;
    TRY(frame_import(&checked, frame, error));
    TRY(fixed_columns_take(&encoder->columns, &checked, error));
    const mocap_frame *ordered = &encoder->columns.buffer.frame;
    encoder->text.size = 0;
    if (!encoder->has_started) {
        encoder->first_time = ordered->time;
        TRY(encoder->protocol ? find_roles(encoder, ordered, error)
                              : row_text_add_header(&encoder->text, ordered, error));
    }
    if (encoder->protocol) {
        *size = encode_body(encoder, ordered) ? encoder->bundle.size : 0;
    } else {
        TRY(row_text_add_row(&encoder->text, ordered, error));
        *bytes = encoder->text.bytes;
        *size = encoder->text.size;
    }
    encoder->has_started = true;
    return AIRBEND_OK;
}

void mocap_encoder_free(mocap_encoder *encoder) {
    if (!encoder)
        return;
    fixed_columns_free(&encoder->columns);
    free(encoder->text.bytes);
    free(encoder);
}
