/* The user's table of which bones are which, for rigs whose names are unknown or misleading. */
#ifndef MOCAP_BODY_BONE_MAP_H
#define MOCAP_BODY_BONE_MAP_H

#include "common/io/input.h"
#include "libmocap/clip/clip.h"

typedef struct bone_map {
    /* The clips with the table's roles. All else in them is borrowed. */
    mocap_clip source, target;
    int32_t *twins; /* per target joint: the source joint of no role that it copies, or NO_JOINT */
} bone_map;

/* Starts from the clips' own roles. Call bone_map_release either way. */
airbend_status bone_map_init(bone_map *self, const mocap_clip *source, const mocap_clip *target,
                             airbend_error *error);
/* A CSV with two or three of the columns role, source and target. */
airbend_status bone_map_read(bone_map *self, input *from, airbend_error *error);
void bone_map_release(bone_map *self);

#endif
