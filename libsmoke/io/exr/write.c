/* A picture's passes to one EXR file, under names that Nuke and Blender take as layers. */
#include "libsmoke/io/exr/library.h"

#if AIRBEND_WITH_OPENEXR
#include "common/io/output.h"
#include "common/os/floats.h"
#include "common/sized.h"

#include <math.h>

enum { ZIP_ROWS = 16, MOST_EXR_CHANNELS = 19, MOST_PICTURE_SIDE = 16384 };

/* What Blender writes where there is nothing. Infinity would turn a compositor's sums into NaN. */
#define NO_DEPTH 1e10f
#define LARGEST_HALF 65504.0f

typedef struct exr_channel {
    const char *name;
    const float *values;
    int stride;
    float scale, limit;
    exr_pixel_type_t type;
} exr_channel;

typedef struct exr_writer {
    exr_file file;
    smoke_passes passes;
    exr_channel channels[MOST_EXR_CHANNELS];
    int channel_count;
    float *rows; /* of one chunk, a channel after another */
} exr_writer;

static void add_layer(exr_writer *self, const float *plane, int count, const char *const *names) {
    for (int i = 0; plane && i < count; i++)
        self->channels[self->channel_count++] =
            (exr_channel){names[i], plane + i, count, 1, LARGEST_HALF, EXR_PIXEL_HALF};
}

static void list_channels(exr_writer *self, double fps) {
    typedef const char *const names[];
    const smoke_passes *from = &self->passes;
    add_layer(self, from->picture, 4, (names){"R", "G", "B", "A"});
    add_layer(self, from->smoke, 4, (names){"smoke.R", "smoke.G", "smoke.B", "smoke.A"});
    add_layer(self, from->fire, 3, (names){"fire.R", "fire.G", "fire.B"});
    add_layer(self, from->backdrop, 4,
              (names){"backdrop.R", "backdrop.G", "backdrop.B", "backdrop.A"});
    add_layer(self, from->shadow, 1, (names){"shadow.A"});
    if (from->depth)
        self->channels[self->channel_count++] =
            (exr_channel){"depth.Z", from->depth, 1, 1, NO_DEPTH, EXR_PIXEL_FLOAT};
    add_layer(self, from->motion, 2, (names){"forward.u", "forward.v"});
    if (from->motion) {
        self->channels[self->channel_count - 2].scale = (float)(1 / fps);
        self->channels[self->channel_count - 1].scale = (float)(-1 / fps);
    }
}

static airbend_status write_header(exr_writer *self) {
    exr_file *file = &self->file;
    int part;
    TRY(exr_file_start(file, true));
    EXR_TRY(file, add_part, file->context, NULL, EXR_STORAGE_SCANLINE, &part);
    EXR_TRY(file, attr_set_string, file->context, 0, "Software", SMOKE_EXPORT_MARK);
    EXR_TRY(file, initialize_required_attr_simple, file->context, 0, self->passes.width,
            self->passes.height, EXR_COMPRESSION_ZIP);
    for (const exr_channel *each = self->channels; each < self->channels + self->channel_count;
         each++)
        EXR_TRY(file, add_channel, file->context, 0, each->name, each->type,
                EXR_PERCEPTUALLY_LOGARITHMIC, 1, 1);
    EXR_TRY(file, write_header, file->context);
    return AIRBEND_OK;
}

static airbend_status encode_rows(exr_writer *self, exr_encode_pipeline_t *encoder, int top) {
    exr_file *file = &self->file;
    size_t width = (size_t)self->passes.width;
    exr_chunk_info_t chunk;
    EXR_TRY(file, write_scanline_chunk_info, file->context, 0, top, &chunk);
    EXR_TRY(file, encoding_initialize, file->context, 0, &chunk, encoder);
    for (int i = 0; i < encoder->channel_count; i++) {
        exr_coding_channel_info_t *coded = &encoder->channels[i];
        const exr_channel *from = self->channels;
        while (strcmp(from->name, coded->channel_name) != 0)
            from++;
        float *rows = self->rows + (size_t)i * ZIP_ROWS * width;
        const float *values = from->values + (size_t)top * width * (size_t)from->stride;
        for (size_t at = 0; at < (size_t)chunk.height * width; at++) {
            float value = values[at * (size_t)from->stride] * from->scale;
            rows[at] = MAX(-from->limit, MIN(value, from->limit));
        }
        coded->user_data_type = EXR_PIXEL_FLOAT;
        coded->user_pixel_stride = coded->user_bytes_per_element = sizeof *rows;
        coded->user_line_stride = (int32_t)(width * sizeof *rows);
        coded->encode_from_ptr = (const uint8_t *)rows;
    }
    EXR_TRY(file, encoding_choose_default_routines, file->context, 0, encoder);
    EXR_TRY(file, encoding_run, file->context, 0, encoder);
    return AIRBEND_OK;
}

static airbend_status write_passes(exr_writer *self) {
    exr_file *file = &self->file;
    self->rows = alloc_array((size_t)self->channel_count * ZIP_ROWS * (size_t)self->passes.width,
                             sizeof *self->rows);
    if (!self->rows)
        return fail_memory(file->error);
    TRY(write_header(self));
    for (int top = 0; top < self->passes.height; top += ZIP_ROWS) {
        exr_encode_pipeline_t encoder = {0};
        airbend_status status = encode_rows(self, &encoder, top);
        file->call.encoding_destroy(file->context, &encoder);
        TRY(status);
    }
    EXR_TRY(file, finish, &file->context);
    output *to;
    TRY(output_open(file->path, &to, file->error));
    output_bytes(to, file->bytes.data, file->bytes.size);
    return output_commit(to, file->error);
}

airbend_status smoke_passes_write_exr(const smoke_passes *passes, const char *path, double fps,
                                      airbend_error *error) {
    USE_DEFAULT_FLOATS;
    exr_writer self = {0};
    TRY(sized_import(&self.passes, sizeof self.passes, passes, "smoke_passes", error));
    if (MIN(self.passes.width, self.passes.height) < 1 ||
        MAX(self.passes.width, self.passes.height) > MOST_PICTURE_SIDE)
        return fail(error, AIRBEND_EINVAL, "a picture must be 1 to %d pixels each way",
                    MOST_PICTURE_SIDE);
    if (self.passes.motion && !(fps > 0))
        return fail(error, AIRBEND_EINVAL, "the motion needs an fps above 0");
    list_channels(&self, fps);
    if (self.channel_count == 0)
        return fail(error, AIRBEND_EINVAL, "the passes have no plane of floats");
    airbend_status status = exr_file_load(&self.file, path, error);
    if (status == AIRBEND_OK)
        status = write_passes(&self);
    exr_file_close(&self.file);
    free(self.rows);
    return status;
}
#endif
