#include "libgesture/pose/words.h"

#include "common/memory.h"
#include "common/strings.h"

#include <string.h>

static bool is_upper(char c) {
    return c >= 'A' && c <= 'Z';
}

/* Bytes outside ASCII count as small letters. */
static bool is_lower(char c) {
    return (c >= 'a' && c <= 'z') || (unsigned char)c >= 0x80;
}

bool next_word(word *at) {
    const char *start = at->start + at->length;
    while (*start && !is_upper(*start) && !is_lower(*start))
        start++;
    const char *end = start;
    while (is_upper(*end) && (end == start || !is_lower(end[1])))
        end++;
    bool capitals = end - start > 1;
    while (!capitals && is_lower(*end))
        end++;
    *at = (word){start, (size_t)(end - start)};
    return end > start;
}

bool word_is(word at, const char *lower) {
    return strlen(lower) == at.length && text_starts_with(at.start, lower);
}

static const char *opposite_of(word at) {
    static const char *const opposites[][2] = {{"left", "right"},
                                               {"l", "r"},
                                               {"cw", "ccw"},
                                               {"clockwise", "counterclockwise"},
                                               {"clockwise", "anticlockwise"}};
    for (size_t i = 0; i < COUNT_OF(opposites); i++)
        for (size_t side = 0; side < 2; side++)
            if (word_is(at, opposites[i][side]))
                return opposites[i][1 - side];
    return NULL;
}

/* If the word starts "anti-clockwise" or "CounterClockwise", it moves on to the second half. */
static bool skip_counter(word *at) {
    word next = *at;
    bool is_prefix = (word_is(*at, "counter") || word_is(*at, "anti")) && next_word(&next) &&
                     word_is(next, "clockwise");
    if (is_prefix)
        *at = next;
    return is_prefix;
}

char *mirror_name(const char *name) {
    char *mirrored = alloc_array(2 * strlen(name) + 1, 1); /* no word doubles in length */
    if (!mirrored)
        return NULL;
    char *to = mirrored;
    const char *copied = name;
    for (word at = {name, 0}; next_word(&at);) {
        const char *start = at.start;
        const char *opposite = skip_counter(&at) ? "clockwise" : opposite_of(at);
        if (!opposite)
            continue;
        while (copied < start)
            *to++ = *copied++;
        for (size_t i = 0; opposite[i]; i++) {
            bool capital = is_upper(at.start[i == 0 ? 0 : at.length - 1]);
            *to++ = (char)(capital ? opposite[i] - 'a' + 'A' : opposite[i]);
        }
        copied = at.start + at.length;
    }
    memcpy(to, copied, strlen(copied) + 1);
    return mirrored;
}
