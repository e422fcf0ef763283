#include "libmocap/manifest/series/series.h"

#include "common/memory.h"
#include "common/os/path.h"
#include "common/strings.h"
#include "libmocap/formats/formats.h"
#include "libmocap/formats/table/words.h"
#include "libmocap/manifest/series/formats.h"

#include <string.h>

series_format series_format_named(const char *name) {
    if (!name)
        return SERIES_NONE;
    if (text_equal(name, "ts") || text_equal(name, "arff") || text_equal(name, "uea"))
        return SERIES_UEA;
    return text_equal(name, "ucr")   ? SERIES_UCR
           : text_equal(name, "grt") ? SERIES_GRT
                                     : SERIES_NONE;
}

static bool is_named_as_archive(const char *path) {
    return strstr(path_last_part(path), "_TRAIN") || strstr(path_last_part(path), "_TEST");
}

bool is_named_as_series(const char *path) {
    size_t stem_length;
    return has_extension_among(path, "ts arff grt", &stem_length) || is_named_as_archive(path);
}

static airbend_status judge_lines(input *from, series_format *format) {
    char *line;
    TRY(series_next_line(from, &line, NULL));
    if (!line)
        return AIRBEND_OK;
    bool is_ucr = false;
    if (text_starts_with(line, "GRT_"))
        *format = SERIES_GRT;
    else if (*line == '@')
        *format = SERIES_UEA;
    else
        TRY(ucr_detect(from, line, is_named_as_archive(input_name(from)), &is_ucr));
    if (is_ucr)
        *format = SERIES_UCR;
    return AIRBEND_OK;
}

airbend_status series_format_of(const char *path, series_format *format) {
    *format = SERIES_NONE;
    if (!may_be_table_file(path))
        return AIRBEND_OK;
    input *from = NULL;
    airbend_status status = input_open(path, &from, NULL);
    if (status == AIRBEND_OK)
        status = judge_lines(from, format);
    input_close(from);
    return status == AIRBEND_ENOMEM ? status : AIRBEND_OK;
}

airbend_status series_file_read(series_file *self, const char *path, series_format format,
                                double fps, airbend_error *error) {
    enum { USUAL_FPS = 30 };
    if (!(self->path = copy_text(path)))
        return fail_memory(error);
    series_builder builder = {.file = self, .fps = fps > 0 ? fps : USUAL_FPS};
    TRY(input_open(path, &builder.from, error));
    airbend_status status = format == SERIES_UCR   ? ucr_read(&builder, error)
                            : format == SERIES_UEA ? uea_read(&builder, error)
                                                   : grt_read(&builder, error);
    if (status == AIRBEND_OK && self->count == 0)
        status = fail_at(error, AIRBEND_EPARSE, input_name(builder.from), 0, "it holds no series");
    input_close(builder.from);
    series_builder_release(&builder);
    return status;
}

void series_file_release(series_file *self) {
    for (size_t i = 0; i < self->count; i++) {
        mocap_clip_free(self->items[i].clip);
        free(self->items[i].label);
    }
    free(self->items);
    free(self->path);
}
