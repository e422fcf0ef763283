/* Planting the feet of a whole clip, which can look ahead. For a pose at a time, see planter.h. */
#ifndef MOCAP_BODY_PLANT_H
#define MOCAP_BODY_PLANT_H

#include "libmocap/body/feet.h"

/* Stands a clip of this rig on a floor at the given height, stepping as the trail does, which is
 * whole and level and has a frame for each of the clip's. A studio's feet slide only as the trail's
 * do. A tracker's lie flat and stay put, and the trail is smoothed. */
airbend_status plant_like(mocap_clip *clip, const foot_rig *model, trail *path, float floor,
                          airbend_error *error);

/* Stops a skeleton's feet from sliding or sinking, in place. It keeps its floor and its path along
 * it. `contacts` is as from contacts_detect, or NULL to find them. Without legs it does nothing. */
airbend_status clip_plant_feet(mocap_clip *clip, const float *contacts, airbend_error *error);

/* The height that a skeleton's soles are at when it stands; 0 if it never does. */
airbend_status clip_find_floor(const mocap_clip *clip, float *floor, airbend_error *error);

#endif
