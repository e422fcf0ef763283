/* Timelines: which gesture happens when.
 *
 * Calls that take a const timeline may run on any number of threads at once. */
#ifndef SMOKE_TIMELINE_H
#define SMOKE_TIMELINE_H

#include <airbend/base.h>

AIRBEND_BEGIN_DECLS

typedef struct smoke_timeline smoke_timeline;

/** One gesture. Whatever is NaN is left to the scene's binding, and then to the action. */
typedef struct smoke_event {
    uint64_t struct_size;
    double time;            /**< Seconds, from 0 to 1e6. */
    double duration;        /**< Seconds. Default NaN. */
    const char *gesture;    /**< An action's name, or a label that the scene binds. */
    const char *id;         /**< Keeps tracked hands, and balls, apart. Default "". */
    airbend_vec3 position;  /**< 0 to 1 across the domain. Default NaN; each axis stands alone. */
    airbend_vec3 direction; /**< Of any length. Default NaN. */
    float strength;         /**< Scales the speed, from 0 to 100. Default 1. */
    float radius;           /**< Metres. Default NaN. */
    /** Added to the unit direction of a shot or of the six gusts, to lean it. Default 0. */
    airbend_vec3 tilt;
    int32_t reserved;

    /** When the limb was at full stretch, on its take's clock. Default NaN, which a timeline
     *  makes `time` where there is a `joint`. */
    double peak;
    const char *joint;     /**< The role or name of the joint that acts. Default "". */
    const char *performer; /**< Whose joint it is. Default "": the unnamed one, or the first. */
    /** A place in metres, for each axis that `position` leaves out; and a direction, for when
     *  `direction` has none. With a `joint` they are in its take's units and axes. Default NaN. */
    airbend_vec3 world_position, world_direction;
    float fuel; /**< As a scene's actions.fuel: 1 makes it fire. Default NaN. */
    /** Nonzero: its smoke has `color`, which is sRGB from 0 to 1. */
    int32_t has_color;
    airbend_vec3 color;
    int32_t reserved_2;
} smoke_event;

/** Fills in the defaults. Pass sizeof *event. */
AIRBEND_API void smoke_event_init(smoke_event *event, size_t size);

/** Makes an empty timeline. You own *out. */
AIRBEND_API airbend_status smoke_timeline_create(smoke_timeline **out, airbend_error *error);

/** Reads a CSV file, or a pipe to its end. It needs the columns time and gesture, takes the others
 *  of docs/timelines.md in the units that their headings give, and warns of the rest. Rows may come
 *  in any order. warn may be NULL. You own *out. */
AIRBEND_API airbend_status smoke_timeline_read(const char *path, airbend_warning_fn *warn,
                                               void *user, smoke_timeline **out,
                                               airbend_error *error);
/** The same from memory, which is not kept. */
AIRBEND_API airbend_status smoke_timeline_read_memory(const void *data, size_t size,
                                                      airbend_warning_fn *warn, void *user,
                                                      smoke_timeline **out, airbend_error *error);

/** Writes CSV that reads back as the same values. */
AIRBEND_API airbend_status smoke_timeline_write(const smoke_timeline *timeline, const char *path,
                                                airbend_error *error);
/** The same into new memory, which you free(). */
AIRBEND_API airbend_status smoke_timeline_write_memory(const smoke_timeline *timeline, void **data,
                                                       size_t *size, airbend_error *error);

/** You own *out. */
AIRBEND_API airbend_status smoke_timeline_copy(const smoke_timeline *timeline, smoke_timeline **out,
                                               airbend_error *error);

AIRBEND_API void smoke_timeline_free(smoke_timeline *timeline);

/** Copies the event and its text, after any others with the same time. The later events move
 *  to make room, so add many in order of time. */
AIRBEND_API airbend_status smoke_timeline_add(smoke_timeline *timeline, const smoke_event *event,
                                              airbend_error *error);

AIRBEND_API size_t smoke_timeline_count(const smoke_timeline *timeline);

/** Events are in order of time. Pass sizeof *event. Its text lives as long as the timeline.
 *  Returns false when index is past the end. */
AIRBEND_API bool smoke_timeline_get_event(const smoke_timeline *timeline, size_t index,
                                          smoke_event *event, size_t size);

/** A number that changes when any event does, however the file was laid out. */
AIRBEND_API uint64_t smoke_timeline_hash(const smoke_timeline *timeline);

AIRBEND_END_DECLS
#endif
