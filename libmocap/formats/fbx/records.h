/* An FBX file, binary or text, as a tree of named records that hold values. */
#ifndef MOCAP_FORMATS_FBX_RECORDS_H
#define MOCAP_FORMATS_FBX_RECORDS_H

#include "common/error.h"
#include "common/io/binary.h"

/* Of records and values together. A list of numbers is one value. */
enum { FBX_MAX_ITEMS = 20000000 };

typedef enum fbx_kind {
    FBX_NUMBER,
    FBX_TEXT,
    FBX_LISTED,  /* numbers as text, */
    FBX_PACKED,  /* as bytes, */
    FBX_DEFLATED /* or as bytes that zlib has compressed */
} fbx_kind;

/* Text and lists stay in the file's bytes, unterminated and undecoded. */
typedef struct fbx_value {
    fbx_kind kind;
    uint8_t type; /* of packed numbers */
    double number;
    uint64_t id; /* a number, exactly, for objects' ids */
    const char *bytes;
    size_t size, count;
} fbx_value;

/* Links are indices. The file itself is record 0, so in `child` and `next` that means none. */
typedef struct fbx_record {
    const char *name;
    size_t name_size, end;
    uint32_t first_value, value_count, parent, child, last_child, next;
} fbx_record;

/* Starts zeroed. */
typedef struct fbx_file {
    fbx_record *records;
    fbx_value *values;
    size_t record_count, record_capacity, value_count, value_capacity;
    double version; /* such as 7400 */
} fbx_file;

/* Borrows the bytes, which a zero byte follows. Free the file after a failure too. */
airbend_status fbx_parse(fbx_file *self, const char *bytes, size_t size, const char *name,
                         airbend_error *error);
void fbx_free(fbx_file *self);

/* These take NULL for a record, and give NULL, or `otherwise`, for what is not there. */
const fbx_record *fbx_first(const fbx_file *self, const fbx_record *parent);
const fbx_record *fbx_next(const fbx_file *self, const fbx_record *record);
const fbx_record *fbx_child(const fbx_file *self, const fbx_record *parent, const char *name);
const fbx_value *fbx_value_of(const fbx_file *self, const fbx_record *record, size_t index);
double fbx_number(const fbx_file *self, const fbx_record *record, size_t index, double otherwise);
bool fbx_is_named(const fbx_record *record, const char *name);
bool fbx_says(const fbx_file *self, const fbx_record *record, size_t index, const char *text);

/* The record of an object's property, whose numbers start at FBX_FIRST_NUMBER. */
enum { FBX_FIRST_NUMBER = 4 };
const fbx_record *fbx_property(const fbx_file *self, const fbx_record *object, const char *name);

/* The numbers of a child's list, of which there may be none. Free *numbers after a failure too. */
airbend_status fbx_list(const fbx_file *self, const fbx_record *parent, const char *name,
                        double **numbers, size_t *count, airbend_error *error);

#endif
