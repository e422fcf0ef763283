#include <mocap/version.h>

uint32_t mocap_version(void) {
    return AIRBEND_VERSION;
}
