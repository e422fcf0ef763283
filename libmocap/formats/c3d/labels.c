#include "libmocap/formats/c3d/labels.h"

#include "common/memory.h"
#include "common/strings.h"

#include <stdio.h>
#include <string.h>

/* One parameter holds at most 255 strings. The rest are in NAME2 and so on. */
typedef struct label_list {
    const char *name;
    c3d_parameter strings;
    size_t index, part;
    char buffer[C3D_TEXT_SIZE];
} label_list;

/* NULL at the end. */
static const char *next_label(const c3d_file *file, label_list *list) {
    enum { MOST_PARTS = 260 };
    const char *label = c3d_text(list->strings, list->index++, list->buffer);
    if (label || (list->part > 0 && list->strings.count == 0) || list->part == MOST_PARTS)
        return label;
    char name[48];
    snprintf(name, sizeof name, "%s%.0zu", list->name, list->part ? list->part + 1 : 0);
    list->part++;
    list->strings = c3d_find(file, "POINT", name);
    list->index = 1;
    return c3d_text(list->strings, 0, list->buffer);
}

/* Programs that rewrite a file often drop the lists of outputs, but keep Plug-in Gait's names. */
static bool is_named_as_output(const char *name) {
    static const char *const ENDINGS[] = {"Angles", "Angle", "Force", "Moment",
                                          "Power",  "GRF",   "GRM"};
    for (size_t i = 0; i < COUNT_OF(ENDINGS); i++)
        if (text_ends_with(name, ENDINGS[i]))
            return true;
    return false;
}

airbend_status c3d_labels_read(c3d_labels *self, const c3d_file *file, size_t count,
                               airbend_error *error) {
    static const char *const OUTPUTS[] = {"ANGLES", "FORCES",  "MOMENTS",
                                          "POWERS", "SCALARS", "REACTIONS"};
    self->names = alloc_array(count, sizeof *self->names);
    self->is_output = alloc_array(count, sizeof *self->is_output);
    if (!self->names || !self->is_output)
        return fail_memory(error);
    self->count = count;
    label_list list = {"LABELS"};
    for (size_t point = 0; point < count; point++) {
        const char *label = next_label(file, &list);
        char *name = self->names[point] =
            label && *label ? copy_text(label) : format_text("point_%zu", point + 1);
        if (!name || !key_index_add(&self->index, key_of_name(name)))
            return fail_memory(error);
        self->is_output[point] = is_named_as_output(name);
    }
    for (size_t i = 0; i < COUNT_OF(OUTPUTS); i++) {
        list = (label_list){OUTPUTS[i]};
        for (const char *label; (label = next_label(file, &list));) {
            int32_t point =
                key_index_find_name(&self->index, (const char *const *)self->names, label);
            if (point != NO_MATCH)
                self->is_output[point] = true;
        }
    }
    return AIRBEND_OK;
}

void c3d_labels_free(c3d_labels *self) {
    for (size_t point = 0; point < self->count; point++)
        free(self->names[point]);
    free(self->names);
    free(self->is_output);
    key_index_free(&self->index);
}
