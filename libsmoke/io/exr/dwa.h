/* DWA compression is lossy only for colours. It deflates other channels, such as a depth, as they
 * are. OpenEXR 3.1's C library reads neither kind, so this reads the second. */
#ifndef LIBSMOKE_IO_EXR_DWA_H
#define LIBSMOKE_IO_EXR_DWA_H

#include "libsmoke/io/exr/library.h"

#if AIRBEND_WITH_OPENEXR
/* A decoder's decompress_fn, whose user data is the int index of the one channel that is wanted.
 * The rest become 0. A lossy one is EXR_ERR_FEATURE_NOT_IMPLEMENTED. No channel is subsampled. */
exr_result_t dwa_decompress(exr_decode_pipeline_t *decoder);
#endif

#endif
