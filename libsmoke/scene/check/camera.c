/* A camera's keys that others override, keyframes that don't fit the shot, and a wrong aim. */
#include "libsmoke/render/camera.h"
#include "libsmoke/scene/camera_path.h"
#include "libsmoke/scene/check/findings.h"

static void warn_of_keys(const scene_review *self, bool are_idle, const char *names,
                         const char *reason) {
    const section *own = &self->scene->sections[SECTION_CAMERA];
    const section_type *type = &section_types[SECTION_CAMERA];
    for (const scene_key *key = type->keys; are_idle && key < type->keys + type->key_count; key++)
        if (section_has(own, key) && is_among_words(key->name, names))
            warn_of_section(self, own, "%s does nothing, since %s", key->name, reason);
}

static void review_keys(const scene_review *self, const camera_path *path) {
    const section *own = &self->scene->sections[SECTION_CAMERA];
    smoke_view view;
    smoke_scene_get_view(self->scene, &view, sizeof view);
    camera_path_apply(path, self->start, &view);
    bool is_placed = !isnan(view.position.x),
         is_turned = quat_dot(view.rotation, view.rotation) > 0;
    bool has_keyed_lens = camera_path_has(path, CAMERA_FIELD_OF_VIEW, 2);
    warn_of_keys(self, is_placed, "yaw pitch distance zoom", "the camera has a position");
    warn_of_keys(self, is_placed && is_turned, "target", "the camera has a rotation");
    warn_of_keys(self, !is_placed, "rotation", "the camera has no position, and so orbits");
    warn_of_keys(self, view.orthographic, "field_of_view focal_length",
                 "the camera is orthographic");
    warn_of_keys(self, !view.orthographic, "ortho_height", "orthographic is off");
    warn_of_keys(self, !view.orthographic && has_keyed_lens, "field_of_view focal_length",
                 "the keyframes give the lens");
    warn_of_keys(self, !has_keyed_lens && section_gives(own, "focal_length"), "field_of_view",
                 "there is a focal_length");
    warn_of_keys(
        self, !section_gives(own, "focal_length") && !camera_path_has(path, CAMERA_FOCAL_LENGTH, 1),
        "sensor", "there is no focal_length");
    warn_of_keys(self, !path->rows.count, "name offset smooth loop", "there are no keyframes");
    if (!is_placed && camera_path_has(path, CAMERA_ANGLES, 7))
        warn_of_section(self, own,
                        "orbits, since it has no position, and so its keyframes' rotation "
                        "does nothing");
    if (is_placed && camera_path_has(path, CAMERA_YAW, 4))
        warn_of_section(self, own,
                        "has a position, so its keyframes' yaw, pitch, distance and zoom "
                        "do nothing; turn it with rx, ry and rz, or with a target");
}

static void review_rows(const scene_review *self, const keyframes *rows) {
    const section *own = &self->scene->sections[SECTION_CAMERA];
    const camera_settings *keys = &own->values.camera;
    const int32_t *size = self->scene->sections[SECTION_SHOT].values.shot.size;
    double first = rows->times[0] + keys->offset,
           last = rows->times[rows->count - 1] + keys->offset;
    if (last > first && !keys->loop && (last <= self->start || first >= self->end))
        warn_of_section(self, own,
                        "stands still, since its keys run from %g to %g s, outside the shot; "
                        "camera.offset = %g starts them with it",
                        first, last, self->start - rows->times[0]);
    double fitting = rows->values[CAMERA_ASPECT] * (double)size[1];
    if (fabs(fitting - size[0]) > 1.5 + 0.002 * size[0])
        warn_of_section(self, own,
                        "was made for another shape of picture, and keeps only its height; "
                        "shot.size = %.0fx%d shows what it was meant to",
                        fitting, (int)size[1]);
}

/* Whether all of the domain's corners are beyond one edge of the picture, or behind the camera. */
static bool misses_domain(const scene_review *self, const camera_path *path, double time) {
    const int32_t *size = self->scene->sections[SECTION_SHOT].values.shot.size;
    smoke_view view;
    smoke_scene_get_view(self->scene, &view, sizeof view);
    camera_path_apply(path, time, &view);
    const camera lens = view_camera(&view, &self->domain, size[0], size[1], 1);
    const vec3 extent = domain_extent(&self->domain);
    const float area = lens.pixel_size * lens.pixel_size;
    int all_beyond = ~0;
    for (int corner = 0; corner < 8; corner++) {
        const vec3 way = vec3_sub(
            (vec3){corner & 1 ? extent.x : 0, corner & 2 ? extent.y : 0, corner & 4 ? extent.z : 0},
            lens.eye);
        const float depth = vec3_dot(way, lens.forward), scale = lens.is_parallel ? 1 : depth;
        const vec3 within = vec3_sub(way, vec3_scale(lens.top_left, scale));
        const float x = vec3_dot(within, lens.right) / area, y = vec3_dot(within, lens.down) / area;
        all_beyond &= (depth < 0) | (x < 0) << 1 | (y < 0) << 2 |
                      (x > (float)size[0] * scale) << 3 | (y > (float)size[1] * scale) << 4;
    }
    return all_beyond != 0;
}

static void review_aim(const scene_review *self, const camera_path *path) {
    enum { GLANCES = 256 };
    const section *own = &self->scene->sections[SECTION_CAMERA];
    const keyframes *rows = &path->rows;
    const double last_key =
        rows->count ? rows->times[rows->count - 1] + own->values.camera.offset : self->start;
    const double end = isfinite(self->end) ? self->end : fmax(last_key, self->start);
    for (int glance = 0; glance <= (rows->count ? GLANCES : 0); glance++)
        if (!misses_domain(self, path, self->start + (end - self->start) * glance / GLANCES))
            return;
    warn_of_section(self, own,
                    "never sees the domain; check its place and aim, in metres with Y up%s",
                    rows->count ? ", and bake any constraints before exporting it" : "");
}

airbend_status review_camera(const scene_review *self, airbend_error *error) {
    camera_path path;
    airbend_status status = camera_path_load(self->scene, self->warnings, &path, error);
    if (status == AIRBEND_OK && self->warnings.warn) {
        review_keys(self, &path);
        review_aim(self, &path);
        if (path.rows.count)
            review_rows(self, &path.rows);
    }
    camera_path_release(&path);
    return status;
}
