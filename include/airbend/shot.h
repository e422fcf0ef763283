/* A recorded performer and the smoke that answers. These calls fill in a scene and a timeline, and
 * libsmoke does the rest:
 *
 *     smoke_scene_create(&scene, &error);
 *     airbend_shot_read("kick.bvh", NULL, scene, &timeline, &error);
 *     smoke_shot_run(scene, timeline, &outputs, &error);
 *
 * Volumes are in the take's own world and clock, in metres with Y up. docs/shots.md has the rules.
 */
#ifndef AIRBEND_SHOT_H
#define AIRBEND_SHOT_H

#include <gesture/spot.h>
#include <mocap/file.h>
#include <smoke/batch.h>

AIRBEND_BEGIN_DECLS

/** What makes smoke. Strikes are kicks and punches, which are known without training. */
typedef int32_t airbend_find;
enum {
    /** With a model: its gestures and, if it knows kicks, the kicks that it misses. Without one:
     *  AIRBEND_FIND_BOTH, but only the strikes of a take that looks like a fight. */
    AIRBEND_FIND_AUTO = 0,
    AIRBEND_FIND_GESTURES = 1,
    AIRBEND_FIND_STRIKES = 2,
    AIRBEND_FIND_BOTH = 3,
    AIRBEND_FIND_NONE = 4
};

typedef struct airbend_shot_options {
    uint64_t struct_size;
    const gesture_model *model;           /**< NULL: the built-in one. */
    const mocap_read_options *read;       /**< Its `warn` hears all warnings. May be NULL. */
    const gesture_spot_options *spotting; /**< May be NULL. */
    /** Gestures to use as they are, so that nothing is looked for. May be NULL. */
    const smoke_timeline *timeline;
    /** Each is "LABEL=JOINT": that gesture starts and ends a line of smoke from the joint. With
     *  none, a gesture called "track" does so for the right hand. */
    const char *const *follows;
    size_t follow_count;
    airbend_find find;
    int32_t reserved;
} airbend_shot_options;

/** Fills in the defaults. Pass sizeof *options. */
AIRBEND_API void airbend_shot_options_init(airbend_shot_options *options, size_t size);

/** Reads any motion file as the take of the scene's unnamed [performer], finds its gestures, and
 *  calls smoke_scene_frame, so set your own keys first. A take without joints is AIRBEND_EINVAL.
 *  After a failure the scene may hold the take. options may be NULL. You own *out. */
AIRBEND_API airbend_status airbend_shot_read(const char *path, const airbend_shot_options *options,
                                             smoke_scene *scene, smoke_timeline **out,
                                             airbend_error *error);

/** The same from a clip, which is not kept. `name` stands for it in messages, and may be NULL. */
AIRBEND_API airbend_status airbend_shot_from_clip(const mocap_clip *clip, const char *name,
                                                  const airbend_shot_options *options,
                                                  smoke_scene *scene, smoke_timeline **out,
                                                  airbend_error *error);

/** Adds a shot to the batch for each take in files, folders and manifests, over a copy of `scene`.
 *  One with a fault gets a warning and is counted in *skipped. The call itself fails if none can be
 *  used. options may be NULL. */
AIRBEND_API airbend_status airbend_batch_read_takes(smoke_batch *batch, const smoke_scene *scene,
                                                    const char *const *paths, size_t count,
                                                    const airbend_shot_options *options,
                                                    size_t *skipped, airbend_error *error);

/** From now on, the performers of this scene and its copies may name any motion file. It borrows
 *  `read`, which may be NULL. Read an INI file over it with smoke_scene_read_over. */
AIRBEND_API void airbend_scene_accept_motion(smoke_scene *scene, const mocap_read_options *read);

AIRBEND_END_DECLS
#endif
