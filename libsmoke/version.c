#include <smoke/version.h>

uint32_t smoke_version(void) {
    return AIRBEND_VERSION;
}
