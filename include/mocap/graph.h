/* Motion graphs (Kovar, Gleicher and Pighin 2002): walks and runs of any length that follow a path,
 * made from takes that are cut together where they meet. Paths and speeds are in metres, with Y up.
 * Results have the first clip's skeleton, unit, axes and rate, and no channels. */
#ifndef MOCAP_GRAPH_H
#define MOCAP_GRAPH_H

#include <mocap/file.h>

AIRBEND_BEGIN_DECLS

enum {
    MOCAP_MAX_GRAPH_SECONDS = 3600, /**< Of the takes that travel, without their mirror images. */
    MOCAP_MAX_PATH_METRES = 1000,
    MOCAP_MAX_PATH_POINTS = 1000000
};

/** A moment of each of two takes, or two of one, around which they run alike. */
typedef struct mocap_meeting {
    size_t takes[2];
    double times[2];
    double distance; /**< As libgesture's match web has it. Those above 0.7 are not used. */
} mocap_meeting;

typedef void mocap_meeting_fn(void *graph, const mocap_meeting *meeting);

/** Your search of the takes. It calls found(graph, &meeting) for each place where they meet, in
 *  either order and from one thread at a time. The cells of libgesture's gesture_web are such
 *  places. The takes last only for the call. */
typedef airbend_status mocap_meet_fn(void *user, const mocap_clip *const *takes, size_t count,
                                     mocap_meeting_fn *found, void *graph, airbend_error *error);

typedef struct mocap_graph_options {
    uint64_t struct_size;
    mocap_meet_fn *meet;      /**< Required. libairbend's airbend_graph_create supplies one. */
    const char *const *names; /**< Per clip, for messages. May be NULL. */
    airbend_warning_fn *warn; /**< May be NULL. */
    void *user;               /**< For meet and warn. */
    int32_t mirror;           /**< Nonzero, the default, also plays every take mirrored. */
    int32_t reserved;
} mocap_graph_options;

/** Fills in the defaults. Pass sizeof *options. */
AIRBEND_API void mocap_graph_options_init(mocap_graph_options *options, size_t size);

/** It never changes, so any number of threads may share one. */
typedef struct mocap_graph mocap_graph;

/** Clips with another skeleton are retargeted, and those that go nowhere are left out. The
 *  clips are not needed afterwards. You own *out. */
AIRBEND_API airbend_status mocap_graph_create(const mocap_clip *const *clips, size_t count,
                                              const mocap_graph_options *options, mocap_graph **out,
                                              airbend_error *error);
AIRBEND_API void mocap_graph_free(mocap_graph *graph);

typedef int32_t mocap_gait;
enum {
    MOCAP_GAIT_ANY = 0, /**< The one that suits the speed, or else that the takes have most of. */
    MOCAP_GAIT_WALK = 1,
    MOCAP_GAIT_RUN = 2
};

typedef struct mocap_follow_options {
    uint64_t struct_size;
    /** Metres a second. The steps that come nearest are used, at their own pace. Default 0: the
     *  takes' usual speed. */
    double speed;
    double tolerance; /**< Metres that the root and the path may be apart. Default 0.3. */
    mocap_gait gait;
    int32_t reserved;
    /** Unless NULL, it gets a picture of the path and the result from above, for you to free, even
     *  if the call then fails because they are too far apart. Otherwise it is zeroed. */
    airbend_picture *plot;
    AIRBEND_PAD_32
} mocap_follow_options;

/** Fills in the defaults. Pass sizeof *options. */
AIRBEND_API void mocap_follow_options_init(mocap_follow_options *options, size_t size);

typedef struct mocap_follow_info {
    uint64_t struct_size;
    double length;      /**< Of the path, in metres. */
    double speed;       /**< The result's mean, in metres a second. */
    double worst, mean; /**< Metres between the root and the path. */
    /** Of the result, as mocap_clip_guess_space has it for the first clip. */
    double metres_per_unit;
    uint64_t transition_count;
    mocap_gait gait;
    int32_t reserved;
} mocap_follow_info;

/** Walks or runs along the straight lines between the points, whose heights are ignored. It starts
 *  and ends in mid-stride. Fails with AIRBEND_EINVAL, saying where, if the takes cannot keep within
 *  the tolerance. `info` may be NULL; pass sizeof *info. You own *out. */
AIRBEND_API airbend_status mocap_graph_follow(const mocap_graph *graph, const airbend_vec3 *points,
                                              size_t point_count,
                                              const mocap_follow_options *options,
                                              mocap_follow_info *info, size_t info_size,
                                              mocap_clip **out, airbend_error *error);

/** Reads a CSV table of points, and gives them in metres with Y up. The columns x,z are a floor
 *  with Y up, and so are two with no header. x,y is a plan seen from above, so its y is -z. Of
 *  x,y,z, the flatter of y and z is the height. The file's unit is the options' metres_per_unit, or
 *  else the header's, or else metres. Of the other options, only the callbacks count. Release
 *  *points with free(). Thread-safe. */
AIRBEND_API airbend_status mocap_path_read(const char *file, const mocap_read_options *options,
                                           airbend_vec3 **points, size_t *count,
                                           airbend_error *error);

AIRBEND_END_DECLS
#endif
