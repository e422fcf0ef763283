#include "libmocap/pose/flatbuffer.h"

#include "common/io/binary.h"

static bool holds(flatbuffer *self, uint64_t at, uint64_t size) {
    bool fits = at <= self->size && size <= self->size - at;
    self->is_damaged |= !fits;
    return fits;
}

static uint32_t number_at(flatbuffer *self, uint64_t at, size_t size) {
    return holds(self, at, size) ? (uint32_t)bytes_little_endian(self->bytes + at, size) : 0;
}

static size_t follow(flatbuffer *self, size_t at) {
    uint64_t target = (uint64_t)at + number_at(self, at, 4);
    return holds(self, target, 4) ? (size_t)target : 0;
}

static size_t find_field(flatbuffer *self, size_t table, int field) {
    if (!table)
        return 0;
    uint64_t directory = (uint64_t)((int64_t)table - (int32_t)number_at(self, table, 4));
    uint32_t entry = 4 + 2 * (uint32_t)field;
    if (entry >= number_at(self, directory, 2))
        return 0;
    uint32_t offset = number_at(self, directory + entry, 2);
    return offset ? table + offset : 0;
}

size_t flat_root(flatbuffer *self) {
    return follow(self, 0);
}

uint32_t flat_number(flatbuffer *self, size_t table, int field, size_t size) {
    size_t at = find_field(self, table, field);
    return at ? number_at(self, at, size) : 0;
}

size_t flat_table(flatbuffer *self, size_t table, int field) {
    size_t at = find_field(self, table, field);
    return at ? follow(self, at) : 0;
}

flat_vector flat_list(flatbuffer *self, size_t table, int field, size_t item_size) {
    size_t at = flat_table(self, table, field), count = at ? number_at(self, at, 4) : 0;
    if (count == 0 || !holds(self, at + 4, (uint64_t)count * item_size))
        return (flat_vector){0};
    return (flat_vector){at + 4, count, item_size};
}

uint32_t flat_item(flatbuffer *self, flat_vector list, size_t index) {
    self->is_damaged |= index >= list.count;
    return index < list.count ? number_at(self, list.start + index * list.item_size, list.item_size)
                              : 0;
}

size_t flat_item_table(flatbuffer *self, flat_vector list, size_t index) {
    self->is_damaged |= index >= list.count;
    return index < list.count ? follow(self, list.start + 4 * index) : 0;
}
