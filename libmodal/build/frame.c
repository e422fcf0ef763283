#include "libmodal/build/frame.h"

#include "libmodal/algebra/spectrum.h"

static grid_frame frame_along(point3 first, point3 second) {
    first = point3_unit(first);
    point3 third = point3_unit(point3_cross(first, second));
    return point3_length(third) > 0.5 ? (grid_frame){{first, point3_cross(third, first), third}}
                                      : FRAME_UNTURNED;
}

/* The largest face that is square to a direction, which may be zero. */
static point3 largest_face(const closed_mesh *mesh, point3 square_to) {
    point3 largest = {{0}};
    for (size_t i = 0; i < mesh->triangles.count; i++) {
        point3 normal = soup_area_vector(&mesh->points, mesh->triangles.at[i]);
        double area = point3_length(normal);
        if (area > point3_length(largest) && fabs(point3_dot(normal, square_to)) < 1e-3 * area)
            largest = normal;
    }
    return point3_unit(largest);
}

static grid_frame principal_axes(const closed_mesh *mesh) {
    point3 origin = mesh->points.at[mesh->triangles.at[0][0]], mean = {{0}};
    double spread[3][DENSE_PAD] = {{0}}, total = 0, values[9];
    for (size_t i = 0; i < 3 * mesh->triangles.count; i++) {
        const uint32_t *corners = mesh->triangles.at[i / 3];
        double weight = point3_length(soup_area_vector(&mesh->points, corners));
        point3 at = point3_sub(point3_lerp(mesh->points.at[corners[i % 3]],
                                           mesh->points.at[corners[(i + 1) % 3]], 0.5),
                               origin);
        total += weight;
        mean = point3_step(mean, at, weight);
        for (int j = 0; j < 9; j++)
            spread[j / 3][j % 3] += weight * at.at[j / 3] * at.at[j % 3];
    }
    for (int j = 0; j < 9; j++)
        spread[j / 3][j % 3] -= mean.at[j / 3] * mean.at[j % 3] / total;
    spectrum_find((matrix){(double *)spread, 3, 3, DENSE_PAD}, values);
    return frame_along((point3){{spread[0][0], spread[0][1], spread[0][2]}},
                       (point3){{spread[1][0], spread[1][1], spread[1][2]}});
}

static double boxed_volume(const closed_mesh *mesh, const grid_frame *frame) {
    box3 box = BOX3_EMPTY;
    for (size_t i = 0; i < 3 * mesh->triangles.count; i++)
        box3_include(&box, frame_enter(frame, mesh->points.at[mesh->triangles.at[i / 3][i % 3]]));
    point3 size = point3_sub(box.high, box.low);
    return size.at[0] * size.at[1] * size.at[2];
}

grid_frame frame_choose(const closed_mesh *mesh) {
    point3 normal = largest_face(mesh, (point3){{0}});
    grid_frame frames[] = {FRAME_UNTURNED, frame_along(normal, largest_face(mesh, normal)),
                           principal_axes(mesh)};
    /* Axes along flat faces are worth a looser box. */
    const double handicaps[] = {1, 1.02, 1.3};
    size_t best = 0;
    double least = INFINITY;
    for (size_t i = 0; i < COUNT_OF(frames); i++) {
        double volume = handicaps[i] * boxed_volume(mesh, &frames[i]);
        best = volume < least ? i : best;
        least = fmin(least, volume);
    }
    return frames[best];
}
