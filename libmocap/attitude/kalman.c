#include "libmocap/attitude/kalman.h"

static double dot(const double a[ERROR_COUNT], const double b[ERROR_COUNT]) {
    double sum = 0;
    for (int i = 0; i < ERROR_COUNT; i++)
        sum += a[i] * b[i];
    return sum;
}

/* With F = I + G: F P F' = P + G P + (G P)' + G P G', and G has only its first rows. */
void kalman_predict(kalman *self, const error_growth *growth) {
    double spread[MOVING_ERRORS][ERROR_COUNT];
    for (int row = 0; row < MOVING_ERRORS; row++)
        for (int column = 0; column < ERROR_COUNT; column++)
            spread[row][column] = dot(growth->from[row], self->covariance[column]);
    for (int row = 0; row < MOVING_ERRORS; row++) {
        for (int column = row; column < ERROR_COUNT; column++) {
            double added = spread[row][column];
            if (column < MOVING_ERRORS)
                added += spread[column][row] + dot(spread[row], growth->from[column]);
            self->covariance[column][row] = self->covariance[row][column] += added;
        }
    }
}

void kalman_measure(kalman *self, const double weights[ERROR_COUNT], double residual,
                    double variance) {
    double shared[ERROR_COUNT];
    for (int i = 0; i < ERROR_COUNT; i++)
        shared[i] = dot(self->covariance[i], weights);
    double precision = 1 / (dot(weights, shared) + variance);
    double surprise = residual - dot(weights, self->correction);
    for (int row = 0; row < ERROR_COUNT; row++) {
        self->correction[row] += shared[row] * precision * surprise;
        for (int column = 0; column < ERROR_COUNT; column++)
            self->covariance[row][column] -= shared[row] * shared[column] * precision;
    }
}

void kalman_reset(kalman *self, int index, double deviation) {
    for (int i = 0; i < ERROR_COUNT; i++)
        self->covariance[i][index] = self->covariance[index][i] = 0;
    self->covariance[index][index] = deviation * deviation;
}
