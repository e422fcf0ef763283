/* Small scenes whose every byte is pinned, for each CPU path. A change that alters a hash alters
 * users' pictures and caches: make it only on purpose, and say so in the changelog. */
#include "tests/smoke/scenes.h"

#include "common/memory.h"
#include "libsmoke/scene/hash.h"

#include <inttypes.h>
#include <stdio.h>

enum { FRAMES = 12, WIDTH = 48, HEIGHT = 64 };

#define ROOM "[domain]\ngrid = 18x26x14\n"
#define CHIMNEY "[source chimney]\nposition = 0.4, 0.3, 0.4\nradius = 0.15\nrate = 6\nheat = 3\n"
#define BALL "[obstacle]\nposition = 0.45, 0.6, 0.4\nradius = 0.14\n"
#define GESTURES                                                                    \
    EVENTS "0,ball,1,0.6,0.5,0.5\n0.05,right\n0.1,track,1,0.2,0.2,0.5\n0.2,shoot\n" \
           "0.25,track,1,0.7,0.4,0.5\n"

typedef struct pinned_scene {
    const char *name, *ini, *csv;
    int body; /* a smoke_body_mode, or -1 */
    /* By cpu_path, on x86-64 with glibc. */
    uint64_t hashes[CPU_AVX512 + 1];
} pinned_scene;

static const pinned_scene scenes[] = {
    {"sharp",
     ROOM CHIMNEY "[smoke]\ncooling = 1\n",
     NULL,
     -1,
     {0x282B94E63D5D80EA, 0x51EA5FC71C4DE6EB, 0xCAC5293733E28CA0}},
    {"smooth",
     ROOM "top = open\n" CHIMNEY BALL "[smoke]\nadvection = smooth\n",
     NULL,
     -1,
     {0x6F68FB0BF45C39F0, 0x3506C20817D9A03B, 0x360B3557FDF9CFE2}},
    {"coarse",
     ROOM "projection = coarse\n" CHIMNEY,
     GESTURES,
     -1,
     {0xED46F65F377964D7, 0x0445CFC6328C59E9, 0x8FE1F56946E2179A}},
    {"coarse with an obstacle",
     ROOM "projection = coarse\n" CHIMNEY BALL,
     NULL,
     -1,
     {0xD3BFAE77139AE430, 0x06FA7105D74F522F, 0x96591E27B470EA74}},
    {"wind",
     ROOM "boundary = open\n" CHIMNEY "[smoke]\nwind = 1, 0, 0\n",
     NULL,
     -1,
     {0x119517CC9AB45CBB, 0xF3BCD320E620FFE4, 0x2C137BF890F6AB04}},
    {"periodic",
     ROOM "boundary = periodic\n[smoke]\nviscosity = 0.01\n",
     GESTURES,
     -1,
     {0x43B09228AB97361F, 0xAD9CBFFBB15F7C89, 0xD89950B18463A26C}},
    {"mesh",
     ROOM CHIMNEY "[obstacle]\nmesh = m.obj\nkeyframes = k.csv\n",
     NULL,
     -1,
     {0xE66F719CCA59CBD8, 0x215EB3CD7414322E, 0xB8B80B0F7D835515}},
    {"stirring body",
     ROOM CHIMNEY,
     NULL,
     SMOKE_BODY_STIRRING,
     {0xFC49396446B48F53, 0x69ED3E20EC06351D, 0x961736B2578D2A24}},
    {"solid body",
     ROOM CHIMNEY,
     NULL,
     SMOKE_BODY_SOLID,
     {0x07CBCBDB60BB3336, 0xF4CC327F262C0492, 0x9763436DFED14664}},
    {"wisps",
     ROOM BALL "[detail]\nupsample = 4\n",
     GESTURES,
     -1,
     {0x1B70E90EBE727B02, 0xFAC52C0A983AB47A, 0x9C5237BB18CE4AB2}},
    {"fire and colour",
     ROOM BALL "[detail]\nupsample = 4\n[source]\nfuel = 6\n[actions]\ncolor = orange\n",
     GESTURES,
     -1,
     {0x191DFF39071D0294, 0x3C07EDD4D0341BDE, 0x608D3B4643BE6C25}},
    {"upsampled",
     ROOM CHIMNEY "[detail]\nupsample = 2\nstrength = 0\n",
     NULL,
     -1,
     {0x9F4DD434DA87D198, 0x5DA8339531D91897, 0xA1D10BA495140990}},
};

static uint64_t hash_solver(uint64_t hash, const smoke_solver *solver) {
    for (smoke_field_id id = 0; id <= SMOKE_FIELD_SOLID; id++) {
        smoke_field field;
        airbend_error error;
        assert_ok(smoke_solver_get_field(solver, id, &field, sizeof field, &error));
        for (size_t z = 0; field.values && z < (size_t)field.size[2]; z++)
            for (size_t y = 0; y < (size_t)field.size[1]; y++)
                hash =
                    hash_bytes(hash, field.values + y * field.row_stride + z * field.slice_stride,
                               (size_t)field.size[0] * sizeof(float));
    }
    smoke_solver_stats stats;
    smoke_solver_get_stats(solver, &stats, sizeof stats);
    require(stats.mass > 0);
    return hash_bytes(hash, &stats, sizeof stats);
}

/* The picture, and the VDB file, which holds the fine density. */
static uint64_t hash_outputs(uint64_t hash, smoke_simulation *simulation) {
    static uint8_t rgba[WIDTH * HEIGHT * 4];
    airbend_error error;
    smoke_volume *volume;
    smoke_vdb_options options;
    smoke_vdb_options_init(&options, sizeof options);
    options.half = 0;
    assert_ok(smoke_simulation_draw(simulation, NULL, rgba, WIDTH, HEIGHT, 0, &error));
    assert_ok(smoke_volume_create(&volume, &error));
    assert_ok(smoke_simulation_capture(simulation, volume, &error));
    assert_ok(smoke_volume_write_vdb(volume, scratch_path("pinned.vdb"), &options, &error));
    size_t size;
    char *bytes = read_file(scratch_path("pinned.vdb"), &size);
    hash = hash_bytes(hash_bytes(hash, rgba, sizeof rgba), bytes, size);
    free(bytes);
    smoke_volume_free(volume);
    return hash;
}

static uint64_t hash_scene(const pinned_scene *scene) {
    airbend_error error;
    smoke_simulation *simulation = simulation_from(scene->ini, scene->csv);
    for (int frame = 0; frame < FRAMES; frame++) {
        float x = 0.2f + 0.04f * (float)frame;
        smoke_shape arm = {
            SMOKE_SHAPE_CAPSULE, {x, 0.2f, 0.4f}, .end = {0.4f, 0.8f, x}, .radius = 0.07f};
        if (scene->body >= 0)
            assert_ok(smoke_simulation_set_body(simulation, &arm, 1, scene->body, &error));
        assert_ok(smoke_simulation_step(simulation, 1.0 / 24, &error));
    }
    uint64_t hash = hash_solver(HASH_START, smoke_simulation_solver(simulation));
    hash = hash_outputs(hash, simulation);
    smoke_simulation_free(simulation);
    return hash;
}

static void scenes_keep_their_bytes(void **state) {
    (void)state;
    cpu_path path = cpu_best_path();
#if !defined(__x86_64__) || !defined(__GLIBC__)
    print_message("skipped: the hashes depend on the maths library, and are x86-64 glibc's\n");
    skip();
#endif
    scratch_text("m.obj", "v -.2 0 -.2\nv .2 0 -.2\nv 0 0 .2\nv 0 .25 0\n"
                          "f 1 2 3\nf 1 2 4\nf 2 3 4\nf 3 1 4\n");
    scratch_text("k.csv", "time,x,y,z\n0,0.2,0.5,0.4\n0.5,0.6,0.35,0.4\n");
    size_t changed = 0;
    for (const pinned_scene *scene = scenes; scene < scenes + COUNT_OF(scenes); scene++) {
        uint64_t hash = hash_scene(scene);
        if (hash != scene->hashes[path])
            print_message("%s, %s: 0x%016" PRIX64 "\n", cpu_path_name(path), scene->name, hash);
        changed += hash != scene->hashes[path];
    }
    assert_int_equal(changed, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {on_each_cpu_path(scenes_keep_their_bytes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
