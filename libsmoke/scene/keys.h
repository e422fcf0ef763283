/* The table of sections and keys, which drives reading, checking, messages and writing. */
#ifndef LIBSMOKE_SCENE_KEYS_H
#define LIBSMOKE_SCENE_KEYS_H

#include "libsmoke/scene/settings.h"

typedef enum key_type {
    KEY_FLOAT,
    KEY_DOUBLE,
    KEY_INTEGER, /* int32_t */
    KEY_FACTOR,  /* int32_t: a power of two */
    KEY_SWITCH,  /* int32_t: yes or no */
    KEY_CHOICE,  /* int32_t: an index into choices */
    KEY_VECTOR,  /* airbend_vec3 */
    KEY_COLOR,   /* airbend_vec3, also written #rrggbb */
    KEY_GRID,    /* int32_t[3] */
    KEY_PIXELS,  /* int32_t[2] */
    KEY_TEXT,    /* char *, owned */
    KEY_FILE     /* scene_file, owned */
} key_type;

typedef struct scene_key {
    const char *name;
    key_type type;
    size_t offset; /* in section_values */
    const char *help;
    double low, high;           /* of each number */
    const char *const *choices; /* ends in NULL */
} scene_key;

enum { SECTION_MAX_KEYS = 64 };

/* A scene has exactly one of each kind before SECTION_FIRST_NAMED, and any number of the rest. */
typedef enum section_kind {
    SECTION_DOMAIN,
    SECTION_SMOKE,
    SECTION_SHOT,
    SECTION_DETAIL,
    SECTION_CAMERA,
    SECTION_LIGHT,
    SECTION_RENDER,
    SECTION_VDB,
    SECTION_ACTIONS,
    SECTION_GESTURE,
    SECTION_SOURCE,
    SECTION_OBSTACLE,
    SECTION_CHANGE,
    SECTION_PERFORMER,
    SECTION_PROP,
    SECTION_KIND_COUNT,
    SECTION_FIRST_NAMED = SECTION_GESTURE
} section_kind;

typedef struct section_type {
    const char *name;
    const scene_key *keys;
    size_t key_count;
    void (*set_defaults)(section_values *values);
} section_type;

extern const section_type section_types[SECTION_KIND_COUNT];
/* In the order of enum action; ends in NULL. */
extern const char *const action_names[];

#endif
