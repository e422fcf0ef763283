#include "libairbend/props/voice.h"

#include "common/error.h"
#include "common/memory.h"

/* A limb strikes like a knuckle with this many kilograms behind it, for so many seconds at 1 m/s.
 */
#define LIMB_MASS 0.3
#define CONTACT_SECONDS 0.0008
/* m/s. A slower arrival is a touch or a tracker's jitter, and a faster one is no louder. */
#define SILENT_SPEED 0.15f
#define LOUDEST_SPEED 8.0f
/* A strike at the usual speed has this level, unless the prop gives fewer pascals than these. */
#define USUAL_SPEED 2.0
#define USUAL_LEVEL 0.2
#define FAINT_PASCALS 0.1
#define LOWEST_HEARD 40.0
#define HIGHEST_HEARD 16000.0

/* As Hertz's theory has it. */
static double contact_time(double speed) {
    return CONTACT_SECONDS * pow(speed, -0.2);
}

/* The amplitude of a usual strike, as a root mean square over places and listeners. */
static double usual_pressure(const prop_voice *self, const modal_model *model,
                             const modal_model_info *info, vec3 *shape, double *pressures) {
    enum { LISTENERS = 12 };
    double *squares = pressures + info->mode_count, sum = 0;
    for (int i = 0; i < LISTENERS; i++) {
        float height = (2 * (float)i + 1) / LISTENERS - 1, round = sqrtf(1 - height * height);
        vec3 way = {round * cosf(2.4f * (float)i), height, round * sinf(2.4f * (float)i)};
        modal_model_get_pressures(model, vec3_add(self->centre, vec3_scale(way, self->distance)),
                                  pressures);
        for (size_t mode = 0; mode < info->mode_count; mode++)
            squares[mode] += pressures[mode] * pressures[mode] / LISTENERS;
    }
    for (size_t mode = 0; mode < info->mode_count; mode++) {
        double hertz = info->frequencies[mode], mobility = 0;
        if (hertz < LOWEST_HEARD || hertz > HIGHEST_HEARD)
            continue;
        modal_model_get_mode(model, mode, shape);
        for (size_t i = 0; i < info->surface.vertex_count; i++)
            mobility += pow(vec3_dot(shape[i], info->normals[i]), 2);
        sum += squares[mode] * mobility / (double)info->surface.vertex_count /
               pow(2 * PI * hertz, 2) / (1 + pow(2 * hertz * contact_time(USUAL_SPEED), 4));
    }
    return self->mass * USUAL_SPEED * sqrt(sum);
}

airbend_status voice_init(prop_voice *self, const modal_model *model, float size, float volume,
                          vec3 *scratch, airbend_error *error) {
    modal_model_info info;
    modal_model_get_info(model, &info, sizeof info);
    self->centre = (vec3){(float)info.centre[0], (float)info.centre[1], (float)info.centre[2]};
    self->distance = fmaxf(1.5f * size, 1);
    self->mass = (float)(1 / (1 / LIMB_MASS + 1 / info.mass));
    double *pressures = alloc_array(2 * info.mode_count, sizeof *pressures);
    if (!pressures)
        return fail_memory(error);
    double usual = usual_pressure(self, model, &info, scratch, pressures);
    free(pressures);
    self->gain = (float)(volume * USUAL_LEVEL / fmax(usual, FAINT_PASCALS));
    return modal_sound_create(model, SMOKE_SOUND_RATE,
                              vec3_add(self->centre, (vec3){0, 0, self->distance}), &self->sound,
                              error);
}

void voice_release(prop_voice *self) {
    modal_sound_free(self->sound);
}

void voice_listen(const prop_voice *self, vec3 camera) {
    /* Modes are silent in a model's planes of symmetry, where cameras often are. A room's echoes
     * would fill those gaps, and here the listener leans out of them. */
    const vec3 lean = {0.55f, 0.4f, 0.3f};
    vec3 way = vec3_normalize(vec3_add(vec3_normalize(vec3_sub(camera, self->centre)), lean));
    modal_sound_set_listener(self->sound, vec3_add(self->centre, vec3_scale(way, self->distance)));
}

void voice_play(const prop_voice *self, limb_touch touch, float *samples, size_t count) {
    float speed = fminf(touch.strike_speed, LOUDEST_SPEED), pressures[TICK_SAMPLES];
    if (speed > SILENT_SPEED)
        modal_sound_strike(self->sound, touch.point,
                           vec3_scale(touch.normal, self->mass * (speed - SILENT_SPEED)),
                           contact_time(speed));
    count = MIN(count, TICK_SAMPLES);
    modal_sound_render(self->sound, NULL, pressures, count);
    for (size_t i = 0; i < count; i++)
        samples[i] += self->gain * pressures[i];
}
