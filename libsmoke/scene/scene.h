/* What is inside a scene. */
#ifndef LIBSMOKE_SCENE_SCENE_H
#define LIBSMOKE_SCENE_SCENE_H

#include "common/error.h"
#include "common/io/archive.h"
#include "libsmoke/scene/value.h"

#include <smoke/props.h>

enum {
    SCENE_MAX_SECTIONS = 4096,
    SCENE_MAX_NAME = 120,
    SCENE_BUCKETS = 4096,
    SCENE_MAX_PROPS = 16
};

typedef struct section {
    section_kind kind;
    char *name;       /* NULL for the kinds that have none */
    uint64_t line;    /* of its heading, or 0 */
    uint64_t given;   /* a bit for each key that was set */
    uint16_t earlier; /* the section before it in its bucket, or 0 */
    section_values values;
} section;

struct smoke_scene {
    char *file;        /* for messages; may be NULL */
    section *sections; /* sections[kind] for the kinds that have no name, and then the others */
    size_t count, capacity;
    size_t first_performer;   /* its section, or 0 */
    smoke_take_fn *read_take; /* may be NULL */
    void *reader_user;
    const smoke_prop_driver *prop_driver; /* may be NULL */
    uint16_t buckets[SCENE_BUCKETS];      /* the latest named section with each hash, or 0 */
};

/* Where a dotted key such as "source.chimney.position.x" points. */
typedef struct key_path {
    section_kind kind;
    char name[SCENE_MAX_NAME + 1];
    const scene_key *key;
    int axis;
} key_path;

airbend_status key_path_parse(const char *dotted, key_path *path, airbend_error *error);
/* Splits "source chimney" or "source.chimney" into path's kind and name. */
airbend_status heading_parse(const char *heading, key_path *path, airbend_error *error);
/* Finds path's key and axis from "position" or "position.x". */
airbend_status key_name_parse(const char *name, key_path *path, airbend_error *error);

/* NULL when there is none. */
const scene_key *find_key(section_kind kind, const char *name);

/* NULL when there is none. Names ignore case. */
section *scene_find(const smoke_scene *self, section_kind kind, const char *name);
/* The first section of a named kind whose name is the same but for case and punctuation, or NULL.
 */
const section *scene_find_alike(const smoke_scene *self, section_kind kind, const char *name);
/* Finds or adds the section. The pointer is good until another is added. */
airbend_status scene_open_section(smoke_scene *self, section_kind kind, const char *name,
                                  section **out, airbend_error *error);
/* Files are found beside `base_file`, or in the working folder if that is NULL. */
airbend_status section_set(section *self, const scene_key *key, int axis, const char *text,
                           const char *base_file, airbend_error *error);
/* The same, but a take goes through the scene's reader. */
airbend_status scene_set_key(const smoke_scene *self, section *target, const scene_key *key,
                             int axis, const char *text, const char *base_file,
                             airbend_error *error);
airbend_status section_set_memory(section *self, const scene_key *key, const smoke_file *file,
                                  airbend_error *error);
/* Takes the file's memory, even on failure. */
airbend_status section_adopt_file(section *self, const scene_key *key, scene_file file,
                                  airbend_error *error);

bool section_has(const section *self, const scene_key *key);
/* The same by a key's name. False for a key that its kind lacks. */
bool section_gives(const section *self, const char *key_name);
/* The value's text, in `buffer` or in the section. */
const char *section_text(const section *self, const scene_key *key, int axis,
                         char buffer[VALUE_TEXT_SIZE]);
/* The file behind a key, or NULL if the key is of another type. */
scene_file *section_file(const section *self, const scene_key *key);
/* Copies the keys that were set, none of which may own memory. */
void section_overlay(const section *self, section_values *values);

/* That each [gesture] has an action, each [prop] a model and each [performer] a take that makes
 * sense, and that each of a timeline's gestures is known. */
airbend_status scene_check_bindings(const smoke_scene *self, airbend_error *error);
airbend_status scene_check_timeline(const smoke_scene *self, const smoke_timeline *timeline,
                                    airbend_error *error);

/* That the props, if there are any, can be moved. */
airbend_status scene_check_prop_driver(const smoke_scene *self, airbend_error *error);

static inline bool scene_is_lit(const smoke_scene *self) {
    return self->sections[SECTION_RENDER].values.view.mode == SMOKE_VIEW_LIT;
}

/* When the shot begins. timeline may be NULL. */
double scene_start_time(const smoke_scene *self, const smoke_timeline *timeline);
/* Says so where that is a guess. */
void scene_note_late_start(const smoke_scene *self, const smoke_timeline *timeline,
                           warning_sink warnings);

/* Of all its meshes, keyframes and takes. */
size_t scene_file_bytes(const smoke_scene *self);

/* Scenes are stored as text under their keys' names, so later versions can add keys freely. */
void scene_put(const smoke_scene *self, archive_writer *archive);
airbend_status scene_get(archive_reader *archive, smoke_scene **out, airbend_error *error);

#endif
