#include "libairbend/play/scene_keys.h"

#include "common/error.h"
#include "common/text/number.h"

#include <stdio.h>

enum { VALUE_SIZE = 4 * NUMBER_TEXT_SIZE };

airbend_status set_number(smoke_scene *scene, const char *key, double value, airbend_error *error) {
    char text[NUMBER_TEXT_SIZE];
    number_format_double(text, value);
    return smoke_scene_set(scene, key, text, error);
}

airbend_status set_vector(smoke_scene *scene, const char *key, vec3 value, airbend_error *error) {
    char x[NUMBER_TEXT_SIZE], y[NUMBER_TEXT_SIZE], z[NUMBER_TEXT_SIZE], text[VALUE_SIZE];
    number_format_float(x, value.x);
    number_format_float(y, value.y);
    number_format_float(z, value.z);
    snprintf(text, sizeof text, "%s %s %s", x, y, z);
    return smoke_scene_set(scene, key, text, error);
}

airbend_status multiply_key(smoke_scene *scene, const char *key, double factor,
                            airbend_error *error) {
    char text[VALUE_SIZE];
    double value;
    TRY(smoke_scene_get(scene, key, text, sizeof text, error));
    return set_number(scene, key, number_parse(text, false, &value) ? value * factor : factor,
                      error);
}

airbend_status set_default(smoke_scene *scene, const char *key, const char *value,
                           airbend_error *error) {
    return smoke_scene_is_set(scene, key) ? AIRBEND_OK : smoke_scene_set(scene, key, value, error);
}

bool gesture_key_is_set(const smoke_scene *scene, const char *gesture, const char *key) {
    char path[256];
    snprintf(path, sizeof path, "gesture.%s.%s", gesture, key);
    return smoke_scene_is_set(scene, path);
}

airbend_status pin_key(smoke_scene *scene, const char *key, airbend_error *error) {
    char text[VALUE_SIZE];
    TRY(smoke_scene_get(scene, key, text, sizeof text, error));
    return smoke_scene_set(scene, key, text, error);
}
