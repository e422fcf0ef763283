/* libFuzzer's entry points. --target=NAME chooses the parser, and --list names them all. */
#include "tests/fuzz/targets.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

int LLVMFuzzerInitialize(const int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const fuzz_target *chosen;

int LLVMFuzzerInitialize(const int *argc, char ***argv) {
    static const fuzz_target *const tables[] = {mocap_targets, gesture_targets, smoke_targets,
                                                modal_targets, modal_sound_targets};
    static const char flag[] = "--target=";
    const char *first = *argc > 1 ? (*argv)[1] : "";
    const char *name = strncmp(first, flag, strlen(flag)) == 0 ? first + strlen(flag) : NULL;
    for (size_t i = 0; i < sizeof tables / sizeof *tables; i++) {
        for (const fuzz_target *target = tables[i]; target->name; target++) {
            if (!name)
                puts(target->name);
            else if (strcmp(name, target->name) == 0)
                chosen = target;
        }
    }
    if (!chosen)
        exit(strcmp(first, "--list") == 0 ? 0 : 2);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    size_t kept = chosen->has_checksum && size >= 4 ? size - 4 : size;
    uLong sum = crc32(0, data, (uInt)kept);
    const uint8_t ending[4] = {(uint8_t)sum, (uint8_t)(sum >> 8), (uint8_t)(sum >> 16),
                               (uint8_t)(sum >> 24)};
    /* Some file systems flush a file that is truncated and written again. */
    remove(chosen->file);
    FILE *file = fopen(chosen->file, "wb");
    if (!file || fwrite(data, 1, kept, file) != kept ||
        fwrite(ending, 1, size - kept, file) != size - kept || fclose(file) != 0)
        abort();
    chosen->run(&(fuzz_input){chosen->file, data, size});
    return 0;
}
