/* The HIERARCHY section, and the two lines that open MOTION. */
#include "libmocap/formats/bvh/bvh.h"

#include "common/memory.h"
#include "common/strings.h"
#include "libmocap/formats/base/words.h"

#include <string.h>

enum { MAX_JOINT_CHANNELS = 9, MAX_TITLE_LINES = 64 };
#define FALLBACK_FPS 30.0

typedef struct bvh_parser {
    words text;
    warning_sink warnings;
    mocap_clip *clip;
    bvh_header *header;
    int32_t open_joint;
    bool saw_scale;
} bvh_parser;

static airbend_status need_word(bvh_parser *self, char **word) {
    TRY(words_next(&self->text, word));
    if (!*word)
        return fail_words(&self->text, "the file ends before its MOTION section; is it cut short?");
    return AIRBEND_OK;
}

static airbend_status expect(bvh_parser *self, const char *wanted) {
    char *word;
    TRY(need_word(self, &word));
    if (!text_equal(word, wanted))
        return fail_words(&self->text, "expected '%s', found '%.40s'", wanted, word);
    return AIRBEND_OK;
}

/* A name may hold spaces, so it runs to the end of its line or to an opening brace. */
static char *take_name(words *text, bool *took_brace) {
    char *name = text->rest;
    *took_brace = false;
    text->rest = name + strlen(name);
    for (char *brace = strchr(name, '{'); brace; brace = strchr(brace + 1, '{')) {
        char *after = brace + 1 + strspn(brace + 1, " \t");
        if (*after == '\0' || (after > brace + 1 && text_starts_with(after, "OFFSET"))) {
            *brace = '\0';
            text->rest = after;
            *took_brace = true;
            break;
        }
    }
    return text_trim(name);
}

static airbend_status open_joint(bvh_parser *self) {
    bool took_brace;
    const char *name = take_name(&self->text, &took_brace);
    size_t joint = self->clip->joint_count;
    if (!RESERVE(self->header->joints, self->header->joint_capacity, joint + 1))
        return fail_memory(self->text.error);
    TRY(clip_add_joint(self->clip, *name ? name : "unnamed", self->open_joint, self->text.error));
    self->header->joints[joint] =
        (bvh_joint){{NO_COLUMN, NO_COLUMN, NO_COLUMN}, {NO_COLUMN, NO_COLUMN, NO_COLUMN}};
    self->open_joint = (int32_t)joint;
    return took_brace ? AIRBEND_OK : expect(self, "{");
}

static airbend_status read_end_site(bvh_parser *self) {
    bool took_brace;
    take_name(&self->text, &took_brace);
    if (!took_brace)
        TRY(expect(self, "{"));
    TRY(expect(self, "OFFSET"));
    TRY(words_vec3(&self->text, "OFFSET", &self->clip->end_sites[self->open_joint]));
    return expect(self, "}");
}

static airbend_status add_channel(bvh_parser *self, const char *word) {
    bvh_joint *joint = &self->header->joints[self->open_joint];
    char *letters = self->clip->orders[self->open_joint].letters;
    int32_t column = (int32_t)self->header->column_count++;
    int axis = to_lower(word[0]) - 'x';
    bool has_axis = axis >= 0 && axis < 3;

    if (has_axis && text_equal(word + 1, "position")) {
        if (joint->position_columns[axis] != NO_COLUMN)
            return fail_words(&self->text, "the channel %s appears twice", word);
        joint->position_columns[axis] = column;
        letters[strlen(letters)] = "XYZ"[axis];
        clip_let_move(self->clip, (size_t)self->open_joint);
    } else if (has_axis && text_equal(word + 1, "rotation")) {
        int turn = 0;
        while (turn < 3 && joint->rotation_columns[turn] != NO_COLUMN)
            turn++;
        if (turn == 3)
            return fail_words(&self->text, "a joint has more than three rotation channels");
        joint->rotation_columns[turn] = column;
        joint->rotation_axes[turn] = axis;
        letters[strlen(letters)] = "xyz"[axis];
    } else if (has_axis && text_equal(word + 1, "scale")) {
        self->saw_scale = true;
    } else {
        return fail_words(&self->text, "expected a channel such as Xrotation, found '%.40s'", word);
    }
    return AIRBEND_OK;
}

static airbend_status read_channels(bvh_parser *self) {
    channel_order *order = &self->clip->orders[self->open_joint];
    if (order->known)
        return fail_words(&self->text, "a joint has CHANNELS twice");
    order->known = true;
    double count;
    TRY(words_number(&self->text, words_take(&self->text), "CHANNELS", &count));
    if (count < 0 || count > MAX_JOINT_CHANNELS || count != floor(count))
        return fail_words(&self->text, "a joint must have 0 to %d channels", MAX_JOINT_CHANNELS);
    for (int channel = 0; channel < (int)count; channel++) {
        char *word;
        TRY(need_word(self, &word));
        TRY(add_channel(self, word));
    }
    return AIRBEND_OK;
}

static airbend_status read_joint_item(bvh_parser *self, const char *word) {
    if (text_equal(word, "OFFSET"))
        return words_vec3(&self->text, "OFFSET", &self->clip->offsets[self->open_joint]);
    if (text_equal(word, "CHANNELS"))
        return read_channels(self);
    if (text_equal(word, "JOINT"))
        return open_joint(self);
    if (text_equal(word, "End") || text_equal(word, "EndSite"))
        return read_end_site(self);
    if (strcmp(word, "}") != 0)
        return fail_words(&self->text,
                          "expected OFFSET, CHANNELS, JOINT, End Site or '}' in the joint '%.60s', "
                          "found '%.40s'",
                          self->clip->joint_names[self->open_joint], word);
    self->open_joint = self->clip->parents[self->open_joint];
    return AIRBEND_OK;
}

/* Skips any title above the first keyword. */
static airbend_status find_start(bvh_parser *self) {
    for (int line = 0; line < MAX_TITLE_LINES; line++) {
        TRY(words_next_line(&self->text));
        if (!self->text.rest)
            break;
        if (text_starts_with(self->text.rest, "HIERARCHY") ||
            strncmp(self->text.rest, "ROOT", 4) == 0)
            return AIRBEND_OK;
    }
    return fail(self->text.error, AIRBEND_EPARSE, "not a BVH file: there is no HIERARCHY");
}

static airbend_status read_hierarchy(bvh_parser *self) {
    TRY(find_start(self));
    for (;;) {
        char *word;
        TRY(need_word(self, &word));
        if (self->open_joint != NO_JOINT)
            TRY(read_joint_item(self, word));
        else if (text_equal(word, "ROOT") || text_equal(word, "JOINT"))
            TRY(open_joint(self));
        else if (text_equal(word, "MOTION"))
            break;
        else if (!text_equal(word, "HIERARCHY"))
            return fail_words(&self->text, "expected ROOT or MOTION, found '%.40s'", word);
    }
    if (self->header->column_count == 0)
        return fail_words(&self->text, "no joint has any channels");
    return AIRBEND_OK;
}

/* Moves past a label such as "Frame Time:", however it is spaced. */
static bool take_label(words *text, const char *letters) {
    char *at = text->rest;
    for (; *letters; letters++) {
        at += strspn(at, " \t_");
        if (to_lower(*at++) != *letters)
            return false;
    }
    text->rest = at + strspn(at, " \t:=");
    return true;
}

static airbend_status read_timing(bvh_parser *self, double fallback_fps) {
    words *text = &self->text;
    double frame_time;
    for (;;) {
        if (!text->rest || *text->rest == '\0')
            TRY(words_next_line(text));
        if (!text->rest)
            return fail_words(text, "the file ends before its Frame Time; is it cut short?");
        if (take_label(text, "frametime"))
            break;
        if (!take_label(text, "frames"))
            return fail_words(text, "expected 'Frames:' or 'Frame Time:', found '%.40s'",
                              text->rest);
        TRY(words_number(text, words_take(text), "Frames", &self->header->claimed_frames));
    }
    TRY(words_number(text, words_take(text), "Frame Time", &frame_time));
    if (frame_time < 0)
        return fail_words(text, "the Frame Time is negative");

    double fps = 1 / frame_time;
    if (!isfinite(fps)) {
        fps = fallback_fps > 0 ? fallback_fps : FALLBACK_FPS;
        if (fallback_fps == 0)
            warn_at(self->warnings, input_name(text->from), input_line_number(text->from),
                    "the Frame Time is 0; assuming %d fps (set another with --input-fps)",
                    (int)fps);
    }
    self->header->fps = clip_tidy_rate(fps);
    return AIRBEND_OK;
}

airbend_status bvh_read_header(input *from, const mocap_read_options *options, mocap_clip *clip,
                               bvh_header *header, airbend_error *error) {
    *header = (bvh_header){.claimed_frames = -1};
    bvh_parser self = {{from, error}, warnings_of(options), clip, header, NO_JOINT};
    TRY(read_hierarchy(&self));
    if (self.saw_scale)
        warn_at(self.warnings, input_name(from), 0, "scale channels are ignored");
    return read_timing(&self, options->fps);
}
