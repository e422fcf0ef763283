#include "cli/support/events.h"

#include "cli/support/file.h"

#include <string.h>

void cli_put_event_header(FILE *stream) {
    fputs("time,gesture,strength,dx,dy,dz,x,y,z,id,start,end,confidence\n", stream);
}

static void put_vector(FILE *stream, airbend_vec3 value, bool known) {
    if (known)
        fprintf(stream, ",%.3f,%.3f,%.3f", value.x, value.y, value.z);
    else
        fputs(",,,", stream);
}

void cli_put_event(FILE *stream, const gesture_model *model, const gesture_event *event) {
    bool is_gesture = event->kind == GESTURE_EVENT_GESTURE;
    const char *name = is_gesture ? gesture_model_label(model, event->label) : "track";
    airbend_vec3 direction = event->direction;

    fprintf(stream, "%.3f,", event->time);
    cli_put_csv(stream, name);
    fprintf(stream, ",%.2f", event->strength);
    put_vector(stream, direction, direction.x != 0 || direction.y != 0 || direction.z != 0);
    /* Other gestures are left to happen where the scene puts them. */
    put_vector(stream, event->position, strcmp(name, "track") == 0);
    if (event->follower > 0)
        fprintf(stream, ",%d", (int)event->follower);
    else
        fputc(',', stream);
    if (is_gesture)
        fprintf(stream, ",%.3f,%.3f,%.3f\n", event->start, event->end, event->confidence);
    else
        fputs(",,,\n", stream);
}
