/* What a model holds. Everything is in SI units and the mesh's own axes. */
#ifndef LIBMODAL_MODEL_MODEL_H
#define LIBMODAL_MODEL_MODEL_H

#include "common/math/geometry.h"
#include "libmodal/algebra/dense.h"
#include "libmodal/model/radiation.h"

#include <modal/model.h>

enum { MODEL_MAX_MODES = 1000, MODEL_MAX_BASIS = 96 };
/* A table of forces grows with the fourth power of the basis, so larger ones have points instead.
 */
enum { MODEL_MAX_TABLE = 32, MODEL_POINTS_PER_SHAPE = 8 };

/* Displacement fields that are orthonormal under the mass. */
typedef struct shape_set {
    size_t count;
    float *values;    /* [vertex][axis][shape] */
    double *momentum; /* [axis][shape]: the integral of density times the shape */
} shape_set;

/* Closed shells that face outwards and may overlap, whatever the mesh was like, with edges short
 * enough to interpolate the shapes along. Vertices that no triangle uses are the mesh's own. */
typedef struct model_surface {
    size_t vertex_count, source_vertex_count;
    vec3 *vertices, *normals;
    uint32_t *corners;     /* three per triangle */
    size_t triangle_count; /* those that the air touches, which come first */
    size_t closed_count;   /* with those that lie inside another shell, or line a cavity */
} model_surface;

/* Pairs go in the order (0, 0), (1, 0), (1, 1), (2, 0)... */
static inline size_t pairs_of(size_t count) {
    return count * (count + 1) / 2;
}

/* The elastic forces in the basis. Without points, the numbers are a table: the stiffness between
 * each pair of coordinates, with a row for its terms in 1, in each coordinate and in each pair of
 * them. With points, they are the shapes' gradients there, in nine rows each. */
typedef struct elastic_forces {
    matrix numbers;
    size_t point_count;
    double *volumes; /* that the points stand for */
} elastic_forces;

struct modal_model {
    modal_material material;
    double volume, centre[3], inertia[9];
    double frequency_error;
    bool clamped;
    model_surface surface;
    shape_set modes;
    double *frequencies, *damping; /* hertz, and ratios */
    shape_set basis;               /* for large deformation; its count may be 0 */
    double *basis_frequencies;     /* each of its shapes vibrates alone, when it is near rest */
    elastic_forces elastic;
    radiation radiation;
};

/* The shapes that a deformation's coordinates weigh. */
static inline const shape_set *model_deformation(const modal_model *self) {
    return self->basis.count ? &self->basis : &self->modes;
}

static inline const double *model_coordinate_frequencies(const modal_model *self) {
    return self->basis.count ? self->basis_frequencies : self->frequencies;
}

/* A vertex's X in every shape. Its Y and Z follow, `count` apart. */
static inline const float *shapes_at(const shape_set *self, size_t vertex) {
    return self->values + 3 * vertex * self->count;
}

static inline vec3 shape_at(const shape_set *self, size_t vertex, size_t shape) {
    const float *x = shapes_at(self, vertex) + shape;
    return (vec3){x[0], x[self->count], x[2 * self->count]};
}

static inline bool model_has_sound(const modal_model *self) {
    return self->radiation.band_count > 0;
}

static inline double model_mass(const modal_model *self) {
    return self->volume * self->material.density;
}

/* Works out the damping from the material and the frequencies. False if memory runs out. */
bool model_set_damping(modal_model *self);

/* How far a vertex has moved. */
vec3 shapes_displace(const shape_set *self, size_t vertex, const double *coordinates);

#endif
