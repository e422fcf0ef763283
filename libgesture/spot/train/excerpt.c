#include "libgesture/spot/train/excerpt.h"

#include "common/math/quantile.h"
#include "common/memory.h"
#include "libgesture/learn/algebra.h"
#include "libgesture/spot/resampler.h"

static const double USUAL_RATE = 30;
/* The rate is changed to give the median example at least this many frames... */
static const double FEWEST_FRAMES = 12;
static const double HIGHEST_RATE = 120;
/* ...and all but the longest few at most this many. */
static const double MOST_FRAMES = 360;

/* A gap in a take is cut to the longer of these. */
enum { LONGEST_GAP_FRAMES = 15, LONGEST_GAP_INTERVALS = 3 };
enum { PROJECTION_EXAMPLES = 512, PROJECTION_FRAMES = 4096 };

bool choose_rate(const training_set *data, spot_model *model) {
    const float shortest = 1e-6f, longest = 1e9f; /* seconds */
    size_t count = data->clip_count;
    float *seconds = alloc_array(2 * count, sizeof *seconds);
    if (!seconds)
        return false;
    float *intervals = seconds + count;
    for (size_t i = 0; i < count; i++) {
        seconds[i] = clampf((float)clip_duration(&data->clips[i]), shortest, longest);
        intervals[i] = seconds[i] / (float)(data->clips[i].frame_count - 1);
    }
    double rate = fmax(USUAL_RATE, FEWEST_FRAMES / quantile(seconds, count, 0.5f));
    model->rate = fmin(fmin(rate, HIGHEST_RATE), MOST_FRAMES / quantile(seconds, count, 0.98f));
    model->input_interval = quantile(intervals, count, 0.5f);
    free(seconds);
    return true;
}

/* Returns how many poses there will be. */
static size_t place_frames(const spot_model *model, const double *times, size_t count,
                           double *positions) {
    double longest_step =
        fmax(LONGEST_GAP_FRAMES, LONGEST_GAP_INTERVALS * model->input_interval * model->rate);
    for (size_t i = 1; i < count; i++)
        positions[i] =
            positions[i - 1] + fmin((times[i] - times[i - 1]) * model->rate, longest_step);
    return MAX((size_t)round(positions[count - 1]), 1);
}

static void fill_poses(excerpt *self, const body *shape, double rate, const float *frames,
                       size_t count, resampler *steady) {
    stream_placement tracker = {0};
    size_t filled = 0;
    /* The last frame is fed twice, to complete the last pose. */
    for (size_t i = 0; i <= count; i++) {
        double position = i < count ? self->positions[i] : (double)self->count + 1;
        resampler_feed(steady, position, frames + MIN(i, count - 1) * shape->frame_width);
        for (const float *frame; filled < self->count && (frame = resampler_next(steady));)
            stream_pose_next(&tracker, shape, rate, frame, self->poses + filled++ * self->width);
    }
}

bool excerpt_cut(excerpt *self, const training_set *data, const spot_model *model, size_t take,
                 size_t first, size_t count) {
    const body *shape = data->body;
    const training_take *from = &data->takes[take];
    *self = (excerpt){.width = stream_pose_width(shape),
                      .positions = alloc_array(count, sizeof *self->positions)};
    if (!self->positions)
        return false;
    self->count = place_frames(model, from->times + first, count, self->positions);
    self->poses = alloc_array(self->count, self->width * sizeof *self->poses);
    resampler steady;
    bool allocated = resampler_init(&steady, shape->frame_width, 1) && self->poses;
    if (allocated)
        fill_poses(self, shape, model->rate, from->frames + first * shape->frame_width, count,
                   &steady);
    resampler_release(&steady);
    return allocated;
}

void excerpt_release(excerpt *self) {
    free(self->poses);
    free(self->positions);
}

double excerpt_peak(const excerpt *self, const training_set *data, const spot_model *model,
                    size_t class_index, double start, double end) {
    if (class_index == model->label_count)
        return end;
    size_t first = MIN((size_t)start, self->count - 1);
    size_t count = MIN((size_t)(end - start) + 1, self->count - first);
    strike found = find_strike(data->body, &model->typical[class_index].limbs,
                               excerpt_pose(self, first), count);
    return fmin((double)(first + found.peak) + 0.5, end);
}

static bool sample_example(const training_set *data, const spot_model *model, const clip *example,
                           size_t rows, float *features) {
    excerpt cut;
    bool allocated =
        excerpt_cut(&cut, data, model, example->take, example->first, example->frame_count);
    for (size_t row = 0; allocated && row < rows; row++) {
        size_t at = (2 * row + 1) * cut.count / (2 * rows);
        features_extract(data->body, excerpt_pose(&cut, at > 0 ? at - 1 : 0),
                         excerpt_pose(&cut, at), features + row * feature_count(data->body));
    }
    excerpt_release(&cut);
    return allocated;
}

bool choose_projection(const training_set *data, spot_model *model) {
    size_t examples = MIN(data->clip_count, PROJECTION_EXAMPLES);
    size_t rows_each = MIN(PROJECTION_FRAMES / examples, 4 * WINDOW_BINS);
    size_t width = feature_count(data->body);
    float *features = alloc_array(examples * rows_each, width * sizeof *features);
    bool allocated = features != NULL;
    for (size_t i = 0; allocated && i < examples; i++)
        allocated = sample_example(data, model, &data->clips[i * data->clip_count / examples],
                                   rows_each, features + i * rows_each * width);
    allocated =
        allocated && projection_fit(&model->projection, data->body, features, examples * rows_each);
    free(features);
    return allocated;
}
