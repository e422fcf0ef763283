#include "common/output.h"

#include "common/error.h"
#include "common/memory.h"
#include "common/text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

enum { BUFFER_SIZE = 65536, NAME_ATTEMPTS = 1000, TEMPORARY_NAME_SIZE = 64 };

struct output {
    char *name;      /* as the caller spelt it */
    char *target;    /* the same, past any symbolic link */
    char *temporary; /* NULL when writing directly */
    int descriptor;
    bool owns_descriptor, gzipped;
    int failure; /* the first errno */
    uint64_t position;
    z_stream zlib;
    size_t buffered;
    unsigned char buffer[BUFFER_SIZE];
};

/* Returns 0 or an errno value, as does open_target. */
static int open_temporary(output *self) {
    for (int attempt = 0; attempt < NAME_ATTEMPTS; attempt++) {
        char name[TEMPORARY_NAME_SIZE];
        snprintf(name, sizeof name, ".airbend-%ld-%d.tmp", (long)getpid(), attempt);
        char *path = path_beside(self->target, name);
        if (!path)
            return ENOMEM;
        self->descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        int code = errno;
        if (self->descriptor >= 0) {
            self->temporary = path;
            return 0;
        }
        free(path);
        if (code != EEXIST)
            return code;
    }
    return EEXIST;
}

static int open_target(output *self) {
    struct stat facts;
    bool exists = stat(self->name, &facts) == 0;
    if (exists && !S_ISREG(facts.st_mode)) {
        self->descriptor = open(self->name, O_WRONLY | O_CLOEXEC);
        return self->descriptor < 0 ? errno : 0;
    }
    if (exists && access(self->name, W_OK) != 0)
        return errno;
    self->target = exists ? realpath(self->name, NULL) : copy_text(self->name);
    if (!self->target)
        return exists ? errno : ENOMEM;
    int code = open_temporary(self);
    if (code == 0 && exists)
        fchmod(self->descriptor, facts.st_mode & 0777);
    return code;
}

airbend_status output_open(const char *path, output **out, airbend_error *error) {
    *out = NULL;
    if (!path || !path[0])
        return fail(error, AIRBEND_EINVAL, "the output's file name is empty");
    bool is_stdout = strcmp(path, "-") == 0;
    output *self = alloc_array(1, sizeof *self);
    if (!self || !(self->name = copy_text(is_stdout ? "stdout" : path))) {
        free(self);
        return fail_memory(error);
    }
    self->descriptor = STDOUT_FILENO;
    int code = is_stdout ? 0 : open_target(self);
    self->owns_descriptor = !is_stdout && code == 0;
    if (code == 0 && text_ends_with(path, ".gz")) {
        self->gzipped = deflateInit2(&self->zlib, Z_DEFAULT_COMPRESSION, Z_DEFLATED, 15 + 16, 8,
                                     Z_DEFAULT_STRATEGY) == Z_OK;
        code = self->gzipped ? 0 : ENOMEM;
    }
    if (code != 0) {
        output_discard(self);
        return code == ENOMEM ? fail_memory(error) : fail_system(error, path, "write", code);
    }
    *out = self;
    return AIRBEND_OK;
}

static void write_fully(output *self, const unsigned char *data, size_t size) {
    while (size > 0 && !self->failure) {
        ssize_t count = write(self->descriptor, data, size);
        if (count > 0) {
            data += count;
            size -= (size_t)count;
        } else if (count == 0 || errno != EINTR) {
            self->failure = count == 0 ? EIO : errno;
        }
    }
}

static void flush(output *self, bool last) {
    if (self->gzipped) {
        unsigned char packed[BUFFER_SIZE / 4];
        self->zlib.next_in = self->buffer;
        self->zlib.avail_in = (uInt)self->buffered;
        do {
            self->zlib.next_out = packed;
            self->zlib.avail_out = sizeof packed;
            deflate(&self->zlib, last ? Z_FINISH : Z_NO_FLUSH);
            write_fully(self, packed, sizeof packed - self->zlib.avail_out);
        } while (self->zlib.avail_out == 0);
        self->zlib.next_out = NULL;
    } else {
        write_fully(self, self->buffer, self->buffered);
    }
    self->buffered = 0;
}

void output_bytes(output *self, const void *data, size_t size) {
    const unsigned char *bytes = data;
    self->position += size;
    while (size > 0 && !self->failure) {
        size_t part = MIN(size, BUFFER_SIZE - self->buffered);
        memcpy(self->buffer + self->buffered, bytes, part);
        self->buffered += part;
        bytes += part;
        size -= part;
        if (self->buffered == BUFFER_SIZE)
            flush(self, false);
    }
}

airbend_status output_keep_up(output *self, airbend_error *error) {
    if (!self->temporary)
        flush(self, false);
    return self->failure ? fail_system(error, self->name, "write", self->failure) : AIRBEND_OK;
}

uint64_t output_position(const output *self) {
    return self->position;
}

airbend_status output_commit(output *self, airbend_error *error) {
    flush(self, true);
    if (self->owns_descriptor && close(self->descriptor) != 0 && !self->failure)
        self->failure = errno;
    self->owns_descriptor = false;
    if (self->temporary && !self->failure) {
        if (rename(self->temporary, self->target) == 0) {
            free(self->temporary);
            self->temporary = NULL;
        } else {
            self->failure = errno;
        }
    }
    airbend_status status =
        self->failure ? fail_system(error, self->name, "write", self->failure) : AIRBEND_OK;
    output_discard(self);
    return status;
}

void output_discard(output *self) {
    if (!self)
        return;
    if (self->gzipped)
        deflateEnd(&self->zlib);
    if (self->owns_descriptor)
        close(self->descriptor);
    if (self->temporary)
        unlink(self->temporary);
    free(self->temporary);
    free(self->target);
    free(self->name);
    free(self);
}
