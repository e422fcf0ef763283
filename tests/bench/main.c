/* airbend-bench: runs the named benchmarks, or all of them. */
#include "tests/bench/bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

// clang-format off
static const benchmark *const TABLES[] = {
    dtw_benchmarks,
    spot_benchmarks,
    training_benchmarks,
    web_benchmarks,
    avatar_benchmarks,
    blend_benchmarks,
    batch_benchmarks,
    smoke_growth_benchmarks,
    solver_benchmarks,
    track_benchmarks,
    pose_benchmarks,
    render_benchmarks,
    fire_benchmarks,
    skeleton_benchmarks,
    touch_benchmarks,
    bending_benchmarks,
    NULL,
};
// clang-format on

double bench_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static int ascending(const void *a, const void *b) {
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

double bench_median(void (*work)(void *context), void *context, int repeats) {
    enum { MOST_REPEATS = 1001 };
    double seconds[MOST_REPEATS];
    repeats = repeats < 1 ? 1 : repeats > MOST_REPEATS ? MOST_REPEATS : repeats;
    work(context);
    for (int i = 0; i < repeats; i++) {
        double start = bench_now();
        work(context);
        seconds[i] = bench_now() - start;
    }
    qsort(seconds, (size_t)repeats, sizeof *seconds, ascending);
    return seconds[repeats / 2];
}

/* getrusage's peak would start from that of whatever launched us. */
double bench_peak_megabytes(void) {
    static const char key[] = "VmHWM:";
    double kilobytes = 0;
    FILE *status = fopen("/proc/self/status", "r");
    for (char line[256]; status && fgets(line, sizeof line, status);)
        if (strncmp(line, key, strlen(key)) == 0)
            kilobytes = strtod(line + strlen(key), NULL);
    if (status)
        fclose(status);
    return kilobytes * 1024 / 1e6;
}

void bench_report(const bench_run *run, const char *suffix, double value, const char *unit) {
    printf("%s%s%s,%.6g,%s\n", run->name, suffix ? "_" : "", suffix ? suffix : "", value, unit);
    fflush(stdout);
}

void bench_check(airbend_status status, const airbend_error *error) {
    if (status == AIRBEND_OK)
        return;
    fprintf(stderr, "airbend-bench: %s\n", error ? error->message : "a call failed");
    exit(1);
}

/* Runs the benchmark of that name, or all for NULL. With no settings it only lists them. */
static bool visit(const char *name, bench_run *run) {
    bool found = false;
    for (const benchmark *const *table = TABLES; *table; table++) {
        for (const benchmark *entry = *table; entry->name; entry++) {
            if (name && strcmp(name, entry->name) != 0)
                continue;
            found = true;
            if (run) {
                run->name = entry->name;
                entry->run(run);
            } else {
                puts(entry->name);
            }
        }
    }
    return found;
}

int main(int argc, char **argv) {
    bench_run run = {.threads.count = 2};
    int names = 0;
    for (int at = 1; at < argc; at++) {
        if (strcmp(argv[at], "--list") == 0)
            return !visit(NULL, NULL);
        if (strcmp(argv[at], "--threads") == 0 && at + 1 < argc)
            run.threads.count = strtoul(argv[++at], NULL, 10);
        else if (strcmp(argv[at], "--vulkan") == 0)
            run.uses_vulkan = true;
        else
            argv[names++] = argv[at];
        if (run.threads.count == 0 || (names && argv[names - 1][0] == '-')) {
            fputs("Usage: airbend-bench [--threads N] [--vulkan] [--list] [NAME...]\n", stderr);
            return strcmp(argv[at], "--help") == 0 ? 0 : 2;
        }
    }
    puts("name,value,unit");
    if (names == 0)
        visit(NULL, &run);
    for (int at = 0; at < names; at++) {
        if (!visit(argv[at], &run)) {
            fprintf(stderr, "airbend-bench: no benchmark is named '%s'; try --list\n", argv[at]);
            return 2;
        }
    }
    return 0;
}
