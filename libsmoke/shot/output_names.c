#include "libsmoke/shot/output_names.h"

#include "common/memory.h"
#include "common/os/path.h"
#include "common/strings.h"
#include "common/text/numbered.h"
#include "libsmoke/export/flipbook.h"
#include "libsmoke/shot/files.h"

#include <string.h>

output_kind output_kind_of(const char *name) {
    static const struct {
        const char *ending;
        output_kind kind;
    } endings[] = {{".vdb", VDB},          {".npz", NPZ},
                   {".exr", EXR},          {FLIPBOOK_SUFFIX, FLIPBOOK},
                   {".png", PNG},          {".gif", MOVIE},
                   {".mp4", MOVIE},        {".glb", CAMERA_FILE},
                   {".gltf", CAMERA_FILE}, {".py", BLENDER_SCRIPT},
                   {".wav", SOUND}};
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (text_ends_with(name, endings[i].ending))
            return endings[i].kind;
    return UNKNOWN_OUTPUT;
}

const char *output_named(const shot_job *job, output_kind kind) {
    for (size_t i = 0; i < job->options.output_count; i++)
        if (output_kind_of(job->options.outputs[i]) == kind)
            return job->options.outputs[i];
    return NULL;
}

/* Whether there is a %d of any width in it, fit for numbering or not. */
static bool looks_numbered(const char *name) {
    for (const char *mark = strchr(name, '%'); mark; mark = strchr(mark + 1, '%'))
        if (mark[1 + strspn(mark + 1, "0123456789")] == 'd')
            return true;
    return false;
}

/* A folder such as 100%done is itself, but one that is not there was meant to be numbered. */
static airbend_status check_folder(const char *name, airbend_error *error) {
    path_text folder;
    if (looks_numbered(folder_of(folder, name)) && !file_exists(folder))
        return fail(
            error, AIRBEND_EINVAL,
            "'%s' has a %%d in its folder, but frames are numbered in their own names, as in "
            "frames/smoke%%04d.vdb",
            name);
    return AIRBEND_OK;
}

static airbend_status check_name(const shot_job *job, const char *name, airbend_error *error) {
    const smoke_callbacks *host = &job->host;
    output_kind kind = output_kind_of(name);
    bool has_number = looks_numbered(path_last_part(name));
    if (kind == UNKNOWN_OUTPUT)
        return fail(error, AIRBEND_EINVAL,
                    "'%s' must end in .gif, .mp4, .png, .exr, .vdb, .npz, .glb, .gltf, .py or .wav",
                    name);
    if (kind < MOVIE && has_number && !is_numbered(name))
        return fail(error, AIRBEND_EINVAL, "'%s' must have one %%d or %%04d for the frame's number",
                    name);
    if (kind > MOVIE && has_number)
        return fail(error, AIRBEND_EINVAL,
                    "'%s' is one file for all the frames, so it takes no %%d", name);
    if (kind == FLIPBOOK && name != output_named(job, FLIPBOOK))
        return fail(error, AIRBEND_EINVAL, "'%s' is a second flipbook, and a shot has only one",
                    name);
    if (((kind == PNG || kind == FLIPBOOK) && !host->write_picture) ||
        (kind == MOVIE && !(host->open_movie && host->add_to_movie && host->close_movie)) ||
        (kind == SOUND && !(host->open_movie && host->add_sound && host->close_movie)))
        return fail(error, AIRBEND_EINVAL, "'%s' needs callbacks that encode it", name);
    return has_number ? AIRBEND_OK : check_folder(name, error);
}

airbend_status outputs_check(const shot_job *job, airbend_error *error) {
    const char *const *names = job->options.outputs;
    for (size_t i = 0; i < job->options.output_count; i++) {
        TRY(check_name(job, names[i], error));
        for (size_t earlier = 0; earlier < i; earlier++)
            if (strcmp(names[i], names[earlier]) == 0)
                return fail(error, AIRBEND_EINVAL, "'%s' is named twice", names[i]);
    }
    return AIRBEND_OK;
}

bool outputs_have_pictures(const shot_job *job) {
    return output_named(job, EXR) || output_named(job, PNG) || output_named(job, MOVIE) ||
           output_named(job, FLIPBOOK);
}
