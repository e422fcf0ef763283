/* An evaluation, laid out for printing. */
#ifndef CLI_GESTURE_FINDINGS_H
#define CLI_GESTURE_FINDINGS_H

#include "cli/support/recording.h"

#include <gesture/evaluate.h>

#include <stdio.h>

typedef struct findings {
    const gesture_evaluation *evaluation;
    gesture_evaluation_info info;
    const char *method;
    const cli_data *scored; /* what the held-out verdicts are about */
    char split[96];         /* in words: "leaving out each of 8 people" */

    gesture_verdict *verdicts; /* held out */
    size_t verdict_count;
    const gesture_verdict **mistakes; /* the surest first, so suspects lead */
    size_t mistake_count, suspect_count;
    size_t *confusion; /* [label][answer] */
} findings;

/* Prints its own message when it returns false. Free them either way. */
bool findings_gather(findings *self, const gesture_evaluation *evaluation, const char *method,
                     const cli_data *scored);
void findings_free(findings *self);

gesture_score held_out_score(const findings *self, size_t subject, size_t label);
gesture_score trained_on_all_score(const findings *self, size_t subject, size_t label);

/* The file, as the manifest names it, and the span. */
mocap_manifest_entry verdict_entry(const findings *self, const gesture_verdict *verdict);
/* A subject's name for people to read; GESTURE_ALL is "all". */
const char *subject_title(const findings *self, size_t subject);
/* How to read matching and difference scores. */
const char *scores_explained(const findings *self);

void write_text(const findings *self, FILE *stream);
void write_json(const findings *self, FILE *stream);
void write_csv(const findings *self, FILE *stream);
void write_html(const findings *self, FILE *stream);

#endif
