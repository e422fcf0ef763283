#include "libgesture/input/tally.h"

enum { MOST_WARNINGS = 5 };

static void count_warning(void *user, const char *message) {
    tally *self = user;
    if (self->warning_count++ < MOST_WARNINGS)
        warn_at(self->sink, NULL, 0, "%s", message);
}

warning_sink tally_warnings(tally *self) {
    return (warning_sink){count_warning, self};
}

bool tally_note(tally *self, airbend_status status, const airbend_error *error) {
    if (status == AIRBEND_OK)
        return true;
    if (self->failure.status != AIRBEND_OK)
        warn_at(self->sink, NULL, 0, "%s", self->failure.message);
    self->failure = *error;
    return status != AIRBEND_ENOMEM;
}

airbend_status tally_finish(const tally *self, airbend_error *error) {
    if (self->warning_count > MOST_WARNINGS)
        warn_at(self->sink, NULL, 0, "and %zu more like those",
                self->warning_count - MOST_WARNINGS);
    if (self->failure.status != AIRBEND_OK && error)
        *error = self->failure;
    return self->failure.status;
}
