/* Which libmodal is loaded. */
#ifndef MODAL_VERSION_H
#define MODAL_VERSION_H

#include <airbend/base.h>

AIRBEND_BEGIN_DECLS

/** The library's version, to compare with AIRBEND_VERSION. Thread-safe. */
AIRBEND_API uint32_t modal_version(void);

AIRBEND_END_DECLS
#endif
