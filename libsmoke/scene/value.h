/* One key's value, to and from text. Text and file keys are handled by scene.c. */
#ifndef LIBSMOKE_SCENE_VALUE_H
#define LIBSMOKE_SCENE_VALUE_H

#include "libsmoke/scene/keys.h"

enum { VALUE_TEXT_SIZE = 160, WHOLE_VALUE = -1 };

/* Bytes that a key's value takes. */
size_t value_size(const scene_key *key);
/* How many numbers it has: 0 for switches, choices, text and files. */
int value_number_count(const scene_key *key);
bool value_is_whole_number(const scene_key *key);

/* One of those numbers. */
double value_number(const scene_key *key, int axis, const section_values *values);
void value_set_number(const scene_key *key, int axis, section_values *values, double number);

/* Sets the value, or one axis of it, only if the text is fit. `label` names the key in messages. */
airbend_status value_parse(const scene_key *key, int axis, const char *label, const char *text,
                           section_values *values, airbend_error *error);
/* Text that parses back exactly; empty when the value is undecided. */
void value_format(const scene_key *key, int axis, const section_values *values,
                  char text[VALUE_TEXT_SIZE]);

/* "a, b or c" from a list that ends in NULL. */
void list_words(const char *const *words, char text[VALUE_TEXT_SIZE]);
/* The index of the word in such a list, whatever its case and punctuation, or -1. */
int find_word(const char *const *words, const char *word);
bool same_word(const char *a, const char *b);

#endif
