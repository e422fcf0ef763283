/* The unknowns of the moving pieces at one degree, and their mass. A set of displacement fields is
 * a matrix with a column for each field, and rows for the X, Y and Z of each node. */
#ifndef LIBMODAL_SOLVE_SYSTEM_H
#define LIBMODAL_SOLVE_SYSTEM_H

#include "libmodal/cells/cells.h"
#include "libmodal/cells/element.h"

#define NODE_HELD UINT32_MAX

enum { RIGID_MOTIONS = 6 };

typedef struct fe_system {
    const cell_set *cells;
    const element_family *family;
    const dense_kernels *kernels;
    pool *threads;
    elasticity material;
    double shift;          /* what is factored is stiffness + shift * mass */
    size_t function_count; /* per piece */
    uint32_t *nodes;       /* [piece][function] */
    size_t node_count;
    matrix masses; /* each piece's, one under another; filled in by factor_compute */
} fe_system;

/* The members before function_count are set. Release it even if memory runs out. */
bool system_init(fe_system *self, int degree);
void system_release(fe_system *self);

static inline const uint32_t *system_nodes(const fe_system *self, size_t piece_number) {
    return self->nodes + piece_number * self->function_count;
}

static inline matrix system_mass(const fe_system *self, size_t piece_number) {
    return matrix_rows(self->masses, piece_number * self->function_count, self->function_count);
}

static inline matrix system_fields(const fe_system *self, size_t count) {
    return matrix_make(3 * self->node_count, count);
}

/* Between all of the nodes and one piece's functions, for as many fields. Scattering adds. */
void system_gather(const fe_system *self, size_t piece_number, matrix fields, matrix local);
void system_scatter(const fe_system *self, size_t piece_number, matrix local, matrix fields);

/* Runs the task for each piece's number. Pieces that share nodes never run at once, and always run
 * in the same order. */
void system_each_piece(const fe_system *self, pool_task_fn *task, void *context);

/* to = mass * from. False if memory runs out. */
bool system_weigh(const fe_system *self, matrix from, matrix to);

/* Writes translations along the axes and then turns about them into the first columns. */
void system_rigid_motions(const fe_system *self, matrix fields);

#endif
