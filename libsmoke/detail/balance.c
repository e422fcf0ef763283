#include "libsmoke/detail/balance.h"

/* In cells. */
typedef struct moments {
    double mass, centre[3], covariance[3][3];
} moments;

static moments measure(const cell_grid *grid) {
    moments sum = {0};
    for (int z = 0; z < grid->size[2]; z++) {
        for (int y = 0; y < grid->size[1]; y++) {
            const float *row = cell_grid_row(grid, y, z);
            double mass = 0, first = 0, second = 0;
            for (int x = 0; x < grid->size[0]; x++) {
                mass += row[x];
                first += (double)row[x] * x;
                second += (double)row[x] * x * x;
            }
            double weighted[3] = {first, mass * y, mass * z};
            sum.mass += mass;
            for (int a = 0; a < 3; a++) {
                sum.centre[a] += weighted[a];
                sum.covariance[a][0] += a == 0 ? second : first * (a == 1 ? y : z);
                sum.covariance[a][1] += weighted[a] * y;
                sum.covariance[a][2] += weighted[a] * z;
            }
        }
    }
    if (sum.mass <= 0)
        return sum;
    for (int a = 0; a < 3; a++)
        sum.centre[a] /= sum.mass;
    for (int a = 0; a < 3; a++)
        for (int b = 0; b < 3; b++)
            sum.covariance[a][b] = sum.covariance[a][b] / sum.mass - sum.centre[a] * sum.centre[b];
    return sum;
}

/* A gain of 1 + tilt . (p - centre) moves the centre by covariance * tilt. Solves for the tilt by
 * Gauss-Seidel; the spread within a cell keeps the diagonal positive. */
static void solve_tilt(const moments *present, const double goal[3], double tilt[3]) {
    const double spread_in_cell = 1.0 / 12;
    for (int sweep = 0; sweep < 64; sweep++) {
        for (int a = 0; a < 3; a++) {
            double rest = goal[a] - present->centre[a];
            for (int b = 0; b < 3; b++)
                rest -= a == b ? 0 : present->covariance[a][b] * tilt[b];
            tilt[a] = rest / (present->covariance[a][a] + spread_in_cell);
        }
    }
}

balance balance_find(const volume *fine, const cell_grid *coarse) {
    moments present = measure(&fine->means), wanted = measure(coarse);
    if (present.mass <= 0)
        return (balance){0};
    double tilt[3] = {0};
    solve_tilt(&present, wanted.centre, tilt);

    double gain = wanted.mass / present.mass, at_origin = 1;
    for (int a = 0; a < 3; a++)
        at_origin += tilt[a] * (0.5 / fine->factor - 0.5 - present.centre[a]);
    double per_voxel = gain / fine->factor;
    return (balance){(float)(gain * at_origin),
                     {(float)(tilt[0] * per_voxel), (float)(tilt[1] * per_voxel),
                      (float)(tilt[2] * per_voxel)}};
}
