/* Rewriting release 1.0's files, which have no chunks, as version 2. Nothing here may follow a
 * change to the rest of the library. */
#ifndef LIBSMOKE_UPGRADE_VERSION_1_H
#define LIBSMOKE_UPGRADE_VERSION_1_H

#include "common/io/archive.h"

void upgrade_solver_v1(archive_reader *from, archive_writer *to);
void upgrade_checkpoint_v1(archive_reader *from, archive_writer *to);
/* The state that is inside a checkpoint. */
void upgrade_checkpoint_solver_v1(archive_reader *from, archive_writer *to);

/* Passes `size` bytes on as a chunk of their own. */
static inline void copy_as_chunk(archive_reader *from, archive_writer *to, const char *tag,
                                 size_t size) {
    archive_begin(to, tag);
    archive_copy(from, to, size, 1);
    archive_end(to);
}

#endif
