#include "libmocap/formats/table/planner.h"

#include "common/memory.h"
#include "common/strings.h"
#include "common/text/number.h"
#include "libmocap/formats/table/clock.h"
#include "libmocap/formats/table/units.h"

#include <string.h>

enum { LEAST_HAND_JOINTS = 5 };

#define HAND_NAMES "hand handid handindex handidx handno handnum handnumber"
#define SIDE_NAMES "handedness handlabel handtype handside side isright isleft"
#define DEVICE_NAMES                                                                          \
    "device deviceid devicename sensor sensorid sensorname sensortype imu imuid node nodeid " \
    "mac address placement"

/* These may also mean something else. The last list is the likeliest. */
static const char *const PERSON_NAMES[] = {
    "idx name label",
    "id subject subjectid participant participantid actor performer personnum personnumber "
    "personno people human humanid pedestrian skeleton detection detectionid instance objid"};

static const char *first_cell(const planner *self, int index) {
    return csv_cell(self->rows, index);
}

static int first_of_kind(const planner *self, column_kind kind) {
    for (size_t i = 0; i < self->names->count; i++)
        if (self->columns[i].kind == kind)
            return (int)i;
    return NO_COLUMN;
}

/* Among the columns that have no place yet and are no axis. */
static int first_named(const planner *self, const char *folded_names) {
    for (size_t i = 0; i < self->names->count; i++)
        if (self->plan->kinds[i] == COLUMN_IGNORED &&
            (self->columns[i].kind != COLUMN_COORDINATE || self->columns[i].tentative) &&
            name_among(self->names->names[i], folded_names))
            return (int)i;
    return NO_COLUMN;
}

static bool holds_fraction(const planner *self, int index) {
    double value;
    return number_parse(first_cell(self, index), true, &value) && value != floor(value);
}

/* A glove's "index" is a finger, and nothing is counted in fractions. */
static bool is_measurement(const planner *self, int index) {
    const char *name = self->names->names[index];
    if (name_among(name, "index") && first_named(self, "thumb middle") != NO_COLUMN)
        return true;
    return name_among(name, "index count counter sample line action activity point marker bone "
                            "joint body track") &&
           holds_fraction(self, index);
}

static void describe_columns(planner *self) {
    for (size_t i = 0; i < self->names->count; i++) {
        self->columns[i] = column_describe(self->names->names[i]);
        self->plan->kinds[i] = COLUMN_IGNORED;
    }
    for (int i = 0; i < (int)self->names->count; i++) {
        column *meaning = &self->columns[i];
        bool is_axis = meaning->kind == COLUMN_COORDINATE && !meaning->tentative;
        if (!is_axis && meaning->kind != COLUMN_CHANNEL && is_measurement(self, i))
            meaning->kind = COLUMN_CHANNEL;
        meaning->is_position |=
            is_axis && (self->made_by->marker_names ||
                        (self->header->spans_rows && word_among(meaning->unit, "mm")));
        if (!self->made_by->left_out || meaning->kind == COLUMN_FRAME ||
            (meaning->kind == COLUMN_TIME && meaning->rank > RANK_UNIT_ONLY))
            continue;
        word_list words;
        words_split(&words, self->names->names[i], strlen(self->names->names[i]));
        if (is_axis ? word_at_among(&words, words.count - 1, self->made_by->left_out)
                    : any_word_among(&words, self->made_by->left_out))
            meaning->kind = COLUMN_IGNORED;
    }
}

static int find_time(const planner *self, bool has_frames) {
    int best = NO_COLUMN;
    for (int i = 0; i < (int)self->names->count; i++) {
        const column *meaning = &self->columns[i];
        /* A device without a clock leaves its column empty. */
        bool is_unused = meaning->kind == COLUMN_TIME && !cell_is_number(first_cell(self, i)) &&
                         (meaning->rank == RANK_OTHER_CLOCK ||
                          (has_frames && cell_is_missing(first_cell(self, i))));
        if (meaning->kind == COLUMN_TIME && !is_unused &&
            (best < 0 || meaning->rank > self->columns[best].rank))
            best = i;
    }
    /* In another language, a first column in seconds is still the time. */
    bool first_is_time = unit_factor(self->columns[0].unit, QUANTITY_TIME) > 0 &&
                         !strchr(self->names->names[0], '/');
    return best == NO_COLUMN && first_is_time ? 0 : best;
}

static int find_frame(const planner *self) {
    int found = first_of_kind(self, COLUMN_FRAME);
    if (found != NO_COLUMN && !cell_is_value(first_cell(self, found)))
        return NO_COLUMN; /* a picture's name */
    if (self->header->has_sub_frames)
        return NO_COLUMN;
    if (found != NO_COLUMN || !self->made_by->counter)
        return found;
    return first_named(self, self->made_by->counter);
}

static void plan_clock(planner *self) {
    table_plan *plan = self->plan;
    plan->frame_column = find_frame(self);
    plan->time_column = find_time(self, plan->frame_column != NO_COLUMN);
    if (plan->time_column != NO_COLUMN) {
        const char *unit = self->columns[plan->time_column].unit;
        if (!*unit && self->made_by->time_unit)
            unit = self->made_by->time_unit;
        memcpy(plan->time_unit, unit, strlen(unit) + 1);
    }
    if (word_among(plan->time_unit, "frame frames sample samples")) {
        plan->frame_column = plan->time_column;
        plan->time_column = NO_COLUMN;
    }
    planner_take(self, plan->time_column, COLUMN_TIME);
    planner_take(self, plan->frame_column, COLUMN_FRAME);
}

/* A joint's axis, in the unit that the whole file states, or else in metres if its name has one. */
static value_source take_axis(planner *self, int index) {
    if (index == NO_COLUMN)
        return (value_source){NO_COLUMN, 0};
    const char *unit = self->columns[index].unit;
    double metres = unit_factor(unit, QUANTITY_LENGTH);
    if (*unit && metres == 0 && self->columns[index].axis == 0 &&
        !word_among(unit, "px pixel pixels"))
        planner_warn_of_unit(self, index);
    mocap_clip *shape = self->plan->shape;
    if (metres > 0 && shape->metres_per_unit == 0)
        shape->metres_per_unit = 1;
    planner_take(self, index, COLUMN_COORDINATE);
    return (value_source){index, metres > 0 ? metres / shape->metres_per_unit : 1};
}

static joint_source take_joint(planner *self, const column_group *group) {
    joint_source source = {.quality = group->quality};
    for (int axis = 0; axis < 3; axis++) {
        int index = group->axes[axis];
        if (index != NO_COLUMN && !self->columns[index].unit[0]) /* x may speak for all */
            memmove(self->columns[index].unit, self->columns[group->axes[0]].unit, WORD_SIZE);
        source.axes[axis] = take_axis(self, index);
    }
    planner_take(self, group->quality, COLUMN_QUALITY);
    return source;
}

static const column_group *bare_group(const planner *self) {
    for (size_t i = 0; i < self->groups.count; i++) {
        const column_group *group = &self->groups.items[i];
        if (!group->name[0] && (group_is_triple(group) || group_is_pair(group)))
            return group;
    }
    return NULL;
}

/* A hand's side tells it apart better than its place in the tracker's list. */
static void plan_parts(planner *self, const char *other_names) {
    int found = first_named(self, SIDE_NAMES);
    if (found == NO_COLUMN || holds_fraction(self, found))
        found = first_named(self, HAND_NAMES);
    if (found == NO_COLUMN)
        found = first_named(self, other_names);
    if (found == NO_COLUMN || holds_fraction(self, found))
        return;
    self->plan->part_column = found;
    planner_take(self, found, COLUMN_BODY);
}

/* MediaPipe's word for a quality. */
static bool has_visibility(const planner *self, const joint_source *joint) {
    const char *heading = joint->quality == NO_COLUMN ? "" : self->names->names[joint->quality];
    word_list words;
    words_split(&words, heading, strlen(heading));
    return any_word_among(&words, "visibility vis v");
}

/* Y points down in a picture, and so it does for MediaPipe. */
static mocap_axis usual_up_axis(const planner *self, const joint_source *joint) {
    bool is_in_picture = joint->axes[2].column == NO_COLUMN &&
                         (joint->quality != NO_COLUMN || (self->made_by->traits & IS_FLAT));
    return is_in_picture || has_visibility(self, joint) ? -MOCAP_AXIS_Y : self->made_by->up_axis;
}

/* "frame,landmark,x,y,z": a row per joint. */
static bool plan_rows_of_points(planner *self) {
    table_plan *plan = self->plan;
    const column_group *group = bare_group(self);
    if (!group)
        return false;
    int key = first_of_kind(self, COLUMN_POINT);
    if (key == NO_COLUMN && (group->quality != NO_COLUMN ||
                             (plan->frame_column != NO_COLUMN && plan->time_column == NO_COLUMN)))
        key = first_named(self, "id index name");
    if (key == NO_COLUMN)
        return false;
    plan->point_column = key;
    planner_take(self, key, COLUMN_POINT);
    plan->joints[0] = take_joint(self, group);
    plan->shape->up_axis = usual_up_axis(self, &plan->joints[0]);
    plan_parts(self, "type landmarktype part source group model");
    for (size_t i = 0; i < self->names->count; i++)
        if (self->columns[i].kind == COLUMN_CHANNEL || self->columns[i].kind == COLUMN_COORDINATE)
            warn_at(warnings_of(self->options), csv_file(self->rows), 0,
                    "column \"%s\" is left out, since each row is one point",
                    self->names->names[i]);
    return true;
}

/* Pairs are the joints of a flat track only if nothing has depth, and they are a body's worth or
 * come from a tracker. */
static bool is_flat(const planner *self) {
    size_t pairs = 0, graded = 0;
    for (size_t i = 0; i < self->groups.count; i++) {
        const column_group *group = &self->groups.items[i];
        if (group_is_triple(group))
            return false;
        pairs += group_is_pair(group);
        graded += group_is_pair(group) && group->quality != NO_COLUMN;
    }
    return pairs >= LEAST_BODY_JOINTS || graded > 1 || (pairs && (self->made_by->traits & IS_FLAT));
}

static void ignore_quality(table_plan *plan, size_t joint) {
    if (plan->joints[joint].quality != NO_COLUMN)
        plan->kinds[plan->joints[joint].quality] = COLUMN_IGNORED;
    plan->joints[joint].quality = NO_COLUMN;
}

/* A body has a wrist too, but no thumb's base after it. */
static bool is_named_as_hand_point(const mocap_clip *shape, size_t joint) {
    const sensor_layout *hand = &LAYOUT_MEDIAPIPE_HAND;
    joint += joint + 1 < shape->joint_count && text_ends_with(shape->joint_names[joint], "wrist");
    for (size_t i = 1; i < hand->joint_count; i++)
        if (text_ends_with(shape->joint_names[joint], hand->joints[i]))
            return true;
    return false;
}

/* MediaPipe leaves the visibility of a hand's or a face's landmarks at 0. */
static bool is_ungraded(const planner *self, size_t joint, const sensor_layout *used) {
    const mocap_clip *shape = self->plan->shape;
    const char *name = shape->joint_names[joint];
    double grade;
    if (used == &LAYOUT_MEDIAPIPE_HAND)
        return true;
    bool may_be = is_digit(name[strlen(name) - 1])
                      ? used == &LAYOUT_MEDIAPIPE || strstr(name, "hand") || strstr(name, "face")
                      : has_visibility(self, &self->plan->joints[joint]) &&
                            is_named_as_hand_point(shape, joint);
    return may_be &&
           !(number_parse(first_cell(self, self->plan->joints[joint].quality), true, &grade) &&
             grade > 0);
}

/* "x1,y1,x2,y2" among points that are named otherwise. */
static bool is_corner_of_box(const planner *self, size_t index) {
    const column_group *groups = self->groups.items;
    return index < 2 && self->groups.count > LEAST_BODY_JOINTS &&
           strcmp(groups[0].name, "1") == 0 && strcmp(groups[1].name, "2") == 0 &&
           !is_digit(groups[2].name[0]);
}

static airbend_status add_joints(planner *self, bool flat, size_t *graded, airbend_error *error) {
    table_plan *plan = self->plan;
    for (size_t i = 0; i < self->groups.count; i++) {
        const column_group *group = &self->groups.items[i];
        if (!group->name[0] || !(flat ? group_is_pair(group) : group_is_triple(group)) ||
            !group_may_be_position(group, self->columns))
            continue;
        if (flat && is_corner_of_box(self, i)) {
            planner_take(self, group->axes[0], COLUMN_IGNORED);
            planner_take(self, group->axes[1], COLUMN_IGNORED);
            continue;
        }
        plan->joints[plan->shape->joint_count] = take_joint(self, group);
        *graded += group->quality != NO_COLUMN;
        TRY(clip_add_joint(plan->shape, group->name, NO_JOINT, error));
    }
    return AIRBEND_OK;
}

static airbend_status plan_joints(planner *self, airbend_error *error) {
    table_plan *plan = self->plan;
    mocap_clip *shape = plan->shape;
    bool flat = is_flat(self), is_from_pictures = self->made_by->traits & IS_FLAT;
    size_t graded = 0;
    TRY(add_joints(self, flat, &graded, error));
    const sensor_layout *layout = self->layout, *used;
    if (flat)
        warn_at(warnings_of(self->options), csv_file(self->rows), 0,
                "no joint has a z column; it is read as 0");
    if (flat && !layout && !is_from_pictures)
        layout = layout_of_flat_points(shape, graded > 0, warnings_of(self->options),
                                       csv_file(self->rows));
    if (shape->joint_count)
        shape->up_axis = usual_up_axis(self, &plan->joints[0]);
    TRY(layout_name_points(shape, layout, graded > 0, &used, error));
    /* Where only a body's two hands have a state, it is Kinect's "open" or "closed". */
    bool has_hand_states = graded > 0 && graded <= 2 && shape->joint_count >= LEAST_BODY_JOINTS;
    for (size_t joint = 0; graded && joint < shape->joint_count; joint++) {
        int quality = plan->joints[joint].quality;
        if (quality != NO_COLUMN &&
            (is_ungraded(self, joint, used) ||
             (has_hand_states &&
              name_among(self->names->names[quality],
                         "handleftstate handrightstate lefthandstate righthandstate"))))
            ignore_quality(plan, joint);
    }
    return AIRBEND_OK;
}

static void plan_who_is_who(planner *self) {
    table_plan *plan = self->plan;
    if (plan->shape->joint_count >= LEAST_HAND_JOINTS)
        plan_parts(self, "");
    if (plan->body_column != NO_COLUMN)
        return;
    /* Where no sensor is known by its name, a number under "sensor" may be the reading. */
    int found = first_named(self, DEVICE_NAMES);
    if (found != NO_COLUMN && !holds_fraction(self, found) &&
        (plan->shape->joint_count || plan->sensor_count || !cell_is_value(first_cell(self, found))))
        plan->body_column = found;
    for (size_t i = 0; plan->shape->joint_count && i < COUNT_OF(PERSON_NAMES); i++)
        if ((found = first_named(self, PERSON_NAMES[i])) != NO_COLUMN)
            plan->body_column = found;
    plan->body_is_doubtful = plan->body_column != NO_COLUMN;
    planner_take(self, plan->body_column, COLUMN_BODY);
}

/* A joint that lacks an axis is a mistake, and would otherwise pass for two channels. */
static airbend_status check_no_half_joint(const planner *self, airbend_error *error) {
    const mocap_clip *shape = self->plan->shape;
    bool has_warned = false;
    for (size_t i = 0; (shape->joint_count || shape->channel_count) && i < self->groups.count;
         i++) {
        const column_group *group = &self->groups.items[i];
        int present = (group->axes[0] >= 0) + (group->axes[1] >= 0) + (group->axes[2] >= 0);
        int missing = group->axes[0] < 0 ? 0 : group->axes[1] < 0 ? 1 : 2;
        int some = group->axes[missing == 0];
        if (present != 2 || group->tentative || self->columns[some].kind != COLUMN_COORDINATE)
            continue;
        role known;
        const char *name = group->name;
        if (roles_detect(&name, 1, &known) && known != ROLE_NONE)
            return fail(error, AIRBEND_EPARSE, "joint \"%s\" has no %c column", name,
                        "xyz"[missing]);
        if (!has_warned)
            warn_at(warnings_of(self->options), csv_file(self->rows), 0,
                    "\"%s\" has no %c column, so its others are read as plain channels", name,
                    "xyz"[missing]);
        has_warned = true;
    }
    return AIRBEND_OK;
}

/* A heading runs on over the columns after it, so one that was moved has lost its owner. */
static airbend_status check_none_moved(const planner *self, airbend_error *error) {
    for (size_t i = 0; self->header->spans_rows && i < self->groups.count; i++) {
        const int *axes = self->groups.items[i].axes;
        int stray = axes[1] != NO_COLUMN ? axes[1] : axes[2];
        if (axes[0] == NO_COLUMN && stray != NO_COLUMN && !self->groups.items[i].tentative)
            return fail(error, AIRBEND_EPARSE,
                        "column %d, \"%s\", has no x under the same heading; keep each point's "
                        "columns together, with x first",
                        stray + 1, self->names->names[stray]);
    }
    return AIRBEND_OK;
}

static airbend_status plan_other_channels(planner *self, airbend_error *error) {
    for (size_t i = 0; i < self->names->count; i++) {
        column_kind kind = self->columns[i].kind;
        const char *name = self->names->names[i], *cell = first_cell(self, (int)i);
        /* The first may be the row's number, and headings say what theirs are. */
        if (!*name && i > 0 && !self->header->spans_rows && cell_is_number(cell))
            warn_at(warnings_of(self->options), csv_file(self->rows), csv_line(self->rows),
                    "column %zu has no name and is left out", i + 1);
        if (kind != COLUMN_CHANNEL && kind != COLUMN_COORDINATE)
            continue;
        if (!cell_is_value(cell) && (kind == COLUMN_CHANNEL || self->columns[i].tentative)) {
            warn_at(warnings_of(self->options), csv_file(self->rows), csv_line(self->rows),
                    "column \"%s\" holds text (\"%.40s\") and is left out", name, cell);
            continue;
        }
        double seconds;
        if (text_starts_with(name, "bbox") || clock_parse(cell, &seconds)) /* another clock */
            continue;
        planner_take(self, (int)i, COLUMN_CHANNEL);
        TRY(planner_add_channel(self, (value_source){(int)i, 1}, name, error));
    }
    return AIRBEND_OK;
}

static airbend_status plan_all(planner *self, airbend_error *error) {
    table_plan *plan = self->plan;
    describe_columns(self);
    TRY(clip_new(MOCAP_POINTS, "csv", &plan->shape, error));
    plan->shape->metres_per_unit = self->header->metres_per_unit;
    plan_clock(self);
    plan->body_column = first_of_kind(self, COLUMN_BODY);
    planner_take(self, plan->body_column, COLUMN_BODY);
    TRY(groups_gather(&self->groups, self->columns, self->names,
                      self->made_by->traits & HAS_HEADINGS, error));
    if (plan_rows_of_points(self))
        return AIRBEND_OK;

    TRY(check_none_moved(self, error));
    TRY(plan_joints(self, error));
    TRY(plan_sensors(self, error));
    int sign = first_named(self, "accelsign");
    plan->shape->accel_points_down = sign != NO_COLUMN && *first_cell(self, sign) == '-';
    planner_take(self, sign, COLUMN_IGNORED);
    TRY(check_no_half_joint(self, error));
    bool has_sensors = plan->shape->joint_count || plan->shape->channel_count;
    if (!has_sensors && first_named(self, "file") != NO_COLUMN &&
        first_named(self, "label") != NO_COLUMN)
        return fail(error, AIRBEND_EPARSE, "this is a manifest, not a recording");
    plan_who_is_who(self);
    /* Both are needed only to tell which rows share a frame. */
    if (plan->time_column != NO_COLUMN && plan->body_column == NO_COLUMN &&
        plan->part_column == NO_COLUMN) {
        planner_take(self, plan->frame_column, COLUMN_IGNORED);
        plan->frame_column = NO_COLUMN;
    }
    TRY(plan_other_channels(self, error));
    if (plan->shape->joint_count || plan->shape->channel_count)
        return AIRBEND_OK;
    return fail(error, AIRBEND_EPARSE,
                "no column holds motion: expected columns such as head_x, "
                "head_y and head_z, or other numbers");
}

airbend_status plan_build(table_plan *self, const table_header *header, const csv *rows,
                          const sensor_layout *layout, const mocap_read_options *options,
                          airbend_error *error) {
    enum { SUMMED_CHANNELS = 3 };
    size_t count = header->names.count;
    *self = (table_plan){.width = count,
                         .part_column = NO_COLUMN,
                         .point_column = NO_COLUMN,
                         .usual_fps = CAMERA_FPS};
    self->joints = alloc_array(count / 2 + 1, sizeof *self->joints);
    self->channels = alloc_array(count + SUMMED_CHANNELS, sizeof *self->channels);
    self->kinds = alloc_array(count, sizeof *self->kinds);
    planner state = {self, header, &header->names, header->made_by,
                     rows, layout, options,        alloc_array(count, sizeof(column))};
    airbend_status status = self->joints && self->channels && self->kinds && state.columns
                                ? plan_all(&state, error)
                                : fail_memory(error);
    if (status != AIRBEND_OK)
        error_locate(error, csv_file(rows), 0);
    groups_free(&state.groups);
    free(state.columns);
    return status;
}
