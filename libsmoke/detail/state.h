/* The detail's part of a checkpoint. */
#ifndef LIBSMOKE_DETAIL_STATE_H
#define LIBSMOKE_DETAIL_STATE_H

#include "common/io/archive.h"

#include <smoke/detail.h>

void detail_save_state(const smoke_detail *self, archive_writer *archive);

/* Into a detail made with the same grid and options, which then continues with the same bytes.
 * Anything else marks the archive as damaged, and leaves the detail empty. */
airbend_status detail_restore_state(smoke_detail *self, archive_reader *archive,
                                    airbend_error *error);

#endif
