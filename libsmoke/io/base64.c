#include "libsmoke/io/base64.h"

void output_base64(output *to, const void *data, size_t size) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const unsigned char *bytes = data;
    char text[1024];
    for (size_t at = 0, length = 0; at < size; at += 3) {
        uint32_t group = 0;
        for (size_t i = at; i < at + 3; i++)
            group = group << 8 | (i < size ? bytes[i] : 0);
        for (size_t digit = 0; digit < 4; digit++)
            text[length++] =
                (char)(at + digit <= size ? digits[group >> (18 - 6 * digit) & 63] : '=');
        if (length == sizeof text || at + 3 >= size) {
            output_bytes(to, text, length);
            length = 0;
        }
    }
}
