#include "libmocap/pose/graph.h"

#include "common/io/binary.h"
#include "common/memory.h"
#include "libmocap/pose/flatbuffer.h"

#include <math.h>
#include <string.h>

/* Field numbers and constants of TensorFlow Lite's schema. */
enum { MODEL_CODES = 1, MODEL_GRAPHS = 2, MODEL_BUFFERS = 4 };
enum { GRAPH_TENSORS, GRAPH_INPUTS, GRAPH_OPERATORS = 3 };
enum { TENSOR_SHAPE, TENSOR_TYPE, TENSOR_BUFFER, TENSOR_NAME, TENSOR_SPARSITY = 6 };
enum { OPERATOR_CODE, OPERATOR_INPUTS, OPERATOR_OUTPUTS, OPERATOR_OPTIONS = 4 };
enum { SPARSITY_AXES = 2, AXIS_ROW_STARTS = 2, AXIS_COLUMNS = 4 };
enum { TYPE_FLOAT, TYPE_HALF, TYPE_INTEGER };
enum { ACTIVATION_NONE, ACTIVATION_RELU, ACTIVATION_RELU6 = 3 };

typedef struct graph_reader {
    flatbuffer file;
    flat_vector buffers, codes;
    neural_graph *graph;
    size_t weight_count;
    airbend_error *error;
} graph_reader;

static airbend_status require(graph_reader *self, bool holds) {
    return holds && !self->file.is_damaged
               ? AIRBEND_OK
               : fail(self->error, AIRBEND_EPARSE, "it is not a pose model, or is damaged");
}

static airbend_status limit(graph_reader *self, uint64_t count, int most, const char *what) {
    return count <= (uint64_t)most
               ? AIRBEND_OK
               : fail(self->error, AIRBEND_ELIMIT, "a model may have at most %d %s", most, what);
}

static float weight_of(uint32_t bits, uint32_t type) {
    if (type == TYPE_INTEGER)
        return (float)(int32_t)bits;
    /* A half's bits, moved into a float's places, are only off by the exponents' biases. */
    uint32_t moved = type == TYPE_HALF ? (bits & 0x8000) << 16 | (bits & 0x7fff) << 13 : bits;
    return type == TYPE_HALF ? float_of_bits(moved) * 0x1p112f : float_of_bits(moved);
}

/* A union of lists of 32, 16 or 8 bits, whose tag is in `field` and whose table in the next. */
static flat_vector read_indices(flatbuffer *file, size_t axis, int field) {
    uint32_t tag = flat_number(file, axis, field, 1);
    return flat_list(file, flat_table(file, axis, field + 1), 0, tag == 1 ? 4 : tag == 2 ? 2 : 1);
}

/* Compressed rows along the last axis. */
static airbend_status spread_rows(graph_reader *self, size_t sparsity, flat_vector values,
                                  uint32_t type, graph_tensor *tensor) {
    flatbuffer *file = &self->file;
    TRY(require(self, tensor->rank > 0));
    size_t axis =
        flat_item_table(file, flat_list(file, sparsity, SPARSITY_AXES, 4), tensor->rank - 1);
    flat_vector starts = read_indices(file, axis, AXIS_ROW_STARTS),
                columns = read_indices(file, axis, AXIS_COLUMNS);
    size_t width = tensor->sizes[tensor->rank - 1], rows = tensor->count / width;
    TRY(require(self, starts.count == rows + 1 && columns.count == values.count &&
                          values.count <= tensor->count));
    for (size_t row = 0, next = 0; row < rows; row++)
        for (size_t end = flat_item(file, starts, row + 1); next < end; next++) {
            size_t column = flat_item(file, columns, next);
            TRY(require(self, column < width));
            tensor->weights[row * width + column] = weight_of(flat_item(file, values, next), type);
        }
    return AIRBEND_OK;
}

static airbend_status read_weights(graph_reader *self, size_t table, graph_tensor *tensor) {
    flatbuffer *file = &self->file;
    uint32_t type = flat_number(file, table, TENSOR_TYPE, 1);
    size_t buffer =
        flat_item_table(file, self->buffers, flat_number(file, table, TENSOR_BUFFER, 4));
    flat_vector values = flat_list(file, buffer, 0, 1);
    TRY(require(self, type <= TYPE_INTEGER));
    if (values.count == 0)
        return AIRBEND_OK;
    values.item_size = type == TYPE_HALF ? 2 : 4;
    values.count /= values.item_size;
    size_t sparsity = flat_table(file, table, TENSOR_SPARSITY);
    TRY(require(self, sparsity || values.count == tensor->count));
    TRY(limit(self, self->weight_count += tensor->count, GRAPH_MAX_VALUES, "weights"));
    tensor->owns_weights = true;
    if (!(tensor->weights = alloc_aligned(tensor->count + GRAPH_PADDING, sizeof(float))))
        return fail_memory(self->error);
    if (sparsity)
        return spread_rows(self, sparsity, values, type, tensor);
    for (size_t i = 0; i < values.count; i++)
        tensor->weights[i] = weight_of(flat_item(file, values, i), type);
    return AIRBEND_OK;
}

static airbend_status read_tensor(graph_reader *self, size_t table, graph_tensor *tensor) {
    flatbuffer *file = &self->file;
    flat_vector shape = flat_list(file, table, TENSOR_SHAPE, 4),
                name = flat_list(file, table, TENSOR_NAME, 1);
    TRY(require(self, shape.count <= GRAPH_MAX_RANK));
    *tensor = (graph_tensor){.rank = shape.count, .count = 1, .maker = -1};
    for (size_t axis = 0; axis < shape.count; axis++) {
        size_t size = tensor->sizes[axis] = flat_item(file, shape, axis);
        TRY(require(self, size > 0));
        TRY(limit(self, (uint64_t)tensor->count * size, GRAPH_MAX_VALUES, "values in a tensor"));
        tensor->count *= size;
    }
    if (name.count < sizeof tensor->name)
        memcpy(tensor->name, file->bytes + name.start, name.count);
    return read_weights(self, table, tensor);
}

static airbend_status read_activation(graph_reader *self, size_t options, int field,
                                      graph_step *step) {
    uint32_t kind = flat_number(&self->file, options, field, 1);
    step->low = kind == ACTIVATION_NONE ? -INFINITY : 0;
    step->high = kind == ACTIVATION_RELU6 ? 6 : INFINITY;
    return require(self, kind <= ACTIVATION_RELU || kind == ACTIVATION_RELU6);
}

/* Convolutions and pools start their options alike. The padding follows from the sizes, with the
 * odd pixel at the end. */
static airbend_status read_window(graph_reader *self, size_t options, graph_step *step) {
    const graph_tensor *tensors = self->graph->tensors, *from = &tensors[step->inputs[0]],
                       *to = &tensors[step->output];
    bool is_pool = step->kind == STEP_MAX_POOL;
    TRY(require(self, from->rank == 4 && to->rank == 4 && step->input_count == (is_pool ? 1 : 3)));
    for (int i = 0; i < 2; i++) {
        step->stride[i] = flat_number(&self->file, options, 2 - i, 4);
        step->window[i] = is_pool ? flat_number(&self->file, options, 4 - i, 4)
                                  : (uint32_t)tensors[step->inputs[1]].sizes[1 + i];
        uint64_t reach = (uint64_t)(to->sizes[1 + i] - 1) * step->stride[i] + step->window[i];
        uint64_t padding = reach - MIN(reach, from->sizes[1 + i]);
        TRY(require(self, step->stride[i] > 0 && padding < step->window[i]));
        step->before[1 + i] = (size_t)(padding / 2);
        step->after[1 + i] = (size_t)(padding - padding / 2);
    }
    return read_activation(self, options, is_pool ? 5 : step->kind == STEP_CONVOLVE ? 3 : 4, step);
}

static airbend_status read_padding(graph_reader *self, graph_step *step) {
    const graph_tensor *tensors = self->graph->tensors, *amounts = &tensors[step->inputs[1]],
                       *from = &tensors[step->inputs[0]], *to = &tensors[step->output];
    TRY(require(self, amounts->weights && amounts->count == 2 * from->rank));
    for (size_t axis = 0; axis < from->rank; axis++) {
        float before = amounts->weights[2 * axis];
        TRY(require(self,
                    before >= 0 && before <= (float)to->sizes[axis] - (float)from->sizes[axis]));
        step->before[axis] = (size_t)before;
        step->after[axis] = to->sizes[axis] - from->sizes[axis] - step->before[axis];
    }
    return AIRBEND_OK;
}

static airbend_status read_options(graph_reader *self, size_t options, graph_step *step) {
    switch (step->kind) {
    case STEP_ADD:
        TRY(require(self, step->input_count == 2));
        return read_activation(self, options, 0, step);
    case STEP_CONVOLVE:
    case STEP_CONVOLVE_DEPTHWISE:
    case STEP_MAX_POOL:
        return read_window(self, options, step);
    case STEP_PAD:
        TRY(read_padding(self, step));
        step->input_count = 1;
        return AIRBEND_OK;
    case STEP_DEPTH_TO_SPACE:
    case STEP_LOGISTIC:
    case STEP_RESHAPE:
    case STEP_RESIZE:
        step->input_count = 1; /* the output's sizes say the rest */
        return AIRBEND_OK;
    case STEP_CONCATENATE:
        return AIRBEND_OK;
    default:
        return require(self, false);
    }
}

static bool has_values(const neural_graph *graph, uint32_t tensor) {
    return tensor == graph->input || graph->tensors[tensor].weights ||
           graph->tensors[tensor].maker >= 0;
}

static airbend_status read_step(graph_reader *self, size_t table) {
    flatbuffer *file = &self->file;
    neural_graph *graph = self->graph;
    size_t code = flat_item_table(file, self->codes, flat_number(file, table, OPERATOR_CODE, 4));
    flat_vector inputs = flat_list(file, table, OPERATOR_INPUTS, 4);
    graph_step step = {.kind = (step_kind)flat_number(file, code, 0, 1),
                       .input_count = (uint32_t)inputs.count,
                       .output = flat_item(file, flat_list(file, table, OPERATOR_OUTPUTS, 4), 0)};
    TRY(require(self, inputs.count >= 1 && inputs.count <= GRAPH_MAX_INPUTS &&
                          step.output < graph->tensor_count && !has_values(graph, step.output)));
    for (size_t i = 0; i < inputs.count; i++) {
        step.inputs[i] = flat_item(file, inputs, i);
        TRY(require(self,
                    step.inputs[i] < graph->tensor_count && has_values(graph, step.inputs[i])));
    }
    graph_tensor *from = &graph->tensors[step.inputs[0]], *to = &graph->tensors[step.output];
    if (step.kind == STEP_DEQUANTIZE || step.kind == STEP_DENSIFY) {
        to->weights = from->weights;
        return require(self, from->weights && from->count == to->count);
    }
    TRY(read_options(self, flat_table(file, table, OPERATOR_OPTIONS), &step));
    to->maker = (int32_t)graph->step_count;
    graph->steps[graph->step_count++] = step;
    return AIRBEND_OK;
}

airbend_status graph_read(neural_graph *self, const void *bytes, size_t size,
                          airbend_error *error) {
    *self = (neural_graph){0};
    graph_reader reader = {{bytes, size}, .graph = self, .error = error};
    flatbuffer *file = &reader.file;
    TRY(require(&reader, size >= 8 && memcmp(file->bytes + 4, "TFL3", 4) == 0));
    size_t model = flat_root(file);
    size_t graph = flat_item_table(file, flat_list(file, model, MODEL_GRAPHS, 4), 0);
    reader.buffers = flat_list(file, model, MODEL_BUFFERS, 4);
    reader.codes = flat_list(file, model, MODEL_CODES, 4);
    flat_vector tensors = flat_list(file, graph, GRAPH_TENSORS, 4),
                steps = flat_list(file, graph, GRAPH_OPERATORS, 4);
    self->input = flat_item(file, flat_list(file, graph, GRAPH_INPUTS, 4), 0);
    TRY(require(&reader, self->input < tensors.count));
    TRY(limit(&reader, MAX(tensors.count, steps.count), GRAPH_MAX_TENSORS, "tensors or steps"));
    self->tensors = alloc_array(tensors.count, sizeof *self->tensors);
    self->steps = alloc_array(steps.count, sizeof *self->steps);
    if (!self->tensors || !self->steps)
        return fail_memory(error);
    self->tensor_count = tensors.count;
    for (size_t i = 0; i < tensors.count; i++)
        TRY(read_tensor(&reader, flat_item_table(file, tensors, i), &self->tensors[i]));
    for (size_t i = 0; i < steps.count; i++)
        TRY(read_step(&reader, flat_item_table(file, steps, i)));
    return require(&reader, true);
}

void graph_free(neural_graph *self) {
    for (size_t i = 0; i < self->tensor_count; i++)
        if (self->tensors[i].owns_weights)
            free(self->tensors[i].weights);
    free(self->tensors);
    free(self->steps);
    *self = (neural_graph){0};
}
