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
     {0x39F4AF4221AED0D9, 0xD66AB37F5EF3BD52, 0xA712C0F5AEFD8623}},
    {"smooth",
     ROOM "top = open\n" CHIMNEY BALL "[smoke]\nadvection = smooth\n",
     NULL,
     -1,
     {0xD7CC3C19976347A5, 0x24D8502415E40F92, 0xFA114FFBC4DF0C44}},
    {"coarse",
     ROOM "projection = coarse\n" CHIMNEY,
     GESTURES,
     -1,
     {0x97A2E2C971C3FC48, 0x2C2DDA492AB4F58A, 0xE701AA95757B1A60}},
    {"coarse with an obstacle",
     ROOM "projection = coarse\n" CHIMNEY BALL,
     NULL,
     -1,
     {0x7865BB336710BEE6, 0x58B4649F05A4583F, 0x8ABE86DE84FEBD2C}},
    {"wind",
     ROOM "boundary = open\n" CHIMNEY "[smoke]\nwind = 1, 0, 0\n",
     NULL,
     -1,
     {0x7E8883B08E5F3453, 0x23779526401C1BD1, 0x8614396B34EAEDF3}},
    {"periodic",
     ROOM "boundary = periodic\n[smoke]\nviscosity = 0.01\n",
     GESTURES,
     -1,
     {0x0D6AE2FF7E9E444C, 0x317FA0FD15FA7B4F, 0x9C94778BF50873E2}},
    {"mesh",
     ROOM CHIMNEY "[obstacle]\nmesh = m.obj\nkeyframes = k.csv\n",
     NULL,
     -1,
     {0x27615A10C504F869, 0x2219B1AA1F6DCC6A, 0x02653203084BE3DD}},
    {"stirring body",
     ROOM CHIMNEY,
     NULL,
     SMOKE_BODY_STIRRING,
     {0xAF75976DC982F5E0, 0xB74DD04ADA84A2C5, 0x9076F98E61C96C7E}},
    {"solid body",
     ROOM CHIMNEY,
     NULL,
     SMOKE_BODY_SOLID,
     {0x24EDBEBE9B19FB8C, 0x5D5654E390D0A3DC, 0x36203C2B1221425E}},
    {"wisps",
     ROOM BALL "[detail]\nupsample = 4\n",
     GESTURES,
     -1,
     {0x44066F1994C2ADCA, 0x498271D16E67C850, 0xBD85D73660482839}},
    {"fire and colour",
     ROOM BALL "[detail]\nupsample = 4\n[source]\nfuel = 6\n[actions]\ncolor = orange\n",
     GESTURES,
     -1,
     {0xBDD5F0CB8B4AEA0A, 0x0A2599B7489F35BC, 0x96E8884B4817C41B}},
    {"upsampled",
     ROOM CHIMNEY "[detail]\nupsample = 2\nstrength = 0\n",
     NULL,
     -1,
     {0x41B51FB37A804D5D, 0xBF353815D2A4B9C4, 0x24EC79DD7993279C}},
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
