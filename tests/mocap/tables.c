#include "tests/mocap/tables.h"

static track latest;

static void keep_warning(void *user, const char *message) {
    char *warnings = ((track *)user)->warnings;
    size_t used = strlen(warnings);
    snprintf(warnings + used, sizeof latest.warnings - used, "%s\n", message);
}

const track *track_from_path(const char *path, const mocap_read_options *options) {
    mocap_clip_free(latest.clip);
    latest = (track){0};
    mocap_read_options listening;
    mocap_read_options_init(&listening, sizeof listening);
    if (options)
        listening = *options;
    listening.warn = keep_warning;
    listening.user = &latest;
    airbend_error error;
    assert_ok(mocap_clip_read(path, &listening, &latest.clip, &error));
    mocap_clip_get_info(latest.clip, &latest.info, sizeof latest.info);
    return &latest;
}

const track *track_from_text(const char *name, const char *text) {
    return track_from_path(scratch_text(name, text), NULL);
}

void expect_refusal(const char *name, const char *text, airbend_status status, const char *words) {
    mocap_clip *clip;
    airbend_error error;
    assert_fails(mocap_clip_read_memory(text, strlen(text), name, NULL, &clip, &error), status,
                 words);
    assert_null(clip);
}

airbend_vec3 track_point(const track *self, size_t frame, const char *joint) {
    static airbend_vec3 positions[MOCAP_MAX_JOINTS];
    int32_t index = mocap_clip_find_joint(self->clip, joint);
    if (index < 0 || frame >= self->info.frame_count)
        stop_test(__FILE__, __LINE__, "no joint %s in frame %zu", joint, frame);
    mocap_clip_positions(self->clip, frame, positions);
    return positions[index];
}

float track_channel(const track *self, size_t frame, const char *channel) {
    for (size_t i = 0; i < self->info.channel_count && frame < self->info.frame_count; i++)
        if (strcmp(self->info.channel_names[i], channel) == 0)
            return self->info.channels[frame * self->info.channel_count + i];
    stop_test(__FILE__, __LINE__, "no channel %s in frame %zu", channel, frame);
}

void expect_point(const track *self, size_t frame, const char *joint, float x, float y, float z) {
    airbend_vec3 at = track_point(self, frame, joint);
    if (!(fabsf(at.x - x) + fabsf(at.y - y) + fabsf(at.z - z) < 1e-4f))
        stop_test(__FILE__, __LINE__, "%s is at %g, %g, %g in frame %zu", joint, at.x, at.y, at.z,
                  frame);
}

static char *built_text;
static size_t built_size;

FILE *text_start(void) {
    free(built_text);
    FILE *stream = open_memstream(&built_text, &built_size);
    require(stream);
    return stream;
}

const char *text_end(FILE *stream) {
    require(fclose(stream) == 0);
    return built_text;
}
