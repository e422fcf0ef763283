#include "libmodal/solve/system.h"

#include <string.h>

static void join_functions(const fe_system *self, size_t number, uint32_t *groups) {
    const piece *from = self->cells->moving[number];
    size_t count = self->function_count;
    for (int axis = 0; axis < 3; axis++) {
        const cut_cell *next = from->links[axis] ? cells_next(self->cells, from, axis) : NULL;
        for (size_t i = 0; i < count; i++) {
            int factor = self->family->factors[i][axis];
            uint32_t slot = (uint32_t)(1 + number * count + i);
            if (factor < 2 && from->held >> (2 * axis + factor) & 1)
                groups_join(groups, 0, slot);
            for (uint32_t j = 0; next && factor == 1 && j < next->shards.piece_count; j++)
                if (from->links[axis] >> j & 1 && next->pieces[j].number < PIECE_CLAMPED)
                    groups_join(groups, slot,
                                (uint32_t)(1 + next->pieces[j].number * count +
                                           self->family->across[i][axis]));
        }
    }
}

bool system_init(fe_system *self, int degree) {
    self->function_count = self->family->counts[degree];
    size_t slots = self->cells->moving_count * self->function_count;
    self->masses = matrix_make(slots, self->function_count);
    /* The first group is that of the held nodes. */
    uint32_t *groups = self->nodes = groups_make(1 + slots);
    if (!groups || !self->masses.at)
        return false;
    for (size_t i = 0; i < self->cells->moving_count; i++)
        join_functions(self, i, groups);
    self->node_count = groups_number(groups, 1 + slots) - 1;
    for (size_t i = 0; i < slots; i++)
        self->nodes[i] = groups[i + 1] ? groups[i + 1] - 1 : NODE_HELD;
    return true;
}

void system_release(fe_system *self) {
    free(self->nodes);
    free(self->masses.at);
    self->nodes = NULL;
    self->masses.at = NULL;
}

void system_gather(const fe_system *self, size_t piece_number, matrix fields, matrix local) {
    const uint32_t *nodes = system_nodes(self, piece_number);
    size_t bytes = 3 * fields.stride * sizeof(double);
    for (size_t i = 0; i < self->function_count; i++) {
        if (nodes[i] == NODE_HELD)
            memset(matrix_row(local, 3 * i), 0, bytes);
        else
            memcpy(matrix_row(local, 3 * i), matrix_row(fields, 3 * (size_t)nodes[i]), bytes);
    }
}

void system_scatter(const fe_system *self, size_t piece_number, matrix local, matrix fields) {
    const uint32_t *nodes = system_nodes(self, piece_number);
    for (size_t i = 0; i < self->function_count; i++)
        if (nodes[i] != NODE_HELD)
            self->kernels->add(matrix_row(fields, 3 * (size_t)nodes[i]), matrix_row(local, 3 * i),
                               3 * fields.stride);
}

typedef struct piece_round {
    const cell_set *cells;
    uint32_t parities;
    pool_task_fn *task;
    void *context;
} piece_round;

static void run_cell(void *context, size_t index, size_t worker) {
    const piece_round *round = context;
    const cut_cell *cell = &round->cells->cells[index];
    uint64_t key = cell->key;
    if (grid_place(key, 0) % 2 + grid_place(key, 1) % 2 * 2 + grid_place(key, 2) % 2 * 4 !=
        round->parities)
        return;
    for (uint32_t i = 0; i < cell->shards.piece_count; i++)
        if (cell->pieces[i].number < PIECE_CLAMPED)
            round->task(round->context, cell->pieces[i].number, worker);
}

void system_each_piece(const fe_system *self, pool_task_fn *task, void *context) {
    for (piece_round round = {self->cells, 0, task, context}; round.parities < 8; round.parities++)
        pool_run(self->threads, self->cells->cell_count, run_cell, &round);
}

typedef struct weighing {
    const fe_system *system;
    matrix from, to, scratch;
} weighing;

static void weigh_piece(void *context, size_t number, size_t worker) {
    const weighing *job = context;
    size_t rows = 3 * job->system->function_count;
    matrix local = matrix_rows(job->scratch, 2 * worker * rows, rows),
           weighed = matrix_rows(local, rows, rows);
    system_gather(job->system, number, job->from, local);
    matrix_clear(weighed);
    matrix_add_product(job->system->kernels, matrix_in_threes(weighed), 1,
                       as_it_is(system_mass(job->system, number)), matrix_in_threes(local));
    system_scatter(job->system, number, weighed, job->to);
}

bool system_weigh(const fe_system *self, matrix from, matrix to) {
    weighing job = {
        self, from, to,
        matrix_make(6 * self->function_count * pool_workers(self->threads), from.columns)};
    if (!job.scratch.at)
        return false;
    matrix_clear(to);
    system_each_piece(self, weigh_piece, &job);
    free(job.scratch.at);
    return true;
}

void system_rigid_motions(const fe_system *self, matrix fields) {
    point3 pivot = self->cells->moving[self->cells->moving_count / 2]->box.low;
    for (size_t number = 0; number < self->cells->moving_count; number++)
        for (size_t corner = 0; corner < 8; corner++) {
            const box3 *box = &self->cells->moving[number]->box;
            uint32_t node = system_nodes(self, number)[corner];
            for (int axis = 0; axis < 3 && node != NODE_HELD; axis++) {
                double at = (corner >> axis & 1 ? box->high : box->low).at[axis] - pivot.at[axis];
                int next = (axis + 1) % 3, last = (axis + 2) % 3;
                matrix_row(fields, 3 * (size_t)node + axis)[axis] = 1;
                matrix_row(fields, 3 * (size_t)node + next)[3 + last] = at;
                matrix_row(fields, 3 * (size_t)node + last)[3 + next] = -at;
            }
        }
}
