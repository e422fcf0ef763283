/* What the calls that read many files share: listing them, and carrying on past bad ones. */
#ifndef LIBAIRBEND_GESTURES_FILES_H
#define LIBAIRBEND_GESTURES_FILES_H

#include "libairbend/base/reading.h"
#include "libairbend/gestures/repeats.h"

#include <airbend/dataset.h>

typedef struct file_job {
    airbend_files_options options;
    mocap_read_options read;
    repeat_filter repeats;
    airbend_error fault;   /* for the job's steps to fill in */
    airbend_status status; /* of the first fault that fails the job */
    airbend_error *error;  /* the caller's, which gets that fault */
} file_job;

/* Each step below leaves its failure in job->fault, and file_job_finish reports it. */
airbend_status file_job_start(file_job *job, const airbend_files_options *options,
                              airbend_error *error);
/* Reports a file's fault, if it had one. It returns only those that nothing can carry on past. */
airbend_status file_job_check(file_job *job, airbend_status status);
airbend_status file_job_progress(file_job *job, size_t done, size_t total);
/* Takes the status of the job's steps, and gives the call's. */
airbend_status file_job_finish(file_job *job, airbend_status status);

/* Tells on_error of job->fault, without failing the job. */
void file_job_tell(const file_job *job);
/* Adds words to the end of job->fault's message. */
void file_job_explain(file_job *job, const char *format, ...) PRINTF_LIKE(2);

/* mocap_manifest_gather, with the callbacks of `read`. */
airbend_status list_files(const char *const *paths, size_t count, const char *pattern,
                          bool unlabelled, const mocap_read_options *read, mocap_manifest **out,
                          airbend_error *error);
/* The same for work that opens each entry's path, which a UCR, UEA or GRT file won't do for. */
airbend_status list_recordings(const char *const *paths, size_t count,
                               const mocap_read_options *read, mocap_manifest **out,
                               airbend_error *error);

#endif
