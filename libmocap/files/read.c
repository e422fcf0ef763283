/* Reading a whole recording. */
#include "libmocap/files/read.h"

#include "common/os/floats.h"
#include "common/os/path.h"
#include "libmocap/edit/mirror.h"
#include "libmocap/formats/folders.h"

static airbend_status deliver(mocap_clip *clip, airbend_status status, const char *file,
                              const mocap_read_options *options, mocap_clip **out,
                              airbend_error *error) {
    if (clip && options->metres_per_unit > 0)
        clip->metres_per_unit = options->metres_per_unit;
    if (clip && options->up_axis != MOCAP_AXIS_UNKNOWN)
        clip->up_axis = options->up_axis;
    if (status == AIRBEND_OK && options->handedness == MOCAP_HANDED_LEFT)
        status = clip_change_handedness(clip, error);
    if (clip && options->handedness != MOCAP_HANDED_AUTO)
        clip->is_right_handed = true;
    status = clip_deliver(clip, status, out, error);
    if (status != AIRBEND_OK)
        error_locate(error, file, 0);
    return status;
}

airbend_status read_as(const motion_format *format, input *from, const mocap_read_options *options,
                       mocap_clip **out, airbend_error *error) {
    mocap_clip *clip = NULL;
    airbend_status status = format->read(from, options, &clip, error);
    return deliver(clip, status, input_name(from), options, out, error);
}

static airbend_status read_and_close(input *from, const mocap_read_options *options,
                                     mocap_clip **out, airbend_error *error) {
    const motion_format *format;
    airbend_status status = format_choose(from, options, &format, error);
    if (status == AIRBEND_OK)
        status = read_as(format, from, options, out, error);
    input_close(from);
    return status;
}

airbend_status mocap_clip_read(const char *path, const mocap_read_options *options,
                               mocap_clip **out, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    *out = NULL;
    mocap_read_options ours;
    TRY(import_read_options(&ours, options, error));
    if (!path)
        return fail(error, AIRBEND_EINVAL, "the path is NULL");
    if (is_folder(path)) {
        mocap_clip *clip = NULL;
        airbend_status status = recording_folder_read(path, &ours, &clip, error);
        return deliver(clip, status, path, &ours, out, error);
    }
    input *from;
    TRY(format_open(path, &ours, &from, error));
    return read_and_close(from, &ours, out, error);
}

airbend_status mocap_clip_read_memory(const void *data, size_t size, const char *name,
                                      const mocap_read_options *options, mocap_clip **out,
                                      airbend_error *error) {
    USE_DEFAULT_FLOATS;
    *out = NULL;
    mocap_read_options ours;
    TRY(import_read_options(&ours, options, error));
    if (!data && size > 0)
        return fail(error, AIRBEND_EINVAL, "the data is NULL");
    input *from;
    TRY(input_open_memory(data, size, name, &from, error));
    return read_and_close(from, &ours, out, error);
}
