/* Lists of numbers in an option's value. */
#ifndef CLI_NUMBERS_H
#define CLI_NUMBERS_H

#include "cli/support/command.h"

/* Reads "1, -2.5,3" and returns how many there are: 0 if it is not such a list, or has more than
 * `most`, or one that is too large for a float. */
size_t cli_parse_numbers(const char *text, double *numbers, size_t most);

/* An option's "X,Y,Z". Exits on bad usage, and says that they are in `unit`. */
airbend_vec3 cli_parse_vector(const cli_call *call, const char *option, const char *text,
                              const char *unit);

#endif
