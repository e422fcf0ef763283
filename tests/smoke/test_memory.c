/* Files in memory, and the fields of volumes. */
#include "tests/smoke/scenes.h"

#include "common/io/binary.h"
#include "libsmoke/field/fields.h"
#include "libsmoke/io/bytes.h"

static airbend_error error;

#define MESH "v 0 0 0\nv .3 0 0\nv 0 .3 0\nv 0 0 .3\nf 1 2 3\nf 1 2 4\nf 1 3 4\nf 2 3 4\n"
#define KEYFRAMES "time,x\n0,0.2\n1,0.6\n"

/* Frees the data. */
static void assert_same_as_file(void *data, size_t size, const char *path) {
    size_t file_size;
    char *bytes = read_file(path, &file_size);
    require(size == file_size && memcmp(data, bytes, size) == 0);
    free(bytes);
    free(data);
}

typedef struct kept_files {
    smoke_file items[2];
    size_t count;
} kept_files;

static airbend_status keep_file(void *user, const smoke_file *file, airbend_error *cause) {
    (void)cause;
    kept_files *kept = user;
    if (kept->count == COUNT_OF(kept->items))
        return AIRBEND_ELIMIT;
    kept->items[kept->count++] =
        (smoke_file){copy_text(file->name), copy_array(file->data, file->size, 1), file->size};
    return AIRBEND_OK;
}

static void a_scene_and_its_files_go_through_memory(void **state) {
    (void)state;
    const smoke_file mesh = {"rock.obj", MESH, strlen(MESH)};
    smoke_scene *scene = scene_from("[domain]\ngrid = 8x8x8\n"), *copy;
    assert_ok(smoke_scene_set_memory(scene, "obstacle.rock.mesh", &mesh, &error));
    assert_ok(smoke_scene_set(scene, "obstacle.rock.keyframes", scratch_text("k.csv", KEYFRAMES),
                              &error));
    assert_fails(smoke_scene_set_memory(scene, "source.a.rate", &mesh, &error), AIRBEND_EINVAL,
                 "does not take a file");

    kept_files kept = {0};
    void *text;
    size_t size;
    assert_ok(smoke_scene_write_memory(scene, keep_file, &kept, &text, &size, &error));
    assert_fails(smoke_scene_read_memory(text, size, kept.items, 1, NULL, NULL, &copy, &error),
                 AIRBEND_EPARSE, "'scene-2.csv' is not among");
    assert_ok(smoke_scene_read_memory(text, size, kept.items, 2, NULL, NULL, &copy, &error));
    require(smoke_scene_hash(copy) == smoke_scene_hash(scene));
    assert_ok(smoke_scene_check(copy, NULL, NULL, NULL, &error));
    free(text);
    require(smoke_scene_write_memory(scene, keep_file, &kept, &text, &size, &error) ==
                AIRBEND_ELIMIT &&
            !text);
    for (size_t i = 0; i < kept.count; i++) {
        free((void *)kept.items[i].name);
        free((void *)kept.items[i].data);
    }
    smoke_scene_free(copy);
    smoke_scene_free(scene);
}

static void a_timeline_goes_through_memory(void **state) {
    (void)state;
    smoke_timeline *timeline = timeline_from(EVENTS "0.5,up,2\n1,ball\n"), *copy;
    void *text;
    size_t size;
    assert_ok(smoke_timeline_write_memory(timeline, &text, &size, &error));
    assert_ok(smoke_timeline_read_memory(text, size, NULL, NULL, &copy, &error));
    require(smoke_timeline_count(copy) == 2 &&
            smoke_timeline_hash(copy) == smoke_timeline_hash(timeline));
    free(text);
    smoke_timeline_free(copy);
    smoke_timeline_free(timeline);
}

static void a_checkpoint_and_its_volumes_go_through_memory(void **state) {
    (void)state;
    smoke_simulation *simulation =
                         simulation_from("[domain]\ngrid = 9x12x8\n[detail]\nupsample = 2\n",
                                         EVENTS "0,up\n0.3,left\n"),
                     *copy;
    void *data;
    size_t size;
    uint64_t tag;
    run_until(simulation, 0.25, 24);
    assert_ok(smoke_simulation_save_memory(simulation, 7, &data, &size, &error));
    assert_fails(smoke_simulation_load_memory(data, size - 1, NULL, &copy, NULL, &error),
                 AIRBEND_EPARSE, "cut short");
    assert_ok(smoke_simulation_load_memory(data, size, NULL, &copy, &tag, &error));
    free(data);
    double mass = run_until(simulation, 0.5, 24).mass, fine_mass = 0;
    run_until(copy, 0.5, 24);
    require(tag == 7 && same_volumes(simulation, copy));

    smoke_volume *volume;
    const char *path = scratch_path("frame");
    assert_ok(smoke_volume_create(&volume, &error));
    assert_ok(smoke_simulation_capture(simulation, volume, &error));
    assert_ok(smoke_volume_write_vdb(volume, path, NULL, &error));
    assert_ok(smoke_volume_write_vdb_memory(volume, NULL, &data, &size, &error));
    assert_same_as_file(data, size, path);
    assert_ok(smoke_volume_write_npz(volume, path, &error));
    assert_ok(smoke_volume_write_npz_memory(volume, &data, &size, &error));
    assert_same_as_file(data, size, path);

    const smoke_brick *bricks;
    const float *voxels;
    size_t count = smoke_volume_get_bricks(volume, &bricks, &voxels) * SMOKE_BRICK_VOXELS;
    for (size_t i = 0; i < count; i++)
        fine_mass += voxels[i] / pow(2 * 9, 3);
    assert_near(fine_mass / mass, 1, 1e-4);
    static const float clean[9 * 12 * 8];
    assert_ok(smoke_volume_set_field(volume, SMOKE_FIELD_DENSITY, clean, COUNT_OF(clean), &error));
    require(smoke_volume_get_bricks(volume, &bricks, &voxels) == 0);
    smoke_volume_free(volume);
    smoke_simulation_free(copy);
    smoke_simulation_free(simulation);
}

/* Moves an entry's sizes and place into a ZIP64 field, after an empty one of another kind. */
static const uint8_t *widen_entry(byte_buffer *to, const uint8_t *entry) {
    size_t size = 46 + bytes_little_endian(entry + 28, 2), start = to->size;
    bytes_put(to, entry, size);
    bytes_put(to, "UT\0\0\1\0\30\0", 8);
    to->data[start + 30] = 32;
    static const size_t places[] = {24, 20, 42};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        bytes_put_integer(to, bytes_little_endian(entry + places[i], 4), 8);
        memset(to->data + start + places[i], 0xFF, 4);
    }
    return entry + size;
}

/* Rewrites a ZIP file's directory as that of a very large one. */
static byte_buffer as_zip64(const uint8_t *data, size_t size) {
    const uint8_t *end = data + size - 22;
    uint64_t count = bytes_little_endian(end + 10, 2), start = bytes_little_endian(end + 16, 4);
    byte_buffer wide = {0};
    bytes_put(&wide, data, start);
    for (const uint8_t *entry = data + start; entry < end;)
        entry = widen_entry(&wide, entry);
    const uint64_t wide_end = wide.size, directory[] = {0, count, count, wide_end - start, start};
    bytes_put(&wide, "PK\6\6\54\0\0\0\0\0\0\0\55\0\55\0", 16);
    bytes_put(&wide, directory, sizeof directory);
    bytes_put(&wide, "PK\6\7\0\0\0\0", 8);
    bytes_put_integer(&wide, wide_end, 8);
    bytes_put(&wide, "\1\0\0\0PK\5\6\0\0\0\0", 12);
    for (int word = 0; word < 3; word++)
        bytes_put_integer(&wide, UINT32_MAX, 4);
    bytes_put_integer(&wide, 0, 2);
    return wide;
}

static void every_field_that_is_set_comes_back_from_a_zip64_npz(void **state) {
    (void)state;
    smoke_volume *volume;
    smoke_field field;
    float values[128];
    for (size_t i = 0; i < COUNT_OF(values); i++)
        values[i] = (float)i / 128;
    assert_ok(smoke_volume_create(&volume, &error));
    assert_fails(smoke_volume_set_field(volume, 0, values, 0, &error), AIRBEND_EINVAL, "empty");
    assert_fails(smoke_volume_reset(volume, NULL, &error), AIRBEND_EINVAL, "grid");
    assert_ok(smoke_volume_reset(
        volume, &(smoke_volume_info){sizeof(smoke_volume_info), 2, {3, 4, 5}, 0.5f, {1, 0, 0}},
        &error));
    assert_fails(smoke_volume_set_field(volume, 0, values, 59, &error), AIRBEND_EINVAL, "60");
    for (smoke_field_id id = 0; id < FIELD_COUNT; id++) {
        assert_ok(smoke_volume_get_field(volume, id, &field, sizeof field, &error));
        require(field_is_optional(id) ? !field.values : field.values[59] == 0);
        assert_ok(smoke_volume_set_field(volume, id, values + id,
                                         field.slice_stride * (size_t)field.size[2], &error));
    }
    void *data;
    size_t size;
    assert_ok(smoke_volume_write_npz_memory(volume, &data, &size, &error));
    byte_buffer wide = as_zip64(data, size);
    ((uint8_t *)data)[200] ^= 1;
    assert_fails(smoke_volume_read_npz_memory(volume, data, size, &error), AIRBEND_EPARSE,
                 "density.npy is damaged");
    assert_ok(smoke_volume_read_npz_memory(volume, wide.data, wide.size, &error));
    for (smoke_field_id id = 0; id < FIELD_COUNT; id++) {
        assert_ok(smoke_volume_get_field(volume, id, &field, sizeof field, &error));
        require(field.origin.x == (id == SMOKE_FIELD_VELOCITY_X ? 1 : 1.25f));
        assert_memory_equal(field.values, values + id,
                            field.slice_stride * (size_t)field.size[2] * sizeof(float));
    }
    free(data);
    free(wide.data);
    smoke_volume_free(volume);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scene_and_its_files_go_through_memory),
        cmocka_unit_test(a_timeline_goes_through_memory),
        cmocka_unit_test(a_checkpoint_and_its_volumes_go_through_memory),
        cmocka_unit_test(every_field_that_is_set_comes_back_from_a_zip64_npz),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
