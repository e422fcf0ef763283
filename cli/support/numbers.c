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
