#include <modal/version.h>

uint32_t modal_version(void) {
    return AIRBEND_VERSION;
}
