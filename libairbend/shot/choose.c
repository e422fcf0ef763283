/* Choosing among a take's strikes and gestures. */
#include "common/strings.h"
#include "libairbend/shot/cues.h"

#include <airbend/teacher.h>

#include <string.h>

/* Nobody chose the built-in model, so a take that it can't read just has none of its gestures. */
static airbend_status find_builtin(const shot_take *take, const airbend_shot_options *options,
                                   const mocap_read_options *read, gesture_model **builtin,
                                   cue_list *cues, airbend_error *error) {
    if (!*builtin) {
        gesture_train_options training;
        gesture_train_options_init(&training, sizeof training);
        training.threads = read->threads;
        TRY(airbend_builtin_model_create(&training, builtin, error));
    }
    airbend_error cause = {0};
    airbend_status status = find_gestures(take, *builtin, options, (warning_sink){0}, cues, &cause);
    bool was_asked = options->find != AIRBEND_FIND_AUTO || options->follow_count > 0;
    return status == AIRBEND_EINVAL && !was_asked ? AIRBEND_OK
                                                  : fail_callback(error, status, &cause);
}

/* ---- One movement makes smoke once ---- */

/* The strikes come first in the list, in order of time. */
static cue_list strikes_between(const cue_list *cues, size_t strike_count, double from, double to) {
    size_t first = 0;
    for (size_t high = strike_count; first < high;) {
        size_t middle = (first + high) / 2;
        if (cues->items[middle].event.time < from)
            first = middle + 1;
        else
            high = middle;
    }
    size_t end = first;
    while (end < strike_count && cues->items[end].event.time <= to)
        end++;
    return (cue_list){cues->items + first, end - first};
}

static bool is_track(const shot_cue *cue) {
    return strcmp(cue->event.gesture, "track") == 0;
}

static void prefer_trained_gesture(const shot_cue *gesture, cue_list *cues, size_t strike_count) {
    cue_list during = strikes_between(cues, strike_count, gesture->start, gesture->end);
    for (size_t i = 0; i < during.count && !is_track(gesture); i++)
        during.items[i].is_dropped = true;
}

/* A wave's strokes look like punches, and the track that it starts is dated by one of them. */
static void prefer_wave(const shot_cue *wave, cue_list *cues, size_t strike_count) {
    const double margin = 2;
    cue_list near = strikes_between(cues, strike_count, wave->start - margin, wave->start + margin);
    for (size_t i = 0; i < near.count; i++)
        near.items[i].is_dropped |= !near.items[i].is_kick;
}

/* A built-in gesture's span may be long, but a punch that is really its wind-up or its return is
 * made by the same arm, and near its peak. A push is made by both arms at once. */
static bool is_part_of(const shot_cue *punch, const shot_cue *gesture) {
    role own = role_from_name(punch->event.joint), other = role_from_name(gesture->event.joint);
    bool is_same_arm = (own == role_on_left(own)) == (other == role_on_left(other));
    return fabs(punch->event.time - gesture->event.time) <= (is_same_arm ? 0.7 : 0.35);
}

/* The built-in gestures know only arms, which also swing in a kick. They span only their stroke,
 * with no wind-up or return. */
static void prefer_kick_or_stroke(shot_cue *stroke, cue_list *cues, size_t strike_count) {
    const double margin = 0.5;
    cue_list near =
        strikes_between(cues, strike_count, stroke->start - margin, stroke->end + margin);
    for (size_t i = 0; i < near.count; i++)
        stroke->is_dropped |= near.items[i].is_kick;
    for (size_t i = 0; i < near.count && !stroke->is_dropped; i++)
        near.items[i].is_dropped |= is_part_of(&near.items[i], stroke);
}

static void drop_doubles(cue_list *cues, size_t strike_count, bool is_builtin) {
    for (shot_cue *each = cues->items + strike_count; each < cues->items + cues->count; each++)
        if (!is_builtin)
            prefer_trained_gesture(each, cues, strike_count);
        else if (is_track(each))
            prefer_wave(each, cues, strike_count);
        else
            prefer_kick_or_stroke(each, cues, strike_count);
}

/* ---- What the default adds and leaves out ---- */

static size_t count_kept(const cue_list *cues) {
    size_t count = 0;
    for (size_t i = 0; i < cues->count; i++)
        count += !cues->items[i].is_dropped;
    return count;
}

/* A fighter's guard and balance look like swipes and waves, so in a take with several
 * kicks, or mostly strikes, the built-in gestures are not meant. */
static void keep_only_strikes_of_a_fight(cue_list *cues, size_t strike_count, const char *name,
                                         warning_sink warnings) {
    size_t strikes = count_kept(&(cue_list){cues->items, strike_count}),
           gestures = count_kept(cues) - strikes;
    size_t kicks = 0;
    for (size_t i = 0; i < strike_count; i++)
        kicks += cues->items[i].is_kick;
    if (gestures == 0 || (kicks < 2 && strikes <= gestures))
        return;
    warn_at(warnings, name, 0,
            "it looks like a fight, so only kicks and punches make smoke; --find both adds the "
            "built-in gestures");
    cues->count = strike_count;
    for (size_t i = 0; i < strike_count; i++)
        cues->items[i].is_dropped = false;
}

static bool is_foot(const char *joint) {
    role left = role_on_left(role_from_name(joint));
    return left == ROLE_LEFT_ANKLE || left == ROLE_LEFT_FOOT;
}

/* By the names of its gestures, or by what it has spotted in this take. */
static bool knows_kicks(const gesture_model *model, const cue_list *cues, size_t strike_count) {
    gesture_model_info info;
    gesture_model_get_info(model, &info, sizeof info);
    bool knows = false;
    for (size_t label = 0; label < info.label_count; label++) {
        char folded[128];
        text_fold(folded, sizeof folded, gesture_model_label(model, label));
        knows |= strstr(folded, "kick") != NULL;
    }
    for (size_t i = strike_count; i < cues->count; i++)
        knows |= is_foot(cues->items[i].event.joint);
    return knows;
}

/* A model of kicks misses some in a style that is new to it, and a shot in which only half the
 * kicks smoke looks broken. Other strikes are not what the model's owner asked for. */
static void keep_missed_kicks(const gesture_model *model, cue_list *cues, size_t strike_count,
                              const char *name, warning_sink warnings) {
    bool wants_kicks = knows_kicks(model, cues, strike_count);
    size_t missed = count_kept(cues) - (cues->count - strike_count), added = 0;
    for (shot_cue *each = cues->items; each < cues->items + strike_count; each++) {
        each->is_dropped |= !(each->is_kick && wants_kicks);
        added += !each->is_dropped;
    }
    if (added > 0)
        warn_at(warnings, name, 0,
                "%zu kick%s that the model does not recognise will fire as 'kick'; --find gestures "
                "leaves such kicks out",
                added, added == 1 ? "" : "s");
    else if (missed > 0 && cues->count == strike_count)
        warn_at(warnings, name, 0,
                "it has kicks or punches that the model does not know; --find both adds them");
}

airbend_status choose_cues(const shot_take *take, const airbend_shot_options *options,
                           const mocap_read_options *read, gesture_model **builtin, cue_list *cues,
                           airbend_error *error) {
    const gesture_model *model = options->model;
    warning_sink warnings = read_warnings(read);
    airbend_find find = options->find;
    if (find == AIRBEND_FIND_NONE)
        return AIRBEND_OK;
    if (find == AIRBEND_FIND_AUTO)
        find = model ? AIRBEND_FIND_GESTURES : AIRBEND_FIND_BOTH;
    if (find != AIRBEND_FIND_GESTURES || options->find == AIRBEND_FIND_AUTO)
        TRY(find_strikes(take, cues, error));
    size_t strike_count = cues->count;
    if (find != AIRBEND_FIND_STRIKES)
        TRY(model ? find_gestures(take, model, options, warnings, cues, error)
                  : find_builtin(take, options, read, builtin, cues, error));
    if (strike_count > 0)
        drop_doubles(cues, strike_count, !model);
    if (find == AIRBEND_FIND_GESTURES && strike_count > 0)
        keep_missed_kicks(model, cues, strike_count, take->name, warnings);
    if (!model && options->find == AIRBEND_FIND_AUTO && options->follow_count == 0)
        keep_only_strikes_of_a_fight(cues, strike_count, take->name, warnings);
    if (count_kept(cues) == 0)
        warn_at(warnings, take->name, 0,
                "no %s was found, so only the scene's sources make smoke; --set "
                "source.joint=right_hand adds one",
                find == AIRBEND_FIND_GESTURES  ? "gesture"
                : find == AIRBEND_FIND_STRIKES ? "kick or punch"
                                               : "gesture, kick or punch");
    return AIRBEND_OK;
}
