/* Rewrites release 1.0's blend spaces. */
#ifndef MOCAP_BLEND_STORE_V1_H
#define MOCAP_BLEND_STORE_V1_H

#include "common/io/archive.h"

archive_upgrade_fn space_upgrade_v1;

#endif
