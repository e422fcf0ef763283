#include "libgesture/learn/algebra.h"

#include "common/error.h"
#include "common/memory.h"

#include <cblas.h>
#include <math.h>

/* OpenBLAS has these LAPACK routines but no header for them. Fortran's strings bring lengths. */
void dposv_(const char *triangle, const blasint *size, const blasint *sides, double *matrix,
            const blasint *stride, double *solutions, const blasint *solution_stride, blasint *info,
            size_t triangle_length);
void ssyev_(const char *job, const char *triangle, const blasint *size, float *matrix,
            const blasint *stride, float *values, float *work, const blasint *work_size,
            blasint *info, size_t job_length, size_t triangle_length);
void ssyevx_(const char *job, const char *range, const char *triangle, const blasint *size,
             float *matrix, const blasint *stride, const float *low, const float *high,
             const blasint *first, const blasint *last, const float *tolerance, blasint *found,
             float *values, float *results, const blasint *result_stride, float *work,
             const blasint *work_size, blasint *integers, blasint *failed, blasint *info,
             size_t job_length, size_t range_length, size_t triangle_length);

/* Work is cut into blocks of this many rows whatever the thread count, to keep the same bytes. */
enum { BLOCK_ROWS = 128 };

float squared_distance(const float *a, const float *b, size_t width) {
    enum { LANES = 8 }; /* separate sums, which the compiler may keep in a vector */
    float sums[LANES] = {0}, sum = 0;
    size_t whole = width - width % LANES;
    for (size_t i = 0; i < whole; i += LANES)
        for (size_t lane = 0; lane < LANES; lane++)
            sums[lane] += (a[i + lane] - b[i + lane]) * (a[i + lane] - b[i + lane]);
    for (size_t i = whole; i < width; i++)
        sum += (a[i] - b[i]) * (a[i] - b[i]);
    for (size_t lane = 0; lane < LANES; lane++)
        sum += sums[lane];
    return sum;
}

void add_scaled(float *sum, const float *vector, float factor, size_t width) {
    cblas_saxpy((blasint)width, factor, vector, 1, sum, 1);
}

static float squared_length(vectors of, size_t index) {
    const float *vector = of.values + index * of.width;
    return (float)cblas_dsdot((blasint)of.width, vector, 1, vector, 1);
}

float *squared_lengths(vectors of) {
    float *lengths = alloc_array(of.count, sizeof *lengths);
    for (size_t i = 0; lengths && i < of.count; i++)
        lengths[i] = squared_length(of, i);
    return lengths;
}

typedef struct distance_job {
    vectors a, b;
    const float *b_lengths;
    float *distances;
    bool symmetric; /* only blocks up to the diagonal are filled */
} distance_job;

static void measure_block(void *context, size_t block, size_t worker) {
    (void)worker;
    const distance_job *job = context;
    size_t first = block * BLOCK_ROWS, rows = MIN(BLOCK_ROWS, job->a.count - first);
    size_t stride = job->b.count, columns = job->symmetric ? first + rows : stride;
    blasint width = (blasint)job->a.width;
    const float *from = job->a.values + first * job->a.width;
    float *distances = job->distances + first * stride;
    if (rows == 1)
        cblas_sgemv(CblasRowMajor, CblasNoTrans, (blasint)columns, width, -2, job->b.values, width,
                    from, 1, 0, distances, 1);
    else
        cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasTrans, (blasint)rows, (blasint)columns, width,
                    -2, from, width, job->b.values, width, 0, distances, (blasint)stride);
    for (size_t row = 0; row < rows; row++, distances += stride) {
        float length = squared_length(job->a, first + row);
        for (size_t column = 0; column < columns; column++)
            distances[column] = MAX(0, distances[column] + length + job->b_lengths[column]);
    }
}

void squared_distances(vectors a, vectors b, const float *b_lengths, pool *workers,
                       float *distances) {
    distance_job job = {a, b, b_lengths, distances, a.values == b.values && a.count == b.count};
    pool_run(workers, (a.count + BLOCK_ROWS - 1) / BLOCK_ROWS, measure_block, &job);
    for (size_t row = 0; job.symmetric && row < a.count; row++) {
        for (size_t column = 0; column < row; column++)
            distances[column * a.count + row] = distances[row * a.count + column];
        distances[row * a.count + row] = 0;
    }
}

void dot_products(vectors of, float *products) {
    blasint count = (blasint)of.count, width = (blasint)of.width;
    cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasTrans, count, count, width, 1, of.values, width,
                of.values, width, 0, products, count);
}

bool solve_positive(double *matrix, size_t size, double *sides, size_t count) {
    blasint order = (blasint)size, side_count = (blasint)count, info = 0;
    dposv_("U", &order, &side_count, matrix, &order, sides, &order, &info, 1);
    return info == 0;
}

bool small_eigenvectors(float *matrix, size_t size, float *eigenvalues) {
    float work[8 * SMALL_MATRIX_SIZE];
    blasint order = (blasint)size, work_size = COUNT_OF(work), info = 0;
    ssyev_("V", "U", &order, matrix, &order, eigenvalues, work, &work_size, &info, 1, 1);
    return info == 0;
}

airbend_status leading_eigenvectors(float *matrix, size_t size, size_t count, float *eigenvectors,
                                    airbend_error *error) {
    enum { WORK_PER_ROW = 64, INTEGERS_PER_ROW = 5 };
    blasint order = (blasint)size, first = order - (blasint)count + 1, found = 0, info = 0;
    blasint work_size = WORK_PER_ROW * order;
    float *eigenvalues = alloc_array(size, (1 + WORK_PER_ROW) * sizeof *eigenvalues), unused = 0;
    blasint *failed = alloc_array(size, (1 + INTEGERS_PER_ROW) * sizeof *failed);
    bool allocated = eigenvalues && failed;
    if (allocated)
        ssyevx_("V", "I", "U", &order, matrix, &order, &unused, &unused, &first, &order, &unused,
                &found, eigenvalues, eigenvectors, &order, eigenvalues + size, &work_size,
                failed + size, failed, &info, 1, 1, 1);
    free(eigenvalues);
    free(failed);
    if (!allocated)
        return fail_memory(error);
    return info == 0 ? AIRBEND_OK : fail(error, AIRBEND_EINVAL, "eigenvectors did not converge");
}

static int compare_floats(const void *first, const void *second) {
    float a = *(const float *)first, b = *(const float *)second;
    return (a > b) - (a < b);
}

float quantile(float *values, size_t count, double share) {
    qsort(values, count, sizeof *values, compare_floats);
    return values[MIN((size_t)(share * (double)count), count - 1)];
}

size_t index_of_largest(const float *values, size_t count) {
    size_t best = 0;
    for (size_t i = 1; i < count; i++)
        if (values[i] > values[best])
            best = i;
    return best;
}

size_t *count_up(size_t count) {
    size_t *numbers = alloc_array(count, sizeof *numbers);
    for (size_t i = 0; numbers && i < count; i++)
        numbers[i] = i;
    return numbers;
}
