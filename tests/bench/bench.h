/* Benchmarks, through the public headers. Each prints rows of name,value,unit. */
#ifndef BENCH_H
#define BENCH_H

#include <airbend/base.h>

typedef struct bench_run {
    const char *name;
    airbend_threads threads; /* two, unless --threads says otherwise */
    bool uses_vulkan;        /* --vulkan, for the matcher */
} bench_run;

typedef struct benchmark {
    const char *name; /* a table ends in {0} */
    void (*run)(const bench_run *run);
} benchmark;

double bench_now(void);
/* The median seconds of `repeats` calls, after one that warms up. */
double bench_median(void (*work)(void *context), void *context, int repeats);
double bench_peak_megabytes(void);
/* The row is named after the benchmark, with "_" and the suffix unless that is NULL. */
void bench_report(const bench_run *run, const char *suffix, double value, const char *unit);
/* Exits with the error's message unless the call succeeded. */
void bench_check(airbend_status status, const airbend_error *error);

/* One table per file. */
extern const benchmark solver_benchmarks[];
extern const benchmark track_benchmarks[];
extern const benchmark pose_benchmarks[];
extern const benchmark render_benchmarks[];
extern const benchmark fire_benchmarks[];
extern const benchmark dtw_benchmarks[];
extern const benchmark spot_benchmarks[];
extern const benchmark training_benchmarks[];
extern const benchmark web_benchmarks[];
extern const benchmark avatar_benchmarks[];
extern const benchmark blend_benchmarks[];
extern const benchmark batch_benchmarks[];
extern const benchmark smoke_growth_benchmarks[];
extern const benchmark skeleton_benchmarks[];
extern const benchmark touch_benchmarks[];
extern const benchmark bending_benchmarks[];

#endif
