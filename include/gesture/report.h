/* libgesture's results as tables, pages and pictures. These calls only read what they are given, so
 * any thread may make them. */
#ifndef GESTURE_REPORT_H
#define GESTURE_REPORT_H

#include <gesture/distance.h>
#include <gesture/evaluate.h>
#include <gesture/spot.h>
#include <gesture/web.h>

AIRBEND_BEGIN_DECLS

/** Where an example came from, for naming it in tables and pages. */
typedef struct gesture_source {
    const char *file;
    AIRBEND_GAP_32
    double start, end; /**< Seconds; infinite where the example runs to that end of the file. */
} gesture_source;

/** Each writer says which of these it takes, and is AIRBEND_EINVAL with any other. */
typedef int32_t gesture_format;
enum { GESTURE_FORMAT_CSV = 0, GESTURE_FORMAT_HTML = 1, GESTURE_FORMAT_NPY = 2 };

/** What an evaluation found on its held-out examples. It never changes. */
typedef struct gesture_report gesture_report;

/** `scored` is the set that was evaluated, or the test set if there was one. `sources` has one for
 *  each of its examples; with NULL, they go by their takes' names. The report borrows all three.
 *  You own *out. */
AIRBEND_API airbend_status gesture_report_create(const gesture_evaluation *evaluation,
                                                 const gesture_set *scored,
                                                 const gesture_source *sources,
                                                 gesture_report **out, airbend_error *error);
AIRBEND_API void gesture_report_free(gesture_report *report);

/** Its pointers belong to the report. Verdicts are the held-out trial's, by their indexes. */
typedef struct gesture_report_info {
    uint64_t struct_size;
    const char *method_name;
    const char *split_text;        /**< Such as "leaving out each of 8 people". */
    const char *scores_text;       /**< A sentence on how to read matching and difference scores. */
    const gesture_source *sources; /**< Per scored example. */
    const size_t *confusion;       /**< Verdicts, counted by [label][answer]. */
    const size_t *mistakes; /**< Wrong verdicts: the suspects, then the rest, surest first. */
    size_t mistake_count, suspect_count;
    /** Per label, the one that it is probably a misspelling of, or GESTURE_NONE. */
    const size_t *meant;
    const gesture_set *scored; /**< As it was given. */
} gesture_report_info;

/** Pass sizeof *info. */
AIRBEND_API void gesture_report_get_info(const gesture_report *report, gesture_report_info *info,
                                         size_t size);

/** HTML is one page with plots, which needs no other file and runs no script. CSV has a row for
 *  each verdict. */
AIRBEND_API airbend_status gesture_report_write(const gesture_report *report, gesture_format format,
                                                const char *path, airbend_error *error);
AIRBEND_API airbend_status gesture_report_write_memory(const gesture_report *report,
                                                       gesture_format format, void **data,
                                                       size_t *size, airbend_error *error);

/** Writes distances[count * count] as CSV or NPY. With `sources`, which may be NULL, a CSV's rows
 *  and columns are headed by their files. */
AIRBEND_API airbend_status gesture_distances_write(const float *distances, size_t count,
                                                   const gesture_source *sources,
                                                   gesture_format format, const char *path,
                                                   airbend_error *error);
AIRBEND_API airbend_status gesture_distances_write_memory(const float *distances, size_t count,
                                                          const gesture_source *sources,
                                                          gesture_format format, void **data,
                                                          size_t *size, airbend_error *error);

/** The columns that an alignment's table starts with. Kovar's metric adds yaw,shift_x,shift_z. */
#define GESTURE_ALIGNMENT_COLUMNS "a_frame,b_frame,a_time,b_time,distance"

/** Writes a CSV row for each step of the alignment of a with b. */
AIRBEND_API airbend_status gesture_alignment_write(const gesture_alignment *alignment,
                                                   const gesture_motion *a, const gesture_motion *b,
                                                   const char *path, airbend_error *error);
AIRBEND_API airbend_status gesture_alignment_write_memory(const gesture_alignment *alignment,
                                                          const gesture_motion *a,
                                                          const gesture_motion *b, void **data,
                                                          size_t *size, airbend_error *error);

/** Draws the path over the frames' distances, with a's frames running up and b's across. */
AIRBEND_API airbend_status gesture_alignment_draw(const gesture_alignment *alignment,
                                                  const char *a_name, const char *b_name,
                                                  airbend_picture *picture, airbend_error *error);
/** How many rows and columns of costs that picture shows. To keep no others, use them as cost_rows
 *  and cost_columns in gesture_dtw_options. */
AIRBEND_API void gesture_alignment_plot_size(size_t a_frame_count, size_t b_frame_count,
                                             size_t *rows, size_t *columns);

/** Draws every take against every other, with chains in blue and bridges in orange. */
AIRBEND_API airbend_status gesture_web_draw(const gesture_web *web, airbend_picture *picture,
                                            airbend_error *error);

/** Draws each gesture's template in a row: joints as figures over time, or channels as curves. */
AIRBEND_API airbend_status gesture_model_draw(const gesture_model *model, airbend_picture *picture,
                                              airbend_error *error);

/** The first line of a timeline, which libsmoke reads. */
#define GESTURE_TIMELINE_HEADER                                                      \
    "time,gesture,strength,dx,dy,dz,x,y,z,id,start,end,confidence,peak,joint,speed," \
    "world_x,world_y,world_z,world_dx,world_dy,world_dz,take_start\n"

/** What a timeline calls an event: its gesture's label, or "track". */
AIRBEND_API const char *gesture_event_name(const gesture_model *model, const gesture_event *event);

/** Writes an event as a line of a timeline, under a name such as gesture_event_name's. A confidence
 *  of NaN is for what was not spotted, such as a key press, and leaves the columns from `start` on
 *  empty. */
AIRBEND_API airbend_status gesture_event_write_memory(const gesture_event *event, const char *name,
                                                      void **data, size_t *size,
                                                      airbend_error *error);

AIRBEND_END_DECLS
#endif
