/* A model as binary glTF, with a morph target for each coordinate. */
#include "common/os/floats.h"
#include "common/text/write.h"
#include "libmodal/mesh/point.h"
#include "libmodal/model/model.h"

#include <modal/view.h>

#include <inttypes.h>
#include <string.h>

enum { MOST_FRAMES = 1000000, GLTF_UNSIGNED_INT = 5125, GLTF_FLOAT = 5126 };

/* Its accessors are the positions, each target, the indices, the times and the weights. */
typedef struct morph_file {
    const model_surface *surface;
    const shape_set *shapes;
    const double *frames;
    size_t frame_count;
    double fps;
    double *scales; /* the coordinate that a weight of 1 stands for */
} morph_file;

/* Block 0 is the rest position, and the targets follow. */
static vec3 block_value(const morph_file *self, size_t block, size_t vertex) {
    if (block == 0)
        return self->surface->vertices[vertex];
    point3 shape = point3_of(shape_at(self->shapes, vertex, block - 1));
    return point3_rounded(point3_scale(shape, self->scales[block - 1]));
}

static box3 block_bounds(const morph_file *self, size_t block) {
    box3 bounds = BOX3_EMPTY;
    for (size_t i = 0; i < self->surface->vertex_count; i++)
        box3_include(&bounds, point3_of(block_value(self, block, i)));
    return bounds;
}

/* Weights stay from -1 to 1. A target that no frame uses moves by about a tenth of the object.
 * False if a frame is too large for the file's floats. */
static bool choose_scales(morph_file *self) {
    double size = box3_diagonal(block_bounds(self, 0));
    bool fits = true;
    for (size_t k = 0; k < self->shapes->count; k++) {
        self->scales[k] = 1;
        box3 bounds = block_bounds(self, k + 1);
        double reach = fmax(fmax(point3_length(bounds.low), point3_length(bounds.high)), 1e-20),
               most = 0;
        for (size_t frame = 0; frame < self->frame_count; frame++) {
            double amount = fabs(self->frames[frame * self->shapes->count + k]);
            fits &= amount * reach < 1e30;
            most = fmax(most, amount);
        }
        self->scales[k] = most > 0 ? most : 0.1 * size / reach + 1e-30;
    }
    return fits;
}

static float weight_at(const morph_file *self, size_t index) {
    return self->frame_count
               ? (float)(self->frames[index] / self->scales[index % self->shapes->count])
               : 0;
}

static size_t accessor_count(const morph_file *self) {
    return self->shapes->count + (self->frame_count > 1 ? 4 : 2);
}

/* Of four bytes each. */
static uint64_t accessor_numbers(const morph_file *self, size_t index) {
    if (index <= self->shapes->count)
        return 3 * (uint64_t)self->surface->vertex_count;
    const uint64_t rest[] = {3 * (uint64_t)self->surface->triangle_count, self->frame_count,
                             (uint64_t)self->frame_count * self->shapes->count};
    return rest[index - self->shapes->count - 1];
}

static void put_bound(output *to, const char *name, const double *values, int count) {
    output_format(to, ",\"%s\":[", name);
    for (int i = 0; i < count; i++) {
        output_double(to, values[i]);
        output_text(to, i + 1 < count ? "," : "]");
    }
}

static void put_accessor(const morph_file *self, output *to, size_t index) {
    size_t targets = self->shapes->count;
    bool is_points = index <= targets;
    output_format(to, "%s{\"bufferView\":%zu,\"componentType\":%d,\"type\":\"%s\",\"count\":",
                  index ? "," : "", index, index == targets + 1 ? GLTF_UNSIGNED_INT : GLTF_FLOAT,
                  is_points ? "VEC3" : "SCALAR");
    output_integer(to, (int64_t)accessor_numbers(self, index) / (is_points ? 3 : 1));
    if (is_points || index == targets + 2) {
        box3 bounds = is_points
                          ? block_bounds(self, index)
                          : (box3){{{0}}, {{(float)((double)(self->frame_count - 1) / self->fps)}}};
        put_bound(to, "min", bounds.low.at, is_points ? 3 : 1);
        put_bound(to, "max", bounds.high.at, is_points ? 3 : 1);
    }
    output_text(to, "}");
}

/* Returns the size of the binary data. */
static uint64_t put_json(const morph_file *self, output *to) {
    size_t targets = self->shapes->count;
    output_format(to,
                  "{\"asset\":{\"generator\":\"Airbend "
                  "modal\",\"version\":\"2.0\"},\"scene\":0,\"scenes\":[{\"nodes\":[0]}],\"nodes\":"
                  "[{\"mesh\":0}],"
                  "\"materials\":[{\"pbrMetallicRoughness\":{\"metallicFactor\":0}}],"
                  "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0},\"material\":0,"
                  "\"indices\":%zu,\"targets\":[",
                  targets + 1);
    for (size_t k = 0; k < targets; k++)
        output_format(to, "%s{\"POSITION\":%zu}", k ? "," : "", k + 1);
    output_text(to, "]}],\"weights\":[");
    for (size_t k = 0; k < targets; k++) {
        output_text(to, k ? "," : "");
        output_float(to, weight_at(self, k));
    }
    output_text(to, "]}],");
    if (self->frame_count > 1)
        output_format(to,
                      "\"animations\":[{\"samplers\":[{\"input\":%zu,\"output\":%zu}],\"channels\":"
                      "[{\"sampler\":0,\"target\":{\"node\":0,\"path\":\"weights\"}}]}],",
                      targets + 2, targets + 3);
    output_text(to, "\"accessors\":[");
    for (size_t i = 0; i < accessor_count(self); i++)
        put_accessor(self, to, i);
    output_text(to, "],\"bufferViews\":[");
    uint64_t size = 0;
    for (size_t i = 0; i < accessor_count(self); size += 4 * accessor_numbers(self, i++))
        output_format(to,
                      "%s{\"buffer\":0,\"byteOffset\":%" PRIu64 ",\"byteLength\":%" PRIu64 "%s}",
                      i ? "," : "", size, 4 * accessor_numbers(self, i),
                      i <= targets       ? ",\"target\":34962"
                      : i == targets + 1 ? ",\"target\":34963"
                                         : "");
    output_format(to, "],\"buffers\":[{\"byteLength\":%" PRIu64 "}]}", size);
    while (output_position(to) % 4 != 0 && output_keep_up(to, NULL) == AIRBEND_OK)
        output_text(to, " ");
    return size;
}

static void put_word(output *to, uint64_t value) {
    output_bytes(to,
                 (uint8_t[]){(uint8_t)value, (uint8_t)(value >> 8), (uint8_t)(value >> 16),
                             (uint8_t)(value >> 24)},
                 4);
}

static void put_number(output *to, float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    put_word(to, bits);
}

static void put_data(const morph_file *self, output *to) {
    for (size_t block = 0; block <= self->shapes->count; block++)
        for (size_t i = 0; i < self->surface->vertex_count; i++) {
            vec3 value = block_value(self, block, i);
            put_number(to, value.x);
            put_number(to, value.y);
            put_number(to, value.z);
        }
    for (size_t i = 0; i < 3 * self->surface->triangle_count; i++)
        put_word(to, self->surface->corners[i]);
    if (self->frame_count < 2)
        return;
    for (size_t i = 0; i < self->frame_count; i++)
        put_number(to, (float)((double)i / self->fps));
    for (size_t i = 0; i < self->frame_count * self->shapes->count; i++)
        put_number(to, weight_at(self, i));
}

static airbend_status write_file(const morph_file *self, const char *path, airbend_error *error) {
    void *json;
    size_t json_size;
    output *to;
    TRY(output_open_at(TO_MEMORY(&json, &json_size), &to, error));
    uint64_t data_size = put_json(self, to);
    TRY(output_commit(to, error));
    uint64_t total = 28 + json_size + data_size;
    airbend_status status = total > UINT32_MAX ? fail_at(error, AIRBEND_ELIMIT, path, 0,
                                                         "a GLB file holds at most 4 GiB")
                                               : output_open(path, &to, error);
    if (status == AIRBEND_OK) {
        output_text(to, "glTF");
        put_word(to, 2);
        put_word(to, total);
        put_word(to, json_size);
        output_text(to, "JSON");
        output_bytes(to, json, json_size);
        put_word(to, data_size);
        output_bytes(to, "BIN", 4);
        put_data(self, to);
        status = output_commit(to, error);
    }
    free(json);
    return status;
}

airbend_status modal_model_write_glb(const modal_model *model, const double *frames,
                                     size_t frame_count, double fps, const char *path,
                                     airbend_error *error) {
    USE_DEFAULT_FLOATS;
    if (frame_count > MOST_FRAMES)
        return fail(error, AIRBEND_ELIMIT, "an animation has at most %d frames", MOST_FRAMES);
    if (frame_count > 1 && !(fps >= 1e-3 && fps <= 1e6))
        return fail(error, AIRBEND_EINVAL, "the frame rate must be from 0.001 to 1000000");
    const shape_set *shapes = model_deformation(model);
    morph_file file = {&model->surface, shapes, frames,
                       frame_count,     fps,    alloc_array(shapes->count, sizeof(double))};
    if (!file.scales)
        return fail_memory(error);
    airbend_status status =
        choose_scales(&file)
            ? write_file(&file, path, error)
            : fail(error, AIRBEND_EINVAL, "a coordinate is not finite, or is far too large");
    free(file.scales);
    return status;
}
