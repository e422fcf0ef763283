/* Which libsmoke is loaded. */
#ifndef SMOKE_VERSION_H
#define SMOKE_VERSION_H

#include <airbend/base.h>

AIRBEND_BEGIN_DECLS

/** The library's version, to compare with AIRBEND_VERSION. Thread-safe. */
AIRBEND_API uint32_t smoke_version(void);

AIRBEND_END_DECLS
#endif
