#include "common/math/key_times.h"

airbend_status key_times_check(key_times keys, airbend_error *error) {
    for (size_t key = 0; key < keys.count; key++)
        if (!isfinite(keys.seconds[key]) || (key > 0 && keys.seconds[key] < keys.seconds[key - 1]))
            return fail(error, AIRBEND_EPARSE, "a curve's keys are not in order of time");
    return AIRBEND_OK;
}

size_t key_before(const key_times *keys, double seconds, size_t *cursor) {
    double reached = seconds + key_slack(seconds);
    while (*cursor > 0 && keys->seconds[*cursor] > reached)
        --*cursor;
    while (*cursor + 1 < keys->count && keys->seconds[*cursor + 1] <= reached)
        ++*cursor;
    return *cursor;
}
