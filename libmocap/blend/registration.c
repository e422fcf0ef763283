/* Registers examples: chooses a reference, warps the rest onto it, and judges the matches. */
#include "libmocap/blend/table.h"

#include "common/memory.h"
#include "common/os/floats.h"
#include "common/sized.h"
#include "libmocap/blend/inputs.h"

#include <stdio.h>

enum { MOST_CANDIDATES = 5 };
static const double LEAST_OVERLAP = 0.2;
/* Half of a match may be on different feet at the default tolerance. */
static const double MISSTEP_PER_TOLERANCE = 0.5 / DEFAULT_TOLERANCE;

typedef struct alignment {
    size_t reference;
    warp *warps;
    match_quality *matches;
    double cost;
} alignment;

static void alignment_release(alignment *self, size_t count) {
    for (size_t i = 0; self->warps && i < count; i++)
        free(self->warps[i].times);
    free(self->warps);
    free(self->matches);
}

static airbend_status align_to(alignment *self, const blend_inputs *clips,
                               const blend_example *examples, airbend_error *error) {
    self->warps = alloc_array(clips->count, sizeof *self->warps);
    self->matches = alloc_array(clips->count, sizeof *self->matches);
    if (!self->warps || !self->matches)
        return fail_memory(error);
    for (size_t i = 0; i < clips->count; i++) {
        TRY(warp_fit(&examples[self->reference], &examples[i], &clips->options, &self->warps[i],
                     &self->matches[i], error));
        self->cost += sqrt(self->matches[i].cost);
    }
    return AIRBEND_OK;
}

/* The reference is whichever of a few candidates the others match best. When unlike clips are to be
 * left out, the first says what they should be like. */
static airbend_status align(alignment *best, const blend_inputs *clips,
                            const blend_example *examples, airbend_error *error) {
    bool chooses = clips->count > 2 && clips->options.compare && !clips->options.drop_unlike;
    size_t candidates = chooses ? MIN(clips->count, MOST_CANDIDATES) : 1;
    for (size_t i = 0; i < candidates; i++) {
        alignment tried = {.reference = i * clips->count / candidates};
        airbend_status status = align_to(&tried, clips, examples, error);
        if (i == 0 || tried.cost < best->cost) {
            alignment beaten = *best;
            *best = tried;
            tried = beaten;
        }
        alignment_release(&tried, clips->count);
        TRY(status);
    }
    return AIRBEND_OK;
}

static bool is_unlike(const match_quality *match, double tolerance, char *why, size_t size) {
    if (match->distance > tolerance)
        snprintf(
            why, size,
            "their best-matched poses are %.0f%% of a leg's length apart, and the tolerance is "
            "%.0f%%",
            100 * match->distance, 100 * tolerance);
    else if (match->misstep > MISSTEP_PER_TOLERANCE * tolerance)
        snprintf(why, size, "their footfalls differ for %.0f%% of the time", 100 * match->misstep);
    else if (match->overlap < LEAST_OVERLAP)
        snprintf(why, size, "only %.0f%% of the longer one has a match; cut it to the action",
                 100 * match->overlap);
    else
        return false;
    return true;
}

/* Moves the examples that match to the front of the takes and the warps. */
static airbend_status keep_alike(mocap_registration *self, const blend_inputs *clips,
                                 blend_example *examples, alignment *found, airbend_error *error) {
    const char *reference = clips->names[found->reference];
    for (size_t i = 0; i < clips->count; i++) {
        char why[160];
        if (is_unlike(&found->matches[i], clips->options.tolerance, why, sizeof why)) {
            if (!clips->options.drop_unlike)
                return fail_at(error, AIRBEND_EINVAL, clips->names[i], 0,
                               "too unlike %s to register: %s", reference, why);
            warn_at(inputs_warnings(clips), clips->names[i], 0, "left out, as too unlike %s: %s",
                    reference, why);
            continue;
        }
        size_t kept = self->example_count++;
        SWAP(blend_example, examples[kept], examples[i]);
        SWAP(warp, found->warps[kept], found->warps[i]);
        self->names[kept] = copy_text(clips->names[i]);
        if (!self->names[kept])
            return fail_memory(error);
    }
    return AIRBEND_OK;
}

static airbend_status build(mocap_registration *self, const blend_inputs *clips,
                            blend_example *examples, alignment *found, airbend_error *error) {
    self->names = alloc_array(clips->count, sizeof *self->names);
    if (!self->names)
        return fail_memory(error);
    for (size_t i = 0; i < clips->count; i++)
        if (clip_duration(clips->clips[i]) > MOCAP_MAX_BLEND_SECONDS)
            return fail_at(error, AIRBEND_ELIMIT, clips->names[i], 0,
                           "longer than the limit of %d s for a blend", MOCAP_MAX_BLEND_SECONDS);
    TRY(shared_skeleton_measure(&self->body, clips->clips, clips->count, error));
    for (size_t i = 0; i < clips->count; i++)
        TRY(example_prepare(&examples[i], &self->body, clips->clips[i], error));
    TRY(align(found, clips, examples, error));
    TRY(keep_alike(self, clips, examples, found, error));
    TRY(registration_tabulate(self, examples, found->warps, error));
    for (size_t i = 0; clips->options.from_origin && i < self->example_count; i++)
        self->extents[i].start = (placement){0};
    return AIRBEND_OK;
}

airbend_status mocap_registration_create(const mocap_clip *const *clips, size_t count,
                                         const mocap_blend_options *options,
                                         mocap_registration **out, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    blend_inputs gathered;
    airbend_status status = inputs_gather(&gathered, clips, count, options, error);
    mocap_registration *self = alloc_array(1, sizeof *self);
    blend_example *examples = alloc_array(gathered.count, sizeof *examples);
    alignment found = {0};
    if (status == AIRBEND_OK)
        status =
            self && examples ? build(self, &gathered, examples, &found, error) : fail_memory(error);
    alignment_release(&found, gathered.count);
    for (size_t i = 0; examples && i < gathered.count; i++)
        example_release(&examples[i]);
    free(examples);
    inputs_release(&gathered);
    *out = status == AIRBEND_OK ? self : NULL;
    if (status != AIRBEND_OK)
        mocap_registration_free(self);
    return status;
}

void mocap_registration_get_info(const mocap_registration *registration,
                                 mocap_registration_info *info, size_t size) {
    mocap_registration_info ours = {sizeof ours, registration->example_count,
                                    (const char *const *)registration->names,
                                    registration->body.skeleton};
    sized_export(info, size, &ours, sizeof ours);
}

void mocap_registration_free(mocap_registration *registration) {
    if (!registration)
        return;
    for (size_t i = 0; registration->names && i < registration->example_count; i++)
        free(registration->names[i]);
    mocap_clip_free(registration->body.skeleton);
    free(registration->names);
    free(registration->extents);
    free(registration->rows);
    free(registration);
}
