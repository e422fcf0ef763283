/* Hands items, one at a time, to a second thread, so that writing overlaps simulating. */
#ifndef CLI_SMOKE_RELAY_H
#define CLI_SMOKE_RELAY_H

#include <pthread.h>
#include <stdbool.h>

typedef bool relay_fn(void *context, const void *item);

typedef struct relay {
    relay_fn *handle;
    void *context;
    bool has_thread;
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    const void *item; /* being handled, or NULL */
    bool failed, is_ending;
} relay;

/* Without a thread, whether by choice or because none could start, items are handled at once. */
void relay_start(relay *self, relay_fn *handle, void *context, bool wants_thread);
/* These two wait for the previous item, and return false once any has failed. */
bool relay_wait(relay *self);
bool relay_pass(relay *self, const void *item);
bool relay_stop(relay *self);

#endif
