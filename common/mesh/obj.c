#include "common/mesh/obj.h"

#include "common/error.h"
#include "common/memory.h"
#include "common/strings.h"
#include "common/text/number.h"

#include <math.h>
#include <string.h>

static const char spaces[] = " \t";

typedef struct obj_reader {
    input *from;
    obj_mesh *mesh;
    uint32_t *face;
    char *statement; /* a line, with those that continue it */
    size_t point_capacity, corner_capacity, face_capacity, statement_capacity;
} obj_reader;

static airbend_status read_vertex(obj_reader *self, char **rest, airbend_error *error) {
    exact_point point;
    for (int axis = 0; axis < 3; axis++) {
        const char *word = strtok_r(NULL, spaces, rest);
        if (!word || !number_parse(word, true, &point.at[axis]))
            return fail(error, AIRBEND_EPARSE, "a vertex needs three numbers");
        if (fabs(point.at[axis]) > 1e30)
            return fail(error, AIRBEND_EPARSE, "a vertex is too far away");
    }
    if (!RESERVE(self->mesh->points, self->point_capacity, self->mesh->vertex_count + 1))
        return fail_memory(error);
    self->mesh->points[self->mesh->vertex_count++] = point;
    return AIRBEND_OK;
}

/* "7", "7/2/5" or "-1", which counts back from the latest vertex. */
static airbend_status read_corner(char *word, const obj_mesh *mesh, uint32_t *index,
                                  airbend_error *error) {
    double number;
    word[strcspn(word, "/")] = '\0';
    if (!number_parse(word, false, &number) || number != floor(number) || number == 0 ||
        fabs(number) > (double)mesh->vertex_count)
        return fail(error, AIRBEND_EPARSE, "a face names vertex '%s', but there are %zu so far",
                    word, mesh->vertex_count);
    *index = (uint32_t)(number > 0 ? number - 1 : (double)mesh->vertex_count + number);
    return AIRBEND_OK;
}

static airbend_status read_face(obj_reader *self, char **rest, airbend_error *error) {
    obj_mesh *mesh = self->mesh;
    size_t count = 0;
    for (char *word; (word = strtok_r(NULL, spaces, rest)); count++) {
        if (!RESERVE(self->face, self->face_capacity, count + 1))
            return fail_memory(error);
        TRY(read_corner(word, mesh, &self->face[count], error));
    }
    if (count < 3)
        return fail(error, AIRBEND_EPARSE, "a face needs three vertices");
    if (!RESERVE(mesh->corners, self->corner_capacity, mesh->corner_count + 3 * (count - 2)))
        return fail_memory(error);
    if (!polygon_cut(self->mesh->points, self->face, count, mesh->corners + mesh->corner_count))
        return fail(error, AIRBEND_ELIMIT,
                    "a concave face has at most %d corners; export the mesh as triangles",
                    POLYGON_MAX_CONCAVE_CORNERS);
    mesh->corner_count += 3 * (count - 2);
    return AIRBEND_OK;
}

/* A backslash at the end of a line continues it. *found is false at the end. */
static airbend_status read_statement(obj_reader *self, bool *found, airbend_error *error) {
    *found = false;
    for (size_t used = 0;;) {
        char *line;
        TRY(input_line(self->from, &line, NULL, error));
        if (!line)
            return AIRBEND_OK;
        line[strcspn(line, "#")] = '\0';
        line = text_trim(line);
        size_t length = strlen(line);
        if (!RESERVE(self->statement, self->statement_capacity, used + length + 1))
            return fail_memory(error);
        memcpy(self->statement + used, line, length + 1);
        used += length;
        *found = true;
        if (length == 0 || line[length - 1] != '\\')
            return AIRBEND_OK;
        self->statement[used - 1] = ' ';
    }
}

static airbend_status read_statements(obj_reader *self, airbend_error *error) {
    for (;;) {
        bool found;
        char *rest = NULL;
        TRY(read_statement(self, &found, error));
        if (!found)
            return AIRBEND_OK;
        const char *word = strtok_r(self->statement, spaces, &rest);
        if (word && strcmp(word, "v") == 0)
            TRY(read_vertex(self, &rest, error));
        else if (word && strcmp(word, "f") == 0)
            TRY(read_face(self, &rest, error));
        else if (word && strcmp(word, "surf") == 0)
            return fail(error, AIRBEND_EPARSE,
                        "this is a NURBS surface; export the model as a polygon mesh");
    }
}

airbend_status obj_read(input *from, obj_mesh *mesh, airbend_error *error) {
    *mesh = (obj_mesh){0};
    obj_reader reader = {.from = from, .mesh = mesh};
    const char *name = input_name(reader.from);
    airbend_status status = read_statements(&reader, error);
    if (status == AIRBEND_EPARSE || status == AIRBEND_ELIMIT)
        error_locate(error, name, input_line_number(reader.from));
    if (status == AIRBEND_OK && mesh->corner_count == 0)
        status = fail_at(error, AIRBEND_EPARSE, name, 0, "no faces; expected an OBJ mesh");
    input_close(reader.from);
    free(reader.face);
    free(reader.statement);
    if (status != AIRBEND_OK)
        obj_release(mesh);
    return status;
}

void obj_release(obj_mesh *mesh) {
    free(mesh->points);
    free(mesh->corners);
    *mesh = (obj_mesh){0};
}
