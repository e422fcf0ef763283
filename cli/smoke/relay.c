#include "cli/smoke/relay.h"

#include <signal.h>

static void *serve(void *context) {
    relay *self = context;
    pthread_mutex_lock(&self->lock);
    while (self->item || !self->is_ending) {
        if (!self->item) {
            pthread_cond_wait(&self->changed, &self->lock);
            continue;
        }
        const void *item = self->item;
        pthread_mutex_unlock(&self->lock);
        bool handled = self->handle(self->context, item);
        pthread_mutex_lock(&self->lock);
        self->failed |= !handled;
        self->item = NULL;
        pthread_cond_broadcast(&self->changed);
    }
    pthread_mutex_unlock(&self->lock);
    return NULL;
}

void relay_start(relay *self, relay_fn *handle, void *context, bool wants_thread) {
    *self = (relay){.handle = handle,
                    .context = context,
                    .lock = PTHREAD_MUTEX_INITIALIZER,
                    .changed = PTHREAD_COND_INITIALIZER};
    /* Ctrl-C goes to the caller's thread, and so never breaks a write. */
    sigset_t interrupts, previous;
    sigemptyset(&interrupts);
    sigaddset(&interrupts, SIGINT);
    sigaddset(&interrupts, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &interrupts, &previous);
    self->has_thread = wants_thread && pthread_create(&self->thread, NULL, serve, self) == 0;
    pthread_sigmask(SIG_SETMASK, &previous, NULL);
}

bool relay_wait(relay *self) {
    pthread_mutex_lock(&self->lock);
    while (self->item)
        pthread_cond_wait(&self->changed, &self->lock);
    bool is_well = !self->failed;
    pthread_mutex_unlock(&self->lock);
    return is_well;
}

static void announce(relay *self, const void *item, bool is_ending) {
    pthread_mutex_lock(&self->lock);
    self->item = item;
    self->is_ending = is_ending;
    pthread_cond_broadcast(&self->changed);
    pthread_mutex_unlock(&self->lock);
}

bool relay_pass(relay *self, const void *item) {
    if (!relay_wait(self))
        return false;
    if (self->has_thread) {
        announce(self, item, false);
        return true;
    }
    self->failed = !self->handle(self->context, item);
    return !self->failed;
}

bool relay_stop(relay *self) {
    bool is_well = relay_wait(self);
    if (self->has_thread) {
        announce(self, NULL, true);
        pthread_join(self->thread, NULL);
    }
    pthread_cond_destroy(&self->changed);
    pthread_mutex_destroy(&self->lock);
    return is_well;
}
