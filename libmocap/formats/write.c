#include "libmocap/formats/formats.h"

#include "common/memory.h"
#include "common/sized.h"
#include "common/text.h"

typedef struct format_entry {
    const char *name;
    format_writer *write;
    bool needs_skeleton, needs_regular_frames;
} format_entry;

static const format_entry formats[] = {
    {"csv", tracks_write_csv, false, false},
    {"bvh", bvh_write, true, true},
};

static const mocap_write_options default_options = {.struct_size = sizeof default_options};

void mocap_write_options_init(mocap_write_options *options, size_t size) {
    sized_export(options, size, &default_options, sizeof default_options);
}

static const format_entry *find_format(const char *path, const char *name) {
    if (!name && (text_equal(path, "-") || text_starts_with(path, "/dev/")))
        name = "csv";
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (name ? text_equal(name, formats[i].name) : format_is_extension(path, formats[i].name))
            return &formats[i];
    return NULL;
}

static airbend_status write_file(const mocap_clip *clip, const char *path,
                                 const format_entry *format, airbend_error *error) {
    output *to;
    TRY(output_open(path, &to, error));
    airbend_status status = format->write(clip, to, error);
    if (status == AIRBEND_OK)
        return output_commit(to, error);
    output_discard(to);
    return status;
}

airbend_status mocap_clip_write(const mocap_clip *clip, const char *path,
                                const mocap_write_options *options, airbend_error *error) {
    mocap_write_options ours = default_options;
    TRY(sized_import(&ours, sizeof ours, options, "mocap_write_options", error));
    if (!clip || !path)
        return fail(error, AIRBEND_EINVAL, "the clip or the path is NULL");
    const format_entry *format = find_format(path, ours.format);
    if (!format)
        return fail_at(error, AIRBEND_EINVAL, path, 0,
                       "cannot write this format; use .bvh, .glb or .csv");
    if (format->needs_skeleton && clip->kind != MOCAP_SKELETON)
        return fail_at(error, AIRBEND_EINVAL, path, 0, "the recording has no skeleton");
    return write_file(clip, path, format, error);
}
