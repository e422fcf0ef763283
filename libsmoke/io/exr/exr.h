/* OpenEXR files, beyond the public calls. */
#ifndef LIBSMOKE_IO_EXR_EXR_H
#define LIBSMOKE_IO_EXR_EXR_H

#include <smoke/compositing.h>

/* Fails, and says what to install, if the library can't be loaded. */
airbend_status exr_require(airbend_error *error);

#endif
