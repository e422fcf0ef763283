/* Sound and contact. The modes are formulas, since their shapes make no difference to the time. */
#include "common/math/quantile.h"
#include "tests/bench/bench.h"
#include "tests/modal/given_modes.h"

#include <time.h>

enum { RATE = 48000, TICK = RATE / 1000, TICKS = 10000, VOICE_MODES = 1000, BASIS = 20 };

static airbend_error error;

static double cpu_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static vec3 ripples(vec3 at, size_t mode) {
    float turns = 20 + 3 * (float)(mode % 30);
    return (vec3){0.1f * sinf(turns * at.z), cosf(turns * at.x) * cosf(turns * at.z), 0};
}

/* A plate with a bowl's area, walls and pitches. */
static modal_model *make_plate(size_t modes, double step) {
    return given_model(given_box((vec3){0.17f, 0.0033f, 0.17f}, 24), ripples, modes, 750, step,
                       1e-3);
}

static void run_radiation(const bench_run *run) {
    modal_model *model = make_plate(30, 550);
    modal_radiation_options options = {sizeof options, run->threads};
    double start = bench_now();
    bench_check(modal_model_add_sound(model, &options, &error), &error);
    bench_report(run, NULL, bench_now() - start, "s");
    modal_sound *sound;
    bench_check(modal_sound_create(model, RATE, (vec3){0, 1, 0}, &sound, &error), &error);
    start = cpu_seconds();
    for (int i = 0; i < 1000; i++)
        modal_sound_set_listener(sound, (vec3){(float)i / 1000, 1, 0});
    bench_report(run, "listen", 1e3 * (cpu_seconds() - start), "us");
    modal_sound_free(sound);
    modal_model_free(model);
}

/* A new force at every tick, a strike at every tenth, and a listener who never stops. */
static void run_synthesis(const bench_run *run) {
    static double forces[VOICE_MODES];
    modal_model *model = make_plate(VOICE_MODES, 19);
    modal_sound *sound;
    bench_check(modal_sound_create(model, RATE, (vec3){0, 1, 0}, &sound, &error), &error);
    float samples[TICK];
    double start = cpu_seconds();
    for (int tick = 0; tick < TICKS; tick++) {
        forces[tick % VOICE_MODES] += 1;
        if (tick % 10 == 0)
            modal_sound_strike(sound, (vec3){0.02f, 1, 0}, (vec3){0, -0.01f, 0}, 3e-4);
        if (tick % 16 == 0)
            modal_sound_set_listener(sound, (vec3){(float)tick / TICKS, 1, 0});
        modal_sound_render(sound, forces, samples, TICK);
    }
    bench_report(run, NULL, 100 * (cpu_seconds() - start) / (TICKS / 1000.0), "%core");
    modal_sound_free(sound);
    modal_model_free(model);
}

static void time_ticks(const bench_run *run, const modal_model *model, modal_solid solid,
                       bool held) {
    static float times[TICKS];
    modal_contact *contact;
    bench_check(modal_contact_create(model, NULL, &contact, &error), &error);
    double coordinates[BASIS], nodes = 0, contacts = 0;
    for (int tick = 0; tick < TICKS; tick++) {
        for (int i = 0; i < BASIS; i++)
            coordinates[i] = 2e-5 * sin(0.003 * tick * (i + 1));
        solid.position.x = 0.005f * sinf(0.005f * (float)tick);
        solid.position.y = MAX(solid.position.y - 1e-4f, held ? 0.005f : 0.008f);
        double start = cpu_seconds();
        const modal_touch *touch = held ? modal_contact_hold(contact, coordinates, &solid)
                                        : modal_contact_push(contact, coordinates, &solid, 1);
        times[tick] = (float)(1e6 * (cpu_seconds() - start));
        nodes += touch->node_count;
        contacts += touch->contact_count;
    }
    bench_report(run, "nodes", nodes / TICKS, "nodes");
    bench_report(run, "contacts", contacts / TICKS, "points");
    bench_report(run, "median", quantile(times, TICKS, 0.5), "us");
    bench_report(run, "p999", quantile(times, TICKS, 0.999), "us");
    modal_contact_free(contact);
}

/* With a basis of 20 shapes, and forces on 30 modes for the sound. */
static void time_contact(const bench_run *run, float width, bool held) {
    modal_model *model = make_plate(30, 550), *bending = make_plate(BASIS, 0);
    model->basis = bending->modes;
    model->basis_frequencies = bending->frequencies;
    for (int i = 0; i < BASIS; i++)
        model->basis_frequencies[i] = 10 * (i + 1);
    bending->frequencies = NULL;
    bending->modes = (shape_set){0};
    modal_mesh slab = given_box((vec3){width, 0.02f, width}, 1);
    modal_field *field = NULL;
    if (width > 0)
        bench_check(modal_field_create(&slab, 0, &field, &error), &error);
    time_ticks(run, model, (modal_solid){field, {0, 0.02f, 0}, .radius = field ? 0 : 0.01f}, held);
    modal_field_free(field);
    release_given(slab);
    modal_model_free(model);
    modal_model_free(bending);
}

/* A slab sunk over the whole plate uses all of the budget. */
static void run_contact(const bench_run *run) {
    time_contact(run, 0.2f, false);
}

static void run_fingertip(const bench_run *run) {
    time_contact(run, 0, true);
}

static void run_flat_tool(const bench_run *run) {
    time_contact(run, 0.2f, true);
}

const benchmark touch_benchmarks[] = {{"radiation", run_radiation},   {"synthesis", run_synthesis},
                                      {"contact", run_contact},       {"haptic_tip", run_fingertip},
                                      {"haptic_slab", run_flat_tool}, {0}};
