/* Householder's reflections make the matrix tridiagonal, and shifted QR steps finish it. */
#include "libmodal/algebra/spectrum.h"

#include <float.h>
#include <math.h>

static double inner(const double *a, const double *b, size_t count) {
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += a[i] * b[i];
    return sum;
}

/* Leaves in row k, after its diagonal, the v of the reflection I - v v' that cleared that row. */
static void reflect(matrix self, double *diagonal, double *beside, double *work) {
    size_t size = self.rows;
    for (size_t k = 0; k < size; k++) {
        double *v = matrix_row(self, k) + k + 1;
        size_t count = size - k - 1;
        diagonal[k] = v[-1];
        double length = sqrt(inner(v, v, count));
        beside[k] = length > 0 ? -copysign(length, v[0]) : 0;
        if (!(length > 0))
            continue;
        v[0] -= beside[k];
        double scale = 1 / (sqrt(length) * sqrt(fabs(v[0])));
        for (size_t i = 0; i < count; i++)
            v[i] *= scale;
        for (size_t i = 0; i < count; i++)
            work[i] = inner(matrix_row(self, k + 1 + i) + k + 1, v, count);
        double half = inner(work, v, count) / 2;
        for (size_t i = 0; i < count; i++)
            work[i] -= half * v[i];
        for (size_t i = 0; i < count; i++) {
            double *row = matrix_row(self, k + 1 + i) + k + 1;
            for (size_t j = 0; j < count; j++)
                row[j] -= v[i] * work[j] + work[i] * v[j];
        }
    }
}

/* Replaces the reflections with their product, from the last to the first. */
static void multiply_reflections(matrix self) {
    for (size_t k = self.rows; k-- > 0;) {
        double *v = matrix_row(self, k) + k + 1;
        size_t count = self.rows - k - 1;
        for (size_t i = 0; i < count; i++) {
            double *row = matrix_row(self, k + 1 + i) + k + 1, along = inner(row, v, count);
            for (size_t j = 0; j < count; j++)
                row[j] -= along * v[j];
            row[-1] = 0;
        }
        for (size_t j = 0; j < count; j++)
            v[j] = 0;
        v[-1] = 1;
    }
}

static void turn_rows(matrix self, size_t first, size_t second, double cosine, double sine) {
    double *a = matrix_row(self, first), *b = matrix_row(self, second);
    for (size_t j = 0; j < self.columns; j++) {
        double held = a[j];
        a[j] = cosine * held + sine * b[j];
        b[j] = cosine * b[j] - sine * held;
    }
}

/* One step with Wilkinson's shift, which chases a bulge from `first` down to `last`. */
static void chase(matrix self, double *diagonal, double *beside, size_t first, size_t last) {
    double half = (diagonal[last - 1] - diagonal[last]) / 2, corner = beside[last - 1];
    double shift =
        diagonal[last] - corner * (corner / (half + copysign(hypot(half, corner), half)));
    double x = diagonal[first] - shift, bulge = beside[first];
    for (size_t k = first; k < last; k++) {
        double length = hypot(x, bulge), c = length > 0 ? x / length : 1,
               s = length > 0 ? bulge / length : 0;
        if (k > first)
            beside[k - 1] = length;
        double a = diagonal[k], b = beside[k], d = diagonal[k + 1];
        diagonal[k] = c * c * a + 2 * c * s * b + s * s * d;
        diagonal[k + 1] = s * s * a - 2 * c * s * b + c * c * d;
        x = beside[k] = c * s * (d - a) + (c * c - s * s) * b;
        if (k + 1 < last) {
            bulge = s * beside[k + 1];
            beside[k + 1] *= c;
        }
        turn_rows(self, k, k + 1, c, s);
    }
}

void spectrum_find(matrix self, double *values) {
    size_t size = self.rows;
    double *beside = values + size;
    reflect(self, values, beside, beside + size);
    multiply_reflections(self);
    for (size_t last = size - 1, steps = 0; last > 0 && steps < 30 * size; steps++) {
        size_t first = last;
        while (first > 0 && fabs(beside[first - 1]) >
                                DBL_EPSILON * (fabs(values[first - 1]) + fabs(values[first])))
            first--;
        if (first == last)
            last--;
        else
            chase(self, values, beside, first, last);
    }
    for (size_t i = 0; i < size; i++) {
        size_t largest = i;
        for (size_t j = i + 1; j < size; j++)
            largest = values[j] > values[largest] ? j : largest;
        if (largest == i)
            continue;
        double held = values[i];
        values[i] = values[largest];
        values[largest] = held;
        turn_rows(self, i, largest, 0, 1);
    }
}
