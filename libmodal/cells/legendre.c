#include "libmodal/cells/legendre.h"

#include "common/math/geometry.h"

void gauss_rules_init(gauss_rules *self) {
    for (int n = 1; n <= TERMS; n++)
        for (int i = 0; i < n; i++) {
            double x = -cos(PI * (i + 0.75) / (n + 0.5)), slope = 1, values[TERMS + 1];
            for (int step = 0; step < 6; step++) {
                legendre_values(x, n + 1, values);
                slope = n * (values[n - 1] - x * values[n]) / (1 - x * x);
                x -= values[n] / slope;
            }
            self->points[n][i] = x;
            self->weights[n][i] = 2 / ((1 - x * x) * slope * slope);
        }
}
