#include "common/text/json_text.h"

#include "common/memory.h"
#include "common/strings.h"

#include <string.h>

/* Python writes NaN and Infinity, which JSON lacks. Each becomes an empty string of the same
 * length, which reads as a missing value. */
static void blank_non_finite(char *text, size_t size) {
    bool quoted = false;
    for (size_t i = 0; i < size; i++) {
        if (quoted && text[i] == '\\')
            i++;
        else if (text[i] == '"')
            quoted = !quoted;
        else if (!quoted &&
                 (text[i] == 'N' || text[i] == 'I' || (text[i] == '-' && text[i + 1] == 'I'))) {
            static const char *const words[] = {"NaN", "Infinity", "-Infinity"};
            for (size_t w = 0; w < COUNT_OF(words); w++)
                if (strncmp(text + i, words[w], strlen(words[w])) == 0) {
                    memset(text + i, ' ', strlen(words[w]));
                    text[i] = text[i + 1] = '"';
                    i++;
                    break;
                }
        }
    }
}

/* Jansson takes stack for each level, and would go 2,048 deep. */
static airbend_status check_nesting(const char *text, size_t size, const char *file,
                                    airbend_error *error) {
    enum { MAX_NESTING = 100 };
    bool quoted = false;
    uint64_t line = 1;
    for (size_t i = 0, depth = 0; i < size; i++) {
        line += text[i] == '\n';
        if (quoted && text[i] == '\\')
            i++;
        else if (text[i] == '"')
            quoted = !quoted;
        else if (!quoted && (text[i] == ']' || text[i] == '}'))
            depth -= depth > 0;
        else if (!quoted && (text[i] == '[' || text[i] == '{') && ++depth > MAX_NESTING)
            return fail_at(error, AIRBEND_ELIMIT, file, line,
                           "JSON may be nested at most %d levels deep", MAX_NESTING);
    }
    return AIRBEND_OK;
}

static airbend_status parse(const char *text, size_t size, const char *file, json_t *documents,
                            airbend_error *error) {
    TRY(check_nesting(text, size, file, error));
    uint64_t line = 1;
    for (size_t at = 0; at < size;) {
        if (is_space(text[at])) {
            line += text[at++] == '\n';
            continue;
        }
        json_error_t problem;
        json_t *document = json_loadb(
            text + at, size - at,
            JSON_DISABLE_EOF_CHECK | JSON_DECODE_INT_AS_REAL | JSON_DECODE_ANY, &problem);
        if (!document &&
            (!problem.text[0] || json_error_code(&problem) == json_error_out_of_memory))
            return fail_memory(error);
        if (!document)
            return fail_at(error, AIRBEND_EPARSE, file, line + (uint64_t)MAX(problem.line, 1) - 1,
                           "not valid JSON: %s", problem.text);
        if (json_array_append_new(documents, document) != 0)
            return fail_memory(error);
        for (size_t end = MIN(size, at + (size_t)MAX(problem.position, 1)); at < end; at++)
            line += text[at] == '\n';
    }
    return AIRBEND_OK;
}

static airbend_status check_size(size_t size, const char *file, airbend_error *error) {
    return size > JSON_MAX_BYTES
               ? fail_at(error, AIRBEND_ELIMIT, file, 0, "JSON may be at most 1 GiB")
               : AIRBEND_OK;
}

airbend_status json_parse_text(char *text, size_t size, const char *file, json_t **root,
                               airbend_error *error) {
    *root = NULL;
    TRY(check_size(size, file, error));
    json_t *documents = json_array();
    if (!documents)
        return fail_memory(error);
    blank_non_finite(text, size);
    airbend_status status = parse(text, size, file, documents, error);
    if (status == AIRBEND_OK)
        *root =
            json_incref(json_array_size(documents) == 1 ? json_array_get(documents, 0) : documents);
    json_decref(documents);
    return status;
}

airbend_status json_parse_input(input *from, size_t *total, json_t **root, airbend_error *error) {
    char *text;
    size_t size;
    *root = NULL;
    TRY(input_as_text(from, error));
    TRY(input_read_all(from, &text, &size, error));
    *total += size;
    airbend_status status = check_size(*total, input_name(from), error);
    if (status == AIRBEND_OK)
        status = json_parse_text(text, size, input_name(from), root, error);
    free(text);
    return status;
}
