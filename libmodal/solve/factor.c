#include "libmodal/solve/factor.h"

#include <stdatomic.h>
#include <string.h>

/* What a front leaves for its parent: the rows of its shared nodes, from column `skipped` on. */
typedef struct remainder_rows {
    matrix rows;
    size_t skipped;
} remainder_rows;

typedef struct factoring {
    sparse_factor *factor;
    remainder_rows *remainders;
    matrix stiffness; /* room for an element per worker */
    double *scratch;
    double *least; /* per unknown, by rank: the smallest pivot that is not all rounding */
    atomic_bool failed;
} factoring;

/* A row of a front, to be indexed from the column that *skipped gives. */
static double *front_row(const factoring *self, size_t index, size_t row, size_t *skipped) {
    matrix own = self->factor->rows[index];
    *skipped = row < own.rows ? 0 : self->remainders[index].skipped;
    return row < own.rows ? matrix_row(own, row)
                          : matrix_row(self->remainders[index].rows, row - own.rows);
}

static void add_piece(factoring *self, size_t index, uint32_t number, size_t worker) {
    const fe_system *system = self->factor->system;
    const front_tree *tree = &self->factor->tree;
    size_t count = system->function_count, places[MOST_FUNCTIONS], skipped;
    matrix stiffness = matrix_rows(self->stiffness, 3 * count * worker, 3 * count);
    element_matrices(system->family, system->cells->moving[number], system->material, system->shift,
                     stiffness, system_mass(system, number),
                     self->scratch + worker * ELEMENT_SCRATCH);
    matrix_mirror(stiffness);
    const uint32_t *nodes = system_nodes(system, number);
    for (size_t i = 0; i < count; i++)
        places[i] = nodes[i] == NODE_HELD
                        ? SIZE_MAX
                        : 3 * front_place(&tree->fronts[index], tree->ranks[nodes[i]]);
    for (size_t i = 0; i < 3 * count; i++) {
        if (places[i / 3] == SIZE_MAX)
            continue;
        const double *from = matrix_row(stiffness, i);
        double *to = front_row(self, index, places[i / 3] + i % 3, &skipped);
        for (size_t j = 0; j < count; j++)
            for (size_t axis = 0; axis < 3 && places[j] != SIZE_MAX && places[j] >= places[i / 3];
                 axis++)
                to[places[j] + axis - skipped] += from[3 * j + axis];
    }
}

static void add_child(factoring *self, size_t index, size_t child_index) {
    const front *child = &self->factor->tree.fronts[child_index];
    remainder_rows *left = &self->remainders[child_index];
    size_t count = child->node_count - child->own_count, skipped;
    for (size_t i = 0; i < 3 * count; i++) {
        const double *from = matrix_row(left->rows, i) + (3 * child->own_count - left->skipped);
        double *row = front_row(self, index, 3 * (size_t)child->in_parent[i / 3] + i % 3, &skipped);
        for (size_t j = i / 3; j < count; j++) {
            double *to = row + (3 * (size_t)child->in_parent[j] - skipped);
            to[0] += from[3 * j];
            to[1] += from[3 * j + 1];
            to[2] += from[3 * j + 2];
        }
    }
    free(left->rows.at);
    left->rows.at = NULL;
}

static void factor_front(factoring *self, size_t index, pool *threads, size_t worker) {
    const front_tree *tree = &self->factor->tree;
    const front *at = &tree->fronts[index];
    size_t size = 3 * at->node_count, own = 3 * at->own_count,
           skipped = own / DENSE_PAD * DENSE_PAD;
    matrix rows = self->factor->rows[index] = matrix_make(own, size);
    matrix rest = matrix_make(size - own, size - skipped);
    self->remainders[index] = (remainder_rows){rest, skipped};
    if (!rows.at || !rest.at) {
        self->failed = true;
        return;
    }
    bool is_leaf = front_is_leaf(tree, index);
    for (size_t i = 0; is_leaf && i < at->piece_count; i++)
        add_piece(self, index, tree->pieces[at->first_piece + i], worker);
    for (int side = 0; !is_leaf && side < 2; side++)
        add_child(self, index, at->children[side]);
    if (own == 0)
        return;
    double *least = self->least + 3 * (size_t)at->nodes[0];
    for (size_t i = 0; i < own; i++)
        least[i] = 1e-15 * fabs(matrix_row(rows, i)[i]) + 1e-100;
    const dense_kernels *kernels = self->factor->system->kernels;
    matrix_factor_rows(kernels, threads, rows, least);
    matrix_add_square(kernels, threads, rest, own, skipped, -1, rows);
}

static void factor_subtree(void *context, size_t subtree, size_t worker) {
    factoring *self = context;
    size_t root = self->factor->tree.subtrees[subtree];
    for (size_t index = self->factor->tree.fronts[root].first_front; index <= root && !self->failed;
         index++)
        factor_front(self, index, NULL, worker);
}

airbend_status factor_compute(sparse_factor *self, progress_span progress, airbend_error *error) {
    const fe_system *system = self->system;
    const front_tree *tree = &self->tree;
    size_t workers = pool_workers(system->threads), size = 3 * system->function_count;
    self->rows = alloc_array(tree->count, sizeof *self->rows);
    factoring job = {self, alloc_array(tree->count, sizeof(remainder_rows)),
                     matrix_make(workers * size, size),
                     alloc_aligned(workers * ELEMENT_SCRATCH, sizeof(double)),
                     alloc_array(3 * system->node_count, sizeof(double))};
    job.failed = !self->rows || !job.remainders || !job.stiffness.at || !job.scratch || !job.least;
    if (!job.failed)
        pool_run(system->threads, tree->subtree_count, factor_subtree, &job);
    airbend_status status = AIRBEND_OK;
    for (size_t index = 0; index < tree->count && !job.failed && status == AIRBEND_OK; index++)
        if (tree->fronts[index].is_top) {
            factor_front(&job, index, system->threads, 0);
            status = progress_at(progress, 0.5 + 0.5 * (double)index / (double)tree->count, error);
        }
    for (size_t index = 0; job.remainders && index < tree->count; index++)
        free(job.remainders[index].rows.at);
    free(job.remainders);
    free(job.stiffness.at);
    free(job.scratch);
    free(job.least);
    return job.failed ? fail_memory(error) : status;
}

void factor_release(sparse_factor *self) {
    for (size_t i = 0; self->rows && i < self->tree.count; i++)
        free(self->rows[i].at);
    free(self->rows);
    self->rows = NULL;
    fronts_release(&self->tree);
}

/* Each front works on rows of its own, so that subtrees never write to the same place. */
typedef struct substitution {
    const sparse_factor *factor;
    matrix fields;
    matrix *pending; /* per front, until its parent has taken it */
    atomic_bool failed;
} substitution;

static double *field_rows(const substitution *self, uint32_t rank) {
    return matrix_row(self->fields, 3 * (size_t)self->factor->tree.by_rank[rank]);
}

static void go_forward(substitution *self, size_t index) {
    const front_tree *tree = &self->factor->tree;
    const dense_kernels *kernels = self->factor->system->kernels;
    const front *at = &tree->fronts[index];
    size_t width = 3 * self->fields.stride;
    matrix x = self->pending[index] = matrix_make(3 * at->node_count, self->fields.columns);
    if (!x.at) {
        self->failed = true;
        return;
    }
    for (size_t i = 0; i < at->own_count; i++)
        memcpy(matrix_row(x, 3 * i), field_rows(self, at->nodes[i]), width * sizeof(double));
    for (int side = 0; side < 2 && !front_is_leaf(tree, index); side++) {
        const front *child = &tree->fronts[at->children[side]];
        matrix *left = &self->pending[at->children[side]];
        for (size_t i = child->own_count; i < child->node_count; i++)
            kernels->add(matrix_row(x, 3 * (size_t)child->in_parent[i - child->own_count]),
                         matrix_row(*left, 3 * i), width);
        free(left->at);
        left->at = NULL;
    }
    matrix_solve_forward(kernels, self->factor->rows[index], x);
    for (size_t i = 0; i < at->own_count; i++)
        memcpy(field_rows(self, at->nodes[i]), matrix_row(x, 3 * i), width * sizeof(double));
}

static void go_backward(substitution *self, size_t index, matrix x) {
    const front *at = &self->factor->tree.fronts[index];
    size_t bytes = 3 * self->fields.stride * sizeof(double);
    for (size_t i = 0; i < at->node_count; i++)
        memcpy(matrix_row(x, 3 * i), field_rows(self, at->nodes[i]), bytes);
    matrix_solve_backward(self->factor->system->kernels, self->factor->rows[index], x);
    for (size_t i = 0; i < at->own_count; i++)
        memcpy(field_rows(self, at->nodes[i]), matrix_row(x, 3 * i), bytes);
}

static void forward_in_subtree(void *context, size_t subtree, size_t worker) {
    (void)worker;
    substitution *self = context;
    size_t root = self->factor->tree.subtrees[subtree];
    for (size_t index = self->factor->tree.fronts[root].first_front; index <= root && !self->failed;
         index++)
        go_forward(self, index);
}

/* From a front down: through the top fronts only, or through none of them. */
static void backward_from(substitution *self, size_t root, bool in_top) {
    const front *fronts = self->factor->tree.fronts;
    size_t most = 0;
    for (size_t index = fronts[root].first_front; index <= root; index++)
        most = MAX(most, fronts[index].node_count);
    matrix x = matrix_make(3 * most, self->fields.columns);
    if (!x.at)
        self->failed = true;
    for (size_t index = root + 1; x.at && index-- > fronts[root].first_front;)
        if (fronts[index].is_top == in_top)
            go_backward(self, index, x);
    free(x.at);
}

static void backward_in_subtree(void *context, size_t subtree, size_t worker) {
    (void)worker;
    substitution *self = context;
    backward_from(self, self->factor->tree.subtrees[subtree], false);
}

bool factor_solve(const sparse_factor *self, matrix fields) {
    const front_tree *tree = &self->tree;
    substitution job = {self, fields, alloc_array(tree->count, sizeof(matrix))};
    if (!job.pending)
        return false;
    pool_run(self->system->threads, tree->subtree_count, forward_in_subtree, &job);
    for (size_t index = 0; index < tree->count && !job.failed; index++)
        if (tree->fronts[index].is_top)
            go_forward(&job, index);
    if (!job.failed) {
        backward_from(&job, tree->count - 1, true);
        pool_run(self->system->threads, tree->subtree_count, backward_in_subtree, &job);
    }
    for (size_t index = 0; index < tree->count; index++)
        free(job.pending[index].at);
    free(job.pending);
    return !job.failed;
}
