#include "libgesture/classify/proximal.h"

#include "common/memory.h"
#include "libgesture/learn/algebra.h"

/* Not a power of two, so that a row's values fall in different cache sets. */
enum { BLOCK_ROWS = 504 };

typedef struct equations {
    size_t size;
    double *matrix; /* K'K */
    double *sides;  /* per class, K' times its indicator */
    double *block;  /* some rows of K, transposed */
} equations;

static void add_rows(equations *self, const proximal_problem *problem, const size_t *columns,
                     const size_t *rows, size_t count) {
    size_t size = self->size;
    for (size_t row = 0; row < count; row++) {
        const float *kernel = problem->kernel + rows[row] * problem->column_count;
        double *side = self->sides + problem->data->clips[rows[row]].class_index * size;
        for (size_t i = 0; i < size; i++) {
            self->block[i * count + row] = kernel[columns[i]];
            side[i] += kernel[columns[i]];
        }
    }
    add_double_products(self->block, size, count, self->matrix);
}

static airbend_status solve(const proximal_problem *problem, const size_t *listed, size_t count,
                            float *weights, airbend_error *error) {
    size_t size = 0, classes = problem->data->class_count;
    while (size < count && listed[size] < problem->column_count)
        size++;
    if (size == 0)
        return AIRBEND_OK;
    double *numbers = alloc_array(size + classes + MIN(BLOCK_ROWS, count), size * sizeof *numbers);
    if (!numbers)
        return fail_memory(error);
    equations normal = {size, numbers, numbers + size * size, numbers + (size + classes) * size};
    for (size_t first = 0; first < count; first += BLOCK_ROWS)
        add_rows(&normal, problem, listed, listed + first, MIN(BLOCK_ROWS, count - first));
    for (size_t i = 0; i < size; i++)
        normal.matrix[i * size + i] += problem->ridge;

    bool solved = solve_positive(normal.matrix, size, normal.sides, classes);
    for (size_t class_index = 0; solved && class_index < classes; class_index++)
        for (size_t i = 0; i < size; i++)
            weights[class_index * problem->column_count + listed[i]] =
                (float)normal.sides[class_index * size + i];
    free(numbers);
    return solved ? AIRBEND_OK
                  : fail(error, AIRBEND_EINVAL, "the examples' values are out of range");
}

/* Odds go by the ratio of examples, to a little more than its first power, but very high ones would
 * make much of noise. How much was shown of what is no gesture is the user's choice, and stands. */
static void choose_odds(const training_set *data, const size_t *counts, size_t most, float *odds) {
    float wanted = enough_examples(most);
    for (size_t i = 0; i < data->class_count; i++) {
        float ratio = i < data->labels.count && counts[i] > 0 ? wanted / (float)counts[i] : 1;
        odds[i] = fmaxf(1, fminf(powf(ratio, 1.1f), 9 * cbrtf(ratio)));
    }
}

airbend_status proximal_train(proximal_model *self, const proximal_problem *problem,
                              const size_t *listed, size_t count, airbend_error *error) {
    const training_set *data = problem->data;
    size_t classes = data->class_count, *counts = alloc_array(classes, sizeof *counts);
    *self = (proximal_model){classes, problem->column_count,
                             alloc_array(classes, problem->column_count * sizeof *self->weights),
                             alloc_array(classes, sizeof *self->odds)};
    bool allocated = counts && self->weights && self->odds;
    if (allocated)
        choose_odds(data, counts, training_set_count_classes(data, listed, count, counts),
                    self->odds);
    free(counts);
    return allocated ? solve(problem, listed, count, self->weights, error) : fail_memory(error);
}

void proximal_release(proximal_model *self) {
    free(self->weights);
    free(self->odds);
    *self = (proximal_model){0};
}

void proximal_score(const proximal_model *self, const float *kernel_row, float *scores) {
    precise_dots((vectors){self->weights, self->class_count, self->column_count}, kernel_row,
                 scores);
    for (size_t i = 0; self->odds && i < self->class_count; i++)
        scores[i] = multiply_odds(scores[i], self->odds[i]);
}

float proximal_least_score(const proximal_model *self, size_t class_index, float usual) {
    return self->odds ? multiply_odds(usual, cbrtf(self->odds[class_index])) : usual;
}
