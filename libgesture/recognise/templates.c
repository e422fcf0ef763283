#include "libgesture/recognise/templates.h"

#include "common/memory.h"
#include "libgesture/learn/barycentre.h"
#include "libgesture/learn/kmeans.h"

#include <string.h>

enum { RESTARTS = 4, DBA_ROUNDS = 15 };

void templates_release(templates *self) {
    free(self->frames);
    free(self->classes);
    *self = (templates){0};
}

/* Sequences gathered to be clustered together. */
typedef struct batch {
    float *values;
    size_t *classes, *clusters, *votes;
    size_t count;
} batch;

static uint32_t majority(const batch *members, size_t cluster, size_t class_count) {
    memset(members->votes, 0, class_count * sizeof *members->votes);
    size_t winner = 0;
    for (size_t i = 0; i < members->count; i++) {
        size_t voted = members->classes[i];
        if (members->clusters[i] == cluster && ++members->votes[voted] > members->votes[winner])
            winner = voted;
    }
    return (uint32_t)winner;
}

static airbend_status add_templates(templates *self, const lesson *from, const batch *members,
                                    size_t width, size_t wanted, const dtw_settings *warping,
                                    airbend_error *error) {
    vectors points = {members->values, members->count, width};
    kmeans_settings settings = {MIN(wanted, members->count), RESTARTS, from->options->seed};
    memset(members->clusters, 0, members->count * sizeof *members->clusters);
    if (settings.clusters > 1)
        TRY(kmeans(points, settings, NULL, members->clusters, error));
    for (size_t cluster = 0; cluster < settings.clusters; cluster++) {
        float *frames = self->frames + self->count * width;
        if (from->options->templates == GESTURE_TEMPLATES_DBA)
            TRY(barycentre(warping, points, members->clusters, cluster, DBA_ROUNDS, frames, error));
        else
            cluster_mean(points, members->clusters, cluster, frames);
        self->classes[self->count++] = majority(members, cluster, from->class_count);
    }
    return AIRBEND_OK;
}

airbend_status templates_learn(templates *self, const lesson *from, vectors sequences,
                               const size_t *listed, size_t listed_count,
                               const dtw_settings *warping, airbend_error *error) {
    size_t width = sequences.width, each = MIN(from->options->templates_per_gesture, listed_count);
    size_t most = MIN(each * from->class_count, listed_count);
    *self = (templates){.frames = alloc_array(most, width * sizeof *self->frames),
                        .classes = alloc_array(most, sizeof *self->classes)};
    batch members = {.values = alloc_array(listed_count, width * sizeof *members.values),
                     .classes = alloc_array(listed_count, sizeof *members.classes),
                     .clusters = alloc_array(listed_count, sizeof *members.clusters),
                     .votes = alloc_array(from->class_count, sizeof *members.votes)};
    bool allocated = self->frames && self->classes && members.values && members.classes &&
                     members.clusters && members.votes;
    airbend_status status = allocated ? AIRBEND_OK : fail_memory(error);

    /* Classes that came from clustering are the paper's clusters already. */
    bool together =
        from->options->templates == GESTURE_TEMPLATES_KMEANS && from->options->clusters == 0;
    for (size_t pass = 0; status == AIRBEND_OK && pass < (together ? 1 : from->class_count); pass++) {
        members.count = 0;
        for (size_t i = 0; i < listed_count; i++) {
            size_t class_index = from->clips[listed[i]].class_index;
            if (!together && class_index != pass)
                continue;
            memcpy(members.values + members.count * width, sequences.values + listed[i] * width,
                   width * sizeof *members.values);
            members.classes[members.count++] = class_index;
        }
        status = add_templates(self, from, &members, width, together ? most : each, warping, error);
    }
    free(members.values);
    free(members.classes);
    free(members.clusters);
    free(members.votes);
    return status;
}
