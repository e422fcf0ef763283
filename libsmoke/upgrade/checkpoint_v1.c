#include "libsmoke/upgrade/version_1.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WORD = 4, ACTION_SIZE = 88, BONE_SIZE = 60, EDDY_SIZE = 36 };

/* ---- The scene ---- */

/* Version 1 says neither how many texts a key has, nor how many ids a section has. */
static bool is_vector(const char *kind, const char *key) {
    static const char vectors[] =
        " domain.size domain.origin domain.left_velocity domain.right_velocity"
        " domain.bottom_velocity domain.top_velocity domain.front_velocity domain.back_velocity"
        " smoke.wind change.wind camera.target camera.margin_low camera.margin_high"
        " light.direction gesture.position gesture.direction"
        " obstacle.position obstacle.size obstacle.end obstacle.rotation"
        " source.position source.size source.end source.rotation"
        " source.velocity source.spin source.acceleration ";
    char word[64];
    snprintf(word, sizeof word, " %.16s.%.32s ", kind, key);
    return strstr(vectors, word) != NULL;
}

/* A bone joins neighbours in a chain, and a joint on its own counts as one. */
static size_t count_bones(char *joints) {
    size_t bones = 0;
    char *chains = NULL, *rest = NULL;
    for (char *chain = strtok_r(joints, ",", &chains); chain; chain = strtok_r(NULL, ",", &chains))
        for (size_t length = 0; strtok_r(length ? NULL : chain, ">", &rest); length++)
            bones += length > 0 || !rest || !rest[0];
    return bones;
}

/* For the caller to free. NULL after a failure. */
static char *pass_on_text(archive_reader *from, archive_writer *to) {
    char *text = archive_get_text(from);
    archive_put_text(to, text ? text : "");
    return text;
}

typedef struct v1_object {
    bool has_shape, is_body, has_mesh;
    size_t bones;
} v1_object;

static void copy_key(archive_reader *from, archive_writer *to, const char *kind, const char *key,
                     v1_object *object) {
    uint32_t texts = is_vector(kind, key) ? 3 : 1;
    archive_begin(to, "VALU");
    archive_put_text(to, key);
    archive_put_u32(to, texts);
    for (; texts > 0; texts--) {
        char *text = pass_on_text(from, to);
        if (text && strcmp(key, "joints") == 0)
            object->bones = count_bones(text);
        object->is_body |= text && strcmp(key, "shape") == 0 && strcmp(text, "body") == 0;
        free(text);
    }
    object->has_shape |= strcmp(key, "shape") == 0;
    object->has_mesh |= strcmp(key, "mesh") == 0;
    if (strcmp(key, "mesh") == 0 || strcmp(key, "keyframes") == 0)
        archive_copy_text(from, to); /* the file's bytes */
    archive_end(to);
}

/* Returns how many ids are stored for it later: a form's, and an obstacle's for each part. */
static size_t copy_section(archive_reader *from, archive_writer *to) {
    v1_object object = {0};
    archive_begin(to, "SECT");
    char *kind = pass_on_text(from, to), *key;
    archive_copy_text(from, to);
    for (; (key = archive_get_text(from)) && kind && key[0]; free(key))
        copy_key(from, to, kind, key, &object);
    archive_end(to);
    bool is_object = kind && (strcmp(kind, "source") == 0 || strcmp(kind, "obstacle") == 0);
    bool is_body = object.has_shape ? object.is_body : !object.has_mesh && object.bones > 0;
    free(key);
    free(kind);
    return is_object ? 1 + (is_body ? object.bones : 1) : 0;
}

/* ---- The detail ---- */

static void copy_wisps(archive_reader *from, archive_writer *to, const uint32_t cells[3],
                       uint32_t factor) {
    archive_begin(to, "WISP");
    factor >>= archive_copy_u32(from, to) != 0; /* the second tier has half the resolution */
    archive_copy(from, to, 2, WORD);            /* steps */
    archive_copy(from, to, archive_copy_count(from, to, EDDY_SIZE), EDDY_SIZE);
    archive_copy(from, to, 1, WORD); /* the unit of density */
    for (uint32_t row = 0; row < cells[1] * cells[2] && archive_require(from, true); row++) {
        uint32_t begin = archive_copy_u32(from, to), length = archive_copy_u32(from, to) - begin;
        archive_copy(from, to, length ? cells[0] : 0, WORD);
        archive_copy(from, to, (uint64_t)length * factor * factor, sizeof(uint16_t));
    }
    archive_end(to);
}

static void copy_detail(archive_reader *from, archive_writer *to) {
    uint32_t cells[3];
    archive_require(from, archive_get_u32(from) == 1);
    archive_begin(to, "DETL");
    for (int axis = 0; axis < 3; axis++) {
        cells[axis] = archive_copy_u32(from, to);
        archive_require(from, cells[axis] <= 2048);
    }
    uint32_t factor = archive_copy_u32(from, to);
    archive_copy(from, to, (uint64_t)cells[0] * cells[1] * cells[2], WORD);
    if (archive_require(from, factor <= 8) && factor > 0)
        copy_wisps(from, to, cells, factor);
    archive_end(to);
}

void upgrade_checkpoint_v1(archive_reader *from, archive_writer *to) {
    copy_as_chunk(from, to, "HOST", 2 * WORD); /* the tag */
    size_t ids = 0;
    archive_begin(to, "SCEN");
    for (size_t left = archive_get_count(from, 6 * WORD); left > 0; left--)
        ids += copy_section(from, to);
    archive_end(to);
    copy_as_chunk(from, to, "TIME", 6 * WORD); /* frames, time and the last frame's length */
    for (size_t left = archive_get_count(from, ACTION_SIZE); left > 0; left--)
        copy_as_chunk(from, to, "ACTN", ACTION_SIZE);
    archive_begin(to, "OBJS");
    archive_copy(from, to, ids, WORD);
    copy_as_chunk(from, to, "EVEN", 0); /* sources had no noise */
    archive_end(to);
    archive_begin(to, "BODY");
    archive_copy_u32(from, to); /* mode */
    archive_copy(from, to, archive_copy_count(from, to, BONE_SIZE), BONE_SIZE);
    archive_end(to);
    archive_begin(to, "SOLV");
    upgrade_checkpoint_solver_v1(from, to);
    archive_end(to);
    if (archive_get_u32(from))
        copy_detail(from, to);
}
