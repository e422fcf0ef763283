/* A shot is one timeline simulated from its first frame to its last, with the files that it writes:
 *
 *     const char *outputs[] = {"smoke_%04d.vdb"};
 *     smoke_shot_options_init(&options, sizeof options);
 *     options.outputs = outputs;
 *     options.output_count = 1;
 *     options.resume = 1;
 *     smoke_shot_run(scene, timeline, &options, &error);
 *
 * Each file appears whole or not at all, and those that were finished stay after a failure. A shot
 * deletes no frame that it doesn't replace. docs/outputs.md has the rules. */
#ifndef SMOKE_SHOT_H
#define SMOKE_SHOT_H

#include <smoke/compositing.h>

AIRBEND_BEGIN_DECLS

/** What a shot or a batch asks of its host. Zero it, set struct_size and fill in what you have.
 *  The `error` that a callback gets is never NULL. */
typedef struct smoke_callbacks {
    uint64_t struct_size;
    void *user;
    airbend_progress_fn *progress; /**< Called before each frame, with counts of frames. */
    airbend_warning_fn *warn;
    airbend_warning_fn *note; /**< Hears news that is no problem: "resuming at frame 12". */
    /** Hears of each input that is found on the way, such as a replayed frame. */
    void (*opening)(void *user, const char *path);
    /** Is asked before the work about each file that may be replaced or removed. A failure refuses
     *  the work. */
    airbend_status (*replacing)(void *user, const char *path, airbend_error *error);

    /* libsmoke encodes no pictures. PNG and flipbooks need write_picture, and GIF and MP4 need the
     * three movie calls. Pictures may come from another thread, one at a time. */
    airbend_status (*write_picture)(void *user, const char *path, const airbend_picture *picture,
                                    airbend_error *error);
    airbend_status (*open_movie)(void *user, const char *path, int32_t width, int32_t height,
                                 double fps, void **movie, airbend_error *error);
    airbend_status (*add_to_movie)(void *movie, const airbend_picture *picture,
                                   airbend_error *error);
    /** Frees the movie. Unless `keep`, it leaves what was at the path before. */
    airbend_status (*close_movie)(void *movie, bool keep, airbend_error *error);
    /** With props, gives each MP4 a frame's sound before its picture, at SMOKE_SOUND_RATE. NAME.wav
     *  is a movie that gets only sound. */
    airbend_status (*add_sound)(void *movie, const float *samples, size_t count,
                                airbend_error *error);
    AIRBEND_PAD_32
} smoke_callbacks;

/** How the file of statistics begins. */
#define SMOKE_STATS_HEADER "frame,time,mass,max_divergence,step_ms,upsample_ms,render_ms"

/** Switches are 0 or 1. Every member but checkpoint_seconds is 0 or NULL by default. */
typedef struct smoke_shot_options {
    uint64_t struct_size;
    double checkpoint_seconds; /**< Between checkpoints, by the clock on the wall. Default 2. */
    airbend_threads threads;
    const smoke_callbacks *callbacks;
    /** NAME.gif, NAME.mp4, or NAME%04d with .png, .exr, .vdb or .npz; without a number, those
     *  four get the last frame. NAME.flipbook.png is an atlas, NAME.glb or .gltf the camera, and
     *  NAME.py builds the shot in Blender, from VDB files that it adds unless others are named.
     *  NAME.wav is the sound of the scene's props. */
    const char *const *outputs;
    size_t output_count;
    const char *stats;      /**< A CSV file with a row for each frame. */
    const char *checkpoint; /**< Saved now and then, on cancelling, and at the end. */
    /** Goes on from the checkpoint, and past the frames that this shot has already written. With
     *  no `checkpoint`, it keeps one beside the first output until the end. */
    int32_t resume;
    /** Allows replacing a finished batch run's files, or a `checkpoint`, EXR, glTF or script that
     *  libsmoke did not make. */
    int32_t force;
    /** For replays: take the number of frames, or the rate, from the scene and not the files. */
    int32_t use_scene_frames, use_scene_fps;
} smoke_shot_options;

/** Fills in the defaults. Pass sizeof *options. */
AIRBEND_API void smoke_shot_options_init(smoke_shot_options *options, size_t size);

/** Finds the faults in names and switches that a run would, without touching a file. */
AIRBEND_API airbend_status smoke_shot_options_check(const smoke_shot_options *options,
                                                    airbend_error *error);

/** Simulates all the scene's frames. timeline may be NULL. After AIRBEND_ECANCELED the frames so
 *  far are whole, and a run with `resume` makes the rest with the bytes of an unbroken one. */
AIRBEND_API airbend_status smoke_shot_run(const smoke_scene *scene, const smoke_timeline *timeline,
                                          const smoke_shot_options *options, airbend_error *error);

/** Follows numbered NPZ files, such as "coarse%04d.npz", in place of solving. It goes from the
 *  scene's shot.start_frame until they end or another shot's begin. The files give the domain, and
 *  the scene gives the detail and the look. */
AIRBEND_API airbend_status smoke_shot_replay(const smoke_scene *scene, const char *pattern,
                                             const smoke_shot_options *options,
                                             airbend_error *error);

AIRBEND_END_DECLS
#endif
