#include "libmocap/formats/table/point_rows.h"

#include "common/memory.h"
#include "common/strings.h"
#include "libmocap/formats/base/choice.h"
#include "libmocap/formats/people/subjects.h"
#include "libmocap/formats/table/hands.h"
#include "libmocap/formats/table/points.h"

#include <string.h>

/* One point of one hand or list. */
typedef struct listed_point {
    int32_t part, point; /* in the table's rosters; part may be NO_MATCH */
    size_t frame;        /* where it was last given, from 1 */
    vec3 latest, before; /* there, and in the frame before that it was in */
} listed_point;

typedef struct point_reader {
    track_table *table;
    point_log log;
    listed_point *joints;
    size_t joint_count, joint_capacity;
    key_index keys;
    double frame_key;
    double moment;      /* rows whose times differ by less may share a frame */
    int32_t pose;       /* the part that it is, or NO_MATCH */
    size_t rival_joint; /* the first of a second list that goes by the same name, or SIZE_MAX */
    bool prefers_rival, told_of_rivals;
} point_reader;

static airbend_status find_joint(point_reader *self, const double *values, size_t *joint,
                                 airbend_error *error) {
    const table_plan *plan = &self->table->plan;
    bool has_part = plan->part_column != NO_COLUMN && !isnan(values[plan->part_column]);
    int32_t part = has_part ? (int32_t)values[plan->part_column] : NO_MATCH,
            point = (int32_t)values[plan->point_column];
    uint64_t key = (uint64_t)(part + 1) * MAX_NAMES_IN_COLUMN + (uint64_t)point;
    int32_t found = self->joint_count ? key_index_find(&self->keys, key) : NO_MATCH;
    *joint = found == NO_MATCH ? self->joint_count : (size_t)found;
    if (found != NO_MATCH)
        return AIRBEND_OK;
    if (self->joint_count == MOCAP_MAX_JOINTS)
        return fail(error, AIRBEND_ELIMIT, "more than the limit of %d joints", MOCAP_MAX_JOINTS);
    if (!RESERVE(self->joints, self->joint_capacity, self->joint_count + 1) ||
        !key_index_add(&self->keys, key))
        return fail_memory(error);
    self->joints[self->joint_count++] = (listed_point){part, point, 0, VEC3_NAN, VEC3_NAN};
    return AIRBEND_OK;
}

/* Two hands or people may go by one name, or by none. The first point of the second decides for
 * all of its points, so that they are never mixed. */
static bool admit_rival(point_reader *self, size_t joint, vec3 position, uint64_t line) {
    const listed_point *known = &self->joints[joint];
    if (!self->told_of_rivals)
        warn_at(warnings_of(&self->table->options), csv_file(self->table->rows), line,
                "a point comes twice in one frame, and no column tells the two apart; the hand or "
                "person that is nearer to the last is followed");
    self->told_of_rivals = true;
    if (self->rival_joint == SIZE_MAX || self->rival_joint == joint) {
        self->rival_joint = joint;
        self->prefers_rival =
            vec3_distance(position, known->before) < vec3_distance(known->latest, known->before);
    }
    return self->prefers_rival;
}

static bool is_hand_or_face(const track_table *table, int32_t part) {
    if (part == NO_MATCH)
        return false;
    const char *name = table->parts.names[part];
    return !text_starts_with(name, "pose") && !text_ends_with(name, "pose") &&
           !text_ends_with(name, "body");
}

static airbend_status log_row(point_reader *self, const double *values, uint64_t line,
                              airbend_error *error) {
    const table_plan *plan = &self->table->plan;
    point_log *log = &self->log;
    size_t joint = SIZE_MAX;
    if (!isnan(values[plan->point_column]))
        TRY(find_joint(self, values, &joint, error));
    /* Each row may have a time of its own. With no clock, a frame ends where a point comes again.
     */
    double key = plan->frame_column != NO_COLUMN && !isnan(values[plan->frame_column])
                     ? values[plan->frame_column]
                     : plan_stamp(plan, values);
    bool is_again = joint != SIZE_MAX && self->joints[joint].frame == log->frame_count;
    double step = key - self->frame_key;
    if (log->frame_count == 0 ||
        (isnan(key) ? is_again : step != 0 && (is_again || !(fabs(step) < self->moment)))) {
        TRY(points_start_frame(log, plan_stamp(plan, values), error));
        is_again = false;
    }
    self->frame_key = key;
    if (joint == SIZE_MAX)
        return AIRBEND_OK;
    listed_point *known = &self->joints[joint];
    vec3 position = plan_position(&plan->joints[0], values, -INFINITY);
    if (is_again && !admit_rival(self, joint, position, line))
        return AIRBEND_OK;
    if (!is_again) {
        self->rival_joint = SIZE_MAX;
        known->before = isnan(known->latest.x) ? known->before : known->latest;
    }
    known->latest = position;
    known->frame = log->frame_count;
    int quality = plan->joints[0].quality;
    float visibility = quality == NO_COLUMN ? NAN : (float)values[quality];
    /* MediaPipe grades only the pose. */
    if (visibility == 0 && is_hand_or_face(self->table, known->part))
        visibility = NAN;
    return points_add(log, joint, position, visibility, error);
}

/* A third of the least time in which the first point comes round again, or 0. */
static double moment_of(const table_plan *plan, const row_store *rows) {
    const double *first = rows->values;
    double latest = plan_stamp(plan, first), least = INFINITY;
    for (size_t row = 1; plan->frame_column == NO_COLUMN && row < rows->count; row++) {
        const double *values = stored_row(rows, plan, row);
        if (values[plan->point_column] != first[plan->point_column] ||
            (plan->part_column != NO_COLUMN &&
             values[plan->part_column] != first[plan->part_column]))
            continue;
        least = fmin(least, plan_stamp(plan, values) - latest);
        latest = plan_stamp(plan, values);
    }
    return isfinite(least) ? least / 3 : 0;
}

static airbend_status log_rows(point_reader *self, row_store *rows, airbend_error *error) {
    enum { BATCH = 2048 };
    track_table *table = self->table;
    TRY(people_choose(table, rows, error));
    for (;; rows->count = 0) {
        TRY(row_store_fill(rows, table, BATCH, error));
        if (rows->count == 0)
            return AIRBEND_OK;
        if (self->log.frame_count == 0)
            self->moment = moment_of(&table->plan, rows);
        for (size_t row = 0; row < rows->count; row++) {
            uint64_t line = rows->places[row].line;
            airbend_status status = log_row(self, stored_row(rows, &table->plan, row), line, error);
            if (status != AIRBEND_OK) {
                error_locate(error, csv_file(table->rows), line);
                return status;
            }
        }
    }
}

/* The number of a point that has no other name, or -1. */
static long number_of(const point_reader *self, const listed_point *joint) {
    const char *name = self->table->points.names[joint->point];
    size_t digits = strspn(name, "0123456789");
    return digits > 0 && digits < 6 && !name[digits] ? strtol(name, NULL, 10) : -1;
}

/* The number of its wrist if the part has a hand's points, or else -1. */
static long first_of_hand(const point_reader *self, int32_t part) {
    long highest = 0, hand = (long)LAYOUT_MEDIAPIPE_HAND.joint_count;
    for (size_t i = 0; i < self->joint_count; i++)
        if (self->joints[i].part == part)
            highest = MAX(highest, number_of(self, &self->joints[i]));
    const char *name = self->table->parts.names[part],
               *heading = self->table->header.names.names[self->table->plan.part_column];
    bool says_hand = text_starts_with(heading, "hand") || text_ends_with(name, "hand") ||
                     name_among(name, "left right");
    return says_hand && highest <= hand ? highest == hand : -1;
}

/* The only list, and the first pose beside hands, keep plain names. */
static airbend_status add_joint(point_reader *self, const listed_point *joint, long wrist,
                                airbend_error *error) {
    const track_table *table = self->table;
    char prefix[WORD_SIZE] = "";
    if (joint->part != NO_MATCH && joint->part != self->pose && table->parts.count > 1)
        part_prefix(table->parts.names[joint->part], prefix);
    const char *own = table->points.names[joint->point];
    long number = number_of(self, joint);
    if (wrist >= 0 && number >= wrist) {
        own = LAYOUT_MEDIAPIPE_HAND.joints[number - wrist];
        self->log.clip->up_axis = LAYOUT_MEDIAPIPE_HAND.up_axis;
    }
    const char *before = *prefix ? prefix : is_digit(*own) && number >= 0 ? "landmark" : "";
    char *name = format_text("%s%s%s", before, *before ? "_" : "", own);
    airbend_status status =
        name ? clip_add_joint(self->log.clip, name, NO_JOINT, error) : fail_memory(error);
    free(name);
    return status;
}

/* Joints go by their lists' names, so that their order is the same in every take. */
static airbend_status name_joints(point_reader *self, uint32_t *places, airbend_error *error) {
    const roster *parts = &self->table->parts;
    self->pose = NO_MATCH;
    for (int32_t part = (int32_t)parts->count; part-- > 0;)
        self->pose = is_hand_or_face(self->table, part) ? self->pose : part;

    for (size_t named = 0; named < self->joint_count;) {
        int32_t part = INT32_MAX;
        for (size_t i = 0; i < self->joint_count; i++) {
            int32_t own = self->joints[i].part;
            if (self->joints[i].frame && part != NO_MATCH &&
                (own == NO_MATCH || part == INT32_MAX ||
                 strcmp(parts->names[own], parts->names[part]) < 0))
                part = own;
        }
        long wrist = is_hand_or_face(self->table, part) ? first_of_hand(self, part) : -1;
        for (size_t i = 0; i < self->joint_count; i++) {
            if (self->joints[i].part != part)
                continue;
            TRY(add_joint(self, &self->joints[i], wrist, error));
            self->joints[i].frame = 0;
            places[i] = (uint32_t)named++;
        }
    }
    for (size_t i = 0; i < self->log.sighting_count; i++)
        self->log.sightings[i].joint = places[self->log.sightings[i].joint];
    return AIRBEND_OK;
}

static airbend_status finish(point_reader *self, airbend_error *error) {
    const track_table *table = self->table;
    const table_plan *plan = &table->plan;
    const char *file = csv_file(table->rows);
    mocap_clip *clip = self->log.clip;
    clip->up_axis = plan->shape->up_axis;
    uint32_t *places = alloc_array(self->joint_count, sizeof *places);
    airbend_status status = places ? name_joints(self, places, error) : fail_memory(error);
    free(places);
    TRY(status);
    if (plan->joints[0].axes[2].column == NO_COLUMN && !table->layout) {
        const sensor_layout *used,
            *flat = layout_of_flat_points(clip, plan->joints[0].quality != NO_COLUMN,
                                          warnings_of(&table->options), file);
        if (flat)
            TRY(layout_name_points(clip, flat, false, &used, error));
    }
    clip->metres_per_unit = plan->shape->metres_per_unit;
    clip->fps = table->header.fps;
    track_clock clock = table->clock_is_text ? (track_clock){1} : clock_for_unit(plan->time_unit);
    TRY(points_finish(&self->log, plan->time_column != NO_COLUMN ? &clock : NULL, &table->options,
                      file, error));
    warn_of_no_takes(&table->options, file);
    return subjects_choose_in_clip(clip, &table->options, file, error);
}

airbend_status point_rows_read(track_table *table, mocap_clip **out, airbend_error *error) {
    TRY(clip_new(MOCAP_POINTS, "csv", out, error));
    point_reader self = {table, {.clip = *out}, .rival_joint = SIZE_MAX};
    row_store rows = {0};
    airbend_status status = log_rows(&self, &rows, error);
    row_store_free(&rows);
    if (status == AIRBEND_OK)
        status = finish(&self, error);
    points_free(&self.log);
    key_index_free(&self.keys);
    free(self.joints);
    return status;
}
