/* A glTF's skeleton, for the writer that animates it. */
#ifndef MOCAP_FORMATS_GLTF_READ_H
#define MOCAP_FORMATS_GLTF_READ_H

#include "common/gltf/document.h"
#include "libmocap/formats/nodes/tree.h"

/* Fills an empty skeleton as reading the file would. `origins` has room for one per node, and gets
 * one per joint. */
airbend_status gltf_read_joints(const gltf_data *data, mocap_clip *clip, joint_origin *origins,
                                airbend_error *error);

#endif
