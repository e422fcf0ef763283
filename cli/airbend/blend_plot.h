/* A picture of what a blend space can reach. */
#ifndef CLI_AIRBEND_BLEND_PLOT_H
#define CLI_AIRBEND_BLEND_PLOT_H

#include <mocap/blend_space.h>

/* Writes a PNG: a histogram for one dimension, or a scatter plot for each pair. `target` and
 * `reached` may be NULL together. Prints its own message. */
bool blend_plot(const mocap_blend_space *space, const float *target, const float *reached,
                const char *path);

#endif
