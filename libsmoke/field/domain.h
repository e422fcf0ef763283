/* The box of cubic cells that everything happens in. */
#ifndef LIBSMOKE_FIELD_DOMAIN_H
#define LIBSMOKE_FIELD_DOMAIN_H

#include "common/math/vectors.h"

/* Also says where a field's samples are: on the faces normal to an axis, or at cell centres. */
enum { AXIS_X, AXIS_Y, AXIS_Z, AXIS_COUNT, CENTRED = AXIS_COUNT };

typedef struct domain_box {
    int32_t grid[AXIS_COUNT];
    float cell_size;
    vec3 origin, size; /* the lowest corner and the sides, in metres */
    /* The middle one of the three sides. A scene's default sizes and speeds are in this unit, so a
     * gesture looks the same in a room of any size. */
    float unit;
} domain_box;

static inline float middle_of(float a, float b, float c) {
    return MAX(MIN(a, b), MIN(MAX(a, b), c));
}

/* The bits of `corner` choose the high end along X, Y and Z. */
static inline vec3 box_corner(vec3 low, vec3 high, int corner) {
    return (vec3){corner & 1 ? high.x : low.x, corner & 2 ? high.y : low.y,
                  corner & 4 ? high.z : low.z};
}

static inline vec3 domain_extent(const domain_box *self) {
    return (vec3){(float)self->grid[AXIS_X], (float)self->grid[AXIS_Y], (float)self->grid[AXIS_Z]};
}

static inline domain_box domain_make(const int32_t grid[AXIS_COUNT], float cell_size, vec3 origin) {
    domain_box self = {{grid[AXIS_X], grid[AXIS_Y], grid[AXIS_Z]}, cell_size, origin};
    self.size = vec3_scale(domain_extent(&self), cell_size);
    self.unit = middle_of(self.size.x, self.size.y, self.size.z);
    return self;
}

static inline float domain_shortest_side(const domain_box *self) {
    return MIN(self->size.x, MIN(self->size.y, self->size.z));
}

/* Metres, over which smoke and flame have their usual opacity and brightness. It is 1 in a room
 * from 1 to 4 m wide, and beyond that scales with the room, as default sources do. */
static inline float domain_optical_unit(const domain_box *self) {
    float shortest = domain_shortest_side(self);
    return clampf(1, shortest / 4, shortest);
}

/* The point that lies these fractions across the domain. */
static inline vec3 domain_point(const domain_box *domain, vec3 fractions) {
    return (vec3){domain->origin.x + fractions.x * domain->size.x,
                  domain->origin.y + fractions.y * domain->size.y,
                  domain->origin.z + fractions.z * domain->size.z};
}

/* Where a point is, in cells from the lowest corner. */
static inline vec3 domain_to_cells(const domain_box *self, vec3 metres) {
    return vec3_scale(vec3_sub(metres, self->origin), 1 / self->cell_size);
}

/* Where a sample is, in metres. */
static inline vec3 domain_position(const domain_box *self, int placement, int x, int y, int z) {
    vec3 cells = {(float)x + (placement == AXIS_X ? 0 : 0.5f),
                  (float)y + (placement == AXIS_Y ? 0 : 0.5f),
                  (float)z + (placement == AXIS_Z ? 0 : 0.5f)};
    return vec3_add(self->origin, vec3_scale(cells, self->cell_size));
}

#endif
