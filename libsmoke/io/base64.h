/* Bytes as base64, for the data inside pages and glTF files. */
#ifndef LIBSMOKE_IO_BASE64_H
#define LIBSMOKE_IO_BASE64_H

#include "common/io/output.h"

void output_base64(output *to, const void *data, size_t size);

#endif
