#include "libairbend/gestures/files.h"

#include "common/sized.h"

#include <mocap/source.h>

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static const airbend_files_options defaults = {.struct_size = sizeof defaults};

void airbend_files_options_init(airbend_files_options *options, size_t size) {
    sized_export(options, size, &defaults, sizeof defaults);
}

airbend_status file_job_start(file_job *job, const airbend_files_options *options,
                              airbend_error *error) {
    *job = (file_job){.options = defaults, .error = error};
    TRY(sized_import(&job->options, sizeof job->options, options, "airbend_files_options",
                     &job->fault));
    TRY(import_read_options(&job->read, job->options.read, &job->fault));
    repeat_filter_start(&job->repeats, &job->read);
    return AIRBEND_OK;
}

void file_job_tell(const file_job *job) {
    if (job->options.on_error)
        job->options.on_error(job->options.user, &job->fault);
}

void file_job_explain(file_job *job, const char *format, ...) {
    size_t used = strlen(job->fault.message);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(job->fault.message + used, sizeof job->fault.message - used, format, arguments);
    va_end(arguments);
}

static void keep_first_fault(file_job *job, airbend_status status) {
    if (job->status != AIRBEND_OK)
        return;
    job->status = status;
    if (job->error)
        *job->error = job->fault;
}

airbend_status file_job_check(file_job *job, airbend_status status) {
    if (status == AIRBEND_OK || status == AIRBEND_ENOMEM || status == AIRBEND_ECANCELED)
        return status;
    /* What one video lacks, such as ffmpeg or the pose models, the others lack too. */
    if (status == AIRBEND_EUNSUPPORTED && *job->fault.file && mocap_is_camera(job->fault.file))
        return status;
    file_job_tell(job);
    if (!job->options.skip_bad)
        keep_first_fault(job, status);
    return AIRBEND_OK;
}

airbend_status file_job_progress(file_job *job, size_t done, size_t total) {
    if (job->options.progress && job->options.progress(job->options.user, done, total))
        return fail_canceled(&job->fault);
    return AIRBEND_OK;
}

airbend_status file_job_finish(file_job *job, airbend_status status) {
    repeat_filter_finish(&job->repeats);
    if (status != AIRBEND_OK) {
        file_job_tell(job);
        keep_first_fault(job, status);
    }
    return job->status;
}

airbend_status list_files(const char *const *paths, size_t count, const char *pattern,
                          bool unlabelled, const mocap_read_options *read, mocap_manifest **out,
                          airbend_error *error) {
    mocap_manifest_options options = listing_options(read);
    options.pattern = pattern;
    options.unlabelled = unlabelled;
    return mocap_manifest_gather(paths, count, &options, out, error);
}

airbend_status list_recordings(const char *const *paths, size_t count,
                               const mocap_read_options *read, mocap_manifest **out,
                               airbend_error *error) {
    TRY(list_files(paths, count, NULL, true, read, out, error));
    for (size_t i = 0; i < mocap_manifest_count(*out); i++) {
        if (!entry_at(*out, i).clip)
            continue;
        error_set(error, AIRBEND_EINVAL, entry_at(*out, i).path, 0,
                  "it holds series of plain channels, and this needs recordings of a body");
        mocap_manifest_free(*out);
        *out = NULL;
        return AIRBEND_EINVAL;
    }
    return AIRBEND_OK;
}
