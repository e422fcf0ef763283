/* The depth channel of an EXR file, as renderers name and store it. */
#include "libsmoke/io/exr/dwa.h"

#if AIRBEND_WITH_OPENEXR
#include "common/io/input.h"
#include "common/os/floats.h"
#include "common/strings.h"

#include <math.h>
#include <stdio.h>

enum { EXR_NAME_SIZE = 520, MOST_CHUNK_PIXELS = 1 << 26, MOST_CHUNK_BYTES = 1 << 30 };

/* In rising order of certainty. */
typedef enum depth_likeness { NOT_DEPTH, A_PLAIN_PICTURE, A_BARE_Z, NAMED_AS_DEPTH } depth_likeness;

typedef struct depth_reader {
    exr_file file;
    int part, channel;
    depth_likeness likeness;
    char name[EXR_NAME_SIZE], rival[EXR_NAME_SIZE];
    exr_attr_box2i_t data, display;
    int32_t width, height;
    float *depth;
    float *pixels; /* of one chunk: the depth, green to compare it with, and the rest */
    size_t pixel_capacity;
} depth_reader;

/* ---- Choosing ---- */

/* "ViewLayer.Depth.Z", "depth.R" and "Z" are depths, but "Position.Z" and "Denoising Depth.Z" are
 * not. */
static depth_likeness judge_name(const char *name, int channel_count) {
    const char *dot = strrchr(name, '.'), *last = dot ? dot + 1 : name;
    char layer[EXR_NAME_SIZE], pass[EXR_NAME_SIZE];
    snprintf(layer, sizeof layer, "%.*s", dot ? (int)(dot - name) : 0, name);
    text_fold(pass, sizeof pass, strrchr(layer, '.') ? strrchr(layer, '.') : layer);
    bool is_first = strlen(last) == 1 && strchr("ZzRrVYX", last[0]);
    bool is_depth_layer = !strcmp(pass, "depth") || !strcmp(pass, "z") || !strcmp(pass, "zdepth") ||
                          !strcmp(pass, "depthz");
    if ((is_depth_layer && is_first) || text_equal(last, "depth"))
        return NAMED_AS_DEPTH;
    if (text_equal(last, "Z") && (!dot || !strcmp(pass, "rgba")))
        return A_BARE_Z;
    return channel_count == 1 || (!dot && last[0] == 'R' && is_first) ? A_PLAIN_PICTURE : NOT_DEPTH;
}

static airbend_status consider_part(depth_reader *self, int part) {
    exr_file *file = &self->file;
    const exr_attr_chlist_t *channels;
    const char *part_name = NULL;
    EXR_TRY(file, get_channels, file->context, part, &channels);
    file->call.get_name(file->context, part, &part_name); /* it may have none */
    for (int i = 0; i < channels->num_channels; i++) {
        char name[EXR_NAME_SIZE];
        const char *own = channels->entries[i].name.str;
        depth_likeness likeness = judge_name(own, channels->num_channels);
        bool has_prefix = part_name && !strchr(own, '.');
        snprintf(name, sizeof name, "%s%s%s", has_prefix ? part_name : "", has_prefix ? "." : "",
                 own);
        likeness = MAX(likeness, judge_name(name, channels->num_channels));
        const char *dot = strrchr(name, '.');
        bool is_same_layer = dot && strncmp(name, self->name, (size_t)(dot + 1 - name)) == 0;
        if (likeness > self->likeness) {
            self->part = part;
            self->channel = i;
            self->likeness = likeness;
            self->rival[0] = '\0';
            memcpy(self->name, name, sizeof name);
        } else if (likeness == self->likeness && !is_same_layer) {
            memcpy(self->rival, name, sizeof name);
        }
    }
    return AIRBEND_OK;
}

static airbend_status fail_for_no_depth(const exr_file *file) {
    return fail_at(file->error, AIRBEND_EPARSE, file->path, 0,
                   "it has no depth; expected a layer named depth, a channel Z, or a grey picture");
}

static airbend_status choose_channel(depth_reader *self) {
    exr_file *file = &self->file;
    int parts;
    EXR_TRY(file, get_count, file->context, &parts);
    for (int part = 0; part < parts; part++)
        TRY(consider_part(self, part));
    if (self->likeness == NOT_DEPTH)
        return fail_for_no_depth(file);
    if (self->rival[0])
        return fail_at(file->error, AIRBEND_EPARSE, file->path, 0,
                       "both '%.80s' and '%.80s' could be the depth; save it with only one",
                       self->name, self->rival);
    EXR_TRY(file, get_data_window, file->context, self->part, &self->data);
    EXR_TRY(file, get_display_window, file->context, self->part, &self->display);
    double width = 1.0 + self->display.max.x - self->display.min.x,
           height = 1.0 + self->display.max.y - self->display.min.y;
    /* Either picture's sides may have been rounded. */
    double slack = 1 / fmin(width, height) + 1 / fmin(self->width, self->height);
    if (!(width >= 1 && height >= 1) ||
        fabs(width * self->height / (height * self->width) - 1) > slack)
        return fail_at(
            file->error, AIRBEND_EINVAL, file->path, 0,
            "it is %.0fx%.0f, which is not the shape of the picture's %dx%d; set shot.size", width,
            height, (int)self->width, (int)self->height);
    return AIRBEND_OK;
}

/* ---- Decoding ---- */

/* The file's pixel that is nearest to one of ours. Mixing depths would invent surfaces. */
static int64_t nearest_pixel(int32_t ours, int32_t our_size, int32_t low, int32_t high) {
    return low + (2 * (int64_t)ours + 1) * ((int64_t)high - low + 1) / (2 * (int64_t)our_size);
}

static void place_chunk(depth_reader *self, int64_t left, int64_t top, int32_t width,
                        int32_t height) {
    const exr_attr_box2i_t *all = &self->display;
    for (int32_t y = 0; y < self->height; y++) {
        int64_t row = nearest_pixel(y, self->height, all->min.y, all->max.y) - top;
        for (int32_t x = 0; row >= 0 && row < height && x < self->width; x++) {
            int64_t column = nearest_pixel(x, self->width, all->min.x, all->max.x) - left;
            if (column >= 0 && column < width)
                self->depth[(size_t)y * (size_t)self->width + (size_t)x] =
                    self->pixels[row * width + column];
        }
    }
}

static airbend_status decode_chunk(depth_reader *self, const exr_chunk_info_t *chunk,
                                   exr_decode_pipeline_t *decoder) {
    exr_file *file = &self->file;
    size_t count = (size_t)chunk->width * (size_t)chunk->height;
    if (count > MOST_CHUNK_PIXELS || chunk->unpacked_size > MOST_CHUNK_BYTES)
        return exr_file_check(file, EXR_ERR_ARGUMENT_OUT_OF_RANGE);
    if (!RESERVE(self->pixels, self->pixel_capacity, 3 * count + 1))
        return fail_memory(file->error);
    EXR_TRY(file, decoding_initialize, file->context, self->part, chunk, decoder);
    bool has_green = false;
    for (int i = 0; i < decoder->channel_count; i++) {
        exr_coding_channel_info_t *coded = &decoder->channels[i];
        bool is_green = self->likeness == A_PLAIN_PICTURE && i != self->channel &&
                        strcmp(coded->channel_name, "G") == 0;
        if (coded->x_samples != 1 || coded->y_samples != 1)
            return fail_for_no_depth(file);
        has_green |= is_green;
        coded->user_data_type = EXR_PIXEL_FLOAT;
        coded->user_pixel_stride = coded->user_bytes_per_element = sizeof(float);
        coded->user_line_stride = chunk->width * (int32_t)sizeof(float);
        /* OpenEXR 3.1 crashes when asked to skip some of three or four channels. */
        coded->decode_to_ptr = (uint8_t *)(self->pixels + (i == self->channel ? 0
                                                           : is_green         ? count
                                                                              : 2 * count));
    }
    EXR_TRY(file, decoding_choose_default_routines, file->context, self->part, decoder);
    if (chunk->compression == EXR_COMPRESSION_DWAA || chunk->compression == EXR_COMPRESSION_DWAB) {
        decoder->decompress_fn = dwa_decompress;
        decoder->decoding_user_data = &self->channel;
    }
    EXR_TRY(file, decoding_run, file->context, self->part, decoder);
    /* A depth is grey, or all in red. */
    for (size_t i = 0; has_green && i < count; i++)
        if (self->pixels[count + i] > 0 && self->pixels[count + i] != self->pixels[i])
            return fail_for_no_depth(file);
    return AIRBEND_OK;
}

static airbend_status read_chunks(depth_reader *self) {
    exr_file *file = &self->file;
    exr_storage_t storage;
    EXR_TRY(file, get_storage, file->context, self->part, &storage);
    if (storage != EXR_STORAGE_SCANLINE && storage != EXR_STORAGE_TILED)
        return fail_at(file->error, AIRBEND_EUNSUPPORTED, file->path, 0,
                       "it is a deep picture; flatten it first");
    bool is_tiled = storage == EXR_STORAGE_TILED;
    int32_t across = INT32_MAX, down;
    if (is_tiled)
        EXR_TRY(file, get_tile_sizes, file->context, self->part, 0, 0, &across, &down);
    else
        EXR_TRY(file, get_scanlines_per_chunk, file->context, self->part, &down);
    if (across < 1 || down < 1)
        return exr_file_check(file, EXR_ERR_FILE_BAD_HEADER);
    const exr_attr_box2i_t *data = &self->data;
    for (int64_t top = data->min.y, row = 0; top <= data->max.y; top += down, row++)
        for (int64_t left = data->min.x, column = 0; left <= data->max.x;
             left += across, column++) {
            exr_chunk_info_t chunk;
            if (is_tiled)
                EXR_TRY(file, read_tile_chunk_info, file->context, self->part, (int)column,
                        (int)row, 0, 0, &chunk);
            else
                EXR_TRY(file, read_scanline_chunk_info, file->context, self->part, (int)top,
                        &chunk);
            exr_decode_pipeline_t decoder = {0};
            airbend_status status = decode_chunk(self, &chunk, &decoder);
            file->call.decoding_destroy(file->context, &decoder);
            TRY(status);
            place_chunk(self, left, top, chunk.width, chunk.height);
        }
    return AIRBEND_OK;
}

static airbend_status read_depth(depth_reader *self) {
    exr_file *file = &self->file;
    input *from;
    char *bytes = NULL;
    TRY(input_open(file->path, &from, file->error));
    airbend_status status = input_read_all(from, &bytes, &file->bytes.size, file->error);
    input_close(from);
    file->bytes.data = (uint8_t *)bytes;
    TRY(status);
    TRY(exr_file_start(file, false));
    TRY(choose_channel(self));
    for (size_t i = 0; i < (size_t)self->width * (size_t)self->height; i++)
        self->depth[i] = INFINITY;
    return read_chunks(self);
}

airbend_status smoke_depth_read_exr(const char *path, int32_t width, int32_t height, float *depth,
                                    airbend_error *error) {
    USE_DEFAULT_FLOATS;
    if (width < 1 || height < 1 || !depth)
        return fail(error, AIRBEND_EINVAL, "a depth needs a size, and memory for it");
    depth_reader self = {.width = width, .height = height, .depth = depth};
    airbend_status status = exr_file_load(&self.file, path, error);
    if (status == AIRBEND_OK)
        status = read_depth(&self);
    exr_file_close(&self.file);
    free(self.pixels);
    return status;
}
#endif
