#include "libsmoke/upgrade/version_1.h"

enum { WORD = 4, SHAPE_SIZE = 64, CHANNELS = 2 };
/* Stored values: a boundary, an advection, a placement and two projections. */
enum { PERIODIC = 2, SMOOTH = 1, CENTRED = 3, AUTO = 0, EXACT = 1 };

static const char *const channel_names[CHANNELS] = {"density", "temperature"};

typedef struct v1_options {
    uint32_t grid[3], boundary[6], advection;
    float lift[CHANNELS], decay[CHANNELS];
} v1_options;

static v1_options copy_options(archive_reader *from, archive_writer *to,
                               uint32_t in_place_of_auto) {
    v1_options options;
    archive_begin(to, "OPTS");
    for (int axis = 0; axis < 3; axis++) {
        options.grid[axis] = archive_copy_u32(from, to);
        archive_require(from, options.grid[axis] <= 2048);
    }
    archive_copy(from, to, 4, WORD); /* cell size and origin */
    for (int side = 0; side < 6; side++)
        options.boundary[side] = archive_copy_u32(from, to);
    uint32_t projection = archive_get_u32(from);
    archive_put_u32(to, projection == AUTO ? in_place_of_auto : projection);
    archive_copy_u32(from, to); /* block size */
    options.advection = archive_copy_u32(from, to);
    archive_get_into(from, options.lift, CHANNELS, WORD);
    archive_get_into(from, options.decay, CHANNELS, WORD);
    archive_copy(from, to, 24, WORD); /* from the viscosity to the walls' velocities */
    archive_end(to);
    return options;
}

static void copy_field(archive_reader *from, archive_writer *to, const v1_options *options,
                       int placement) {
    uint64_t count = 1;
    for (int axis = 0; axis < 3; axis++)
        count *=
            options->grid[axis] + (axis == placement && options->boundary[2 * axis] != PERIODIC);
    archive_copy(from, to, count, WORD);
}

static void copy_fields(archive_reader *from, archive_writer *to, const v1_options *options,
                        uint64_t cell_count) {
    const bool is_used[CHANNELS] = {true, archive_get_u32(from) != 0};
    archive_begin(to, "VELO");
    archive_put_u64(to, cell_count);
    for (int axis = 0; axis < 3; axis++)
        copy_field(from, to, options, axis);
    archive_end(to);
    for (int row = 0; row < CHANNELS; row++) {
        archive_begin(to, "CHAN");
        archive_put_text(to, channel_names[row]);
        archive_put_float(to, options->decay[row]);
        archive_put_float(to, options->lift[row]);
        archive_put_u32(to, is_used[row]);
        if (is_used[row])
            copy_field(from, to, options, CENTRED);
        archive_end(to);
    }
    if (options->advection != SMOOTH)
        return;
    archive_begin(to, "FILL");
    for (int placement = 0; placement <= CENTRED; placement++)
        copy_field(from, to, options, placement);
    archive_end(to);
}

static void copy_form(archive_reader *from, archive_writer *to) {
    archive_begin(to, "FORM");
    archive_copy_u32(from, to); /* id */
    uint64_t samples = 1;
    for (int axis = 0; axis < 3; axis++) {
        samples *= archive_copy_u32(from, to);
        archive_require(from, samples <= UINT32_MAX);
    }
    archive_copy(from, to, 3 + samples, WORD); /* the lowest corner, and the distances */
    archive_end(to);
}

static void copy_source(archive_reader *from, archive_writer *to) {
    float rates[CHANNELS];
    archive_begin(to, "SRCE");
    archive_copy(from, to, 5 * WORD + SHAPE_SIZE, 1); /* id, start, duration and shape */
    archive_get_into(from, rates, CHANNELS, WORD);
    archive_copy(from, to, 12 * WORD + SHAPE_SIZE, 1); /* from absorption to the last shape */
    for (int row = 0; row < CHANNELS; row++) {
        archive_begin(to, "RATE");
        archive_put_text(to, channel_names[row]);
        archive_put_float(to, rates[row]);
        archive_end(to);
    }
    archive_end(to);
}

static void copy_solver(archive_reader *from, archive_writer *to, uint32_t in_place_of_auto) {
    archive_require(from, archive_get_u32(from) == 1);
    v1_options options = copy_options(from, to, in_place_of_auto);
    uint64_t cell_count = archive_get_u64(from);
    /* Steps, times, totals, iterations and the last id. */
    copy_as_chunk(from, to, "TIME", 14 * WORD);
    copy_fields(from, to, &options, cell_count);
    for (size_t left = archive_get_count(from, 7 * WORD); left > 0; left--)
        copy_form(from, to);
    for (size_t left = archive_get_count(from, 2 * SHAPE_SIZE); left > 0; left--)
        copy_source(from, to);
    for (size_t left = archive_get_count(from, 2 * SHAPE_SIZE); left > 0; left--)
        copy_as_chunk(from, to, "OBST", WORD + 2 * SHAPE_SIZE);
    if (archive_get_u32(from))
        copy_as_chunk(from, to, "PUSH", 0);
}

/* A host may give its own options to a solver that it has loaded, and their projections must agree.
 */
void upgrade_solver_v1(archive_reader *from, archive_writer *to) {
    copy_solver(from, to, AUTO);
}

/* In release 1.0, auto was always exact. */
void upgrade_checkpoint_solver_v1(archive_reader *from, archive_writer *to) {
    copy_solver(from, to, EXACT);
}
