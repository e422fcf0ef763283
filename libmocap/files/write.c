/* Writing a whole clip, made to suit its format. */
#include "libmocap/formats/formats.h"

#include "common/io/utf8.h"
#include "common/os/floats.h"
#include "common/sized.h"
#include "common/strings.h"
#include "libmocap/body/fit.h"
#include "libmocap/edit/time.h"
#include "libmocap/formats/gltf/character.h"

#include <mocap/body.h>
#include <mocap/edit.h>

/* A pause is filled with frames, and a damaged clock would fill the disk. */
#define MOST_ADDED_FRAMES 1e6

/* The clip as it is made to suit a format. */
typedef struct draft {
    const mocap_clip *clip;
    mocap_clip *owned;
    output_place place;
    warning_sink warnings;
    gltf_bundle character;
} draft;

static const mocap_write_options default_options = {.struct_size = sizeof default_options};

void mocap_write_options_init(mocap_write_options *options, size_t size) {
    sized_export(options, size, &default_options, sizeof default_options);
}

const char *mocap_format_of_output(const char *path) {
    const motion_format *format = format_of_path(path);
    if (format && format->write)
        return format->name;
    return text_equal(path, "-") || text_starts_with(path, "/dev/") ? "csv" : NULL;
}

static void redraft(draft *self, mocap_clip *next) {
    mocap_clip_free(self->owned);
    self->clip = self->owned = next;
}

static airbend_status check_pauses(const draft *self, airbend_error *error) {
    const mocap_clip *clip = self->clip;
    if (clip_duration(clip) * clip->fps - (double)clip->frame_count <= MOST_ADDED_FRAMES)
        return AIRBEND_OK;
    size_t longest = 1;
    for (size_t frame = 2; frame < clip->frame_count; frame++)
        if (clip->times[frame] - clip->times[frame - 1] >
            clip->times[longest] - clip->times[longest - 1])
            longest = frame;
    return fail_at(error, AIRBEND_ELIMIT, self->place.path, 0,
                   "pauses such as that from %.10g to %.10g s would add over a million frames; "
                   "choose a part with --start and --end, or write CSV",
                   clip->times[longest - 1], clip->times[longest]);
}

static airbend_status make_skeleton(draft *self, airbend_error *error) {
    mocap_clip *next;
    if (self->clip->kind == MOCAP_CHANNELS)
        return fail_at(error, AIRBEND_EINVAL, self->place.path, 0,
                       "the recording has no joints, only channels; write it as CSV");
    TRY(check_pauses(self, error));
    if (self->clip->channel_count > 0)
        warn_at(self->warnings, self->place.path, 0,
                "%zu channels that are not joints are left out", self->clip->channel_count);
    if (self->clip->kind == MOCAP_POINTS) {
        bool is_body = points_form_body(self->clip);
        if (!is_body)
            warn_at(self->warnings, self->place.path, 0,
                    "the points form no known body, so each is a joint that slides");
        TRY((is_body ? mocap_clip_fit_skeleton : carry_points)(self->clip, &next, error));
        redraft(self, next);
    }
    if (!clip_is_regular(self->clip)) {
        TRY(clip_sample_evenly(self->clip, self->clip->fps, &next, error));
        redraft(self, next);
    }
    return AIRBEND_OK;
}

/* Only what the clip states is converted. A guess is no ground for changing its numbers. */
static airbend_status make_metres_y_up(draft *self, airbend_error *error) {
    const mocap_clip *clip = self->clip;
    double unit;
    mocap_axis up;
    mocap_clip_guess_space(clip, &unit, &up);
    if (unit == 1 && up == MOCAP_AXIS_Y)
        return AIRBEND_OK;
    if ((unit != 1 && clip->metres_per_unit == 0) || (up != MOCAP_AXIS_Y && !clip->up_axis))
        warn_at(self->warnings, self->place.path, 0,
                "glTF is in metres with Y up, and this looks otherwise (convert it with --unit m "
                "--up y)");
    mocap_clip *next;
    TRY(mocap_clip_change_space(clip, clip->metres_per_unit > 0 ? 1 : 0,
                                clip->up_axis ? MOCAP_AXIS_Y : MOCAP_AXIS_UNKNOWN, &next, error));
    redraft(self, next);
    return AIRBEND_OK;
}

static airbend_status animate_character(draft *self, input *from, const char *name,
                                        airbend_error *error) {
    TRY(bundle_load(&self->character, from, self->warnings, error));
    char *text = utf8_from_bytes(name ? name : "Motion");
    airbend_status status =
        text ? character_animate(&self->character, self->clip, text, self->warnings, error)
             : fail_memory(error);
    free(text);
    return status;
}

static airbend_status write_draft(draft *self, const motion_format *format,
                                  const mocap_write_options *options, airbend_error *error) {
    if (format->writes_skeleton)
        TRY(make_skeleton(self, error));
    if (format->writes_metres_y_up)
        TRY(make_metres_y_up(self, error));
    if (options->character) {
        input *from;
        TRY(input_open(options->character, &from, error));
        airbend_status status = animate_character(self, from, options->take_name, error);
        input_close(from);
        if (status != AIRBEND_OK)
            error_locate(error, options->character, 0);
        TRY(status);
    }
    output *to;
    TRY(output_open_at(self->place, &to, error));
    airbend_status status = options->character
                                ? bundle_write(&self->character, !format->write, to, error)
                                : format->write(self->clip, to, error);
    if (status == AIRBEND_OK)
        return output_commit(to, error);
    output_discard(to);
    return status;
}

static airbend_status write_to(const mocap_clip *clip, output_place place,
                               const mocap_write_options *options, airbend_error *error) {
    mocap_write_options ours = default_options;
    TRY(sized_import(&ours, sizeof ours, options, "mocap_write_options", error));
    if (!clip || (!place.path && !place.data))
        return fail(error, AIRBEND_EINVAL, "the clip or the path is NULL");
    if (!ours.format && ours.character)
        ours.format = place.path && format_is_extension(place.path, "gltf") ? "gltf" : NULL;
    if (!ours.format)
        ours.format = place.path ? mocap_format_of_output(place.path) : "csv";
    const motion_format *format = ours.format ? format_named(ours.format) : NULL;
    if (ours.character && !(format && format->writes_metres_y_up))
        return fail_at(error, AIRBEND_EINVAL, place.path, 0,
                       "a character is written as GLB or glTF");
    if (!format || !(format->write || ours.character))
        return fail_at(
            error, AIRBEND_EINVAL, place.path, 0,
            "cannot write this format; use BVH, GLB or CSV, or for a glTF character glTF");
    draft self = {clip, NULL, place, {ours.warn, ours.user}};
    airbend_status status = write_draft(&self, format, &ours, error);
    bundle_release(&self.character);
    mocap_clip_free(self.owned);
    return status;
}

airbend_status mocap_clip_write(const mocap_clip *clip, const char *path,
                                const mocap_write_options *options, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    return write_to(clip, TO_PATH(path), options, error);
}

airbend_status mocap_clip_write_memory(const mocap_clip *clip, const mocap_write_options *options,
                                       void **data, size_t *size, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    *data = NULL;
    *size = 0;
    return write_to(clip, TO_MEMORY(data, size), options, error);
}
