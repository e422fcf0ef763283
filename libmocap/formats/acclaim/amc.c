/* Acclaim motion: a frame number, then a line for each bone that can move. */
#include "libmocap/formats/acclaim/asf.h"

#include "common/memory.h"
#include "common/os/path.h"
#include "common/strings.h"
#include "libmocap/clip/axes.h"
#include "libmocap/formats/base/words.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* The files state no rate. This is that of the CMU library, where nearly all come from. */
#define USUAL_FPS 120.0

typedef struct amc_reader {
    words text;
    asf skeleton;
    mocap_clip *clip;
    double fps;
    size_t bones_in_frame, bones_in_first_frame;
    size_t next_bone;
} amc_reader;

static airbend_status check_frame(amc_reader *self) {
    if (self->clip->frame_count == 1)
        self->bones_in_first_frame = self->bones_in_frame;
    if (self->bones_in_frame < self->bones_in_first_frame)
        return fail_words(
            &self->text, "frame %zu has only %zu of %zu bones; is the file cut short?",
            self->clip->frame_count, self->bones_in_frame, self->bones_in_first_frame);
    return AIRBEND_OK;
}

static airbend_status start_frame(amc_reader *self, const char *word) {
    mocap_clip *clip = self->clip;
    double number;
    TRY(words_number(&self->text, word, "the frame", &number));
    TRY(check_frame(self));
    size_t frame = clip->frame_count;
    if (frame > 0 && (self->bones_in_frame == 0 || number <= clip->times[frame - 1]))
        return fail_words(&self->text, "frame %.40s follows an empty or a later one", word);
    TRY(clip_resize(clip, frame + 1, self->text.error));
    clip_set_rest_pose(clip, frame);
    clip->times[frame] = number;
    self->bones_in_frame = 0;
    return AIRBEND_OK;
}

static airbend_status read_bone(amc_reader *self, const char *name) {
    int32_t index = asf_find_bone(&self->skeleton, name, self->next_bone);
    if (index == NO_JOINT)
        return fail_words(&self->text, "the skeleton has no bone named '%.60s'", name);
    if (self->clip->frame_count == 0)
        return fail_words(&self->text, "expected a frame number, found '%.40s'", name);
    self->next_bone = (size_t)index + 1;
    self->bones_in_frame++;

    const asf_bone *bone = &self->skeleton.bones[index];
    quat turn = QUAT_IDENTITY;
    vec3 shift = {0, 0, 0};
    for (const char *freedom = bone->freedoms; *freedom; freedom++) {
        double value;
        TRY(words_number(&self->text, words_take(&self->text), bone->name, &value));
        int axis = to_lower(*freedom) - 'x';
        float radians = (float)(value * self->skeleton.radians_per_unit);
        if (*freedom >= 'x')
            turn = quat_mul(quat_from_axis_angle(unit_vector(axis), radians), turn);
        else
            *vec3_part(&shift, axis) = (float)value;
    }
    if (words_take(&self->text))
        return fail_words(&self->text, "'%s' has more than the skeleton's %zu values", bone->name,
                          strlen(bone->freedoms));

    mocap_clip *clip = self->clip;
    size_t frame = clip->frame_count - 1;
    clip_frame_rotations(clip, frame)[bone->joint] =
        quat_normalize(quat_mul(quat_mul(bone->axes, turn), quat_conjugate(bone->axes)));
    if (clip->slots[bone->joint] != NO_SLOT)
        clip_frame_positions(clip, frame)[clip->slots[bone->joint]] = vec3_add(
            clip->offsets[bone->joint], index > 0 ? quat_rotate(bone->axes, shift) : shift);
    return AIRBEND_OK;
}

static airbend_status read_setting(amc_reader *self, const char *key) {
    if (text_equal(key, ":DEGREES") || text_equal(key, ":RADIANS"))
        self->skeleton.radians_per_unit = text_equal(key, ":RADIANS") ? 1 : RADIANS_PER_DEGREE;
    if (!text_equal(key, ":SAMPLES-PER-SECOND"))
        return AIRBEND_OK;
    TRY(words_number(&self->text, words_take(&self->text), key, &self->fps));
    return self->fps > 0 ? AIRBEND_OK : fail_words(&self->text, "the rate must be above 0");
}

static airbend_status read_frames(amc_reader *self) {
    for (;;) {
        TRY(words_next_line(&self->text));
        const char *word = words_take(&self->text);
        if (!word)
            break;
        if (word[0] == ':')
            TRY(read_setting(self, word));
        else if (is_digit(word[0]) && *self->text.rest == '\0')
            TRY(start_frame(self, word));
        else
            TRY(read_bone(self, word));
    }
    TRY(check_frame(self));
    mocap_clip *clip = self->clip;
    clip->fps = self->fps;
    for (size_t frame = clip->frame_count; frame-- > 0;)
        clip->times[frame] = (clip->times[frame] - clip->times[0]) / self->fps;
    return AIRBEND_OK;
}

/* For DIR/16_17.amc, tries DIR/16_17.asf and then DIR/16.asf. `path` has room for either. */
static bool find_beside(const char *motion, char *path, size_t size) {
    const char *base = path_last_part(motion);
    for (size_t end = strlen(base); end-- > 0;) {
        for (int capitals = 0; strchr("._", base[end]) && capitals < 2; capitals++) {
            snprintf(path, size, "%.*s%s", (int)(base + end - motion), motion,
                     capitals ? ".ASF" : ".asf");
            if (access(path, R_OK) == 0)
                return true;
        }
    }
    return false;
}

static airbend_status open_skeleton(const char *motion, const mocap_read_options *options,
                                    input **out, airbend_error *error) {
    if (options->skeleton)
        return format_open(options->skeleton, options, out, error);
    size_t size = strlen(motion) + sizeof ".asf";
    char *path = malloc(size);
    if (!path)
        return fail_memory(error);
    airbend_status status = find_beside(motion, path, size)
                                ? format_open(path, options, out, error)
                                : fail(error, AIRBEND_EINVAL,
                                       "an AMC file needs its skeleton: give --skeleton FILE.asf");
    free(path);
    return status;
}

static airbend_status amc_read(input *from, const mocap_read_options *options, mocap_clip **out,
                               airbend_error *error) {
    TRY(clip_new(MOCAP_SKELETON, "amc", out, error));
    input *skeleton;
    TRY(open_skeleton(input_name(from), options, &skeleton, error));
    amc_reader self = {
        .text = {from, error}, .clip = *out, .fps = options->fps > 0 ? options->fps : USUAL_FPS};
    airbend_status status = asf_parse(skeleton, &self.skeleton, *out, error);
    input_close(skeleton);
    if (status == AIRBEND_OK)
        status = read_frames(&self);
    free(self.skeleton.bones);
    return status;
}

static airbend_status asf_read(input *from, const mocap_read_options *options, mocap_clip **out,
                               airbend_error *error) {
    TRY(clip_new(MOCAP_SKELETON, "asf", out, error));
    asf skeleton;
    airbend_status status = asf_parse(from, &skeleton, *out, error);
    free(skeleton.bones);
    TRY(status);
    (*out)->fps = options->fps > 0 ? options->fps : USUAL_FPS;
    return clip_hold_rest_pose(*out, error);
}

const motion_format amc_format = {
    .name = "amc", .keywords = {":FULLY-SPECIFIED", ":DEGREES", ":RADIANS"}, .read = amc_read};

const motion_format asf_format = {.name = "asf",
                                  .keywords = {":version", ":name", ":units"},
                                  .read = asf_read,
                                  .holds_no_motion = true};
