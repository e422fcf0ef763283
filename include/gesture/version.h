/* Which libgesture is loaded. */
#ifndef GESTURE_VERSION_H
#define GESTURE_VERSION_H

#include <airbend/base.h>

AIRBEND_BEGIN_DECLS

/** The library's version, to compare with AIRBEND_VERSION. Thread-safe. */
AIRBEND_API uint32_t gesture_version(void);

AIRBEND_END_DECLS
#endif
