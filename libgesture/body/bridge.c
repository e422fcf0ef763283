#include "libgesture/body/bridge.h"

#include "common/memory.h"

/* In squared body units. The first stands for a tracker's noise and for where another rig puts the
 * same joint; the second leaves the body's position free, which makes the weights sum to 1. */
#define JOINT_VARIANCE 3e-3
#define POSITION_VARIANCE 1e3

/* Cholesky's factor, in place in the lower triangle. */
static void factorise(double *matrix, size_t size) {
    for (size_t row = 0; row < size; row++) {
        for (size_t column = 0; column <= row; column++) {
            double rest = matrix[row * size + column];
            for (size_t k = 0; k < column; k++)
                rest -= matrix[row * size + k] * matrix[column * size + k];
            matrix[row * size + column] = column == row ? sqrt(fmax(rest, JOINT_VARIANCE / 2))
                                                        : rest / matrix[column * size + column];
        }
    }
}

static void solve(const double *factor, size_t size, double *vector) {
    for (size_t row = 0; row < size; row++) {
        for (size_t k = 0; k < row; k++)
            vector[row] -= factor[row * size + k] * vector[k];
        vector[row] /= factor[row * size + row];
    }
    for (size_t row = size; row-- > 0;) {
        for (size_t k = row + 1; k < size; k++)
            vector[row] -= factor[k * size + row] * vector[k];
        vector[row] /= factor[row * size + row];
    }
}

static double covariance_of(const body *target, size_t a, size_t b) {
    return target->covariance[a * target->joint_count + b] + POSITION_VARIANCE +
           (a == b ? JOINT_VARIANCE : 0);
}

static void predict_joint(bridge *self, const body *target, const double *factor, size_t lacking,
                          double *solution) {
    size_t present = self->present_count, joint = self->joints[present + lacking];
    for (size_t i = 0; i < present; i++)
        solution[i] = covariance_of(target, joint, self->joints[i]);
    solve(factor, present, solution);
    vec3 offset = target->rest[joint];
    for (size_t i = 0; i < present; i++) {
        self->weights[lacking * present + i] = (float)solution[i];
        offset = vec3_sub(offset, vec3_scale(target->rest[self->joints[i]], (float)solution[i]));
    }
    self->offsets[lacking] = offset;
}

bool bridge_build(bridge *self, const body *target, const int *sources) {
    *self = (bridge){.joints = alloc_array(target->joint_count, sizeof *self->joints)};
    if (!self->joints)
        return false;
    for (size_t joint = 0; joint < target->joint_count; joint++)
        if (sources[joint] >= 0)
            self->joints[self->present_count++] = joint;
    size_t present = self->present_count;
    for (size_t joint = 0; joint < target->joint_count; joint++)
        if (sources[joint] < 0)
            self->joints[present + self->lacking_count++] = joint;
    if (self->lacking_count == 0)
        return true;

    self->weights = alloc_array(self->lacking_count * present, sizeof *self->weights);
    self->offsets = alloc_array(self->lacking_count, sizeof *self->offsets);
    double *factor = alloc_array((present + 1) * present, sizeof *factor);
    bool allocated = self->weights && self->offsets && factor;
    if (allocated) {
        for (size_t row = 0; row < present; row++)
            for (size_t column = 0; column <= row; column++)
                factor[row * present + column] =
                    covariance_of(target, self->joints[row], self->joints[column]);
        factorise(factor, present);
        for (size_t i = 0; i < self->lacking_count; i++)
            predict_joint(self, target, factor, i, factor + present * present);
    }
    free(factor);
    return allocated;
}

void bridge_release(bridge *self) {
    free(self->joints);
    free(self->weights);
    free(self->offsets);
    *self = (bridge){0};
}

void bridge_fill(const bridge *self, const rest_fit *fit, float *frame) {
    size_t present = self->present_count;
    for (size_t lacking = 0; lacking < self->lacking_count; lacking++) {
        vec3 offset = rest_fit_offset(fit, self->offsets[lacking]);
        for (size_t i = 0; i < present; i++) {
            vec3 arm = vec3_sub(joint_at(frame, self->joints[i]), fit->centre);
            offset = vec3_add(offset, vec3_scale(arm, self->weights[lacking * present + i]));
        }
        set_joint(frame, self->joints[present + lacking], vec3_add(fit->centre, offset));
    }
}
