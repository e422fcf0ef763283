#include "tests/smoke/studio.h"

int open_studio(void **state) {
    studio *self = calloc(1, sizeof *self);
    require(self);
    self->air = plain_flow_create(CELLS, CELLS, CELLS);
    self->subject = (smoke_subject){sizeof self->subject, .flow = &self->air->flow};
    self->threads = 2;
    smoke_view *view = &self->view;
    smoke_view_init(view, sizeof *view);
    view->yaw = view->pitch = view->ambient_intensity = view->edge_fade = 0;
    view->light_intensity = view->shadow = 1;
    view->light_color = view->smoke_color = view->floor_color = (vec3){1, 1, 1};
    view->floor = 0;
    view->transparent = 1;
    *state = self;
    return 0;
}

int close_studio(void **state) {
    studio *self = *state;
    plain_flow_free(self->air);
    free(self);
    return 0;
}

void fill_slab(const studio *self, int first_z, int end_z, float density) {
    for (size_t i = 0; i < self->air->cell_count; i++) {
        int z = (int)(i / (CELLS * CELLS));
        self->air->density[i] = z >= first_z && z < end_z ? density : 0;
    }
}

void use_flame(studio *self) {
    self->flame_field = self->air->density_field;
    self->flame_field.values = self->flame;
    self->air->flow.flame = &self->flame_field;
}

void use_color(studio *self) {
    for (int i = 0; i < 3; i++) {
        self->color_fields[i] = self->air->density_field;
        self->color_fields[i].values = self->color[i];
        self->air->flow.color[i] = &self->color_fields[i];
    }
}

const plates *take_plates(const studio *self, const float *depth_in) {
    static plates out;
    const smoke_passes passes = {sizeof passes,
                                 SIZE,
                                 SIZE,
                                 depth_in,
                                 (uint8_t *)out.rgba,
                                 (float *)out.picture,
                                 (float *)out.smoke,
                                 (float *)out.fire,
                                 (float *)out.backdrop,
                                 (float *)out.shadow,
                                 (float *)out.depth,
                                 (float *)out.motion};
    smoke_renderer *renderer;
    airbend_error error;
    assert_ok(smoke_renderer_create(&(airbend_threads){self->threads}, &renderer, &error));
    assert_ok(smoke_renderer_draw_passes(renderer, &self->view, &self->subject, &passes, &error));
    smoke_renderer_free(renderer);
    return &out;
}
