/* The types that all of Airbend's libraries have in common. It declares no functions, so it ties
 * no library to another. Every struct here is frozen.
 *
 * Conventions in all the libraries:
 *  - Seconds, metres, right-handed axes with Y up, quaternions as x,y,z,w, text as UTF-8.
 *  - A call that can fail returns an airbend_status and takes an airbend_error last. On failure
 *    its output handle is NULL and no file has changed.
 *  - Handles are opaque. Each has a *_free call, which accepts NULL. Any number of threads may
 *    share a handle through const pointers; a non-const call needs it to itself.
 *  - Structs that start with struct_size may grow, and all others are frozen. Fill one that you
 *    pass with its *_init call or, where it has none, zero it and set struct_size. NULL options are
 *    the defaults. Calls that fill a struct take its sizeof. Members called `reserved` stay 0.
 *  - A pointer may be NULL only where this file or its own comment says so. Asking about an index
 *    past the last gives an empty struct.
 *  - Calls that take no handle are thread-safe, and so are those that only make one.
 *  - A call that writes to memory gives *data and *size. Release the data with free(). A zero byte
 *    follows it, so text can be used as it is.
 *  - The path "-" is standard input or output. Text files may be gzipped. */
#ifndef AIRBEND_BASE_H
#define AIRBEND_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define AIRBEND_BEGIN_DECLS extern "C" {
#define AIRBEND_END_DECLS }
#else
#define AIRBEND_BEGIN_DECLS
#define AIRBEND_END_DECLS
#endif

#if defined(__GNUC__)
#define AIRBEND_API __attribute__((visibility("default")))
#else
#define AIRBEND_API
#endif

/* Ends a growable struct where a 32-bit target would pad it, so that a new field changes its size.
 * AIRBEND_GAP_32 marks such padding between fields; initialisers pass over it. */
#if UINTPTR_MAX == UINT32_MAX
#define AIRBEND_PAD_32 uint32_t reserved_32;
// clang-format off
#define AIRBEND_GAP_32 uint32_t : 32;
// clang-format on
#else
#define AIRBEND_PAD_32
#define AIRBEND_GAP_32
#endif

#define AIRBEND_VERSION_MAJOR 1
#define AIRBEND_VERSION_MINOR 1
#define AIRBEND_VERSION_PATCH 0
/** The headers' version, in the form that mocap_version and the like give a library's. */
#define AIRBEND_VERSION \
    (AIRBEND_VERSION_MAJOR * 10000 + AIRBEND_VERSION_MINOR * 100 + AIRBEND_VERSION_PATCH)

AIRBEND_BEGIN_DECLS

/** Codes never change. Treat one that you don't know as a failure. */
typedef int32_t airbend_status;
enum {
    AIRBEND_OK = 0,
    AIRBEND_EINVAL = 1,       /**< An argument or setting makes no sense. */
    AIRBEND_ENOMEM = 2,       /**< Memory ran out. */
    AIRBEND_EIO = 3,          /**< A file could not be opened, read or written. */
    AIRBEND_EPARSE = 4,       /**< A file's content is malformed or damaged. */
    AIRBEND_ECANCELED = 5,    /**< A progress callback asked to stop. */
    AIRBEND_EUNSUPPORTED = 6, /**< It needs a newer version or an optional dependency. */
    AIRBEND_ELIMIT = 7        /**< The input is past a documented limit. */
};

/** Why a call failed. It is yours, needs no set-up or clean-up, and is only written on failure.
 *  Pass NULL where the status is enough. */
typedef struct airbend_error {
    airbend_status status;
    uint32_t line;      /**< From 1, or 0 when no line is at fault. */
    char file[512];     /**< Empty when no file is at fault. A longer path keeps its end. */
    char message[1536]; /**< All of it: "walk.bvh:212: expected 96 values, found 95". */
} airbend_error;

/** Receives a problem that the call worked around, on the calling thread. */
typedef void airbend_warning_fn(void *user, const char *message);

/** Reports progress on the calling thread. Return nonzero to cancel. */
typedef int airbend_progress_fn(void *user, uint64_t done, uint64_t total);

typedef void airbend_task_fn(void *context, size_t index);

/** A host's thread pool. It must call task(context, i) once for every i below count, in any order
 *  and on any threads, and return when all have finished. Tasks never wait for one another. */
typedef void airbend_parallel_for_fn(void *user, airbend_task_fn *task, void *context,
                                     size_t count);

/** How work is spread over threads. All zero means one thread per available core. Results have
 *  the same bytes whatever is chosen. */
typedef struct airbend_threads {
    size_t count;                          /**< Workers, the caller included. At most 256. */
    airbend_parallel_for_fn *parallel_for; /**< NULL: the library starts its own threads. */
    void *user;                            /**< Passed to parallel_for. */
} airbend_threads;

typedef struct airbend_vec3 {
    float x, y, z;
} airbend_vec3;

typedef struct airbend_quat {
    float x, y, z, w;
} airbend_quat;

/** sRGB bytes r,g,b,a with straight alpha, top row first, rows unpadded. A call that fills one in
 *  allocates the pixels: release them with free(). */
typedef struct airbend_picture {
    int32_t width, height;
    uint8_t *rgba;
} airbend_picture;

AIRBEND_END_DECLS
#endif
