#include "libmocap/formats/table/hands.h"

#include "common/memory.h"
#include "common/strings.h"
#include "libmocap/formats/table/continuity.h"

#include <stdio.h>
#include <string.h>

enum { MAX_HANDS = 8 };

const char *part_prefix(const char *part, char prefix[WORD_SIZE]) {
    snprintf(prefix, WORD_SIZE, is_digit(*part) ? "hand_%.40s" : "%.40s", part);
    return prefix;
}

/* Each hand's place by its name, so that the order is the same in every take. */
static void order_hands(const roster *hands, size_t places[MAX_HANDS]) {
    for (size_t hand = 0; hand < hands->count; hand++) {
        places[hand] = 0;
        for (size_t other = 0; other < hands->count; other++)
            places[hand] += strcmp(hands->names[other], hands->names[hand]) < 0;
    }
}

static void shift_column(int *index, size_t offset) {
    *index += *index == NO_COLUMN ? 0 : (int)offset;
}

static airbend_status add_hand(table_plan *all, const table_plan *one, const char *hand,
                               size_t offset, airbend_error *error) {
    char prefix[WORD_SIZE];
    part_prefix(hand, prefix);
    const mocap_clip *shape = one->shape;
    for (size_t i = 0; i < shape->joint_count + shape->channel_count; i++) {
        bool is_joint = i < shape->joint_count;
        size_t channel = i - shape->joint_count;
        if (is_joint) {
            joint_source *joint = &all->joints[all->shape->joint_count];
            *joint = one->joints[i];
            for (int axis = 0; axis < 3; axis++)
                shift_column(&joint->axes[axis].column, offset);
            shift_column(&joint->quality, offset);
        } else {
            all->channels[all->shape->channel_count] = one->channels[channel];
            shift_column(&all->channels[all->shape->channel_count].column, offset);
        }
        char *name = format_text("%s_%s", prefix,
                                 is_joint ? shape->joint_names[i] : shape->channel_names[channel]);
        airbend_status status = !name      ? fail_memory(error)
                                : is_joint ? clip_add_joint(all->shape, name, NO_JOINT, error)
                                           : clip_add_channel(all->shape, name, error);
        free(name);
        TRY(status);
    }
    return AIRBEND_OK;
}

/* Fills in `all`'s joints, channels and shape. */
static airbend_status plan_all_hands(table_plan *all, const track_table *table,
                                     const size_t *places, airbend_error *error) {
    const table_plan *one = &table->plan;
    size_t hands = table->parts.count;
    all->joints = alloc_array(hands * one->shape->joint_count, sizeof *all->joints);
    all->channels = alloc_array(hands * one->shape->channel_count, sizeof *all->channels);
    if (!all->joints || !all->channels)
        return fail_memory(error);
    TRY(clip_new(MOCAP_POINTS, "csv", &all->shape, error));
    all->shape->up_axis = one->shape->up_axis;
    all->shape->metres_per_unit = one->shape->metres_per_unit;
    for (size_t place = 0; place < hands; place++)
        for (size_t hand = 0; hand < hands; hand++)
            if (places[hand] == place)
                TRY(add_hand(all, one, table->parts.names[hand], place * one->width, error));
    return AIRBEND_OK;
}

/* Of two rows that are given one side, whether the second is nearer to where that hand was. */
static bool is_nearer(const table_plan *plan, const double *before, const double *first,
                      const double *second, vec3 *poses) {
    size_t count = plan->shape->joint_count;
    plan_pose(plan, before, 0, poses);
    plan_pose(plan, first, 0, poses + count);
    float gap = pose_gap(poses, poses + count, count);
    plan_pose(plan, second, 0, poses + count);
    return pose_gap(poses, poses + count, count) < gap;
}

static airbend_status start_row(row_store *joined, size_t width, row_place place,
                                airbend_error *error) {
    if (!RESERVE(joined->values, joined->value_capacity, (joined->count + 1) * width) ||
        !RESERVE(joined->places, joined->place_capacity, joined->count + 1))
        return fail_memory(error);
    for (size_t i = 0; i < width; i++)
        joined->values[joined->count * width + i] = NAN;
    joined->places[joined->count++] = place;
    return AIRBEND_OK;
}

static airbend_status join_rows(row_store *joined, const track_table *table, const row_store *rows,
                                const size_t *places, vec3 *poses, airbend_error *error) {
    const table_plan *plan = &table->plan;
    int clock = plan->time_column != NO_COLUMN ? plan->time_column : plan->frame_column;
    size_t width = table->parts.count * plan->width;
    bool is_filled[MAX_HANDS] = {0}, has_warned = false;
    double frame_stamp = NAN;
    for (size_t row = 0; row < rows->count; row++) {
        const double *values = stored_row(rows, plan, row);
        bool has_hand = !isnan(values[plan->part_column]);
        size_t place = has_hand ? places[(size_t)values[plan->part_column]] : 0;
        /* With no clock, a frame ends where a hand comes round again. */
        if (row == 0 || (clock != NO_COLUMN ? !shares_frame(plan, rows, row, plan->part_column)
                                            : !has_hand || is_filled[place])) {
            TRY(start_row(joined, width, rows->places[row], error));
            memset(is_filled, 0, sizeof is_filled);
            frame_stamp = plan_stamp(plan, values);
        }
        double *frame = joined->values + (joined->count - 1) * width;
        double *own = frame + place * plan->width;
        if (has_hand && is_filled[place] && !has_warned) {
            warn_at(warnings_of(&table->options), csv_file(table->rows), rows->places[row].line,
                    "two hands of a frame have one name; the nearer to the last is kept");
            has_warned = true;
        }
        if (has_hand && (!is_filled[place] ||
                         (joined->count > 1 && is_nearer(plan, own - width, own, values, poses))))
            memcpy(own, values, plan->width * sizeof *own);
        is_filled[place] |= has_hand;
        if (clock != NO_COLUMN)
            frame[clock] = frame_stamp;
    }
    return AIRBEND_OK;
}

airbend_status hands_join(track_table *table, row_store *rows, airbend_error *error) {
    table_plan *plan = &table->plan;
    if (plan->part_column == NO_COLUMN)
        return AIRBEND_OK;
    TRY(row_store_fill(rows, table, SIZE_MAX, error));
    if (table->parts.count < 2)
        return AIRBEND_OK;
    if (table->parts.count > MAX_HANDS)
        return fail_at(error, AIRBEND_ELIMIT, csv_file(table->rows), 0,
                       "column \"%s\" names more than the limit of %d hands",
                       table->header.names.names[plan->part_column], MAX_HANDS);
    if (is_digit(*table->parts.names[0]))
        TRY(keep_ids_with_bodies(table, rows, plan->part_column, table->parts.count, error));
    size_t places[MAX_HANDS] = {0};
    order_hands(&table->parts, places);
    table_plan all = {0};
    row_store joined = {0};
    vec3 *poses = alloc_array(2 * plan->shape->joint_count, sizeof *poses);
    airbend_status status = poses ? plan_all_hands(&all, table, places, error) : fail_memory(error);
    if (status == AIRBEND_OK)
        status = join_rows(&joined, table, rows, places, poses, error);
    if (status == AIRBEND_OK) {
        SWAP(mocap_clip *, plan->shape, all.shape);
        SWAP(joint_source *, plan->joints, all.joints);
        SWAP(value_source *, plan->channels, all.channels);
        SWAP(row_store, *rows, joined);
        plan->width *= table->parts.count;
        plan->sensor_count = 0;
        plan->sums_accel = false;
    }
    free(poses);
    plan_free(&all);
    row_store_free(&joined);
    return status;
}
