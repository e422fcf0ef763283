/* An inertial sensor in a synthetic performer's right hand. X points away from the shoulder, and
 * Y to the left when the arm is held forward. */
#ifndef MOCAP_SYNTHETIC_IMU_H
#define MOCAP_SYNTHETIC_IMU_H

#include "libmocap/synthetic/performer.h"

enum { IMU_CHANNEL_COUNT = 9 };

/* In m/s^2 with gravity, rad/s and microtesla. */
extern const char *const IMU_CHANNELS[IMU_CHANNEL_COUNT];

/* The move as someone makes it who holds the sensor: one for the left hand passes to the right. */
move imu_move(move original);

/* A noisy reading at `time`, during a move that began at `start`. */
void imu_read(const performer *person, const move *doing, double start, double time, rng *random,
              float reading[IMU_CHANNEL_COUNT]);

#endif
