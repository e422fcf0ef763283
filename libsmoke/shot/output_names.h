/* What kind of file an output's name asks for. */
#ifndef LIBSMOKE_SHOT_OUTPUT_NAMES_H
#define LIBSMOKE_SHOT_OUTPUT_NAMES_H

#include "libsmoke/shot/job.h"

/* Those before MOVIE have a file for each frame. From MOVIE on, each is one for the whole shot. */
typedef enum output_kind {
    UNKNOWN_OUTPUT,
    VDB,
    NPZ,
    EXR,
    PNG,
    MOVIE,
    SOUND,
    PREVIEW,
    STATS,
    FLIPBOOK,
    CAMERA_FILE,
    BLENDER_SCRIPT
} output_kind;

output_kind output_kind_of(const char *name);
/* The job's first output of a kind, or NULL. */
const char *output_named(const shot_job *job, output_kind kind);

/* Whether the names can be written, with the host's encoders. */
airbend_status outputs_check(const shot_job *job, airbend_error *error);
bool outputs_have_pictures(const shot_job *job);

#endif
