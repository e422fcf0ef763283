/* Tracks read from text, for the tests of every tracker's files. Any failure ends the test. */
#ifndef TESTS_MOCAP_TABLES_H
#define TESTS_MOCAP_TABLES_H

#include "tests/support/testing.h"

#include <mocap/mocap.h>

#include <stdio.h>

typedef struct track {
    mocap_clip *clip;
    mocap_clip_info info;
    char warnings[2048];
} track;

/* Each replaces the track that the last call returned. `options` may be NULL. */
const track *track_from_path(const char *path, const mocap_read_options *options);
const track *track_from_text(const char *name, const char *text);
void expect_refusal(const char *name, const char *text, airbend_status status, const char *words);

airbend_vec3 track_point(const track *self, size_t frame, const char *joint);
float track_channel(const track *self, size_t frame, const char *channel);
void expect_point(const track *self, size_t frame, const char *joint, float x, float y, float z);

/* Text that is built with fprintf, and lives until the next text_start. */
FILE *text_start(void);
const char *text_end(FILE *stream);

#endif
