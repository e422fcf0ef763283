/* Clips from files, folders, lists or memory: the examples of a blend, the takes of a motion graph,
 * or an avatar's library. */
#ifndef AIRBEND_CLIPS_H
#define AIRBEND_CLIPS_H

#include <airbend/dataset.h>

AIRBEND_BEGIN_DECLS

/** Clips with their names. They never change. */
typedef struct airbend_clips airbend_clips;

typedef struct airbend_clips_options {
    uint64_t struct_size;
    /** For every file. Its callbacks hear of the lists too. May be NULL. */
    const mocap_read_options *read;
    size_t max_per_path; /**< Above 0: only the first clips of each list or folder are read. */
    size_t max_count;    /**< Above 0: more clips in all are AIRBEND_ELIMIT. */
    /** Hears of every fault, the one that the call fails with too. With it, reading carries on
     *  past a bad file, and then fails with the first one's error. May be NULL. */
    airbend_error_fn *on_error;
    void *user;
    int32_t piped_list; /**< Nonzero: the path "-" is a list, and not a recording. */
    int32_t reserved;
    AIRBEND_PAD_32
} airbend_clips_options;

/** Fills in the defaults. Pass sizeof *options. */
AIRBEND_API void airbend_clips_options_init(airbend_clips_options *options, size_t size);

/** Each path is a motion file, a folder of them, or a list of files and spans, such as a manifest
 *  or the result of a search. Rows that are marked as `mirrored` are mirrored. You own *out. */
AIRBEND_API airbend_status airbend_clips_read(const char *const *paths, size_t count,
                                              const airbend_clips_options *options,
                                              airbend_clips **out, airbend_error *error);
/** Copies clips that are in memory. Without `names`, they are "clip 1" and so on. You own *out. */
AIRBEND_API airbend_status airbend_clips_create(const mocap_clip *const *clips,
                                                const char *const *names, size_t count,
                                                airbend_clips **out, airbend_error *error);
AIRBEND_API void airbend_clips_free(airbend_clips *clips);

/** Its arrays have an item per clip, and belong to the clips. */
typedef struct airbend_clips_info {
    uint64_t struct_size;
    size_t count;
    const mocap_clip *const *clips; /**< Each starts at time 0. */
    const char *const *names;       /**< For messages: "takes/walk.bvh (1 to 2.5 s)". */
    const char *const *files;       /**< As the folder or list has them. */
    const double *starts;           /**< Seconds, on the file's clock. */
    int32_t listed;                 /**< Nonzero if some came from a list or a folder. */
    int32_t reserved;
    AIRBEND_PAD_32
} airbend_clips_info;

/** Pass sizeof *info. */
AIRBEND_API void airbend_clips_get_info(const airbend_clips *clips, airbend_clips_info *info,
                                        size_t size);

AIRBEND_END_DECLS
#endif
