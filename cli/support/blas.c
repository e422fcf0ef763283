#define _GNU_SOURCE
#include "cli/support/blas.h"

#include <cblas.h>

#ifdef __linux__
#include <sched.h>
#include <stdbool.h>

/* OpenBLAS starts a spinning thread for each core that it may use, in a constructor, before main
 * could say otherwise. So the process is shown one core until then. */
static cpu_set_t all_cores;
static bool narrowed;

static void narrow_to_one_core(void) {
    int core = sched_getcpu();
    if (core < 0 || sched_getaffinity(0, sizeof all_cores, &all_cores) != 0)
        return;
    cpu_set_t one_core;
    CPU_ZERO(&one_core);
    CPU_SET(core, &one_core);
    narrowed = sched_setaffinity(0, sizeof one_core, &one_core) == 0;
}

__attribute__((section(".preinit_array"),
               used)) static void (*const before_libraries)(void) = narrow_to_one_core;

/* A program's constructors run after those of its libraries. */
__attribute__((constructor)) static void widen_again(void) {
    if (narrowed)
        sched_setaffinity(0, sizeof all_cores, &all_cores);
}
#endif

void cli_hold_blas_to_one_thread(void) {
    openblas_set_num_threads(1);
}
