#include "libsmoke/scene/scene_v1.h"

#include "libsmoke/scene/domain.h"
#include "libsmoke/scene/scene.h"

static airbend_status set_unless_given(section *of, const char *key, const char *value,
                                       airbend_error *error) {
    return section_gives(of, key)
               ? AIRBEND_OK
               : section_set(of, find_key(of->kind, key), WHOLE_VALUE, value, NULL, error);
}

airbend_status upgrade_scene_v1(smoke_scene *scene, airbend_error *error) {
    section *sections = scene->sections, *air = &sections[SECTION_SMOKE];
    TRY(set_unless_given(air, "turbulence", "0", error));
    TRY(set_unless_given(air, "eddy_size", "0", error));
    if (air->values.physics.solver.eddy_size == 0)
        air->values.physics.solver.eddy_size = domain_of(scene).cell_size;
    for (section *each = sections; each < sections + scene->count; each++)
        if (each->kind == SECTION_SOURCE)
            TRY(set_unless_given(each, "noise", "0", error));
    if (sections[SECTION_DOMAIN].values.domain.projection == SMOKE_PROJECTION_AUTO)
        TRY(smoke_scene_set(scene, "domain.projection", "exact", error));
    TRY(set_unless_given(&sections[SECTION_SHOT], "start_time", "0", error));
    if (scene_is_lit(scene))
        TRY(set_unless_given(&sections[SECTION_RENDER], "opacity", "18", error));
    return set_unless_given(&sections[SECTION_VDB], "fade", "none", error);
}
