/* The uncertainty of an attitude estimate, and the corrections that measurements call for. */
#ifndef MOCAP_ATTITUDE_KALMAN_H
#define MOCAP_ATTITUDE_KALMAN_H

/* Where each error is in the state. */
enum {
    ERROR_TURN = 0,     /* about east, north and up */
    ERROR_VELOCITY = 3, /* east and north */
    ERROR_BIAS = 5,     /* of the gyroscope */
    ERROR_GAIN = 8,     /* its scale and misalignment: a 3 x 3 matrix, by rows */
    ERROR_MAG_DELAY = 17,
    ERROR_COUNT,
    MOVING_ERRORS = ERROR_BIAS /* those that grow from the others */
};

typedef struct kalman {
    double covariance[ERROR_COUNT][ERROR_COUNT];
    double correction[ERROR_COUNT]; /* for the caller to apply and clear */
} kalman;

/* How much each error adds to each of the moving ones over a step. */
typedef struct error_growth {
    double from[MOVING_ERRORS][ERROR_COUNT];
} error_growth;

void kalman_predict(kalman *self, const error_growth *growth);

/* Takes in one measurement: `residual` is the sum of weights times errors, plus noise. */
void kalman_measure(kalman *self, const double weights[ERROR_COUNT], double residual,
                    double variance);

/* Starts an error afresh, unrelated to the others. */
void kalman_reset(kalman *self, int index, double deviation);

#endif
