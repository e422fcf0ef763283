#include "libmocap/formats/people/subjects.h"

#include "common/memory.h"
#include "common/strings.h"
#include "libmocap/formats/base/choice.h"

#include <string.h>

enum { LEAST_BODY_ROLES = 6, MOST_BODIES = 64 };

/* "person2" or "body_0". */
static size_t numbered_length(const char *name) {
    static const char *const WORDS[] = {"p",        "person", "body",  "player", "subject",
                                        "skeleton", "user",   "actor", "animal"};
    for (size_t i = 0; i < COUNT_OF(WORDS); i++) {
        if (!text_starts_with(name, WORDS[i]))
            continue;
        size_t at = strlen(WORDS[i]);
        at += name[at] == '_' || name[at] == ' ';
        size_t end = at + strspn(name + at, "0123456789");
        if (end > at && name[end] && strchr("_. ", name[end]) && name[end + 1])
            return end;
    }
    return 0;
}

/* How much of the name is its subject's; 0 if it has none. */
static size_t subject_length(const char *name, subject_names naming, const char *wanted) {
    bool starts_as_wanted = wanted && text_starts_with(name, wanted);
    const char *colon = strrchr(name, ':');
    if (colon)
        return starts_as_wanted && name[strlen(wanted)] == ':' ? strlen(wanted)
                                                               : (size_t)(colon - name);
    size_t longest = 0;
    for (const char *at = name; naming.individuals && (at = strchr(at, '_')); at++)
        if (roster_find(naming.individuals, name, (size_t)(at - name)) != NO_MATCH)
            longest = (size_t)(at - name);
    if (longest)
        return longest;
    if (starts_as_wanted && strchr("_. ", name[strlen(wanted)]))
        return strlen(wanted);
    size_t word = strcspn(name, "_");
    return naming.any_first_word && name[word] ? word : numbered_length(name);
}

bool subjects_may_differ(const mocap_clip *clip, subject_names naming,
                         const mocap_read_options *options) {
    const char *first = NULL;
    size_t first_length = 0;
    for (size_t i = 0; !options->person && i < clip->joint_count; i++) {
        const char *name = clip->joint_names[i];
        size_t length = subject_length(name, naming, NULL);
        if (length && first && (length != first_length || strncmp(name, first, length) != 0))
            return true;
        first = length ? name : first;
        first_length = length ? length : first_length;
    }
    return options->person != NULL;
}

typedef struct subject_survey {
    roster subjects;
    int32_t *owners; /* per joint and then channel; NO_MATCH for nobody's */
    candidate *candidates;
    const char **names;
    role *roles;
} subject_survey;

static bool is_body(const subject_survey *self, const mocap_clip *clip, int32_t subject) {
    size_t count = 0, known = 0, length = strlen(self->subjects.names[subject]);
    for (size_t i = 0; i < clip->joint_count; i++)
        if (self->owners[i] == subject && clip->joint_names[i][length])
            self->names[count++] = clip->joint_names[i] + length + 1;
    if (count >= LEAST_BODY_ROLES)
        roles_detect(self->names, count, self->roles);
    for (size_t i = 0; count >= LEAST_BODY_ROLES && i < count; i++)
        known += self->roles[i] != ROLE_NONE;
    return known >= LEAST_BODY_ROLES;
}

static airbend_status find_owners(subject_survey *self, const mocap_clip *clip,
                                  subject_names naming, const char *wanted, airbend_error *error) {
    for (size_t i = 0; i < clip->joint_count + clip->channel_count; i++) {
        bool is_joint = i < clip->joint_count;
        const char *name =
            is_joint ? clip->joint_names[i] : clip->channel_names[i - clip->joint_count];
        size_t length = subject_length(name, naming, wanted), number;
        if (length && is_joint)
            TRY(roster_add(&self->subjects, name, length, &number, error));
        self->owners[i] = length ? roster_find(&self->subjects, name, length) : NO_MATCH;
    }
    return AIRBEND_OK;
}

/* Packs the kept items of each frame together. */
static void pack_frames(void *items, size_t size, size_t frames, const bool *kept, size_t count) {
    char *to = items;
    const char *from = items;
    for (size_t i = 0; i < frames * count; i++, from += size)
        if (kept[i % count]) {
            memmove(to, from, size);
            to += size;
        }
}

static size_t pack_names(char **names, const bool *kept, size_t count) {
    size_t left = 0;
    for (size_t i = 0; i < count; i++)
        if (kept[i])
            names[left++] = names[i];
        else
            free(names[i]);
    return left;
}

/* Points have nothing of their own but a name and positions. */
static void drop_others(mocap_clip *clip, const bool *kept) {
    size_t joints = clip->joint_count, channels = clip->channel_count;
    pack_frames(clip->positions, sizeof(vec3), clip->frame_count, kept, joints);
    pack_frames(clip->channels, sizeof(float), clip->frame_count, kept + joints, channels);
    clip->joint_count = clip->slot_count = pack_names(clip->joint_names, kept, joints);
    clip->channel_count = pack_names(clip->channel_names, kept + joints, channels);
}

/* Roles are found past a colon, but not past a word. */
static void drop_subject(char *name, size_t length) {
    if (name[length] && name[length] != ':' && name[length + 1] && !is_digit(name[length + 1]))
        memmove(name, name + length + 1, strlen(name + length));
}

static airbend_status choose(subject_survey *self, mocap_clip *clip, const size_t *seen,
                             const mocap_read_options *options, const char *file, bool *kept,
                             airbend_error *error) {
    size_t count = 0, chosen;
    for (int32_t subject = 0; subject < (int32_t)self->subjects.count; subject++) {
        if (!options->person && (count == MOST_BODIES || !is_body(self, clip, subject)))
            continue;
        self->candidates[count] = (candidate){self->subjects.names[subject]};
        for (size_t i = 0; i < clip->joint_count; i++)
            if (self->owners[i] == subject)
                self->candidates[count].merit =
                    fmax(self->candidates[count].merit, (double)seen[i]);
        count++;
    }
    if (count == 0)
        warn_of_no_people(options, file);
    if (count < (options->person ? 1 : 2))
        return AIRBEND_OK;
    TRY(choose_person(self->candidates, count, options, file, &chosen, error));
    const char *followed = self->candidates[chosen].name;
    for (size_t i = 0; i < clip->joint_count + clip->channel_count; i++) {
        const char *owner =
            self->owners[i] == NO_MATCH ? NULL : self->subjects.names[self->owners[i]];
        if (options->person)
            kept[i] = owner == followed || (!owner && i >= clip->joint_count);
        for (size_t other = 0; !options->person && other < count; other++)
            kept[i] &= other == chosen || owner != self->candidates[other].name;
        if (owner == followed && i < clip->joint_count)
            drop_subject(clip->joint_names[i], strlen(followed));
    }
    drop_others(clip, kept);
    return AIRBEND_OK;
}

airbend_status subjects_choose(mocap_clip *clip, subject_names naming, const size_t *seen,
                               const mocap_read_options *options, const char *file, bool *kept,
                               airbend_error *error) {
    size_t joints = clip->joint_count, all = joints + clip->channel_count;
    for (size_t i = 0; i < all; i++)
        kept[i] = true;
    subject_survey self = {.owners = alloc_array(all, sizeof *self.owners),
                           .candidates = alloc_array(joints, sizeof *self.candidates),
                           .names = alloc_array(joints, sizeof *self.names),
                           .roles = alloc_array(joints, sizeof *self.roles)};
    airbend_status status = self.owners && self.candidates && self.names && self.roles
                                ? find_owners(&self, clip, naming, options->person, error)
                                : fail_memory(error);
    if (status == AIRBEND_OK)
        status = choose(&self, clip, seen, options, file, kept, error);
    roster_free(&self.subjects);
    free(self.owners);
    free(self.candidates);
    free(self.names);
    free(self.roles);
    return status;
}

airbend_status subjects_choose_in_clip(mocap_clip *clip, const mocap_read_options *options,
                                       const char *file, airbend_error *error) {
    const subject_names naming = {0};
    if (!subjects_may_differ(clip, naming, options))
        return AIRBEND_OK;
    size_t *seen = alloc_array(clip->joint_count, sizeof *seen);
    bool *kept = alloc_array(clip->joint_count + clip->channel_count, sizeof *kept);
    for (size_t i = 0; seen && i < clip->frame_count * clip->joint_count; i++)
        seen[i % clip->joint_count] += !isnan(clip->positions[i].x);
    airbend_status status = seen && kept
                                ? subjects_choose(clip, naming, seen, options, file, kept, error)
                                : fail_memory(error);
    free(seen);
    free(kept);
    return status;
}
