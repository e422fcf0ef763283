#include <gesture/version.h>

uint32_t gesture_version(void) {
    return AIRBEND_VERSION;
}
