/* Scenes: the domain, its air, sources, obstacles, camera and light, and what each gesture does.
 *
 * A scene is a set of keys with values, kept in an INI file. Calls that take a const scene may run
 * on any number of threads at once. */
#ifndef SMOKE_SCENE_H
#define SMOKE_SCENE_H

#include <smoke/render.h>
#include <smoke/timeline.h>
#include <smoke/volume.h>

AIRBEND_BEGIN_DECLS

typedef struct smoke_scene smoke_scene;

/** A file that a scene names, in memory: a mesh, keyframes, a take or a prop's model. */
typedef struct smoke_file {
    const char *name;
    const void *data;
    size_t size;
} smoke_file;

/** Receives a file, which lasts until it returns. If it fails, so does the call that it serves. */
typedef airbend_status smoke_file_fn(void *user, const smoke_file *file, airbend_error *error);

/** Makes the default scene: an empty room of 1 x 2 x 1 metres. You own *out. */
AIRBEND_API airbend_status smoke_scene_create(smoke_scene **out, airbend_error *error);

/** Reads an INI file, and the meshes and keyframes that it names relative to its own folder. What
 *  it leaves out keeps its default. warn may be NULL. You own *out. */
AIRBEND_API airbend_status smoke_scene_read(const char *path, airbend_warning_fn *warn, void *user,
                                            smoke_scene **out, airbend_error *error);
/** The same from memory. It reads nothing from the disk: each mesh and keyframe file that the text
 *  names must be among `files`. Nothing passed is kept. */
AIRBEND_API airbend_status smoke_scene_read_memory(const void *data, size_t size,
                                                   const smoke_file *files, size_t file_count,
                                                   airbend_warning_fn *warn, void *user,
                                                   smoke_scene **out, airbend_error *error);

/** As smoke_scene_read, over a copy of `base`: its keys are the defaults, and its take reader is
 *  used. base may be NULL. */
AIRBEND_API airbend_status smoke_scene_read_over(const smoke_scene *base, const char *path,
                                                 airbend_warning_fn *warn, void *user,
                                                 smoke_scene **out, airbend_error *error);

/** Gives a motion file as a track in new memory, which the library will free(): CSV with time and
 *  JOINT_x, _y and _z, in metres with Y up. Batches may call it on several threads at once. */
typedef airbend_status smoke_take_fn(void *user, const char *path, void **track, size_t *size,
                                     airbend_error *error);

/** Without a reader, a performer's take must be such a track already. From now on, this scene and
 *  its copies call `read`, which may be NULL, for each take that is set by its path. The scene
 *  keeps the track, so what it writes or saves needs no reader. */
AIRBEND_API void smoke_scene_set_take_reader(smoke_scene *scene, smoke_take_fn *read, void *user);

/** You own *out. */
AIRBEND_API airbend_status smoke_scene_copy(const smoke_scene *scene, smoke_scene **out,
                                            airbend_error *error);

AIRBEND_API void smoke_scene_free(smoke_scene *scene);

/** Writes every key that was set, and the others as comments with their defaults. Its meshes,
 *  keyframes and takes are written beside it, once each, as NAME-1.obj and so on, unless path is
 *  "-", a pipe or a device. They replace nothing: a file with the same content is used as it is,
 *  and one with other content makes the name NAME-1-2.obj. A failure leaves no new file. */
AIRBEND_API airbend_status smoke_scene_write(const smoke_scene *scene, const char *path,
                                             airbend_error *error);
/** The same into new memory, which you free(). Each mesh and keyframe file goes to `keep`, under
 *  the name that the text gives it. With a NULL keep, the text names the files that were read. */
AIRBEND_API airbend_status smoke_scene_write_memory(const smoke_scene *scene, smoke_file_fn *keep,
                                                    void *user, void **data, size_t *size,
                                                    airbend_error *error);

/** Sets a key as a line of the file would: "smoke.buoyancy", "source.chimney.rate", or one axis of
 *  a vector, "smoke.wind.x". A named section that isn't there is added. A file is read now,
 *  relative to the working folder. An unknown key or unfit value is AIRBEND_EINVAL, and leaves the
 *  scene as it was. */
AIRBEND_API airbend_status smoke_scene_set(smoke_scene *scene, const char *key, const char *value,
                                           airbend_error *error);
/** Sets a key that takes a file, such as "obstacle.rock.mesh", to a copy of one in memory. */
AIRBEND_API airbend_status smoke_scene_set_memory(smoke_scene *scene, const char *key,
                                                  const smoke_file *file, airbend_error *error);

/** Writes a key's value as text, which is empty where the default depends on other keys. Text that
 *  doesn't fit in size bytes is AIRBEND_ELIMIT. */
AIRBEND_API airbend_status smoke_scene_get(const smoke_scene *scene, const char *key, char *value,
                                           size_t size, airbend_error *error);

/** Whether a key, or any axis of it, has been given a value. */
AIRBEND_API bool smoke_scene_is_set(const smoke_scene *scene, const char *key);

/** The name of the action that a gesture is or is bound to, in static memory; or NULL. */
AIRBEND_API const char *smoke_scene_find_action(const smoke_scene *scene, const char *gesture);

/** Finds the faults that smoke_simulation_create and smoke_simulation_schedule would, without
 *  making the grid, and warns of each setting that can do nothing. timeline and warn may be NULL.
 */
AIRBEND_API airbend_status smoke_scene_check(const smoke_scene *scene,
                                             const smoke_timeline *timeline,
                                             airbend_warning_fn *warn, void *user,
                                             airbend_error *error);

/** Frames the performers: aims the camera from the front and side, so that the bodies and the smoke
 *  of their gestures fill the picture. It sets only keys that are not set yet, among the camera's,
 *  light.direction, shot.size and shot.tail, and only where the domain is fitted to performers.
 *  timeline may be NULL. */
AIRBEND_API airbend_status smoke_scene_frame(smoke_scene *scene, const smoke_timeline *timeline,
                                             airbend_error *error);

/** The domain and the shot that a scene's keys add up to. */
typedef struct smoke_scene_info {
    uint64_t struct_size;
    double fps;
    int64_t frames;         /**< shot.frames, or to the end of the takes and the last tail. */
    int64_t preroll_frames; /**< To simulate before those. Time then reaches start_time. */
    int64_t start_frame;    /**< The number of the first frame. */
    int32_t width, height;  /**< Of pictures. */
    int32_t grid[3];
    float cell_size;
    airbend_vec3 origin; /**< The domain's lowest corner. */
    int32_t upsample;    /**< Of the density in volumes. */
    double start_time;   /**< Seconds: shot.start_time, or else where the take begins. */
    uint64_t prop_count; /**< Of [prop] sections: see <smoke/props.h>. */
} smoke_scene_info;

/** timeline may be NULL. Pass sizeof *info. */
AIRBEND_API void smoke_scene_get_info(const smoke_scene *scene, const smoke_timeline *timeline,
                                      smoke_scene_info *info, size_t size);
/** The [camera], [light] and [render] sections, without keyframes. Pass sizeof *view. */
AIRBEND_API void smoke_scene_get_view(const smoke_scene *scene, smoke_view *view, size_t size);
/** The [vdb] section. Pass sizeof *options. */
AIRBEND_API void smoke_scene_get_vdb_options(const smoke_scene *scene, smoke_vdb_options *options,
                                             size_t size);

/** Calls visit with the path of each file that the scene has read, such as a mesh or a take. */
AIRBEND_API void smoke_scene_list_files(const smoke_scene *scene,
                                        void (*visit)(void *user, const char *path), void *user);

/** A number that changes when any key does, or the content of a file that a key names. */
AIRBEND_API uint64_t smoke_scene_hash(const smoke_scene *scene);

AIRBEND_END_DECLS
#endif
