/* The columns of typed tables: the names that they go by, and the units in their headings. */
#ifndef LIBSMOKE_SCENE_COLUMNS_H
#define LIBSMOKE_SCENE_COLUMNS_H

#include "common/error.h"
#include "common/text/csv.h"

/* What a column holds, which decides the units that it may have. */
typedef enum quantity {
    QUANTITY_TEXT = 0,
    QUANTITY_TIME = 1,
    QUANTITY_LENGTH = 2,
    QUANTITY_ANGLE = 4, /* in degrees */
    QUANTITY_SPEED = 8,
    QUANTITY_SHARE = 16, /* a bare number, or a percentage */
    QUANTITY_PLACE = QUANTITY_SHARE | QUANTITY_LENGTH,
    QUANTITY_DIRECTION = QUANTITY_SHARE | QUANTITY_LENGTH | QUANTITY_SPEED
} quantity;

typedef struct column_kind {
    const char *name;
    quantity holds;
    bool has_axis;
    /* Other names, in lower case and parted by spaces. For a name that ends in an axis, as "dx"
     * does, they leave the axis out: "dir" stands for "dir_x" and "x dir". */
    const char *aliases;
} column_kind;

typedef struct table_column {
    int index;      /* -1 when it is absent */
    quantity holds; /* its kind's, or only what the unit in its heading measures */
    double multiplier, divisor;
} table_column;

#define POSITION_ALIASES "pos position loc location translate translation t p centre center"
#define ANGLE_ALIASES "rot rotation rotate angle euler rotationeuler"
#define QUATERNION_ALIASES "quat quaternion rotationquaternion orientation"
// clang-format off
#define TIME_COLUMN {"time", QUANTITY_TIME, .aliases = "t timestamp seconds"}
#define COLUMNS_OF_AXES(prefix, holds, aliases) \
    {prefix "x", holds, true, aliases}, {prefix "y", holds, true, aliases}, \
    {prefix "z", holds, true, aliases}
// clang-format on

/* Spaces part the words. */
bool is_among_words(const char *word, const char *words);

/* Opens a table whose header has the first `required` kinds, and finds all `count` of them. Close
 * it even on failure. */
airbend_status columns_open(input *from, const column_kind *kinds, size_t count, size_t required,
                            csv **table, table_column *columns, airbend_error *error);
/* Warns of each other column, unless it is for notes or among the words of `passed_over`. */
void columns_warn_of_others(const csv *table, const column_kind *kinds, const table_column *columns,
                            size_t count, const char *passed_over, warning_sink warnings);

/* Three angles with a fourth, as "rot_x" to "rot_w" are, become the quaternion if there is none. */
void columns_take_as_quaternion(table_column angles[3], table_column fourth,
                                table_column quaternion[4]);

/* For a column that the caller has found: reads the unit in brackets that its heading may have. */
airbend_status column_at(const csv *table, size_t index, quantity holds, table_column *column,
                         airbend_error *error);
/* The current row's value in seconds, metres or degrees. NaN when it is empty or absent. */
airbend_status column_read(csv *table, const table_column *column, double *value,
                           airbend_error *error);

#endif
