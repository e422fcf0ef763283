/* A query and templates from files, as the joint rotations that a gesture_matcher takes. */
#ifndef AIRBEND_ROTATIONS_H
#define AIRBEND_ROTATIONS_H

#include <gesture/match.h>
#include <mocap/file.h>
#include <mocap/manifest.h>

AIRBEND_BEGIN_DECLS

/** The parts of a body that Pietroszek et al. compare. */
typedef int32_t airbend_section;
enum {
    /** All the others or, in a skeleton that is no body, every joint but the roots. */
    AIRBEND_SECTION_BODY = 0,
    AIRBEND_SECTION_LEGS = 1,
    AIRBEND_SECTION_ABDOMEN = 2,
    AIRBEND_SECTION_HEAD = 3,
    AIRBEND_SECTION_LEFT_ARM = 4,
    AIRBEND_SECTION_RIGHT_ARM = 5
};

typedef struct airbend_rotations_options {
    uint64_t struct_size;
    double rate;       /**< Frames a second at which everything is sampled. Default 24. */
    double start, end; /**< The query's span in seconds. Default -INFINITY and INFINITY. */
    size_t latest;     /**< Above 0, and without a start: only the query's last frames. */
    const mocap_read_options *read; /**< Its callbacks also hear of manifests. May be NULL. */
    const char *joints; /**< Names or roles, parted by commas. NULL: those of the section. */
    airbend_section section;
    int32_t reserved;
    AIRBEND_PAD_32
} airbend_rotations_options;

/** Fills in the defaults. Pass sizeof *options. */
AIRBEND_API void airbend_rotations_options_init(airbend_rotations_options *options, size_t size);

/** A query and its templates, sampled alike. They never change. */
typedef struct airbend_rotations airbend_rotations;

/** Each of `templates` is a manifest, a folder or a recording. They need skeletons, but the query
 *  may also be a track of a body. Whatever has another rest pose is played on the first template's
 *  skeleton. You own *out. */
AIRBEND_API airbend_status airbend_rotations_read(const char *query, const char *const *templates,
                                                  size_t count,
                                                  const airbend_rotations_options *options,
                                                  airbend_rotations **out, airbend_error *error);
AIRBEND_API void airbend_rotations_free(airbend_rotations *rotations);

/** Its pointers belong to the rotations. Frame i is at its start + i / rate, in its own file. */
typedef struct airbend_rotations_info {
    uint64_t struct_size;
    double rate, query_start;
    gesture_rotations query;
    size_t joint_count, template_count;
    const gesture_rotations *templates;
    const double *template_starts;
    const mocap_manifest *manifest; /**< With an entry for each template. */
    AIRBEND_PAD_32
} airbend_rotations_info;

/** Pass sizeof *info. */
AIRBEND_API void airbend_rotations_get_info(const airbend_rotations *rotations,
                                            airbend_rotations_info *info, size_t size);

AIRBEND_END_DECLS
#endif
