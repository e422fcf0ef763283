#include "libgesture/search/web/web.h"

#include "common/error.h"
#include "common/memory.h"
#include "common/os/floats.h"
#include "common/sized.h"
#include "libgesture/search/web/patch_builder.h"

#include <limits.h>
#include <string.h>

airbend_status gesture_web_create(gesture_web **out, airbend_error *error) {
    *out = alloc_array(1, sizeof **out);
    return *out ? AIRBEND_OK : fail_memory(error);
}

void gesture_web_free(gesture_web *web) {
    if (!web)
        return;
    for (size_t i = 0; i < web->take_count; i++)
        web_take_release(&web->takes[i]);
    free(web->takes);
    free(web->by_path);
    patch_list_release(&web->patches);
    point_set_release(&web->points);
    free(web);
}

bool web_reserve_take(gesture_web *web) {
    return RESERVE(web->takes, web->take_capacity, web->take_count + 1) &&
           RESERVE(web->by_path, web->by_path_capacity, web->take_count + 1);
}

/* Where a take belongs among the first `count` of by_path. Equal paths are in the takes' order. */
static size_t place_by_path(const gesture_web *web, size_t count, const char *path, size_t take) {
    size_t low = 0, high = count;
    while (low < high) {
        size_t middle = low + (high - low) / 2, other = web->by_path[middle];
        int order = strcmp(web->takes[other].source.path, path);
        if (order < 0 || (order == 0 && other < take))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void web_list_path(gesture_web *web, size_t take) {
    size_t place = place_by_path(web, take, web->takes[take].source.path, take);
    memmove(web->by_path + place + 1, web->by_path + place, (take - place) * sizeof *web->by_path);
    web->by_path[place] = take;
}

static airbend_status add_take(gesture_web *web, const motion *input, const char *path,
                               airbend_error *error) {
    if (!web_reserve_take(web))
        return fail_memory(error);
    if (web->take_count == 0) {
        point_set_release(&web->points);
        TRY(point_set_choose(&web->points, input, error));
    }
    web_take *take = &web->takes[web->take_count];
    airbend_status status = web_take_import(take, &web->points, input, error);
    if (status == AIRBEND_OK)
        status = source_record(&take->source, path, error);
    if (status == AIRBEND_OK)
        web_list_path(web, web->take_count++);
    else
        web_take_release(take);
    return status;
}

airbend_status gesture_web_add(gesture_web *web, const gesture_motion *take, const char *path,
                               airbend_error *error) {
    USE_DEFAULT_FLOATS;
    motion input;
    TRY(motion_import(&input, take, error));
    airbend_status status = add_take(web, &input, path, error);
    motion_release(&input);
    return status;
}

void gesture_web_remove(gesture_web *web, size_t take) {
    USE_DEFAULT_FLOATS;
    if (take >= web->take_count)
        return;
    size_t kept = 0;
    for (size_t i = 0; i < web->patches.count; i++) {
        patch current = web->patches.items[i];
        if (current.takes[0] == take || current.takes[1] == take) {
            patch_release(&current);
            continue;
        }
        for (int side = 0; side < 2; side++)
            current.takes[side] -= current.takes[side] > take;
        web->patches.items[kept++] = current;
    }
    web->patches.count = kept;
    for (size_t i = 0, listed = 0; i < web->take_count; i++)
        if (web->by_path[i] != take)
            web->by_path[listed++] = web->by_path[i] - (web->by_path[i] > take);
    web_take_release(&web->takes[take]);
    web->take_count--;
    web->built_count -= take < web->built_count;
    memmove(web->takes + take, web->takes + take + 1,
            (web->take_count - take) * sizeof *web->takes);
}

static const gesture_web_options default_options = {.struct_size = sizeof default_options};

void gesture_web_options_init(gesture_web_options *options, size_t size) {
    sized_export(options, size, &default_options, sizeof default_options);
}

/* The cells between the first `count` takes, by which work is measured. */
static uint64_t cells_among(const gesture_web *web, size_t count) {
    uint64_t frames = 0;
    for (size_t i = 0; i < count; i++)
        frames += web->takes[i].frame_count;
    return frames * frames / 2;
}

static airbend_status build_new_takes(gesture_web *web, patch_builder *builder,
                                      const gesture_web_options *options, airbend_error *error) {
    uint64_t before = cells_among(web, web->built_count), all = cells_among(web, web->take_count);
    while (web->built_count < web->take_count) {
        const web_take *take = &web->takes[web->built_count];
        take_span whole = {take, (uint32_t)web->built_count, 0, take->frame_count};
        TRY(patch_builder_run(builder, whole, &web->patches, error));
        uint64_t done = cells_among(web, ++web->built_count);
        if (options->progress && options->progress(options->user, done - before, all - before))
            return fail_canceled(error);
    }
    return AIRBEND_OK;
}

airbend_status gesture_web_build(gesture_web *web, const gesture_web_options *options,
                                 airbend_error *error) {
    USE_DEFAULT_FLOATS;
    gesture_web_options ours = default_options;
    TRY(sized_import(&ours, sizeof ours, options, "gesture_web_options", error));
    if (web->built_count == web->take_count)
        return AIRBEND_OK;
    size_t longest = 0;
    for (size_t i = web->built_count; i < web->take_count; i++)
        longest = MAX(longest, web->takes[i].frame_count);
    patch_builder *builder;
    TRY(patch_builder_create(web->takes, web->take_count, web->points.count, longest, &ours.threads,
                             &builder, error));
    airbend_status status = build_new_takes(web, builder, &ours, error);
    patch_builder_free(builder);
    return status;
}

airbend_status web_require_built(const gesture_web *web, airbend_error *error) {
    if (web->take_count == 0)
        return fail(error, AIRBEND_EINVAL, "the index holds no takes");
    if (web->built_count < web->take_count)
        return fail(error, AIRBEND_EINVAL, "takes have been added; call gesture_web_build first");
    return AIRBEND_OK;
}

size_t gesture_web_take_count(const gesture_web *web) {
    return web->take_count;
}

void gesture_web_get_take(const gesture_web *web, size_t index, gesture_web_take *take,
                          size_t size) {
    USE_DEFAULT_FLOATS;
    gesture_web_take ours = {sizeof ours, "", ""};
    if (index < web->take_count) {
        const web_take *held = &web->takes[index];
        ours =
            (gesture_web_take){sizeof ours, held->name, held->source.path, held->start, held->end};
    }
    sized_export(take, size, &ours, sizeof ours);
}

int64_t gesture_web_find_take(const gesture_web *web, const char *path) {
    char absolute[PATH_MAX];
    if (!realpath(path, absolute))
        return -1;
    size_t place = place_by_path(web, web->take_count, absolute, 0);
    if (place == web->take_count)
        return -1;
    size_t take = web->by_path[place];
    return strcmp(web->takes[take].source.path, absolute) == 0 ? (int64_t)take : -1;
}

const char *gesture_web_take_file(const gesture_web *web, size_t index) {
    gesture_web_take take;
    gesture_web_get_take(web, index, &take, sizeof take);
    bool leads_there = gesture_web_find_take(web, take.name) == (int64_t)index;
    return leads_there || !*take.path ? take.name : take.path;
}

airbend_status gesture_web_check_source(const gesture_web *web, size_t take, airbend_error *error) {
    if (take >= web->take_count)
        return fail(error, AIRBEND_EINVAL, "there is no take %zu among %zu", take, web->take_count);
    return source_check(&web->takes[take].source, error);
}

static void visit_strand(const gesture_web *web, const patch *in, const strand *line,
                         gesture_web_cell_fn *visit, void *user) {
    gesture_web_cell cell = {.takes = {in->takes[0], in->takes[1]}};
    size_t frames[2] = {line->first[0], line->first[1]};
    for (size_t i = 0; i < line->cell_count; i++) {
        uint8_t byte = in->cells[line->first_cell + i];
        for (int side = 0; side < 2; side++) {
            frames[side] += byte >> side & 1;
            cell.times[side] = web_take_time(&web->takes[in->takes[side]], (double)frames[side]);
        }
        cell.distance = level_distance((float)(byte >> CELL_LEVEL_SHIFT));
        cell.is_bridge = i < line->lead || i + line->trail >= line->cell_count;
        visit(user, &cell);
    }
}

void gesture_web_visit(const gesture_web *web, gesture_web_cell_fn *visit, void *user) {
    USE_DEFAULT_FLOATS;
    for (size_t i = 0; i < web->patches.count; i++) {
        const patch *current = &web->patches.items[i];
        for (size_t line = 0; line < current->strand_count; line++)
            visit_strand(web, current, &current->strands[line], visit, user);
    }
}
