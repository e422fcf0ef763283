/* A change of pace between two clips that never meet, such as a run and a standing start. */
#ifndef MOCAP_CYCLES_RAMP_H
#define MOCAP_CYCLES_RAMP_H

#include "libmocap/clip/clip.h"

/* Goes on as `from` ends, and eases over several strides into how `to` starts. The three clips have
 * the same joints, and the result is like the model. *out is NULL if either clip neither stands
 * nor repeats its steps there. */
airbend_status ramp_between(const mocap_clip *from, const mocap_clip *to, const mocap_clip *model,
                            mocap_clip **out, airbend_error *error);

#endif
