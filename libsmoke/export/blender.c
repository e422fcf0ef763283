#include "libsmoke/export/blender.h"

#include "common/os/path.h"
#include "common/text/write.h"
#include "libsmoke/export/camera_file.h"
#include "libsmoke/render/optics.h"
#include "libsmoke/render/view.h"
#include "libsmoke/simulation/placed.h"

#include <inttypes.h>
#include <string.h>

static const unsigned char builder[] = {
#include "libsmoke/export/build_in_blender.py.inc"
};

typedef struct script_writer {
    output *to;
    const smoke_scene *scene;
    const smoke_scene_info *info;
    domain_box domain;
    smoke_view view;
} script_writer;

/* ---- Python's literals ---- */

/* As bytes, so that any name stays a name. */
static void put_bytes(output *to, const char *key, const char *text) {
    output_format(to, "\"%s\": b\"", key);
    for (const unsigned char *c = (const unsigned char *)text; *c; c++)
        output_format(to, *c >= ' ' && *c <= '~' && *c != '"' && *c != '\\' ? "%c" : "\\x%02x", *c);
    output_text(to, "\", ");
}

static void put_tuple(output *to, const float *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        output_text(to, i ? ", " : "(");
        output_float(to, isfinite(numbers[i]) ? numbers[i] : 0);
    }
    output_text(to, "), ");
}

static void put_vector(output *to, const char *key, vec3 v) {
    if (key)
        output_format(to, "\"%s\": ", key);
    put_tuple(to, (const float[]){v.x, v.y, v.z}, 3);
}

static void put_number(output *to, const char *key, double value) {
    output_format(to, "\"%s\": %.9g, ", key, value);
}

/* ---- The shot ---- */

static airbend_status put_volumes(const script_writer *self, const char *volumes, const char *path,
                                  airbend_error *error) {
    smoke_vdb_options vdb;
    smoke_scene_get_vdb_options(self->scene, &vdb, sizeof vdb);
    char *folder;
    TRY(path_between_folders(path, volumes, &folder, error));
    output_text(self->to, "\n    \"volumes\": {");
    put_bytes(self->to, "folder", folder);
    put_bytes(self->to, "name", path_last_part(volumes));
    put_number(self->to, "z_up", vdb.z_up);
    put_number(self->to, "voxel", self->info->cell_size / (float)self->info->upsample);
    output_format(self->to, "\"color\": \"%s\"},", vdb.houdini_names ? "Cd" : "color");
    free(folder);
    return AIRBEND_OK;
}

static void put_look(const script_writer *self) {
    const smoke_view *view = &self->view;
    output *to = self->to;
    output_text(to, "\n    \"look\": {");
    put_number(to, "extinction", view->opacity / domain_shortest_side(&self->domain));
    put_vector(to, "smoke_color", linear_color(view->smoke_color));
    put_number(to, "anisotropy", 0.6 * view->forward_scattering);
    put_number(to, "shadow", view->shadow);
    put_number(to, "transparent", view->transparent);
    put_number(to, "floor", view->floor);
    output_text(to, "\n        ");
    put_vector(to, "light_direction", view->light_direction);
    put_vector(to, "light_color", linear_color(view->light_color));
    put_number(to, "light_intensity", view->light_intensity);
    output_text(to, "\n        ");
    put_vector(to, "ambient_color", linear_color(view->ambient_color));
    put_number(to, "ambient_intensity", view->ambient_intensity);
    output_text(to, "\n        ");
    put_vector(to, "background_color", linear_color(view->background_color));
    put_vector(to, "floor_color", linear_color(view->floor_color));
    output_text(to, "},");
}

static void put_fire(const script_writer *self) {
    const smoke_view *view = &self->view;
    float unit = domain_optical_unit(&self->domain);
    output_format(self->to, "\n    \"fire\": {\"kelvin\": (%g, %g), \"fades_in\": (%g, %g), ",
                  flame_kelvin(0), flame_kelvin(1), FLAME_DARK_KELVIN, FLAME_SEEN_KELVIN);
    put_number(self->to, "reference", FLAME_REFERENCE_KELVIN);
    put_number(self->to, "emission", FLAME_EMISSION * view->fire_intensity / unit);
    put_number(self->to, "extinction", view->fire_intensity > 0 ? FLAME_EXTINCTION / unit : 0);
    put_number(self->to, "hue", FLAME_WHITE_BALANCE * view->fire_temperature);
    put_number(self->to, "soot_glow", SOOT_GLOW * unit / FLAME_EXTINCTION);
    put_number(self->to, "sooty", SOOTY_FLAME);
    output_text(self->to, "},");
}

static airbend_status put_camera(const script_writer *self, airbend_error *error) {
    camera_keys keys;
    output *to = self->to;
    airbend_status status = camera_keys_sample(self->scene, self->info, &keys, error);
    output_text(to, "\n    \"camera\": {");
    put_number(to, "orthographic", keys.is_orthographic);
    put_number(to, "sensor", self->scene->sections[SECTION_CAMERA].values.camera.sensor);
    output_format(to, "\"shift\": (%.9g, %.9g), \"depths\": (%.6g, %.6g), \"keys\": [",
                  self->view.shift_x, self->view.shift_y, keys.near_depth, keys.far_depth);
    for (size_t i = 0; i < keys.count; i++) {
        vec3 p = keys.items[i].position;
        quat q = keys.items[i].rotation;
        output_text(to, "\n        ");
        put_tuple(to, (const float[]){p.x, p.y, p.z, q.x, q.y, q.z, q.w, keys.items[i].lens}, 8);
    }
    output_text(to, "]},");
    free(keys.items);
    return status;
}

/* Only the frames at which it changes. */
static void put_poses(const script_writer *self, const placed_object *solid, size_t part) {
    enum { POSE_FLOATS = 11 };
    float last[POSE_FLOATS] = {0};
    bool was_there = false;
    output_text(self->to, "{");
    for (int64_t index = 0; index < self->info->frames; index++) {
        double time = frame_time(self->info, index);
        smoke_shape shape = placed_pose(solid, part, time, JUST_AFTER).shape;
        bool is_there = placed_is_there(solid, time) && shape_is_tracked(&shape), has_moved = false;
        vec3 p = shape.position, e = shape.end;
        quat q = shape.rotation;
        const float pose[POSE_FLOATS] = {p.x, p.y, p.z, q.x, q.y,         q.z,
                                         q.w, e.x, e.y, e.z, shape.radius};
        for (int i = 0; i < POSE_FLOATS; i++)
            has_moved |= pose[i] != last[i];
        if (index > 0 && is_there == was_there && !(is_there && has_moved))
            continue;
        output_format(self->to, "\n            %" PRId64 ": %s", index, is_there ? "" : "None, ");
        if (is_there)
            put_tuple(self->to, pose, POSE_FLOATS);
        memcpy(last, pose, sizeof pose);
        was_there = is_there;
    }
    output_text(self->to, "}, ");
}

static void put_mesh(output *to, const triangle_mesh *mesh) {
    output_text(to, "\n        \"vertices\": [");
    for (size_t i = 0; i < mesh->vertex_count; i++)
        put_vector(to, NULL, mesh->vertices[i]);
    output_text(to, "],\n        \"triangles\": [");
    for (const uint32_t *at = mesh->corners; at < mesh->corners + mesh->corner_count; at += 3)
        output_format(to, "(%" PRIu32 ", %" PRIu32 ", %" PRIu32 "), ", at[0], at[1], at[2]);
    output_text(to, "], ");
}

static void put_solid(const script_writer *self, const placed_object *solid) {
    static const char *const shapes[] = {"sphere", "box", "capsule", "mesh", "capsule"};
    static const char *const styles[] = {"drawn", "holdout", "hidden"};
    const scene_object *object = &solid->object;
    const object_settings *settings = &object->settings;
    const section *from = object->from;
    bool is_body = settings->shape == OBJECT_BODY, is_performer = from->kind == SECTION_PERFORMER;
    vec3 color = is_body ? self->view.capsule_color : self->view.obstacle_color;
    smoke_solid_style style = is_body ? self->view.bodies : self->view.obstacles;
    output *to = self->to;
    output_text(to, "\n        {");
    put_bytes(to, "name", from->name[0] ? from->name : section_types[from->kind].name);
    output_format(to, "\"shape\": \"%s\", \"style\": \"%s\", ", shapes[settings->shape],
                  styles[is_performer && !settings->visible ? SMOKE_SOLID_HIDDEN : style]);
    put_vector(to, "color", linear_color(is_performer ? vector_or(settings->color, color) : color));
    if (settings->shape == OBJECT_BOX)
        put_vector(to, "half_size", vec3_scale(settings->size, 0.5f));
    if (settings->shape == OBJECT_MESH)
        put_mesh(to, &object->mesh);
    output_text(to, "\"parts\": [");
    for (size_t part = 0; part < object->part_count; part++)
        put_poses(self, solid, part);
    output_text(to, "]},");
}

static airbend_status put_solids(const script_writer *self, airbend_error *error) {
    const smoke_scene *scene = self->scene;
    output_text(self->to, "\n    \"solids\": [");
    for (const section *each = scene->sections; each < scene->sections + scene->count; each++) {
        if (!is_object(each) || each->kind == SECTION_SOURCE)
            continue;
        placed_object solid = {0};
        airbend_status status =
            object_load(scene, &self->domain, each, (warning_sink){0}, &solid.object, error);
        solid.life = object_life_from(&solid.object, self->info->start_time);
        if (status == AIRBEND_OK)
            put_solid(self, &solid);
        object_release(&solid.object);
        TRY(status);
    }
    output_text(self->to, "],");
    return AIRBEND_OK;
}

static airbend_status put_script(const script_writer *self, const char *volumes, const char *path,
                                 airbend_error *error) {
    const smoke_scene_info *info = self->info;
    output_bytes(self->to, builder, sizeof builder);
    output_format(self->to,
                  "\n\nbuild({\n    \"size\": (%d, %d), \"first\": %" PRId64
                  ", \"frames\": %" PRId64 ", ",
                  (int)info->width, (int)info->height, info->start_frame, info->frames);
    put_number(self->to, "fps", info->fps);
    put_vector(self->to, "origin", self->domain.origin);
    put_vector(self->to, "extent", self->domain.size);
    TRY(put_volumes(self, volumes, path, error));
    put_look(self);
    put_fire(self);
    TRY(put_camera(self, error));
    TRY(put_solids(self, error));
    output_text(self->to, "\n})\n");
    return AIRBEND_OK;
}

airbend_status blender_script_write(const smoke_scene *scene, const smoke_scene_info *info,
                                    const char *volumes, const char *path, airbend_error *error) {
    script_writer self = {NULL, scene, info, domain_of(scene)};
    smoke_scene_get_view(scene, &self.view, sizeof self.view);
    TRY(output_open(path, &self.to, error));
    airbend_status status = put_script(&self, volumes, path, error);
    if (status == AIRBEND_OK)
        return output_commit(self.to, error);
    output_discard(self.to);
    return status;
}
