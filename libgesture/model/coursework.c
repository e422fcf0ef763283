#include "libgesture/learn/algebra.h"
#include "libgesture/model/model.h"

#include <stdlib.h>

airbend_status coursework_open(coursework *self, const gesture_set *set,
                               const airbend_threads *threads, airbend_error *error) {
    *self = (coursework){set, count_up(set->example_count), set->example_count};
    if (!self->examples)
        return fail_memory(error);
    return pool_create(threads, &self->workers, error);
}

void coursework_close(coursework *self) {
    free(self->examples);
    pool_free(self->workers);
}
