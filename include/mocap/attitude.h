/* Attitude from an inertial sensor, one sample at a time. Unlike the rest of the library, and like
 * other IMU tools, it turns the sensor's axes into east, north and up: Z is up. */
#ifndef MOCAP_ATTITUDE_H
#define MOCAP_ATTITUDE_H

#include <mocap/stream.h>

AIRBEND_BEGIN_DECLS

typedef struct mocap_attitude mocap_attitude;

typedef struct mocap_attitude_options {
    uint64_t struct_size;
    /** Seconds by which the sensor's own filter delays its readings, up to 0.1. The default, -1,
     *  takes one sample period and at most 4 ms. */
    double latency;
} mocap_attitude_options;

typedef struct mocap_attitude_info {
    uint64_t struct_size;
    airbend_quat rotation;  /**< As the last update returned it. */
    airbend_vec3 gyro_bias; /**< rad/s, in the sensor's axes. */
    int32_t is_at_rest;
    int32_t is_field_disturbed; /**< The magnetometer is being ignored. */
    int32_t reserved;
    /** How often the gyroscope has missed a turn, so that the attitude was found afresh. */
    uint64_t times_lost;
} mocap_attitude_info;

/** Fills in the defaults. Pass sizeof *options. Thread-safe. */
AIRBEND_API void mocap_attitude_options_init(mocap_attitude_options *options, size_t size);

/** You own *out. Thread-safe. */
AIRBEND_API airbend_status mocap_attitude_create(const mocap_attitude_options *options,
                                                 mocap_attitude **out, airbend_error *error);

/** Takes the sample at `time`, in seconds, and returns the rotation from the sensor to the world.
 *  `gyro` is in rad/s. `accel` includes gravity and points up at rest; it and `mag` may be in any
 *  unit. Pass NULL or NaN for a reading that is missing; without a magnetometer, the heading
 *  starts at 0. Signs are continuous from call to call. It allocates nothing. */
AIRBEND_API airbend_quat mocap_attitude_update(mocap_attitude *filter, double time,
                                               const airbend_vec3 *gyro, const airbend_vec3 *accel,
                                               const airbend_vec3 *mag);

/** A set of MOCAP_SENSOR_ bits. */
typedef int32_t mocap_sensors;
enum { MOCAP_SENSOR_MAG = 1, MOCAP_SENSOR_ACCEL = 2 /**< Without it, mag_ is of no use either. */ };

/** Updates the filter from the rest of a stream's gyro_, accel_ and mag_ channels, apart from the
 *  sensors in `ignored`, adds a row of qx,qy,qz,qw to the recorder for each, and finishes it.
 *  The sensors are checked against each other. With a warning to the stream's callback, rates in
 *  deg/s are converted, and an accelerometer without gravity or a magnetometer that does not fit is
 *  left out. A file whose gyroscope and accelerometer contradict each other is refused, and a pipe
 *  gets a warning. `should_stop` may be NULL; being stopped gives AIRBEND_ECANCELED. */
AIRBEND_API airbend_status mocap_attitude_record(mocap_attitude *filter, mocap_stream *from,
                                                 mocap_sensors ignored, mocap_recorder *to,
                                                 mocap_stop_fn *should_stop, void *user,
                                                 airbend_error *error);

/** Pass sizeof *info. Thread-safe. */
AIRBEND_API void mocap_attitude_get_info(const mocap_attitude *filter, mocap_attitude_info *info,
                                         size_t size);

AIRBEND_API void mocap_attitude_free(mocap_attitude *filter);

AIRBEND_END_DECLS
#endif
