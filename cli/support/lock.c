#include "cli/support/lock.h"

#include "cli/support/interrupt.h"
#include "cli/support/message.h"

#include <errno.h>
#include <string.h>

bool cli_lock_take(file_lock *lock, const char *path) {
    int code = file_lock_take(lock, path, false);
    if (code == EWOULDBLOCK) {
        cli_note("waiting for another program to finish with %s", path);
        do
            code = file_lock_take(lock, path, true);
        while (code == EINTR && !cli_interrupted());
    }
    if (code != 0)
        return cli_fail("%s: cannot lock: %s", path, strerror(code));
    cli_remove_on_interrupt(lock->path);
    return true;
}

void cli_lock_release(file_lock *lock) {
    cli_keep_on_interrupt(lock->path);
    file_lock_release(lock);
}
