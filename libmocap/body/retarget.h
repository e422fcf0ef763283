/* Retargeting a whole clip, to stand beside others. */
#ifndef MOCAP_BODY_RETARGET_H
#define MOCAP_BODY_RETARGET_H

#include "libmocap/clip/clip.h"

/* As mocap_clip_retarget, but onto the floor that the target's own motion stands on. */
airbend_status clip_retarget_beside(const mocap_clip *source, const mocap_clip *target,
                                    mocap_clip **out, airbend_error *error);

/* A skeleton for points, or a copy of one, with the source's motion planted on it. */
airbend_status clip_stand_alone(const mocap_clip *source, mocap_clip **out, airbend_error *error);

#endif
