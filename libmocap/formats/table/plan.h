/* Which columns of a table make which joints and channels. */
#ifndef MOCAP_FORMATS_TABLE_PLAN_H
#define MOCAP_FORMATS_TABLE_PLAN_H

#include "libmocap/formats/base/format.h"
#include "libmocap/formats/table/groups.h"
#include "libmocap/formats/table/header.h"

#define CAMERA_FPS 30.0
enum { LEAST_BODY_JOINTS = 8 };

typedef struct value_source {
    int column; /* NO_COLUMN gives 0: the depth of a flat track */
    double factor;
} value_source;

typedef struct joint_source {
    value_source axes[3];
    int quality;
} joint_source;

/* An inertial sensor's three channels. */
typedef struct sensor_source {
    sensor kind;
    size_t channel;
    bool has_unit;
} sensor_source;

typedef struct table_plan {
    mocap_clip *shape; /* names, unit and axes; no frames */
    joint_source *joints;
    value_source *channels;
    column_kind *kinds; /* per column; COLUMN_IGNORED for all that is not used */
    size_t width;       /* the values in a row */

    int time_column, frame_column;

    char time_unit[WORD_SIZE];
    double usual_fps; /* of the device that seems to have written it */

    /* These three hold numbers from the table's rosters. */
    int body_column;       /* who the row is about */
    int part_column;       /* which of their hands, or which list of landmarks */
    int point_column;      /* with one, each row is one joint: joints[0], and `shape` stays empty */
    bool body_is_doubtful; /* "id" may as well number the rows */

    sensor_source *sensors; /* in the order of their kinds */
    size_t sensor_count;
    /* Where a device gives acceleration only in two parts, the first three channels are their sum,
     * times sum_sign. */
    bool sums_accel;
    size_t linear_channel, gravity_channel;
    float sum_sign;
    bool turns_in_counts; /* the gyroscope's values are in no known unit */
} table_plan;

void plan_free(table_plan *self);

/* The first sensor of that kind that the file has, or NULL. */
sensor_source *plan_find_sensor(const table_plan *self, sensor kind);

/* The row's time or else its frame number, in the file's unit; NaN if the table has neither. */
static inline double plan_stamp(const table_plan *self, const double *values) {
    if (self->time_column != NO_COLUMN)
        return values[self->time_column];
    return self->frame_column != NO_COLUMN ? values[self->frame_column] : NAN;
}

static inline float plan_value(value_source source, const double *values) {
    return source.column == NO_COLUMN ? 0 : (float)(values[source.column] * source.factor);
}

/* NaN unless the row has all of it and it is tracked well enough. */
static inline vec3 plan_position(const joint_source *source, const double *values,
                                 float min_visibility) {
    float x = plan_value(source->axes[0], values), y = plan_value(source->axes[1], values),
          z = plan_value(source->axes[2], values);
    if (isnan(x + y + z) ||
        (source->quality != NO_COLUMN && (float)values[source->quality] < min_visibility))
        x = y = z = NAN;
    return (vec3){x, y, z};
}

static inline void plan_pose(const table_plan *self, const double *values, float min_visibility,
                             vec3 *positions) {
    for (size_t i = 0, count = self->shape->joint_count; i < count; i++)
        positions[i] = plan_position(&self->joints[i], values, min_visibility);
}

#endif
