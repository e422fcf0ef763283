/* What a gesture_report holds. */
#ifndef GESTURE_REPORT_FINDINGS_H
#define GESTURE_REPORT_FINDINGS_H

#include <gesture/report.h>

struct gesture_report {
    const gesture_evaluation *evaluation;
    gesture_evaluation_info info;
    const char *method, *scores_text;
    char split[96];
    const gesture_set *scored;
    const gesture_source *sources;
    gesture_source *own_sources; /* where the caller gave none */

    gesture_verdict *verdicts; /* held out */
    size_t verdict_count;
    size_t *mistakes;
    size_t mistake_count, suspect_count;
    size_t *confusion;
    size_t *meant; /* per label */
};

gesture_example example_of(const gesture_report *self, const gesture_verdict *verdict);

gesture_score held_out_score(const gesture_report *self, size_t subject, size_t label);
gesture_score trained_on_all_score(const gesture_report *self, size_t subject, size_t label);

#endif
