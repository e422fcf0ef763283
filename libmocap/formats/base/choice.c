#include "libmocap/formats/base/choice.h"

#include "common/strings.h"
#include "common/text/number.h"

#include <stdio.h>
#include <string.h>

enum { LIST_SIZE = 700, NAME_ROOM = 128 };

static const char *list_names(const candidate *all, size_t count, char list[LIST_SIZE]) {
    size_t used = 0, index = 0;
    for (; index < count && used + NAME_ROOM < LIST_SIZE; index++)
        used += (size_t)snprintf(list + used, LIST_SIZE - used, "%s\"%.80s\"", index ? ", " : "",
                                 all[index].name);
    if (index < count)
        snprintf(list + used, LIST_SIZE - used, " and %zu more", count - index);
    return list;
}

/* An exact name comes before one in another case. Gives `count` if there is neither. */
static size_t find_name(const candidate *all, size_t count, const char *name) {
    size_t found = count;
    for (size_t index = 0; index < count; index++) {
        if (strcmp(all[index].name, name) == 0)
            return index;
        if (found == count && text_equal(all[index].name, name))
            found = index;
    }
    return found;
}

static size_t find_best(const candidate *all, size_t count) {
    size_t best = 0;
    for (size_t index = 1; index < count; index++)
        if (all[index].merit > all[best].merit)
            best = index;
    return best;
}

airbend_status find_person(const candidate *people, size_t count, const mocap_read_options *options,
                           const char *file, size_t *chosen, airbend_error *error) {
    char list[LIST_SIZE];
    const char *wanted = options->person;
    *chosen = wanted ? find_name(people, count, wanted) : find_best(people, count);
    if (*chosen == count)
        return fail_at(error, AIRBEND_EPARSE, file, 0,
                       "nobody in it is \"%.80s\"; --person takes %s", wanted,
                       list_names(people, count, list));
    return AIRBEND_OK;
}

void warn_of_people(const candidate *people, size_t count, size_t chosen,
                    const mocap_read_options *options, const char *file) {
    char list[LIST_SIZE];
    if (options->person || count < 2)
        return;
    if (chosen == count)
        warn_at(warnings_of(options), file, 0,
                "%zu ids take turns, and are read as one person; --person chooses among %s", count,
                list_names(people, count, list));
    else
        warn_at(warnings_of(options), file, 0,
                "there is more than one person; \"%.80s\" is seen most and is followed; --person "
                "chooses among %s",
                people[chosen].name, list_names(people, count, list));
}

airbend_status choose_person(const candidate *people, size_t count,
                             const mocap_read_options *options, const char *file, size_t *chosen,
                             airbend_error *error) {
    TRY(find_person(people, count, options, file, chosen, error));
    warn_of_people(people, count, *chosen, options, file);
    return AIRBEND_OK;
}

airbend_status choose_take(const candidate *takes, size_t count, const mocap_read_options *options,
                           const char *file, size_t *chosen, airbend_error *error) {
    char list[LIST_SIZE];
    const char *wanted = options->take;
    double number;
    *chosen = wanted ? find_name(takes, count, wanted) : find_best(takes, count);
    if (*chosen == count && number_parse(wanted, false, &number) && number >= 1 &&
        number <= (double)count && number == floor(number))
        *chosen = (size_t)number - 1;
    if (*chosen == count)
        return fail_at(error, AIRBEND_EPARSE, file, 0,
                       "it has no take \"%.80s\"; --take takes a number from 1 to %zu, or %s",
                       wanted, count, list_names(takes, count, list));
    if (!wanted && count > 1)
        warn_at(warnings_of(options), file, 0,
                "it has %zu takes, and \"%.80s\" is read; --take chooses among %s", count,
                takes[*chosen].name, list_names(takes, count, list));
    return AIRBEND_OK;
}

void warn_of_no_people(const mocap_read_options *options, const char *file) {
    if (options->person)
        warn_at(warnings_of(options), file, 0,
                "--person does nothing here, since the file does not tell people apart");
}

void warn_of_no_takes(const mocap_read_options *options, const char *file) {
    if (options->take)
        warn_at(warnings_of(options), file, 0,
                "--take does nothing here, since the file has no takes to choose from");
}
