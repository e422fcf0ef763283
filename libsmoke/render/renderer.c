#include "common/error.h"
#include "common/memory.h"
#include "common/os/floats.h"
#include "common/sized.h"
#include "libsmoke/detail/result.h"
#include "libsmoke/render/plain.h"
#include "libsmoke/render/slice.h"

enum { MAX_PICTURE_EDGE = 16384 };

#define LEAST_SCALE 0.3f /* of the picture, at quality 0 */

struct smoke_renderer {
    filter_workers workers;
    const light_kernels *light_kernels;
    const shade_kernels *shade_kernels;
    const glow_kernels *glow_kernels;
    const enlarge_kernels *enlarge_kernels;
    solid_set solids;
    medium medium;
    lighting light;
    glow glow;
    depth_map depths;
    cell_grid velocity[AXIS_COUNT];
    plain_fields plain;
    /* For pictures that are drawn small and enlarged. */
    uint32_t *draft;
    size_t draft_capacity;
};

airbend_status smoke_renderer_create(const airbend_threads *threads, smoke_renderer **out,
                                     airbend_error *error) {
    *out = NULL;
    smoke_renderer *self = alloc_array(1, sizeof *self);
    if (!self)
        return fail_memory(error);
    cpu_path path = cpu_best_path();
    self->workers.kernels = CPU_SELECT(path, filter_kernels);
    self->light_kernels = CPU_SELECT(path, light_kernels);
    self->shade_kernels = CPU_SELECT(path, shade_kernels);
    self->glow_kernels = CPU_SELECT(path, glow_kernels);
    self->enlarge_kernels = CPU_SELECT(path, enlarge_kernels);
    airbend_status status = pool_create(threads, &self->workers.pool, error);
    if (status == AIRBEND_OK)
        *out = self;
    else
        free(self);
    return status;
}

void smoke_renderer_free(smoke_renderer *renderer) {
    if (!renderer)
        return;
    solid_set_release(&renderer->solids);
    lighting_release(&renderer->light);
    medium_release(&renderer->medium);
    glow_release(&renderer->glow);
    plain_fields_release(&renderer->plain);
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        cell_grid_release(&renderer->velocity[axis]);
    free(renderer->depths.tiles);
    free(renderer->draft);
    pool_free(renderer->workers.pool);
    free(renderer);
}

/* A call's arguments, checked. */
typedef struct draw_request {
    smoke_view view;
    smoke_subject subject;
    domain_box domain;
    flow_fields flow;
    canvas picture;
    const smoke_passes *passes; /* may be NULL */
} draw_request;

static airbend_status read_subject(draw_request *request, const smoke_subject *given,
                                   airbend_error *error) {
    smoke_subject *subject = &request->subject;
    TRY(sized_import(subject, sizeof *subject, given, "smoke_subject", error));
    if (subject->detail)
        request->domain = *detail_domain(subject->detail);
    else if (subject->flow)
        TRY(domain_of_field(subject->flow->density, &request->domain, error));
    else
        return fail(error, AIRBEND_EINVAL, "a subject needs a detail or a flow");
    return flow_fields_read(subject->flow, &request->domain, &request->flow, error);
}

static airbend_status check_picture(const canvas *picture, airbend_error *error) {
    if (MIN(picture->width, picture->height) < 1 ||
        MAX(picture->width, picture->height) > MAX_PICTURE_EDGE)
        return fail(error, AIRBEND_EINVAL, "a picture must be 1 to %d pixels each way, not %dx%d",
                    MAX_PICTURE_EDGE, picture->width, picture->height);
    return AIRBEND_OK;
}

typedef struct band_job {
    const smoke_renderer *renderer;
    shading shading;
    canvas enlarged;
    float scale;
} band_job;

static void shade_task(void *context, size_t band, size_t worker) {
    (void)worker;
    const band_job *job = context;
    job->renderer->shade_kernels->shade_band(&job->shading, (int)band);
}

static void enlarge_task(void *context, size_t band, size_t worker) {
    (void)worker;
    const band_job *job = context;
    job->renderer->enlarge_kernels->enlarge_band(&job->enlarged, &job->shading.picture, job->scale,
                                                 (int)band);
}

static size_t band_count(const canvas *picture) {
    return ((size_t)picture->height + BAND_ROWS - 1) / BAND_ROWS;
}

static airbend_status shade_picture(smoke_renderer *self, band_job *job, airbend_error *error) {
    canvas *draft = &job->shading.picture;
    *draft = job->enlarged;
    if (job->scale < 1) {
        draft->width = (int)ceilf((float)draft->width * job->scale);
        draft->height = (int)ceilf((float)draft->height * job->scale);
        draft->stride = (size_t)draft->width * 4;
        /* Enlarging reads, and gives no weight to, a row and a vector past the end. */
        size_t drawn = (size_t)draft->width * (size_t)draft->height;
        size_t beyond = (size_t)draft->width + CPU_MAX_LANES + 1;
        if (!RESERVE(self->draft, self->draft_capacity, drawn + beyond))
            return fail_memory(error);
        memset(self->draft + drawn, 0, beyond * sizeof *self->draft);
        draft->rgba = (uint8_t *)self->draft;
    }
    if (!depth_map_build(&self->depths, &self->medium, &job->shading.camera, draft->width,
                         draft->height))
        return fail_memory(error);
    pool_run(self->workers.pool, band_count(draft), shade_task, job);
    if (job->scale < 1)
        pool_run(self->workers.pool, band_count(&job->enlarged), enlarge_task, job);
    return AIRBEND_OK;
}

/* Fire fills the room with thin soot, which costs much and shows little, and its flames have
 * sharper edges than smoke has. */
static ray_sampling choose_sampling(const camera *view, const domain_box *domain,
                                    medium_fields fields) {
    const float close_up_pixels = 1.7f /* across a voxel */, square_on_cosine = 0.82f;
    if (!fields.flame)
        return SAMPLE_EVENLY;
    float distance = vec3_distance(view->eye, vec3_scale(domain_extent(domain), 0.5f));
    float pixel =
        view->pixel_size * (view->is_parallel ? 1 : distance) * (float)fields.smoke->factor;
    if (pixel * close_up_pixels < 1)
        return SAMPLE_FLAMES_FINELY;
    return fabsf(view->forward.z) > square_on_cosine ? SAMPLE_IN_SLICES : SAMPLE_EVENLY;
}

static void choose_optics(shading *self, const smoke_view *view) {
    phase_octaves(view->forward_scattering, self->octaves);
    for (int step = 0; step < HUE_STEPS + 2; step++) {
        vec3 hue = flame_hue((float)step / HUE_STEPS, view->fire_temperature);
        for (int part = 0; part < 3; part++)
            self->flame_hues[part][step] = vec3_component(hue, part);
    }
}

static airbend_status draw_lit(smoke_renderer *self, const draw_request *request,
                               medium_fields fields, airbend_error *error) {
    const smoke_view *view = &request->view;
    const domain_box *domain = &request->domain;
    TRY(solid_set_build(&self->solids, &request->subject, &request->flow.solid, domain, view,
                        self->workers, error));
    if (!medium_survey(&self->medium, fields, view, domain, self->workers) ||
        !lighting_compute(&self->light, &self->medium, &self->solids, view, self->workers.pool,
                          self->light_kernels) ||
        !glow_compute(&self->glow, &self->medium, view, self->workers, self->glow_kernels))
        return fail_memory(error);
    bool wants_motion = request->passes && request->passes->motion;
    for (int axis = 0; wants_motion && axis < AXIS_COUNT; axis++)
        if (!centre_velocity(&self->velocity[axis], &request->flow.velocity[axis], axis, domain))
            return fail_memory(error);

    /* The number of rays, and so the time, is linear in the quality. */
    const float fewest = LEAST_SCALE * LEAST_SCALE;
    float scale = view->quality < 1 ? sqrtf(fewest + (1 - fewest) * view->quality) : 1;
    const canvas *picture = &request->picture;
    band_job job = {.renderer = self, .enlarged = *picture, .scale = scale};
    job.shading =
        (shading){.passes = request->passes,
                  .velocity = wants_motion ? self->velocity : NULL,
                  .cell_size = domain->cell_size,
                  .camera = view_camera(view, domain, picture->width, picture->height, scale),
                  .colors = view_palette(view),
                  .medium = &self->medium,
                  .light = &self->light,
                  .glow = &self->glow,
                  .depths = &self->depths,
                  .floor = view->floor != 0,
                  .transparent = view->transparent != 0,
                  .tone_map = view->tone_map != 0};
    choose_optics(&job.shading, view);
    job.shading.sampling = choose_sampling(&job.shading.camera, domain, fields);
    return shade_picture(self, &job, error);
}

static airbend_status draw(smoke_renderer *self, draw_request *request,
                           const smoke_subject *subject, airbend_error *error) {
    TRY(read_subject(request, subject, error));
    const smoke_detail *detail = request->subject.detail;
    const fine_grid *fine = detail ? detail_fine_density(detail) : NULL;
    if (request->view.mode != SMOKE_VIEW_LIT) {
        slice_draw(&request->picture, &request->view, &request->domain, fine, &request->flow,
                   self->workers.pool);
        return AIRBEND_OK;
    }
    medium_fields fields;
    if (detail)
        fields = (medium_fields){fine, detail_fine_flame(detail), detail_colors(detail)};
    else if (!plain_fields_load(&self->plain, &request->flow, request->domain.grid,
                                self->workers.pool, &fields))
        return fail_memory(error);
    return draw_lit(self, request, fields, error);
}

airbend_status smoke_renderer_draw(smoke_renderer *renderer, const smoke_view *view,
                                   const smoke_subject *subject, uint8_t *rgba, int32_t width,
                                   int32_t height, size_t stride, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    draw_request request = {.picture = {rgba, width, height, stride ? stride : (size_t)width * 4}};
    TRY(check_picture(&request.picture, error));
    if (!rgba || request.picture.stride < (size_t)width * 4)
        return fail(error, AIRBEND_EINVAL, "a picture needs memory for 4 bytes a pixel");
    TRY(view_read(view, &request.view, error));
    return draw(renderer, &request, subject, error);
}

airbend_status smoke_renderer_draw_passes(smoke_renderer *renderer, const smoke_view *view,
                                          const smoke_subject *subject, const smoke_passes *passes,
                                          airbend_error *error) {
    USE_DEFAULT_FLOATS;
    smoke_passes planes = {0};
    TRY(sized_import(&planes, sizeof planes, passes, "smoke_passes", error));
    draw_request request = {
        .picture = {planes.rgba, planes.width, planes.height, (size_t)planes.width * 4},
        .passes = &planes};
    TRY(check_picture(&request.picture, error));
    TRY(view_read(view, &request.view, error));
    if (request.view.mode != SMOKE_VIEW_LIT)
        return fail(error, AIRBEND_EINVAL, "only a lit picture has passes, not a slice");
    request.view.quality = 1;
    return draw(renderer, &request, subject, error);
}
