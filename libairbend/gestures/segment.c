/* Uncut takes as a manifest of their movements. */
#include "common/memory.h"
#include "common/os/floats.h"
#include "common/os/path.h"
#include "common/sized.h"
#include "common/text/write.h"
#include "libairbend/gestures/files.h"

#include <airbend/motion.h>

#include <string.h>

static const airbend_segment_options defaults = {.struct_size = sizeof defaults};

void airbend_segment_options_init(airbend_segment_options *options, size_t size) {
    sized_export(options, size, &defaults, sizeof defaults);
}

typedef struct manifest_writer {
    airbend_segment_options options;
    file_job job;
    const char
        *manifest; /* the file that names are relative to; NULL to leave them as they were given */
    output *rows;
} manifest_writer;

/* A take's path as the manifest names it, in new memory. */
static airbend_status name_take(const manifest_writer *self, const char *path, char **out,
                                airbend_error *error) {
    char *way = NULL;
    if (self->manifest)
        TRY(path_between_folders(self->manifest, path, &way, error));
    *out = way ? path_join(way, path_last_part(path)) : copy_text(path);
    free(way);
    return *out ? AIRBEND_OK : fail_memory(error);
}

static airbend_status write_rows(manifest_writer *self, const char *path, const gesture_span *spans,
                                 size_t count) {
    const char *own_name = path_last_part(path), *subject = self->options.subject;
    char *file;
    TRY(name_take(self, path, &file, &self->job.fault));
    char *stem = strndup(own_name, strcspn(own_name, "."));
    for (size_t i = 0; stem && i < count; i++) {
        output_csv_text(self->rows, file);
        output_text(self->rows, ",");
        output_csv_text(self->rows, self->options.label ? self->options.label : stem);
        output_text(self->rows, ",");
        output_csv_text(self->rows, subject ? subject : "");
        output_format(self->rows, ",%.3f,%.3f\n", spans[i].start, spans[i].end);
    }
    airbend_status status = stem ? AIRBEND_OK : fail_memory(&self->job.fault);
    free(file);
    free(stem);
    return status;
}

static airbend_status cut_take(manifest_writer *self, const char *path) {
    airbend_error *fault = &self->job.fault;
    gesture_motion *take;
    TRY(airbend_motion_read(path, &self->job.read, &take, fault));
    size_t count = 0, room = take->frame_count;
    gesture_span *spans = alloc_array(room, sizeof *spans);
    airbend_status status =
        spans ? gesture_segment(take, self->options.cutting, spans, room, &count, fault)
              : fail_memory(fault);
    if (status == AIRBEND_OK)
        status = write_rows(self, path, spans, count);
    if (status == AIRBEND_OK && count == 0)
        warn_at(read_warnings(&self->job.read), path, 0,
                "no movement stands out from the rest; try a higher --sensitivity");
    free(spans);
    airbend_motion_free(take);
    return status;
}

static airbend_status cut_takes(manifest_writer *self, const char *const *takes, size_t count,
                                void **data, size_t *size) {
    file_job *job = &self->job;
    TRY(output_open_at(TO_MEMORY(data, size), &self->rows, &job->fault));
    output_text(self->rows, "file,label,subject,start,end\n");
    airbend_status status = AIRBEND_OK;
    for (size_t i = 0; status == AIRBEND_OK && i < count; i++) {
        status = file_job_progress(job, i, count);
        if (status == AIRBEND_OK)
            status = file_job_check(job, cut_take(self, takes[i]));
    }
    if (status == AIRBEND_OK && job->status == AIRBEND_OK)
        return output_commit(self->rows, &job->fault);
    output_discard(self->rows);
    return status;
}

/* The rows are gathered first, so that a bad take leaves nothing in a pipe either. */
static airbend_status cut_to_path(manifest_writer *self, const char *const *takes, size_t count,
                                  const char *path) {
    airbend_error *fault = &self->job.fault;
    bool is_file = strcmp(path, "-") != 0 && strncmp(path, "/dev/", strlen("/dev/")) != 0;
    self->manifest = is_file ? path : NULL;
    output *file;
    TRY(output_open(path, &file, fault));
    void *text = NULL;
    size_t size = 0;
    airbend_status status = cut_takes(self, takes, count, &text, &size);
    if (text) {
        output_bytes(file, text, size);
        status = output_commit(file, fault);
    } else {
        output_discard(file);
    }
    free(text);
    return status;
}

static airbend_status segment_takes(const char *const *takes, size_t count,
                                    const airbend_segment_options *options, output_place place,
                                    airbend_error *error) {
    USE_DEFAULT_FLOATS;
    manifest_writer self = {.options = defaults};
    TRY(sized_import(&self.options, sizeof self.options, options, "airbend_segment_options",
                     error));
    airbend_status status = file_job_start(&self.job, self.options.files, error);
    if (status == AIRBEND_OK)
        status = place.data ? cut_takes(&self, takes, count, place.data, place.size)
                            : cut_to_path(&self, takes, count, place.path);
    return file_job_finish(&self.job, status);
}

airbend_status airbend_segment_takes(const char *const *takes, size_t count,
                                     const airbend_segment_options *options, const char *path,
                                     airbend_error *error) {
    return segment_takes(takes, count, options, TO_PATH(path), error);
}

airbend_status airbend_segment_takes_memory(const char *const *takes, size_t count,
                                            const airbend_segment_options *options, void **data,
                                            size_t *size, airbend_error *error) {
    *data = NULL;
    *size = 0;
    return segment_takes(takes, count, options, TO_MEMORY(data, size), error);
}
