/* Cutting a search's hits out of their takes' files. */
#include "common/memory.h"
#include "common/os/floats.h"
#include "common/sized.h"
#include "libairbend/gestures/files.h"
#include "libairbend/gestures/sheet.h"

#include <airbend/search.h>
#include <mocap/edit.h>
#include <mocap/loop.h>

#include <math.h>

static const airbend_cut_options defaults = {.struct_size = sizeof defaults, .max_hits = SIZE_MAX};

void airbend_cut_options_init(airbend_cut_options *options, size_t size) {
    sized_export(options, size, &defaults, sizeof defaults);
}

typedef struct hit_cutter {
    const gesture_web *web;
    airbend_cut_options options;
    mocap_read_options read;
    airbend_picture sheet; /* without pixels if none is wanted */
} hit_cutter;

typedef struct ranked_hit {
    gesture_hit hit;
    size_t rank;
} ranked_hit;

/* The take as it was indexed. Its span tells the rate that a file without times was given. */
static airbend_status read_take(const hit_cutter *self, size_t index, mocap_clip **clip,
                                airbend_error *error) {
    gesture_web_take take;
    gesture_web_get_take(self->web, index, &take, sizeof take);
    if (!*take.path)
        return fail(error, AIRBEND_EINVAL,
                    "%s was indexed from a pipe, so there is no file to cut it from", take.name);
    const char *path = gesture_web_take_file(self->web, index);
    mocap_read_options reading = self->read;
    reading.warn = NULL;
    for (int attempt = 0; attempt < 2; attempt++) {
        TRY(mocap_clip_read(path, &reading, clip, error));
        mocap_clip_info info;
        mocap_clip_get_info(*clip, &info, sizeof info);
        size_t last = info.frame_count - 1;
        if (fabs(info.times[0] - take.start) + fabs(info.times[last] - take.end) < 1e-4)
            return AIRBEND_OK;
        reading.fps = (double)last / (take.end - take.start);
        mocap_clip_free(*clip);
        *clip = NULL;
    }
    return fail_at(error, AIRBEND_EINVAL, path, 0,
                   "its times are not those in the index; give the options that it was indexed "
                   "with");
}

/* A query is seldom exactly one cycle, so the seam is sought a little to each side of a hit. */
static airbend_status cut_loop(const gesture_hit *hit, const mocap_clip *take, mocap_clip **clip,
                               airbend_error *error) {
    const double margin = 0.15, least_part = 0.7, length = hit->end - hit->start;
    mocap_clip *around, *loop;
    TRY(mocap_clip_trim(take, hit->start - margin * length, hit->end + margin * length, &around,
                        error));
    airbend_status status = mocap_clip_loop(around, least_part * length, NULL, &loop, error);
    mocap_clip_free(around);
    if (status == AIRBEND_EINVAL)
        status = mocap_clip_loop(*clip, INFINITY, NULL, &loop, error);
    mocap_clip_free(*clip);
    *clip = loop;
    return status;
}

static airbend_status cut_hit(hit_cutter *self, const ranked_hit *found, const mocap_clip *take,
                              airbend_error *error) {
    /* A hit's ends may fall a rounding error inside the frames that they mean. */
    const double leeway = 1e-3;
    const gesture_hit *hit = &found->hit;
    mocap_clip *clip;
    TRY(mocap_clip_trim(take, hit->start - leeway, hit->end + leeway, &clip, error));
    airbend_status status = self->options.loop ? cut_loop(hit, take, &clip, error) : AIRBEND_OK;
    if (status == AIRBEND_OK && hit->mirrored) {
        mocap_clip *recorded = clip;
        status = mocap_clip_mirror(recorded, &clip, error);
        mocap_clip_free(recorded);
    }
    if (status == AIRBEND_OK && self->options.on_clip) {
        airbend_error cause = {0};
        status = self->options.on_clip(self->options.user, found->rank, clip, &cause);
        status = fail_callback(error, status, &cause);
    }
    if (status == AIRBEND_OK && self->sheet.rgba && found->rank < AIRBEND_MAX_SHEET_HITS)
        status = sheet_draw_hit(&self->sheet, found->rank, hit,
                                gesture_web_take_file(self->web, hit->take), clip,
                                self->read.threads, error);
    mocap_clip_free(clip);
    return status;
}

static int compare_takes(const void *first, const void *second) {
    const ranked_hit *a = first, *b = second;
    return a->hit.take != b->hit.take ? (a->hit.take < b->hit.take ? -1 : 1)
                                      : (a->rank > b->rank) - (a->rank < b->rank);
}

static airbend_status cut_hits(hit_cutter *self, const gesture_hits *hits, size_t count,
                               airbend_error *error) {
    ranked_hit *found = alloc_array(count, sizeof *found);
    if (!found)
        return fail_memory(error);
    for (size_t rank = 0; rank < count; rank++) {
        gesture_hits_get_hit(hits, rank, &found[rank].hit, sizeof found[rank].hit);
        found[rank].rank = rank;
    }
    qsort(found, count, sizeof *found, compare_takes);
    airbend_status status = AIRBEND_OK;
    for (size_t i = 0; status == AIRBEND_OK && i < count;) {
        size_t index = found[i].hit.take;
        mocap_clip *take = NULL;
        status = read_take(self, index, &take, error);
        for (; status == AIRBEND_OK && i < count && found[i].hit.take == index; i++)
            status = cut_hit(self, &found[i], take, error);
        mocap_clip_free(take);
    }
    free(found);
    return status;
}

airbend_status airbend_hits_cut(const gesture_web *web, const gesture_hits *hits,
                                const airbend_cut_options *options, airbend_picture *sheet,
                                airbend_error *error) {
    USE_DEFAULT_FLOATS;
    if (sheet)
        *sheet = (airbend_picture){0};
    hit_cutter self = {.web = web, .options = defaults};
    TRY(sized_import(&self.options, sizeof self.options, options, "airbend_cut_options", error));
    TRY(import_read_options(&self.read, self.options.read, error));
    size_t count = MIN(gesture_hits_count(hits), self.options.max_hits);
    size_t drawn = sheet ? MIN(count, AIRBEND_MAX_SHEET_HITS) : 0;
    if (sheet)
        TRY(sheet_create(&self.sheet, drawn, error));
    airbend_status status = cut_hits(&self, hits, self.options.on_clip ? count : drawn, error);
    if (status == AIRBEND_OK && sheet)
        *sheet = self.sheet;
    else
        free(self.sheet.rgba);
    return status;
}
