/* libmocap's blending, with the clips aligned in time by libgesture. A registration gives blends,
 * mixers and blend spaces: see <mocap/blend.h> and <mocap/blend_space.h>. */
#ifndef AIRBEND_BLEND_H
#define AIRBEND_BLEND_H

#include <airbend/clips.h>
#include <mocap/blend.h>

AIRBEND_BEGIN_DECLS

/** As mocap_registration_create and mocap_clip_join. Unless the options have a `compare` or `names`
 *  of their own, the clips are aligned in time and are named after their files. You own *out. */
AIRBEND_API airbend_status airbend_clips_register(const airbend_clips *clips,
                                                  const mocap_blend_options *options,
                                                  mocap_registration **out, airbend_error *error);
AIRBEND_API airbend_status airbend_clips_join(const airbend_clips *clips,
                                              const mocap_blend_options *options, mocap_clip **out,
                                              airbend_error *error);

AIRBEND_END_DECLS
#endif
