#include "libsmoke/scene/camera_path.h"

#include "common/strings.h"
#include "libsmoke/render/camera.h"
#include "libsmoke/scene/camera_gltf.h"
#include "libsmoke/scene/domain.h"
#include "libsmoke/scene/performer.h"

#include <stdio.h>
#include <string.h>

/* The time, each camera_column, the W that makes "rot_x" and its like a quaternion, and whose row
 * it is. */
enum { FOURTH_CAMERA_ANGLE = 1 + CAMERA_COLUMNS, CAMERA_NAME, CAMERA_KIND_COUNT };
static const column_kind camera_kinds[CAMERA_KIND_COUNT] = {
    TIME_COLUMN,
    COLUMNS_OF_AXES("", QUANTITY_LENGTH, POSITION_ALIASES),
    COLUMNS_OF_AXES("target_", QUANTITY_LENGTH, "target look lookat aim"),
    COLUMNS_OF_AXES("r", QUANTITY_ANGLE, ANGLE_ALIASES),
    COLUMNS_OF_AXES("q", QUANTITY_SHARE, QUATERNION_ALIASES),
    {"qw", QUANTITY_SHARE, true, QUATERNION_ALIASES},
    {"roll", QUANTITY_ANGLE},
    {"field_of_view", QUANTITY_ANGLE, .aliases = "fov yfov"},
    {"focal_length", QUANTITY_LENGTH, .aliases = "focal lens"},
    {"ortho_height", QUANTITY_LENGTH},
    {"yaw", QUANTITY_ANGLE},
    {"pitch", QUANTITY_ANGLE},
    {"distance", QUANTITY_LENGTH},
    {"zoom", QUANTITY_SHARE},
    {"aspect", QUANTITY_SHARE},
    {"rw", QUANTITY_SHARE, true, ANGLE_ALIASES},
    {"camera", QUANTITY_TEXT}};

static const camera_settings *settings_of(const smoke_scene *scene) {
    return &scene->sections[SECTION_CAMERA].values.camera;
}

bool camera_path_has(const camera_path *self, camera_column first, size_t count) {
    for (size_t column = first; self->rows.count && column < first + count; column++)
        if (!isnan(self->rows.values[column]))
            return true;
    return false;
}

/* ---- Reading ---- */

/* A column has the range of the key that has its name. */
static airbend_status check_row(const keyframes *rows, const csv *table, airbend_error *error) {
    const float *row = rows->values + (rows->count - 1) * CAMERA_COLUMNS;
    for (size_t column = 0; column < CAMERA_ASPECT; column++) {
        const char *name = camera_kinds[1 + column].name;
        const scene_key *key = find_key(SECTION_CAMERA, column < CAMERA_ROLL ? "position" : name);
        bool is_turn = column == CAMERA_ROLL || column == CAMERA_YAW;
        float low = is_turn ? -1e5f : (float)key->low, high = is_turn ? 1e5f : (float)key->high;
        if (row[column] < low || row[column] > high)
            return fail_at(error, AIRBEND_EPARSE, csv_file(table), csv_line(table),
                           "%s is out of range; see camera.%s in `smoke scene`", name, key->name);
    }
    return rows->count > CAMERA_MAX_ROWS
               ? fail_at(error, AIRBEND_ELIMIT, csv_file(table), 0,
                         "it has more than the limit of %d keys", CAMERA_MAX_ROWS)
               : AIRBEND_OK;
}

/* The cameras that a table names, as far as they fit. */
typedef struct camera_names {
    char list[VALUE_TEXT_SIZE], *first;
    bool has_several;
} camera_names;

static airbend_status note_name(camera_names *self, const char *name, airbend_error *error) {
    char quoted[VALUE_TEXT_SIZE];
    snprintf(quoted, sizeof quoted, "'%s'", name);
    size_t length = strlen(self->list);
    if (!strstr(self->list, quoted))
        snprintf(self->list + length, sizeof self->list - length, "%s'%s'", length ? ", " : "",
                 name);
    if (!self->first && !(self->first = copy_text(name)))
        return fail_memory(error);
    self->has_several |= !text_equal(self->first, name);
    return AIRBEND_OK;
}

static airbend_status read_rows(camera_path *self, csv *table, const table_column *found,
                                camera_names *names, airbend_error *error) {
    const char *wanted = settings_of(self->scene)->name;
    bool has_names = found[CAMERA_NAME].index >= 0, has_row;
    for (;;) {
        TRY(csv_next(table, &has_row, error));
        if (!has_row)
            break;
        const char *name = csv_cell(table, found[CAMERA_NAME].index);
        TRY(note_name(names, name, error));
        if (has_names && !text_equal(name, wanted ? wanted : names->first))
            continue;
        TRY(keyframes_add_row(&self->rows, table, &found[0], found + 1, error));
        if (self->rows.count)
            TRY(check_row(&self->rows, table, error));
    }
    if (names->has_several && !wanted)
        return fail_at(error, AIRBEND_EINVAL, csv_file(table), 0,
                       "it has the cameras %s; choose one with camera.name", names->list);
    if (!self->rows.count && has_names && wanted && names->first)
        return fail_at(error, AIRBEND_EINVAL, csv_file(table), 0,
                       "it has no camera '%s' for camera.name, only %s", wanted, names->list);
    return self->rows.count
               ? AIRBEND_OK
               : fail_at(error, AIRBEND_EPARSE, csv_file(table), 0, "there are no rows");
}

static airbend_status read_table(camera_path *self, input *from, csv **table, warning_sink warnings,
                                 airbend_error *error) {
    table_column found[CAMERA_KIND_COUNT], *columns = found + 1;
    TRY(columns_open(from, camera_kinds, CAMERA_KIND_COUNT, 1, table, found, error));
    columns_take_as_quaternion(&columns[CAMERA_ANGLES], found[FOURTH_CAMERA_ANGLE],
                               &columns[CAMERA_QUATERNION]);
    /* A bare focal length is in millimetres. */
    if (columns[CAMERA_FOCAL_LENGTH].divisor != 1)
        columns[CAMERA_FOCAL_LENGTH].multiplier *= 1000;
    columns_warn_of_others(*table, camera_kinds, found, CAMERA_KIND_COUNT, "", warnings);
    camera_names names = {0};
    self->rows.column_count = CAMERA_COLUMNS;
    airbend_status status = read_rows(self, *table, found, &names, error);
    free(names.first);
    TRY(status);
    keyframes_align_quaternions(&self->rows, CAMERA_QUATERNION);
    keyframes_fill_gaps(&self->rows, INFINITY);
    if (!camera_path_has(self, 0, CAMERA_ASPECT))
        return fail_at(error, AIRBEND_EPARSE, csv_file(*table), 0,
                       "nothing moves; expected columns such as x, y, z, target_x, yaw or "
                       "focal_length");
    return AIRBEND_OK;
}

static vec3 middle_of_room(const smoke_scene *scene) {
    domain_box domain = domain_of(scene);
    return domain_point(&domain, vec3_all(0.5f));
}

airbend_status camera_path_load(const smoke_scene *scene, warning_sink warnings, camera_path *self,
                                airbend_error *error) {
    const scene_file *file = &settings_of(scene)->keyframes;
    *self = (camera_path){scene};
    if (!file->path)
        return AIRBEND_OK;
    self->middle = middle_of_room(scene);
    input *from;
    csv *table = NULL;
    TRY(input_open_memory(file->bytes, file->size, file->path, &from, error));
    airbend_status status = read_table(self, from, &table, warnings, error);
    csv_close(table);
    input_close(from);
    return status;
}

void camera_path_release(camera_path *self) {
    keyframes_release(&self->rows);
}

/* ---- The camera at a moment ---- */

static vec3 vector_in(const float *row, camera_column first, vec3 otherwise) {
    return vector_or((vec3){row[first], row[first + 1], row[first + 2]}, otherwise);
}

/* The sensor lies along the picture's longer side. */
static float field_of_view_for(const smoke_scene *scene, float focal_length) {
    const int32_t *size = scene->sections[SECTION_SHOT].values.shot.size;
    float height = settings_of(scene)->sensor * (float)size[1] / (float)MAX(size[0], size[1]);
    return clampf(2 * atanf(height / 2 / focal_length) / RADIANS_PER_DEGREE, LEAST_FIELD_OF_VIEW,
                  MOST_FIELD_OF_VIEW);
}

/* The row's numbers win over the section's. `middle` is NaN until it is known. */
static void apply_row(const smoke_scene *scene, const float *row, vec3 middle, smoke_view *view) {
    const section *own = &scene->sections[SECTION_CAMERA];
    const camera_settings *keys = &own->values.camera;
    view->position = vector_in(row, CAMERA_POSITION, keys->view.position);
    view->target = vector_in(row, CAMERA_TARGET, keys->view.target);
    bool is_placed = vector_is_given(view->position);
    if (is_placed && isnan(middle.x))
        middle = middle_of_room(scene);
    view->target = vector_or(view->target, is_placed ? middle : vec3_all(0));
    if (is_placed)
        view->position = vector_or(view->position, middle);

    vec3 angles = vector_in(row, CAMERA_ANGLES, keys->angles);
    view->rotation = row_quaternion(row, CAMERA_QUATERNION);
    if (quat_dot(view->rotation, view->rotation) == 0 && vector_is_given(angles))
        view->rotation = quat_from_degrees(vector_or(angles, vec3_all(0)));
    view->roll = value_or(row[CAMERA_ROLL], keys->view.roll);
    view->yaw = value_or(row[CAMERA_YAW], keys->view.yaw);
    view->pitch = value_or(row[CAMERA_PITCH], keys->view.pitch);
    view->distance = value_or(row[CAMERA_DISTANCE], keys->view.distance);
    view->zoom = value_or(row[CAMERA_ZOOM], keys->view.zoom);

    float focal_length = value_or(row[CAMERA_FOCAL_LENGTH], keys->focal_length);
    view->field_of_view = value_or(row[CAMERA_FIELD_OF_VIEW],
                                   isnan(focal_length) ? keys->view.field_of_view
                                                       : field_of_view_for(scene, focal_length));
    view->ortho_height = value_or(row[CAMERA_ORTHO_HEIGHT], keys->view.ortho_height);
    view->orthographic =
        section_gives(own, "orthographic") ? keys->view.orthographic : view->ortho_height > 0;
}

void camera_apply_keys(const smoke_scene *scene, smoke_view *view) {
    float row[CAMERA_COLUMNS];
    for (size_t column = 0; column < CAMERA_COLUMNS; column++)
        row[column] = NAN;
    apply_row(scene, row, vec3_all(NAN), view);
}

void camera_path_apply(const camera_path *self, double time, smoke_view *view) {
    const camera_settings *keys = settings_of(self->scene);
    if (!self->rows.count)
        return;
    keyframe_span span = keyframes_at(&self->rows, time - keys->offset, JUST_AFTER, keys->loop);
    float row[CAMERA_COLUMNS];
    for (size_t column = 0; column < CAMERA_COLUMNS; column++)
        row[column] =
            keys->smooth ? span_smooth_value(span, column) : span_value(span, column, NAN);
    apply_row(self->scene, row, self->middle, view);
    if (!keys->smooth && camera_path_has(self, CAMERA_QUATERNION, 4))
        view->rotation = span_rotation(span, CAMERA_QUATERNION);
}
