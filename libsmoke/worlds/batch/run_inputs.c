#include "libsmoke/worlds/batch/run_inputs.h"

#include "common/strings.h"
#include "libsmoke/scene/scene_v1.h"
#include "libsmoke/shot/frame.h"
#include "libsmoke/shot/identity.h"
#include "libsmoke/worlds/batch/layout.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A refined run starts from its parent's notes, since what varied there still holds. */
static airbend_status note_origin(const smoke_batch *batch, int64_t run, smoke_summary *notes,
                                  airbend_error *error) {
    const smoke_summary *parent = batch->parent;
    const char *name;
    for (size_t i = 0; parent && (name = smoke_summary_note_name(parent, i)); i++)
        if (strcmp(name, INPUTS_NOTE) != 0)
            TRY(smoke_summary_set_note(notes, name, smoke_summary_note(parent, name), error));
    char number[IDENTITY_TEXT_SIZE];
    snprintf(number, sizeof number, "%" PRId64, run % batch->samples + 1);
    TRY(smoke_summary_set_note(notes, "timeline", batch_timeline_of(batch, run)->label, error));
    TRY(smoke_summary_set_note(notes, "sample", number, error));
    if (!parent)
        return AIRBEND_OK;
    TRY(nine_digits(batch->moment, number, error));
    TRY(smoke_summary_set_note(notes, "parent", batch->parent_name, error));
    return smoke_summary_set_note(notes, "refined_at", number, error);
}

/* It starts as release 1.0's did, so that finished runs outlast an upgrade. */
static uint64_t hash_inputs(const run_inputs *of) {
    enum { FIRST_VALUE = 10000 };
    uint64_t hash =
        mix(mix(FIRST_VALUE, smoke_scene_hash(of->scene)), smoke_timeline_hash(of->timeline));
    const char *name;
    for (size_t i = 0; (name = smoke_summary_note_name(of->summary, i)); i++)
        hash = mix_text(mix_text(hash, name), smoke_summary_note(of->summary, name));
    return hash + depth_files_hash(of->scene, &of->info);
}

airbend_status run_inputs_draw(const smoke_batch *batch, int64_t run, run_inputs *out,
                               airbend_error *error) {
    const batch_timeline *origin = batch_timeline_of(batch, run);
    *out = (run_inputs){batch};
    out->folder = format_text("%s/%s", batch->folder, batch_run_name(batch, run, out->name));
    out->partial = format_text("%s/%s" RUN_PARTIAL_SUFFIX, batch->folder, out->name);
    if (!out->folder || !out->partial)
        return fail_memory(error);
    TRY(smoke_scene_copy(origin->scene ? origin->scene : batch->scene, &out->scene, error));
    TRY(smoke_timeline_copy(origin->timeline, &out->timeline, error));
    TRY(smoke_summary_create(&out->summary, error));
    TRY(note_origin(batch, run, out->summary, error));
    TRY(smoke_sampler_draw(batch->sampler, origin->stem, (uint64_t)(run % batch->samples),
                           out->scene, out->timeline, out->summary, error));
    smoke_scene_get_info(out->scene, out->timeline, &out->info, sizeof out->info);
    snprintf(out->hash, sizeof out->hash, "%016" PRIx64, hash_inputs(out));
    if (batch->parent_is_v1) { /* after the hash, so that the futures that it made itself count */
        TRY(upgrade_scene_v1(out->scene, error));
        smoke_scene_get_info(out->scene, out->timeline, &out->info, sizeof out->info);
    }
    return smoke_summary_set_note(out->summary, INPUTS_NOTE, out->hash, error);
}

void run_inputs_release(run_inputs *self) {
    free(self->folder);
    free(self->partial);
    smoke_scene_free(self->scene);
    smoke_timeline_free(self->timeline);
    smoke_summary_free(self->summary);
}
