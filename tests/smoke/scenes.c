#include "tests/smoke/scenes.h"

smoke_scene *scene_from(const char *ini) {
    smoke_scene *scene;
    airbend_error error;
    assert_ok(smoke_scene_read(scratch_text("scene.ini", ini), NULL, NULL, &scene, &error));
    return scene;
}

smoke_timeline *timeline_from(const char *csv) {
    smoke_timeline *timeline;
    airbend_error error;
    assert_ok(smoke_timeline_read(scratch_text("moves.csv", csv), NULL, NULL, &timeline, &error));
    return timeline;
}

smoke_simulation *simulation_from(const char *ini, const char *csv) {
    smoke_simulation_options options;
    smoke_simulation *simulation;
    airbend_error error;
    smoke_simulation_options_init(&options, sizeof options);
    options.threads.count = 1;
    options.pictures = 0;
    smoke_scene *scene = scene_from(ini);
    assert_ok(smoke_simulation_create(scene, &options, &simulation, &error));
    smoke_scene_free(scene);
    if (csv) {
        smoke_timeline *timeline = timeline_from(csv);
        assert_ok(smoke_simulation_schedule(simulation, timeline, &error));
        smoke_timeline_free(timeline);
    }
    return simulation;
}

smoke_solver_stats run_until(smoke_simulation *simulation, double time, double fps) {
    airbend_error error;
    smoke_simulation_info info;
    smoke_simulation_get_info(simulation, &info, sizeof info);
    for (long steps = lround((time - info.time) * fps); steps > 0; steps--)
        assert_ok(smoke_simulation_step(simulation, 1 / fps, &error));
    smoke_solver_stats stats;
    smoke_solver_get_stats(smoke_simulation_solver(simulation), &stats, sizeof stats);
    return stats;
}

static char *volume_bytes(smoke_simulation *simulation, size_t *size) {
    smoke_volume *volume;
    airbend_error error;
    const char *path = scratch_path("volume.npz");
    assert_ok(smoke_volume_create(&volume, &error));
    assert_ok(smoke_simulation_capture(simulation, volume, &error));
    assert_ok(smoke_volume_write_npz(volume, path, &error));
    smoke_volume_free(volume);
    return read_file(path, size);
}

bool same_volumes(smoke_simulation *a, smoke_simulation *b) {
    size_t size_a, size_b;
    char *bytes_a = volume_bytes(a, &size_a), *bytes_b = volume_bytes(b, &size_b);
    bool same = size_a == size_b && memcmp(bytes_a, bytes_b, size_a) == 0;
    free(bytes_a);
    free(bytes_b);
    return same;
}
