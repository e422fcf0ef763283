#include "common/cpu.h"

#include "common/text.h"

#include <stdlib.h>

static cpu_path widest_supported(void) {
#if defined(__x86_64__)
    __builtin_cpu_init();
    /* Every processor with these also has F16C, which not all compilers can ask about. */
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma") ||
        !__builtin_cpu_supports("bmi2"))
        return CPU_GENERIC;
    if (!__builtin_cpu_supports("avx512f") || !__builtin_cpu_supports("avx512dq") ||
        !__builtin_cpu_supports("avx512bw") || !__builtin_cpu_supports("avx512vl"))
        return CPU_AVX2;
    return CPU_AVX512;
#else
    return CPU_GENERIC;
#endif
}

cpu_path cpu_best_path(void) {
    cpu_path widest = widest_supported();
    const char *cap = getenv("AIRBEND_CPU");
    for (cpu_path path = CPU_GENERIC; cap && path < widest; path++)
        if (text_equal(cap, cpu_path_name(path)))
            return path;
    return widest;
}

const char *cpu_path_name(cpu_path path) {
    return path == CPU_AVX512 ? "avx512" : path == CPU_AVX2 ? "avx2" : "generic";
}
