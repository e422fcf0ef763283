#include "libmocap/clip/clip.h"

#include "common/error.h"
#include "common/memory.h"
#include "common/os/floats.h"
#include "common/strings.h"

#include <mocap/edit.h>

#include <stdio.h>
#include <string.h>

const char *mocap_scheme_name(size_t index) {
    return role_scheme_name(index);
}

static airbend_status find_scheme(const char *name, size_t *scheme, airbend_error *error) {
    char known[512] = "";
    for (*scheme = 0; *scheme < role_scheme_count(); ++*scheme) {
        if (name && text_equal(name, role_scheme_name(*scheme)))
            return AIRBEND_OK;
        snprintf(known + strlen(known), sizeof known - strlen(known), "%s%s", *known ? ", " : "",
                 role_scheme_name(*scheme));
    }
    return fail(error, AIRBEND_EINVAL, "unknown naming scheme '%s'; use one of %s",
                name ? name : "", known);
}

static bool scheme_uses(size_t scheme, const char *name) {
    for (role which = 0; which < ROLE_COUNT; which++)
        if (role_scheme_joint(scheme, which) && text_equal(role_scheme_joint(scheme, which), name))
            return true;
    return false;
}

static airbend_status rename_joints(mocap_clip *clip, size_t scheme, airbend_error *error) {
    bool any = false;
    for (size_t joint = 0; joint < clip->joint_count; joint++) {
        const char *name = role_scheme_joint(scheme, clip->roles[joint]), *suffix = "";
        any |= name != NULL;
        if (!name) {
            /* Left as it is, it would pass for the joint that the scheme calls so. */
            name = clip->joint_names[joint];
            suffix = scheme_uses(scheme, name) ? "_extra" : "";
        }
        char *renamed = format_text("%s%s", name, suffix);
        if (!renamed)
            return fail_memory(error);
        free(clip->joint_names[joint]);
        clip->joint_names[joint] = renamed;
    }
    clip->scheme = role_scheme_name(scheme);
    return any ? AIRBEND_OK
               : fail(error, AIRBEND_EINVAL, "cannot rename: no joint's name is recognised");
}

airbend_status mocap_clip_rename(const mocap_clip *clip, const char *scheme, mocap_clip **out,
                                 airbend_error *error) {
    USE_DEFAULT_FLOATS;
    *out = NULL;
    size_t index;
    TRY(find_scheme(scheme, &index, error));
    mocap_clip *made;
    airbend_status status = clip_copy_frames(clip, 0, clip->frame_count, &made, error);
    if (status == AIRBEND_OK)
        status = rename_joints(made, index, error);
    return clip_deliver(made, status, out, error);
}
