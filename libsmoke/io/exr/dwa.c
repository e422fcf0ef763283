/* A chunk has eleven 64-bit counts, rules that pick out the channels with other codings, and then a
 * zlib stream with the rest of the channels, one after another. */
#include "libsmoke/io/exr/dwa.h"

#if AIRBEND_WITH_OPENEXR
#include "common/io/binary.h"
#include "common/strings.h"

#include <zlib.h>

enum { AT_PLAIN_SIZE = 8, AT_DEFLATED_SIZE = 16, AT_RULES = 88, VERSION_WITH_RULES = 2 };
enum { RULE_IGNORES_CASE = 1, RULE_CODING = 3 << 2 };

/* Each is the end of a channel's name, a 0, a byte of flags, and a pixel type. */
typedef struct dwa_rules {
    const char *first, *end;
} dwa_rules;

/* The last rule that fits decides. */
static bool is_deflated(dwa_rules rules, const exr_coding_channel_info_t *channel) {
    const char *dot = strrchr(channel->channel_name, '.');
    const char *name = dot ? dot + 1 : channel->channel_name;
    bool is_so = true;
    for (const char *rule = rules.first, *nul;
         (nul = memchr(rule, 0, (size_t)(rules.end - rule))) && rules.end - nul >= 3;
         rule = nul + 3)
        if (nul[2] == (int)channel->data_type &&
            (nul[1] & RULE_IGNORES_CASE ? text_equal(name, rule) : strcmp(name, rule) == 0))
            is_so = !(nul[1] & RULE_CODING);
    return is_so;
}

exr_result_t dwa_decompress(exr_decode_pipeline_t *decoder) {
    const exr_chunk_info_t *chunk = &decoder->chunk;
    const uint8_t *packed = decoder->packed_buffer;
    const int wanted = *(const int *)decoder->decoding_user_data;
    /* A chunk that would have grown is stored as it is. */
    if (chunk->packed_size == chunk->unpacked_size) {
        memmove(decoder->unpacked_buffer, packed, (size_t)chunk->packed_size);
        return EXR_ERR_SUCCESS;
    }
    if (chunk->packed_size < AT_RULES + 2)
        return EXR_ERR_CORRUPT_CHUNK;
    const uint64_t at_stream = AT_RULES + bytes_little_endian(packed + AT_RULES, 2),
                   deflated_size = bytes_little_endian(packed + AT_DEFLATED_SIZE, 8);
    if (bytes_little_endian(packed, 8) != VERSION_WITH_RULES)
        return EXR_ERR_FEATURE_NOT_IMPLEMENTED;
    if (at_stream < AT_RULES + 2 || at_stream > chunk->packed_size ||
        deflated_size > chunk->packed_size - at_stream)
        return EXR_ERR_CORRUPT_CHUNK;
    const dwa_rules rules = {(const char *)packed + AT_RULES + 2, (const char *)packed + at_stream};
    if (!is_deflated(rules, &decoder->channels[wanted]))
        return EXR_ERR_FEATURE_NOT_IMPLEMENTED;

    /* Bytes of a row: in all channels, in the deflated ones, and before the wanted one in each. */
    uint64_t whole = 0, plain = 0, whole_before = 0, plain_before = 0, own = 0;
    const uint64_t rows = (uint64_t)chunk->height;
    for (int i = 0; i < decoder->channel_count; i++) {
        const uint64_t size =
            (uint64_t)chunk->width * (uint64_t)decoder->channels[i].bytes_per_element;
        if (i == wanted) {
            whole_before = whole;
            plain_before = plain;
            own = size;
        }
        whole += size;
        plain += is_deflated(rules, &decoder->channels[i]) ? size : 0;
    }
    if (whole * rows != chunk->unpacked_size ||
        plain * rows != bytes_little_endian(packed + AT_PLAIN_SIZE, 8))
        return EXR_ERR_CORRUPT_CHUNK;

    uLongf size = (uLongf)(plain * rows);
    uint8_t *planes = alloc_array(size + 1, 1), *to = decoder->unpacked_buffer;
    const int result =
        planes ? uncompress(planes, &size, packed + at_stream, (uLong)deflated_size) : Z_MEM_ERROR;
    const bool is_whole = result == Z_OK && size == plain * rows;
    memset(to, 0, (size_t)chunk->unpacked_size);
    for (uint64_t row = 0; is_whole && row < rows; row++)
        memcpy(to + row * whole + whole_before, planes + rows * plain_before + row * own,
               (size_t)own);
    free(planes);
    return is_whole                ? EXR_ERR_SUCCESS
           : result == Z_MEM_ERROR ? EXR_ERR_OUT_OF_MEMORY
                                   : EXR_ERR_CORRUPT_CHUNK;
}
#endif
