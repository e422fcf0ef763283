/* Splitting long edges, so that values at the vertices describe the whole surface. */
#ifndef LIBMODAL_MESH_REFINE_H
#define LIBMODAL_MESH_REFINE_H

#include "libmodal/mesh/repair.h"

/* Halves edges until they are about `longest` at most, and leaves no crack. It allows longer ones
 * where it would otherwise add more than `most` points. False if memory runs out. */
bool mesh_refine(closed_mesh *mesh, double longest, size_t most);

#endif
