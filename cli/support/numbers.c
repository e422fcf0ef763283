#include "cli/support/numbers.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

size_t cli_parse_numbers(const char *text, double *numbers, size_t most) {
    for (size_t count = 0; count < most; text++) {
        char *end;
        numbers[count] = strtod(text, &end);
        if (end == text || !(fabs(numbers[count++]) <= FLT_MAX))
            return 0;
        text = end + strspn(end, " ");
        if (*text != ',')
            return *text ? 0 : count;
    }
    return 0;
}

airbend_vec3 cli_parse_vector(const cli_call *call, const char *option, const char *text,
                              const char *unit) {
    double parts[3];
    if (cli_parse_numbers(text, parts, 3) != 3)
        cli_usage_error(call, "%s takes X,Y,Z in %s, such as 0.1,0,0.05, not '%s'", option, unit,
                        text);
    return (airbend_vec3){(float)parts[0], (float)parts[1], (float)parts[2]};
}
