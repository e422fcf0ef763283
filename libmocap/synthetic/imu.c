#include "libmocap/synthetic/imu.h"

const char *const IMU_CHANNELS[IMU_CHANNEL_COUNT] = {
    "accel_x", "accel_y", "accel_z", "gyro_x", "gyro_y", "gyro_z", "mag_x", "mag_y", "mag_z"};

/* Seconds either side of a reading, for its differences. They act as the sensors' low-pass filters,
 * and a gyroscope's must be short for its turns to add up. */
static const float REACH = 0.04f, GYRO_REACH = 0.01f;
static const vec3 GRAVITY = {0, 9.81f, 0}, FIELD = {0, -43, -20};
/* Per metre of the performer's tracking noise. */
static const float ACCEL_NOISE = 20, GYRO_NOISE = 5, MAG_NOISE = 100;

typedef struct hand {
    vec3 position, axes[3];
} hand;

move imu_move(move original) {
    if (original.uses[SIDE_RIGHT] || !original.uses[SIDE_LEFT])
        return original;
    original.uses[SIDE_LEFT] = false;
    original.uses[SIDE_RIGHT] = true;
    for (int key = 0; key < original.key_count; key++)
        original.keys[key].x *= -1;
    return original;
}

static hand hand_at(const performer *person, const move *doing, double start, double time) {
    vec3 joints[ROLE_COUNT];
    performer_pose(person, doing, (float)(time - start) / doing->seconds, time, joints);
    /* The least turn from a direction whose opposite no move comes near, so it never flips. */
    quat facing = turn_about_y(person->yaw);
    vec3 along = quat_rotate(facing, vec3_normalize((vec3){0.3f, -0.3f, -0.9f}));
    vec3 across = vec3_normalize(vec3_cross((vec3){0, 1, 0}, along));
    quat swing =
        quat_between(along, vec3_sub(joints[ROLE_RIGHT_WRIST], joints[ROLE_RIGHT_SHOULDER]));
    along = quat_rotate(swing, along);
    across = quat_rotate(swing, across);
    return (hand){joints[ROLE_RIGHT_WRIST], {along, across, vec3_cross(along, across)}};
}

static void sense(const hand *self, vec3 world, float noise, rng *random, float *reading) {
    for (int axis = 0; axis < 3; axis++)
        reading[axis] = vec3_dot(world, self->axes[axis]) + noise * rng_normal(random);
}

void imu_read(const performer *person, const move *doing, double start, double time, rng *random,
              float reading[IMU_CHANNEL_COUNT]) {
    hand before = hand_at(person, doing, start, time - REACH);
    hand now = hand_at(person, doing, start, time);
    hand after = hand_at(person, doing, start, time + REACH);
    vec3 bend = vec3_sub(vec3_add(before.position, after.position), vec3_scale(now.position, 2));
    before = hand_at(person, doing, start, time - GYRO_REACH);
    after = hand_at(person, doing, start, time + GYRO_REACH);
    /* Over the three axes, e x de/dt sums to twice the angular velocity. */
    vec3 spin = {0, 0, 0};
    for (int axis = 0; axis < 3; axis++)
        spin = vec3_add(spin,
                        vec3_cross(now.axes[axis], vec3_sub(after.axes[axis], before.axes[axis])));
    sense(&now, vec3_add(vec3_scale(bend, 1 / (REACH * REACH)), GRAVITY),
          ACCEL_NOISE * person->noise, random, reading);
    sense(&now, vec3_scale(spin, 1 / (4 * GYRO_REACH)), GYRO_NOISE * person->noise, random,
          reading + 3);
    sense(&now, FIELD, MAG_NOISE * person->noise, random, reading + 6);
}
