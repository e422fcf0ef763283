/* Reading and writing motion files. These calls are thread-safe. */
#ifndef MOCAP_FILE_H
#define MOCAP_FILE_H

#include <mocap/clip.h>

AIRBEND_BEGIN_DECLS

/** What a BVH joint's position channels do to its OFFSET. Exporters disagree. */
typedef int32_t mocap_bvh_offsets;
enum {
    MOCAP_BVH_AUTO = 0, /**< Replace, unless that collapses the body: then add, and warn. */
    MOCAP_BVH_REPLACE = 1,
    MOCAP_BVH_ADD = 2
};

typedef struct mocap_read_options {
    uint64_t struct_size;
    double fps;           /**< The rate of a file that states none. 0: the format's usual one. */
    const char *format;   /**< Such as "bvh" or "csv". NULL: the content decides. */
    const char *layout;   /**< The sensor that wrote a table with no header, or NULL. */
    const char *skeleton; /**< The ASF file of an AMC file. NULL: look beside it. */
    mocap_bvh_offsets bvh_offsets;
    float min_visibility; /**< A landmark seen less well is untracked. 0 to 1; default 0.5. */
    AIRBEND_GAP_32
    double metres_per_unit; /**< If not 0, the file's unit, whatever it states. */
    mocap_axis up_axis;     /**< If not 0, the file's up axis, whatever it states. */
    int32_t reserved;
    airbend_threads threads;
    airbend_warning_fn *warn; /**< May be NULL. */
    void *user;               /**< Passed to warn and opening. */
    /** Hears of each file that is read: the recording, and those that it leads to, such as an AMC's
     *  skeleton or a glTF's buffers. May be NULL. */
    void (*opening)(void *user, const char *path);
    /** Which of several people or animals to read: an id in the file, or the start of its joints'
     *  names, as "Anna" is of "Anna:LASI". NULL: the one who is in the most frames. */
    const char *person;
    /** Which of several takes or animations to read: a name, or a number from 1. May be NULL. */
    const char *take;
    /** Of the file's axes. MOCAP_HANDED_LEFT negates X as it is read, or Z if X is said to be up.
     *  By default the numbers are kept: see mocap_clip_guess_handedness. */
    mocap_handedness handedness;
    int32_t reserved_2;
    /** The unit of a table's times, whatever it states: "s", "ms", "us", "ns", "ticks" of 100 ns,
     *  "frames", or a number of seconds. May be NULL. */
    const char *time_unit;
    /** The units of a table's inertial sensors, whatever it states, such as "g,deg/s". For raw
     *  counts, a number goes before the unit: "0.061mg". May be NULL. */
    const char *sensor_units;
    /** Hears how many pictures of a video have been tracked, with a total of 0 until the last call.
     *  May be NULL. */
    airbend_progress_fn *progress;
    void *progress_user; /**< Passed to progress. */
} mocap_read_options;

/** Fills in the defaults. Pass sizeof *options. */
AIRBEND_API void mocap_read_options_init(mocap_read_options *options, size_t size);

/** Reads and checks a whole file, video, pipe or export folder. Units, axes and names stay the
 *  file's own. You own *out. */
AIRBEND_API airbend_status mocap_clip_read(const char *path, const mocap_read_options *options,
                                           mocap_clip **out, airbend_error *error);

/** The same from bytes, which are not kept. `name` stands for the file in messages and may be
 *  NULL. */
AIRBEND_API airbend_status mocap_clip_read_memory(const void *data, size_t size, const char *name,
                                                  const mocap_read_options *options,
                                                  mocap_clip **out, airbend_error *error);

typedef struct mocap_write_options {
    uint64_t struct_size;
    /** "bvh", "glb" or "csv", or for a character "gltf". NULL: by the path's extension, and CSV for
     *  standard output. */
    const char *format;
    airbend_warning_fn *warn; /**< May be NULL. */
    void *user;
    AIRBEND_PAD_32
    /** The path of a glTF or GLB that the clip was retargeted to, or NULL. That character is then
     *  written whole, with its buffers and textures in the one file and the clip as its first
     *  animation. The format must be "glb" or "gltf". */
    const char *character;
    const char *take_name; /**< Of that animation. NULL: "Motion". */
} mocap_write_options;

/** Fills in the defaults. Pass sizeof *options. */
AIRBEND_API void mocap_write_options_init(mocap_write_options *options, size_t size);

/** The format that a path is written in by default, as static text, or NULL if there is none. */
AIRBEND_API const char *mocap_format_of_output(const char *path);

/** Writes the file whole or not at all, compressed if its name ends in .gz. CSV holds world
 *  positions and channels. For BVH and GLB, points are first fitted with a skeleton and
 *  irregular frames are resampled. GLB is converted to metres and Y up where the clip states its
 *  own unit and axis. */
AIRBEND_API airbend_status mocap_clip_write(const mocap_clip *clip, const char *path,
                                            const mocap_write_options *options,
                                            airbend_error *error);

/** The same into new memory, which you release with free(). The format is CSV by default. */
AIRBEND_API airbend_status mocap_clip_write_memory(const mocap_clip *clip,
                                                   const mocap_write_options *options, void **data,
                                                   size_t *size, airbend_error *error);

AIRBEND_END_DECLS
#endif
