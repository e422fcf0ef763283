#include "libsmoke/scene/scene.h"

#include "common/error.h"
#include "common/io/input.h"
#include "common/memory.h"
#include "common/os/floats.h"
#include "common/os/path.h"
#include "common/strings.h"
#include "libsmoke/scene/camera_gltf.h"
#include "libsmoke/scene/hash.h"
#include "libsmoke/scene/prop_place.h"
#include "libsmoke/scene/take.h"

#include <math.h>
#include <stdio.h>

/* Seconds. A performer's joint that is lost for longer is left out meanwhile. */
#define LONGEST_FILLED_GAP 0.5

/* ---- Sections ---- */

static uint64_t key_bit(const section *self, const scene_key *key) {
    return (uint64_t)1 << (key - section_types[self->kind].keys);
}

static void *key_slot(const section *self, const scene_key *key) {
    return (char *)&self->values + key->offset;
}

bool section_has(const section *self, const scene_key *key) {
    return self->given & key_bit(self, key);
}

scene_file *section_file(const section *self, const scene_key *key) {
    return key->type == KEY_FILE ? key_slot(self, key) : NULL;
}

const char *section_text(const section *self, const scene_key *key, int axis,
                         char buffer[VALUE_TEXT_SIZE]) {
    if (key->type != KEY_TEXT && key->type != KEY_FILE) {
        value_format(key, axis, &self->values, buffer);
        return buffer;
    }
    const char *text =
        key->type == KEY_TEXT ? *(char **)key_slot(self, key) : section_file(self, key)->path;
    return text ? text : "";
}

void section_overlay(const section *self, section_values *values) {
    const section_type *type = &section_types[self->kind];
    for (const scene_key *key = type->keys; key < type->keys + type->key_count; key++) {
        if (!section_has(self, key))
            continue;
        if (key->type != KEY_VECTOR)
            memcpy((char *)values + key->offset, key_slot(self, key), value_size(key));
        for (int axis = 0; axis < 3 && key->type == KEY_VECTOR; axis++)
            if (!isnan(value_number(key, axis, &self->values)))
                value_set_number(key, axis, values, value_number(key, axis, &self->values));
    }
}

static void release_value(section *self, const scene_key *key) {
    if (key->type == KEY_TEXT) {
        free(*(char **)key_slot(self, key));
    } else if (key->type == KEY_FILE) {
        free(section_file(self, key)->path);
        free(section_file(self, key)->bytes);
        take_drop(section_file(self, key)->take);
    }
}

static void release_section(section *self) {
    const section_type *type = &section_types[self->kind];
    for (size_t i = 0; i < type->key_count; i++)
        release_value(self, &type->keys[i]);
    free(self->name);
}

airbend_status section_adopt_file(section *self, const scene_key *key, scene_file file,
                                  airbend_error *error) {
    airbend_status status = file.path && file.bytes ? AIRBEND_OK : fail_memory(error);
    if (status == AIRBEND_OK && self->kind == SECTION_PERFORMER && !file.take)
        status = take_parse(file.path, file.bytes, file.size, LONGEST_FILLED_GAP,
                            "; `airbend shot` reads any motion file, and `mocap convert IN OUT.csv "
                            "--unit m --up y` makes one a track",
                            &file.take, error);
    if (status != AIRBEND_OK) {
        free(file.path);
        free(file.bytes);
        take_drop(file.take);
        return status;
    }
    release_value(self, key);
    *section_file(self, key) = file;
    self->given |= key_bit(self, key);
    return AIRBEND_OK;
}

/* Takes the path, which may be NULL for lack of memory. With `given`, the path is only a name. */
static airbend_status set_file(section *self, const scene_key *key, char *path,
                               const smoke_file *given, airbend_error *error) {
    scene_file file = {.path = path};
    if (!file.path)
        return fail_memory(error);
    input *from = NULL;
    airbend_status status = input_open_at(
        given ? FROM_MEMORY(given->data, given->size) : FROM_PATH(path), &from, error);
    if (status == AIRBEND_OK)
        status = input_read_all(from, &file.bytes, &file.size, error);
    input_close(from);
    if (status == AIRBEND_OK && self->kind == SECTION_CAMERA)
        status = camera_table_from_gltf(&file, given != NULL, error);
    if (status == AIRBEND_OK)
        return section_adopt_file(self, key, file, error);
    free(file.bytes);
    free(file.path);
    return status;
}

airbend_status section_set_memory(section *self, const scene_key *key, const smoke_file *file,
                                  airbend_error *error) {
    if (key->type != KEY_FILE)
        return fail(error, AIRBEND_EINVAL, "%s does not take a file", key->name);
    if (!file->name || !file->name[0] || strpbrk(file->name, "\r\n"))
        return fail(error, AIRBEND_EINVAL, "a file needs a name that fits on one line");
    return set_file(self, key, copy_text(file->name), file, error);
}

static airbend_status set_text(section *self, const scene_key *key, const char *text,
                               airbend_error *error) {
    if (strpbrk(text, "\r\n"))
        return fail(error, AIRBEND_EINVAL, "%s must fit on one line", key->name);
    char *copy = copy_text(text);
    if (!copy)
        return fail_memory(error);
    release_value(self, key);
    *(char **)key_slot(self, key) = copy;
    return AIRBEND_OK;
}

/* For files that are read only as a shot runs. The path is kept from the root, so that it stays
 * true in a copy of the scene that is written elsewhere. */
static airbend_status set_path(section *self, const scene_key *key, const char *text,
                               const char *base_file, airbend_error *error) {
    char *beside = base_file ? path_beside(base_file, text) : copy_text(text), *whole = NULL;
    airbend_status status = beside ? path_from_root(beside, &whole, error) : fail_memory(error);
    if (status == AIRBEND_OK)
        status = set_text(self, key, whole, error);
    free(beside);
    free(whole);
    return status;
}

airbend_status section_set(section *self, const scene_key *key, int axis, const char *text,
                           const char *base_file, airbend_error *error) {
    char label[VALUE_TEXT_SIZE];
    snprintf(label, sizeof label, "%s.%s", section_types[self->kind].name, key->name);
    if (!text[0])
        return fail(error, AIRBEND_EINVAL, "%s has no value", label);
    if (key->type == KEY_FILE)
        return set_file(self, key, base_file ? path_beside(base_file, text) : copy_text(text), NULL,
                        error);
    bool is_path =
        self->kind == SECTION_SHOT && key->offset == offsetof(section_values, shot.depth);
    TRY(is_path                 ? set_path(self, key, text, base_file, error)
        : key->type == KEY_TEXT ? set_text(self, key, text, error)
                                : value_parse(key, axis, label, text, &self->values, error));
    self->given |= key_bit(self, key);
    return AIRBEND_OK;
}

/* ---- Scenes ---- */

airbend_status scene_set_key(const smoke_scene *self, section *target, const scene_key *key,
                             int axis, const char *text, const char *base_file,
                             airbend_error *error) {
    if (!self->read_take || target->kind != SECTION_PERFORMER || key->type != KEY_FILE || !text[0])
        return section_set(target, key, axis, text, base_file, error);
    scene_file file = {.path = base_file ? path_beside(base_file, text) : copy_text(text)};
    if (!file.path)
        return fail_memory(error);
    void *track = NULL;
    airbend_error cause = {0};
    airbend_status status =
        self->read_take(self->reader_user, file.path, &track, &file.size, &cause);
    file.bytes = track;
    if (status == AIRBEND_OK)
        return section_adopt_file(target, key, file, error);
    free(file.path);
    return fail_callback(error, status, &cause);
}

void smoke_scene_set_take_reader(smoke_scene *scene, smoke_take_fn *read, void *user) {
    scene->read_take = read;
    scene->reader_user = user;
}

void smoke_scene_set_prop_driver(smoke_scene *scene, const smoke_prop_driver *driver) {
    scene->prop_driver = driver;
    for (section *each = scene->sections; each < scene->sections + scene->count; each++)
        if (each->kind == SECTION_PROP)
            prop_measure(&each->values.prop, driver);
}

bool section_gives(const section *self, const char *key_name) {
    const scene_key *key = find_key(self->kind, key_name);
    return key && section_has(self, key);
}

/* Names that same_word takes for one share a bucket. */
static size_t bucket_of(const char *name) {
    char folded[VALUE_TEXT_SIZE];
    text_fold(folded, sizeof folded, name);
    return hash_text(HASH_START, folded) % SCENE_BUCKETS;
}

static airbend_status add_section(smoke_scene *self, section_kind kind, const char *name,
                                  airbend_error *error) {
    if (self->count == SCENE_MAX_SECTIONS)
        return fail(error, AIRBEND_ELIMIT, "a scene has at most %d sections", SCENE_MAX_SECTIONS);
    if (!RESERVE(self->sections, self->capacity, self->count + 1))
        return fail_memory(error);
    section *added = memset(&self->sections[self->count], 0, sizeof *added);
    added->kind = kind;
    section_types[kind].set_defaults(&added->values);
    if (kind >= SECTION_FIRST_NAMED) {
        added->name = copy_text(name);
        if (!added->name)
            return fail_memory(error);
        uint16_t *bucket = &self->buckets[bucket_of(name)];
        added->earlier = *bucket;
        *bucket = (uint16_t)self->count;
    }
    if (kind == SECTION_PERFORMER && !self->first_performer)
        self->first_performer = self->count;
    self->count++;
    return AIRBEND_OK;
}

static void remove_last_section(smoke_scene *self) {
    section *last = &self->sections[--self->count];
    self->buckets[bucket_of(last->name)] = last->earlier;
    if (self->first_performer == self->count)
        self->first_performer = 0;
    release_section(last);
}

section *scene_find(const smoke_scene *self, section_kind kind, const char *name) {
    if (kind < SECTION_FIRST_NAMED)
        return &self->sections[kind];
    for (size_t i = self->buckets[bucket_of(name)]; i; i = self->sections[i].earlier)
        if (self->sections[i].kind == kind && text_equal(self->sections[i].name, name))
            return &self->sections[i];
    return NULL;
}

const section *scene_find_alike(const smoke_scene *self, section_kind kind, const char *name) {
    const section *first = NULL;
    for (size_t i = self->buckets[bucket_of(name)]; i; i = self->sections[i].earlier)
        if (self->sections[i].kind == kind && same_word(self->sections[i].name, name))
            first = &self->sections[i];
    return first;
}

airbend_status scene_open_section(smoke_scene *self, section_kind kind, const char *name,
                                  section **out, airbend_error *error) {
    *out = scene_find(self, kind, name);
    if (!*out) {
        TRY(add_section(self, kind, name, error));
        *out = &self->sections[self->count - 1];
    }
    return AIRBEND_OK;
}

void smoke_scene_free(smoke_scene *scene) {
    if (!scene)
        return;
    for (size_t i = 0; i < scene->count; i++)
        release_section(&scene->sections[i]);
    free(scene->sections);
    free(scene->file);
    free(scene);
}

/* Hands over a scene that was being built, or frees it. */
static airbend_status keep_if_ok(airbend_status status, smoke_scene **out) {
    if (status != AIRBEND_OK) {
        smoke_scene_free(*out);
        *out = NULL;
    }
    return status;
}

airbend_status smoke_scene_create(smoke_scene **out, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    *out = alloc_array(1, sizeof **out);
    airbend_status status = *out ? AIRBEND_OK : fail_memory(error);
    for (section_kind kind = 0; kind < SECTION_FIRST_NAMED && status == AIRBEND_OK; kind++)
        status = add_section(*out, kind, NULL, error);
    return keep_if_ok(status, out);
}

static airbend_status copy_section(smoke_scene *to, const section *from, airbend_error *error) {
    const section_type *type = &section_types[from->kind];
    section *copy;
    TRY(scene_open_section(to, from->kind, from->name, &copy, error));
    copy->line = from->line;
    copy->given = from->given;
    if (from->kind == SECTION_PROP) {
        copy->values.prop.low = from->values.prop.low;
        copy->values.prop.high = from->values.prop.high;
    }
    for (const scene_key *key = type->keys; key < type->keys + type->key_count; key++) {
        const scene_file *file = section_file(from, key);
        if (!section_has(from, key))
            continue;
        if (file) {
            scene_file twin = {copy_text(file->path), copy_array(file->bytes, file->size, 1),
                               file->size, take_share(file->take)};
            TRY(section_adopt_file(copy, key, twin, error));
        } else if (key->type == KEY_TEXT) {
            TRY(set_text(copy, key, *(char **)key_slot(from, key), error));
        } else {
            memcpy(key_slot(copy, key), key_slot(from, key), value_size(key));
        }
    }
    return AIRBEND_OK;
}

airbend_status smoke_scene_copy(const smoke_scene *scene, smoke_scene **out, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    TRY(smoke_scene_create(out, error));
    smoke_scene_set_take_reader(*out, scene->read_take, scene->reader_user);
    (*out)->prop_driver = scene->prop_driver;
    airbend_status status = AIRBEND_OK;
    if (scene->file) {
        (*out)->file = copy_text(scene->file);
        status = (*out)->file ? AIRBEND_OK : fail_memory(error);
    }
    for (size_t i = 0; i < scene->count && status == AIRBEND_OK; i++)
        status = copy_section(*out, &scene->sections[i], error);
    return keep_if_ok(status, out);
}

/* To the file, if there is one, and otherwise to the value. */
static airbend_status set_key(smoke_scene *scene, const char *key, const char *value,
                              const smoke_file *file, airbend_error *error) {
    key_path path;
    section *target;
    size_t count_before = scene->count;
    TRY(key_path_parse(key, &path, error));
    TRY(scene_open_section(scene, path.kind, path.name, &target, error));
    airbend_status status =
        file ? section_set_memory(target, path.key, file, error)
             : scene_set_key(scene, target, path.key, path.axis, value, NULL, error);
    if (status == AIRBEND_OK && target->kind == SECTION_PROP && path.key->type == KEY_FILE)
        prop_measure(&target->values.prop, scene->prop_driver);
    if (status != AIRBEND_OK && scene->count > count_before)
        remove_last_section(scene);
    return status;
}

airbend_status smoke_scene_set(smoke_scene *scene, const char *key, const char *value,
                               airbend_error *error) {
    USE_DEFAULT_FLOATS;
    return set_key(scene, key, value, NULL, error);
}

airbend_status smoke_scene_set_memory(smoke_scene *scene, const char *key, const smoke_file *file,
                                      airbend_error *error) {
    USE_DEFAULT_FLOATS;
    return file ? set_key(scene, key, NULL, file, error)
                : fail(error, AIRBEND_EINVAL, "the file is NULL");
}

bool smoke_scene_is_set(const smoke_scene *scene, const char *key) {
    key_path path;
    if (key_path_parse(key, &path, NULL) != AIRBEND_OK)
        return false;
    const section *found = scene_find(scene, path.kind, path.name);
    return found && section_has(found, path.key);
}

airbend_status smoke_scene_get(const smoke_scene *scene, const char *key, char *value, size_t size,
                               airbend_error *error) {
    USE_DEFAULT_FLOATS;
    key_path path;
    char buffer[VALUE_TEXT_SIZE];
    TRY(key_path_parse(key, &path, error));
    const section *found = scene_find(scene, path.kind, path.name);
    if (!found)
        return fail(error, AIRBEND_EINVAL, "the scene has no [%s%s%s]",
                    section_types[path.kind].name, path.name[0] ? " " : "", path.name);
    const char *text = section_text(found, path.key, path.axis, buffer);
    if (strlen(text) >= size)
        return fail(error, AIRBEND_ELIMIT, "the value of %s needs %zu bytes", key,
                    strlen(text) + 1);
    memcpy(value, text, strlen(text) + 1);
    return AIRBEND_OK;
}
