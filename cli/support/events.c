#include "cli/support/events.h"

#include "cli/support/message.h"

#include <stdlib.h>
#include <string.h>

void cli_put_event_header(FILE *stream) {
    fputs(GESTURE_TIMELINE_HEADER, stream);
}

bool cli_put_named_event(FILE *stream, const char *name, const gesture_event *event) {
    void *row;
    size_t size;
    airbend_error error;
    if (!cli_ok(gesture_event_write_memory(event, name, &row, &size, &error), &error))
        return false;
    fwrite(row, 1, size, stream);
    free(row);
    return true;
}

void cli_check_follows(const cli_call *call, cli_list requests) {
    for (size_t i = 0; i < requests.count; i++)
        if (!strchr(requests.items[i], '='))
            cli_usage_error(call, "--follow takes LABEL=JOINT, such as track=right_hand");
}
