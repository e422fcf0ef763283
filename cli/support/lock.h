/* The locks of common/os/lock.h, with messages, and removed if a signal ends the program. */
#ifndef CLI_LOCK_H
#define CLI_LOCK_H

#include "common/os/lock.h"

/* If another program has it, this says so and waits its turn. Prints why it returns false. */
bool cli_lock_take(file_lock *lock, const char *path);
void cli_lock_release(file_lock *lock);

#endif
