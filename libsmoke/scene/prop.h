/* A scene's source or obstacle, with its files read and its defaults decided. */
#ifndef LIBSMOKE_SCENE_PROP_H
#define LIBSMOKE_SCENE_PROP_H

#include "libsmoke/scene/domain.h"
#include "libsmoke/scene/keyframes.h"
#include "libsmoke/scene/mesh.h"

enum { PROP_MAX_PARTS = 256 };

typedef struct prop {
    prop_settings settings; /* borrows the scene's files and text */
    bool is_source;
    triangle_mesh mesh;
    keyframes motion;
    /* A body has a part for each bone, and `bones` holds its joints' indices. Others have one. */
    size_t part_count;
    uint32_t (*bones)[2];
} prop;

static inline bool is_prop(const section *each) {
    return each->kind == SECTION_SOURCE || each->kind == SECTION_OBSTACLE;
}

/* Release it even on failure. */
airbend_status prop_load(const smoke_scene *scene, const section *from, prop *self,
                         airbend_error *error);
void prop_release(prop *self);

/* One part at a moment, as a source that lacks only its times and its form. */
smoke_source prop_pose(const prop *self, size_t part, double time);

#endif
