#include "libsmoke/scene/mesh.h"

#include "common/error.h"
#include "common/mesh/obj.h"
#include "libsmoke/field/domain.h"

static exact_point find_pivot(const obj_mesh *self, const object_settings *of) {
    exact_point pivot = {0};
    for (int axis = 0; axis < AXIS_COUNT && of->pivot != PIVOT_ORIGIN; axis++) {
        double low = INFINITY, high = -INFINITY;
        for (size_t i = 0; i < self->corner_count; i++) {
            low = fmin(low, self->points[self->corners[i]].at[axis]);
            high = fmax(high, self->points[self->corners[i]].at[axis]);
        }
        bool is_up = axis == (of->place.up == UP_Z ? AXIS_Z : AXIS_Y);
        pivot.at[axis] = is_up && of->pivot == PIVOT_BASE ? low : (low + high) / 2;
    }
    return pivot;
}

static airbend_status place_vertices(const obj_mesh *self, const object_settings *of,
                                     triangle_mesh *mesh, airbend_error *error) {
    mesh->vertices = alloc_array(mesh->vertex_count, sizeof *mesh->vertices);
    if (!mesh->vertices)
        return fail_memory(error);
    exact_point pivot = find_pivot(self, of);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        const double *at = self->points[i].at;
        vec3 vertex = {(float)(at[0] - pivot.at[0]), (float)(at[1] - pivot.at[1]),
                       (float)(at[2] - pivot.at[2])};
        if (of->place.up == UP_Z)
            vertex = (vec3){vertex.x, vertex.z, -vertex.y};
        mesh->vertices[i] = vec3_scale(vertex, value_or(of->place.scale, 1));
    }
    mesh->low = mesh->high = mesh->vertices[mesh->corners[0]];
    for (size_t i = 1; i < mesh->corner_count; i++) {
        mesh->low = vec3_lowest(mesh->low, mesh->vertices[mesh->corners[i]]);
        mesh->high = vec3_highest(mesh->high, mesh->vertices[mesh->corners[i]]);
    }
    return AIRBEND_OK;
}

airbend_status mesh_parse_obj(const object_settings *of, triangle_mesh *mesh,
                              airbend_error *error) {
    obj_mesh read;
    input *from;
    TRY(input_open_memory(of->mesh.bytes, of->mesh.size, of->mesh.path, &from, error));
    TRY(obj_read(from, &read, error));
    mesh->corners = read.corners;
    mesh->corner_count = read.corner_count;
    mesh->vertex_count = read.vertex_count;
    airbend_status status = place_vertices(&read, of, mesh, error);
    free(read.points);
    return status;
}

void mesh_release(triangle_mesh *mesh) {
    free(mesh->vertices);
    free(mesh->corners);
    *mesh = (triangle_mesh){.low = mesh->low, .high = mesh->high};
}

smoke_shape mesh_box(const triangle_mesh *mesh, smoke_shape pose) {
    vec3 middle = quat_rotate(pose.rotation, vec3_lerp(mesh->low, mesh->high, 0.5f));
    return (smoke_shape){SMOKE_SHAPE_BOX, vec3_add(pose.position, middle), pose.rotation,
                         vec3_scale(vec3_sub(mesh->high, mesh->low), 0.5f)};
}
