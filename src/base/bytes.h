/* Reads integers and floating-point numbers from binary files, on a processor of any byte order. */
#pragma once

#include <stdint.h>
#include <string.h>

/* Reads an integer of up to four bytes whose most significant byte comes first. */
static inline uint32_t tl_big_endian(const uint8_t *bytes, int count) {
    uint32_t value = 0;
    for (int i = 0; i < count; i++)
        value = value << 8 | bytes[i];
    return value;
}

/* Reads an integer of up to four bytes whose least significant byte comes first. */
static inline uint32_t tl_little_endian(const uint8_t *bytes, int count) {
    uint32_t value = 0;
    while (count-- > 0)
        value = value << 8 | bytes[count];
    return value;
}

static inline float tl_float_from_bits(uint32_t bits) {
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline double tl_double_from_bits(uint64_t bits) {
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}
