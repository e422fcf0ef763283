#include "libgesture/spot/scanner.h"

#include "common/memory.h"

/* Against its gesture's typical spread. This is what keeps a held pose silent. */
static const float LEAST_SPREAD = 0.3f;
/* The score that a window loses for each factor of e by which it is slower or faster than usual. */
static const float SLOW_COST = 0.03f, FAST_COST = 0.06f;
/* A window is looked at again after this part of its length, or this if nothing is under way. */
static const float ALERT_INTERVAL = 0.08f;
static const float IDLE_INTERVAL = 0.22f;
/* In thresholds. A gesture that scores less is not under way. */
static const float FAINT_SCORE = 0.5f;
/* Of its progress. */
static const float NEARLY_DONE = 0.8f;
/* A gesture is rare if its boost is over this many times the commonest one's. */
static const float RARE_BOOST = 2;

bool scanner_init(scanner *self, const spot_model *model, float slowest, float fastest) {
    size_t scales = model->scale_count, outputs = OUTPUT_COUNT * model->label_count;
    *self = (scanner){.model = model,
                      .slowest = slowest,
                      .fastest = fastest,
                      .least_boost = INFINITY,
                      .windows = alloc_aligned(scales, sizeof(window)),
                      .similarities = alloc_aligned(scales * model->anchors.count, sizeof(float)),
                      .scores = alloc_array(scales * outputs, sizeof(float))};
    for (size_t label = 0; label < model->label_count; label++)
        self->least_boost = MIN(self->least_boost, model->typical[label].boost);
    for (size_t scale = 0; self->scores && scale < scales; scale++)
        self->looks[scale].scores = self->scores + scale * outputs;
    return self->windows && self->similarities && self->scores;
}

void scanner_release(scanner *self) {
    free(self->windows);
    free(self->similarities);
    free(self->scores);
}

void scanner_restart(scanner *self) {
    for (look *next = self->looks; next < self->looks + MAX_SCALES; next++)
        *next = (look){.scores = next->scores};
}

/* A window that holds only the first part of a gesture may be as short as it likes. */
static bool could_be(const scanner *self, size_t scale, float spread, size_t label, bool whole) {
    const typical_gesture *usual = &self->model->typical[label];
    float length = self->model->scales[scale];
    return spread > LEAST_SPREAD * usual->spread &&
           length * self->slowest < usual->longest * SCALE_SLACK &&
           (!whole || length * self->fastest * SCALE_SLACK > usual->shortest);
}

static bool could_be_any(const scanner *self, size_t scale, float spread) {
    for (size_t label = 0; label < self->model->label_count; label++)
        if (could_be(self, scale, spread, label, false))
            return true;
    return false;
}

/* Returns the score with its boost. */
static float score_output(const spot_model *model, const float *similarities, spot_output output,
                          size_t label, look *seen) {
    size_t count = model->anchors.count, row = output * model->label_count + label;
    seen->scores[row] =
        model->anchors.kernels->dot(model->weights + row * count, similarities, count);
    return spot_model_boost(model, label, seen->scores[row]);
}

static void score_window(const spot_model *model, const float *similarities, float length,
                         look *seen) {
    float interval = IDLE_INTERVAL;
    for (size_t label = 0; label < model->label_count; label++) {
        score_output(model, similarities, OUTPUT_WHOLE, label, seen);
        if (model->is_from_first_release)
            continue;
        seen->scores[OUTPUT_STRUCK * model->label_count + label] = 0;
        float under_way = score_output(model, similarities, OUTPUT_UNDER_WAY, label, seen);
        if (under_way > FAINT_SCORE * model->threshold) {
            score_output(model, similarities, OUTPUT_STRUCK, label, seen);
            score_output(model, similarities, OUTPUT_PROGRESS, label, seen);
            interval = ALERT_INTERVAL;
        } else {
            seen->scores[OUTPUT_UNDER_WAY * model->label_count + label] = 0;
        }
    }
    if (!model->is_from_first_release)
        seen->due += (int64_t)(length * interval);
}

static float output_of(const scanner *self, size_t scale, spot_output output, size_t label) {
    const spot_model *model = self->model;
    return self->looks[scale]
        .scores[(model->is_from_first_release ? 0 : output) * model->label_count + label];
}

/* A common gesture's many examples also cover a rare one that is like it, so the rare one is
 * favoured in naming a window. Raising its score as much would let unrelated movement through. */
static float claim_of(const scanner *self, size_t label, float score) {
    float rarity = self->model->typical[label].boost / (RARE_BOOST * self->least_boost);
    return rarity > 1 ? multiply_odds(score, rarity * rarity) : score;
}

/* Leaves the score at 0 if no gesture does better. */
static candidate best_gesture(const scanner *self, size_t scale, spot_output output) {
    const spot_model *model = self->model;
    const look *seen = &self->looks[scale];
    candidate best = {.end = seen->at, .length = model->scales[scale]};
    float best_claim = 0;
    for (size_t label = 0; label < model->label_count; label++) {
        const typical_gesture *usual = &model->typical[label];
        float score = spot_model_boost(model, label, output_of(self, scale, output, label));
        bool whole = output == OUTPUT_WHOLE;
        if (score <= 0 || !could_be(self, scale, seen->spread, label, whole))
            continue;
        if (best.length > usual->longest)
            score -= SLOW_COST * logf(best.length / usual->longest);
        else if (whole && best.length < usual->shortest)
            score -= FAST_COST * logf(usual->shortest / best.length);
        best.score = MAX(best.score, score);
        float claim = claim_of(self, label, score);
        if (claim > best_claim) {
            best_claim = claim;
            best.label = (uint32_t)label;
        }
    }
    return best;
}

static float progress_of(const scanner *self, size_t scale, size_t label) {
    return clampf(output_of(self, scale, OUTPUT_PROGRESS, label) /
                      output_of(self, scale, OUTPUT_UNDER_WAY, label),
                  0, 1);
}

static void choose_candidates(const scanner *self, int64_t now, scan_result *out) {
    out->count = 0;
    out->struck = out->unfinished = (candidate){0};
    for (size_t scale = 0; scale < self->model->scale_count; scale++) {
        candidate under_way = best_gesture(self, scale, OUTPUT_UNDER_WAY);
        if (under_way.score > out->unfinished.score &&
            progress_of(self, scale, under_way.label) < NEARLY_DONE)
            out->unfinished = under_way;
        if (self->looks[scale].at != now)
            continue;
        candidate whole = best_gesture(self, scale, OUTPUT_WHOLE);
        candidate struck = best_gesture(self, scale, OUTPUT_STRUCK);
        if (struck.label == whole.label &&
            limb_use_is_a_kick(&self->model->typical[whole.label].limbs))
            whole.kicked = struck.score;
        if (whole.score > 0)
            out->candidates[out->count++] = whole;
        if (struck.score > out->struck.score)
            out->struck = struck;
    }
}

void scanner_scan(scanner *self, const history *recent, bool ends, scan_result *out) {
    const spot_model *model = self->model;
    int64_t now = recent->total;
    size_t scales[MAX_SCALES], count = 0;
    for (size_t scale = 0; scale < model->scale_count; scale++) {
        look *seen = &self->looks[scale];
        if (ends ? seen->at == now : seen->due >= now + TICK_FRAMES)
            continue;
        *seen = (look){.at = now, .due = now, .scores = seen->scores};
        outline traced;
        outline_trace(recent->points, recent->count, model->scales[scale], &traced);
        window_describe(&traced, &self->windows[count]);
        if (could_be_any(self, scale, self->windows[count].spread)) {
            seen->spread = self->windows[count].spread;
            scales[count++] = scale;
        }
    }
    anchors_compare(&model->anchors, self->windows, count, self->similarities);
    for (size_t i = 0; i < count; i++)
        score_window(model, self->similarities + i * model->anchors.count, model->scales[scales[i]],
                     &self->looks[scales[i]]);
    out->end = now;
    out->activity = points_speed(recent->points, recent->count) / model->typical_speed;
    choose_candidates(self, now, out);
}

void scanner_progress(const scanner *self, size_t label, int64_t now, float *score,
                      float *progress) {
    float best = 0, sum = 0, weights = 0;
    for (size_t scale = 0; scale < self->model->scale_count; scale++) {
        const look *seen = &self->looks[scale];
        float under_way = output_of(self, scale, OUTPUT_UNDER_WAY, label);
        if (under_way <= 0 || !could_be(self, scale, seen->spread, label, false))
            continue;
        float done = progress_of(self, scale, label);
        float weight = under_way * under_way * under_way * under_way;
        sum += weight * done * (1 + (float)(now - seen->at) / self->model->scales[scale]);
        weights += weight;
        best = MAX(best, under_way);
    }
    *score = MIN(spot_model_boost(self->model, label, best), 1);
    *progress = weights > 0 ? MIN(sum / weights, 1) : 0;
}
