/* Choosing among the people or the takes of a file. */
#ifndef MOCAP_FORMATS_BASE_CHOICE_H
#define MOCAP_FORMATS_BASE_CHOICE_H

#include "libmocap/formats/base/format.h"

typedef struct candidate {
    const char *name;
    double merit; /* such as the frames that a person is seen in */
} candidate;

/* The one that options->person names. Without it, the first of the greatest merit, with a warning
 * if there are others. `count` is at least 1. */
airbend_status choose_person(const candidate *people, size_t count,
                             const mocap_read_options *options, const char *file, size_t *chosen,
                             airbend_error *error);

/* Its two steps. A `chosen` of `count` says that they have all turned out to be one person. */
airbend_status find_person(const candidate *people, size_t count, const mocap_read_options *options,
                           const char *file, size_t *chosen, airbend_error *error);
void warn_of_people(const candidate *people, size_t count, size_t chosen,
                    const mocap_read_options *options, const char *file);

/* As choose_person, for options->take, which may also be a number from 1. */
airbend_status choose_take(const candidate *takes, size_t count, const mocap_read_options *options,
                           const char *file, size_t *chosen, airbend_error *error);

/* For a file with nothing to choose from. Each warns if its option is given. */
void warn_of_no_people(const mocap_read_options *options, const char *file);
void warn_of_no_takes(const mocap_read_options *options, const char *file);

#endif
