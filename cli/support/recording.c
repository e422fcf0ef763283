#include "cli/support/recording.h"

#include "cli/support/message.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

bool cli_recording_wrap(cli_recording *self, const mocap_clip *clip, const char *name) {
    mocap_clip_info info;
    mocap_clip_get_info(clip, &info, sizeof info);
    size_t positions = 3 * info.joint_count, width = positions + info.channel_count;
    *self = (cli_recording){.values = calloc(info.frame_count, (width + 1) * sizeof(float))};
    if (!self->values)
        return !cli_out_of_memory();
    for (size_t frame = 0; frame < info.frame_count; frame++) {
        float *values = self->values + frame * width;
        if (info.joint_count > 0)
            mocap_clip_positions(clip, frame, (airbend_vec3 *)values);
        for (size_t channel = 0; channel < info.channel_count; channel++)
            values[positions + channel] = info.channels[frame * info.channel_count + channel];
    }
    gesture_layout_init(&self->layout, sizeof self->layout);
    self->layout.joint_count = info.joint_count;
    self->layout.joint_names = info.joint_names;
    self->layout.joint_roles = info.joint_roles;
    self->layout.channel_count = info.channel_count;
    self->layout.channel_names = info.channel_names;
    gesture_motion_init(&self->motion, sizeof self->motion);
    self->motion.layout = &self->layout;
    self->motion.frame_count = info.frame_count;
    self->motion.values = self->values;
    self->motion.times = info.times;
    self->motion.fps = info.fps;
    self->motion.name = name;
    return true;
}

bool cli_recording_read(cli_recording *self, const char *path, const mocap_read_options *options) {
    *self = (cli_recording){0};
    mocap_clip *clip = NULL;
    airbend_error error;
    if (mocap_clip_read(path, options, &clip, &error) != AIRBEND_OK)
        return !cli_report(&error);
    bool wrapped = cli_recording_wrap(self, clip, path);
    self->owned = clip;
    return wrapped;
}

void cli_recording_free(cli_recording *self) {
    free(self->values);
    mocap_clip_free(self->owned);
    *self = (cli_recording){0};
}

#define BAD_TAKE SIZE_MAX

typedef struct listed {
    mocap_manifest_entry entry;
    struct listed *first; /* the first entry with the same file and subject */
    size_t take;
} listed;

static int compare_takes(const listed *a, const listed *b) {
    int by_path = strcmp(a->entry.path, b->entry.path);
    return by_path != 0 ? by_path : strcmp(a->entry.subject, b->entry.subject);
}

static int compare_listed(const void *first, const void *second) {
    const listed *a = *(listed *const *)first, *b = *(listed *const *)second;
    int by_take = compare_takes(a, b);
    return by_take != 0 ? by_take : (a > b) - (a < b);
}

/* The manifest's entries, in its order. You free them; NULL when memory runs out. */
static listed *list_entries(const mocap_manifest *manifest) {
    size_t count = mocap_manifest_count(manifest);
    listed *entries = calloc(count, sizeof *entries), **sorted = calloc(count, sizeof *sorted);
    if (!entries || !sorted) {
        free(entries);
        free(sorted);
        return NULL;
    }
    for (size_t i = 0; i < count; i++) {
        mocap_manifest_get_entry(manifest, i, &entries[i].entry, sizeof entries[i].entry);
        sorted[i] = &entries[i];
    }
    qsort(sorted, count, sizeof *sorted, compare_listed);
    for (size_t i = 0; i < count; i++) {
        bool repeats = i > 0 && compare_takes(sorted[i - 1], sorted[i]) == 0;
        sorted[i]->first = repeats ? sorted[i - 1]->first : sorted[i];
    }
    free(sorted);
    return entries;
}

static size_t read_take(gesture_set *set, const mocap_manifest_entry *entry,
                        const mocap_read_options *options) {
    size_t take = BAD_TAKE;
    cli_recording recording;
    airbend_error error;
    if (cli_recording_read(&recording, entry->path, options) &&
        gesture_set_add_take(set, &recording.motion, entry->subject, &take, &error) != AIRBEND_OK)
        cli_note("%s", error.message);
    cli_recording_free(&recording);
    return take;
}

/* Such an end is more likely in frames or milliseconds. */
static void warn_if_cut_short(const gesture_set *set, const mocap_manifest_entry *entry) {
    gesture_example kept;
    gesture_set_get_example(set, gesture_set_example_count(set) - 1, &kept, sizeof kept);
    if (isfinite(entry->end) && entry->end - kept.end > 1 + kept.end - kept.start)
        cli_note(
            "warning: %s ends at %g s, long before the example's end at %g s (manifest line %llu)",
            entry->path, kept.end, entry->end, (unsigned long long)entry->line);
}

static bool add_example(gesture_set *set, listed *item, const mocap_read_options *options) {
    const mocap_manifest_entry *entry = &item->entry;
    item->take = item->first == item ? read_take(set, entry, options) : item->first->take;
    if (item->take == BAD_TAKE)
        return false;
    airbend_error error;
    if (gesture_set_mark(set, item->take, entry->label, entry->start, entry->end, &error) ==
        AIRBEND_OK) {
        warn_if_cut_short(set, entry);
        return true;
    }
    if (entry->line > 0)
        cli_note("%s (manifest line %llu)", error.message, (unsigned long long)entry->line);
    else
        cli_note("%s", error.message);
    return false;
}

bool cli_data_read(cli_data *self, const cli_data_source *source) {
    *self = (cli_data){0};
    mocap_manifest_options options;
    mocap_manifest_options_init(&options, sizeof options);
    options.pattern = source->pattern;
    options.unlabelled = source->unlabelled;
    options.warn = cli_warning;
    airbend_error error;
    if (mocap_manifest_gather(source->paths, source->path_count, &options, &self->manifest,
                              &error) != AIRBEND_OK ||
        gesture_set_create(&self->set, &error) != AIRBEND_OK)
        return !cli_report(&error);
    listed *entries = list_entries(self->manifest);
    if (!entries)
        return !cli_out_of_memory();
    size_t count = mocap_manifest_count(self->manifest);
    cli_progress bar = {.label = "Reading"};
    bool all_read = true;
    for (size_t i = 0; i < count; i++) {
        cli_progress_update(&bar, i, count);
        all_read &= add_example(self->set, &entries[i], source->read);
    }
    cli_progress_end();
    free(entries);
    return all_read;
}

void cli_data_free(cli_data *self) {
    gesture_set_free(self->set);
    mocap_manifest_free(self->manifest);
    *self = (cli_data){0};
}
