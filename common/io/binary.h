/* Numbers in binary files. */
#ifndef COMMON_IO_BINARY_H
#define COMMON_IO_BINARY_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef enum number_kind { NUMBER_UNSIGNED, NUMBER_SIGNED, NUMBER_FLOAT } number_kind;

typedef struct number_type {
    number_kind kind;
    uint8_t size; /* 1 to 8; a float's is 2, 4 or 8 */
    bool is_big_endian;
} number_type;

static inline uint64_t bytes_little_endian(const uint8_t *at, size_t size) {
    uint64_t bits = 0;
    while (size > 0)
        bits = bits << 8 | at[--size];
    return bits;
}

static inline float float_of_bits(uint32_t bits) {
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline double half_of_bits(uint64_t bits) {
    int exponent = (int)(bits >> 10 & 31);
    double size = exponent == 31 ? NAN
                                 : ldexp((double)((bits & 1023) | (exponent ? 1024 : 0)),
                                         exponent + !exponent - 25);
    return bits >> 15 ? -size : size;
}

static inline double bytes_number(const uint8_t *at, number_type type) {
    uint64_t bits = bytes_little_endian(at, type.size), top = UINT64_C(1)
                                                              << (8u * type.size - 1) % 64;
    if (type.is_big_endian)
        bits = __builtin_bswap64(bits) >> (64 - 8u * type.size) % 64;
    if (type.kind != NUMBER_FLOAT)
        return type.kind == NUMBER_SIGNED ? (double)(int64_t)((bits ^ top) - top) : (double)bits;
    if (type.size == 2)
        return half_of_bits(bits);
    double value;
    memcpy(&value, &bits, sizeof value);
    return type.size == sizeof value ? value : float_of_bits((uint32_t)bits);
}

#endif
