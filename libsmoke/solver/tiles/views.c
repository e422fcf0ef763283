#include "libsmoke/solver/tiles/views.h"

#include <pthread.h>
#include <string.h>

typedef enum view_state { VIEW_STALE, VIEW_NEAR, VIEW_WHOLE } view_state;

typedef struct dense_view {
    float *values;
    view_state state;
    tile_mask *written; /* for each row of samples, the tiles that may not be 0 */
} dense_view;

struct dense_views {
    const tiling *tiles;
    pthread_mutex_t lock;
    grid dense, slab; /* the second is one layer of tiles */
    grid bricks;      /* laid out as the first, with the tiles that share a brick with one in use */
    tile_mask *brick_tiles;
    dense_view views[FIELD_COUNT];
    uint64_t solid_version;
    float *slab_fields[2];
    within_solver *within; /* with scratch of its own */
};

dense_views *views_create(const tiling *tiles) {
    dense_views *self = alloc_array(1, sizeof *self);
    if (!self)
        return NULL;
    const grid *cells = &tiles->air->grid;
    self->tiles = tiles;
    pthread_mutex_init(&self->lock, NULL);
    self->brick_tiles = alloc_array(tile_set_length(cells), sizeof *self->brick_tiles);
    self->dense = self->bricks = grid_make(cells->size, cells->boundary);
    self->slab =
        grid_make((int[]){cells->size[AXIS_X], TILE_EDGE, cells->size[AXIS_Z]}, cells->boundary);
    self->within = within_solver_create(&(air){.grid = self->dense}, TILE_EDGE);
    bool complete = self->within && self->brick_tiles && grid_make_tables(&self->bricks) &&
                    grid_make_tables(&self->dense) && grid_make_tables(&self->slab) &&
                    grid_need_fields(&self->slab, self->slab_fields, 2);
    for (dense_view *view = self->views; complete && view < self->views + FIELD_COUNT; view++) {
        view->written =
            alloc_array(grid_row_number(cells, cells->size[AXIS_Y] + 1, 0), sizeof *view->written);
        complete = view->written && grid_need_fields(&self->dense, &view->values, 1);
    }
    if (complete)
        return self;
    views_free(self);
    return NULL;
}

void views_free(dense_views *self) {
    if (!self)
        return;
    for (dense_view *view = self->views; view < self->views + FIELD_COUNT; view++) {
        grid_free_field(&self->dense, view->values);
        free(view->written);
    }
    grid_free_fields(&self->slab, self->slab_fields, 2);
    grid_free_tables(&self->slab);
    grid_free_tables(&self->dense);
    grid_free_tables(&self->bricks);
    free(self->brick_tiles);
    within_solver_free(self->within);
    pthread_mutex_destroy(&self->lock);
    free(self);
}

void views_forget(dense_views *self) {
    for (int id = 0; self && id < FIELD_COUNT; id++)
        self->views[id].state = VIEW_STALE;
}

/* Clears what is left of tiles that have gone, or of the far air. */
static void clear_layer(const dense_views *self, const dense_view *view, const grid *cells,
                        int placement, int y) {
    for (int z = 0; z < grid_extent(cells, placement, AXIS_Z); z++) {
        tile_mask *written = view->written + grid_row_number(cells, y, z);
        tile_mask tiles = grid_face_tiles(cells, placement, y, z);
        FOR_EACH_RUN(cells, *written & ~tiles, cells->size[AXIS_X], run)
            memset(view->values + grid_index(&self->dense, run.begin, y, z), 0,
                   (size_t)(run.end - run.begin + (placement == AXIS_X)) * sizeof(float));
        *written = tiles;
    }
}

static void spread_layer(const dense_views *self, const dense_view *view, transfer_job *job,
                         float scale, int y) {
    const grid *cells = &self->dense;
    block_kernels_for(self->tiles->air)->spread(job, (size_t)y, 0);
    for (int z = 0; z < grid_extent(cells, job->placement, AXIS_Z); z++) {
        view->written[grid_row_number(cells, y, z)] = grid_real_tiles(cells);
        float *row = view->values + grid_index(cells, 0, y, z);
        for (int x = 0; scale != 1 && x < cells->size[AXIS_X]; x++)
            row[x] *= scale;
    }
}

/* Volume files hold whole bricks, which are two tiles high and deep. */
static void find_bricks(dense_views *self) {
    const grid *cells = &self->tiles->air->grid;
    for (int y = 0; y < grid_tile_count(cells, AXIS_Y); y++) {
        for (int z = 0; z < grid_tile_count(cells, AXIS_Z); z++) {
            tile_mask *tiles = self->brick_tiles + tile_set_index(cells, y, z);
            *tiles = 0;
            for (int near = 0; near < 4; near++)
                *tiles |= grid_tiles(cells, (y ^ near % 2) * TILE_EDGE, (z ^ near / 2) * TILE_EDGE);
        }
    }
    packing_set_tiles(&self->bricks, self->brick_tiles);
}

static void fill_bricks(const dense_views *self, const dense_view *view, int axis, int y) {
    const air *fluid = self->tiles->air;
    transfer_job job = {self->tiles->blocks,        &self->bricks, view->values,
                        fluid->far->velocity[axis], axis,          SPREAD_SAME_MEAN,
                        .kept = &fluid->grid};
    block_kernels_for(fluid)->spread(&job, (size_t)y, 0);
}

typedef struct fill_job {
    dense_views *views;
    view_request request;
    float *coarse; /* with ghosts, or NULL for zeros */
} fill_job;

static void fill_layer(void *context, size_t layer, size_t worker) {
    (void)worker;
    const fill_job *job = context;
    const dense_views *self = job->views;
    const grid *cells = &self->tiles->air->grid;
    const dense_view *view = &self->views[job->request.id];
    const int y = (int)layer, placement = field_placement(job->request.id);
    transfer_job far = {self->tiles->blocks, &self->dense, view->values,
                        job->coarse,         placement,    SPREAD_SAME_MEAN};
    if (job->coarse)
        spread_layer(self, view, &far, placement == CENTRED ? job->request.pressure_per_guess : 1,
                     y);
    else
        clear_layer(self, view, placement == CENTRED ? cells : &self->bricks, placement, y);
    if (!job->coarse && placement != CENTRED)
        fill_bricks(self, view, placement, y);
    packing_unpack_layer(cells, y, (packed_samples){job->request.values, placement}, &self->dense,
                         view->values);
}

/* The solver's threads may be busy with a picture, so this uses only the caller's. */
static void fill_view(dense_views *self, view_request request, float *coarse) {
    size_t layers = (size_t)grid_extent(&self->dense, field_placement(request.id), AXIS_Y);
    find_bricks(self);
    pool_run(NULL, layers, fill_layer, &(fill_job){self, request, coarse});
    self->views[request.id].state = coarse ? VIEW_WHOLE : VIEW_NEAR;
}

/* Makes the far air free of divergence, as it would be if its tiles came into use. */
static void settle_slab(dense_views *self, int y) {
    const air *fluid = self->tiles->air;
    partial_result partials[TILE_EDGE + 1];
    air_stretch stretches[TILE_EDGE];
    air slab = {self->slab, .path = fluid->path,
                .spare = {self->slab_fields[0], self->slab_fields[1]}, .partials = partials,
                .stretches = stretches};
    slab.grid.is_sparse = true;
    slab.grid.boundary[SMOKE_SIDE_TOP] = SMOKE_BOUNDARY_CLOSED;
    slab.grid.size[AXIS_Y] = MIN(TILE_EDGE, fluid->grid.size[AXIS_Y] - y);
    for (int z = -1; z <= slab.grid.size[AXIS_Z] + 1; z++)
        slab.grid.tiles[z + 1] = ~grid_tiles(&fluid->grid, y, z) & grid_real_tiles(&slab.grid);
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        slab.velocity[axis] =
            self->views[SMOKE_FIELD_VELOCITY_X + axis].values + grid_index(&self->dense, 0, y, 0);
        slab.sliding[axis].placement = CENTRED; /* which has nothing to pin */
    }
    tiling_settle(self->tiles, self->within, &slab);
}

static void fill_whole_velocity(dense_views *self) {
    const air *fluid = self->tiles->air;
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        fill_view(self, (view_request){SMOKE_FIELD_VELOCITY_X + axis, fluid->velocity[axis]},
                  fluid->far->velocity[axis]);
    for (int y = 0; y < self->dense.size[AXIS_Y]; y += TILE_EDGE)
        settle_slab(self, y);
}

const float *views_get(dense_views *self, view_request request) {
    const dense_view *view = &self->views[request.id];
    bool is_velocity = field_placement(request.id) != CENTRED;
    bool is_whole = !request.is_near_only && (is_velocity || request.id == SMOKE_FIELD_PRESSURE);
    pthread_mutex_lock(&self->lock);
    uint64_t solid_version = self->tiles->air->solid_version;
    if (self->solid_version != solid_version)
        self->views[SMOKE_FIELD_SOLID].state = VIEW_STALE;
    self->solid_version = solid_version;
    if (view->state < (is_whole ? VIEW_WHOLE : VIEW_NEAR)) {
        if (is_whole && is_velocity)
            fill_whole_velocity(self);
        else
            fill_view(self, request, is_whole ? self->tiles->far.guess : NULL);
    }
    pthread_mutex_unlock(&self->lock);
    return view->values;
}
