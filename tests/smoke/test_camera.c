/* Cameras, judged by where a small ball shows in their pictures. */
#include "common/math/geometry.h"
#include "common/memory.h"
#include "tests/smoke/plain_flow.h"
#include "tests/support/testing.h"

#include <smoke/render.h>

enum { WIDTH = 96, HEIGHT = 64, CELLS = 16 };
#define EXTENT (CELLS * PLAIN_CELL_SIZE)
#define ASPECT ((float)WIDTH / HEIGHT)

typedef struct spot {
    double x, y;
} spot;

static smoke_view bare_view(void) {
    smoke_view view;
    smoke_view_init(&view, sizeof view);
    view.floor = 0;
    view.transparent = 1;
    view.edge_fade = 0;
    return view;
}

/* One cell of smoke, and a ball in its place: they are found along different paths. */
static const vec3 MARK = {10.5f * PLAIN_CELL_SIZE, 9.5f * PLAIN_CELL_SIZE, 5.5f * PLAIN_CELL_SIZE};

static spot find_mark(const smoke_view *view, bool as_smoke) {
    static uint8_t pixels[HEIGHT][WIDTH][4];
    airbend_error error;
    plain_flow *air = plain_flow_create(CELLS, CELLS, CELLS);
    air->density[(5 * CELLS + 9) * CELLS + 10] = as_smoke ? 2 : 0;
    smoke_shape ball = {.kind = SMOKE_SHAPE_SPHERE, .position = MARK, .radius = EXTENT / 20};
    smoke_subject subject = {sizeof subject, .flow = &air->flow, .obstacles = &ball,
                             .obstacle_count = !as_smoke};
    smoke_renderer *renderer;
    assert_ok(smoke_renderer_create(&(airbend_threads){1}, &renderer, &error));
    assert_ok(smoke_renderer_draw(renderer, view, &subject, **pixels, WIDTH, HEIGHT, 0, &error));
    smoke_renderer_free(renderer);
    plain_flow_free(air);
    double sum = 0;
    spot found = {0, 0};
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            sum += pixels[y][x][3];
            found.x += pixels[y][x][3] * (x + 0.5);
            found.y += pixels[y][x][3] * (y + 0.5);
        }
    assert_true(sum > 100);
    return (spot){found.x / sum, found.y / sum};
}

static void transform(const float matrix[16], double point[4]) {
    double moved[4] = {0};
    for (int i = 0; i < 16; i++)
        moved[i % 4] += matrix[i] * point[i / 4];
    memcpy(point, moved, sizeof moved);
}

static void assert_mark_at(const smoke_view *view, spot expected) {
    for (int as_smoke = 0; as_smoke < 2; as_smoke++) {
        spot found = find_mark(view, as_smoke);
        assert_near(found.x, expected.x, 0.35);
        assert_near(found.y, expected.y, 0.35);
    }
}

static void a_placed_camera_sees_by_plain_geometry(void **state) {
    (void)state;
    smoke_view view = bare_view();
    view.target = vec3_add(MARK, (vec3){-0.2f * EXTENT, 0, 0});
    view.position = vec3_add(view.target, (vec3){0, 0, 2 * EXTENT});
    double aside = 0.1 / tan(15 * PI / 180) * HEIGHT / 2;
    assert_mark_at(&view, (spot){WIDTH / 2.0 + aside, HEIGHT / 2.0});
    view.roll = 90;
    assert_mark_at(&view, (spot){WIDTH / 2.0, HEIGHT / 2.0 + aside});
    view.roll = 0;
    view.orthographic = 1;
    view.ortho_height = EXTENT;
    view.shift_y = 0.25f;
    assert_mark_at(&view, (spot){WIDTH / 2.0 + 0.2 * HEIGHT, 0.75 * HEIGHT});
    view.shift_y = 0;
    view.position = vec3_add(view.target, (vec3){0, 2 * EXTENT, 0});
    assert_mark_at(&view, (spot){WIDTH / 2.0 + 0.2 * HEIGHT, HEIGHT / 2.0});
}

static void matrices_tell_where_things_are_drawn(void **state) {
    (void)state;
    airbend_error error;
    for (int i = 0; i < 12; i++) {
        smoke_view view = bare_view(), again = bare_view();
        view.yaw = 67.0f * (float)i;
        view.pitch = 16.0f * (float)i - 88;
        view.roll = 50.0f * (float)(i % 5);
        view.zoom = 1.3f;
        view.orthographic = i % 2;
        view.shift_x = 0.1f * (float)(i % 3);
        view.shift_y = -0.05f * (float)(i % 4);
        smoke_view placed = view;
        float to_camera[16], lens[16];
        assert_int_equal(smoke_view_get_matrices(&view, ASPECT, 0.1f, 50, to_camera, lens, &error),
                         AIRBEND_EINVAL);
        assert_ok(smoke_view_place(&placed, (vec3){0, 0, 0}, (vec3){EXTENT, EXTENT, EXTENT}, ASPECT,
                                   &error));
        assert_ok(smoke_view_get_matrices(&placed, ASPECT, 0.1f, 50, to_camera, lens, &error));
        double point[4] = {MARK.x, MARK.y, MARK.z, 1};
        transform(to_camera, point);
        transform(lens, point);
        assert_true(fabs(point[2]) < point[3]);
        spot expected = {(1 + point[0] / point[3]) * WIDTH / 2,
                         (1 - point[1] / point[3]) * HEIGHT / 2};
        assert_mark_at(&view, expected);

        for (int column = 0; column < 4 && i >= 6; column++) /* as Vulkan has it */
            lens[4 * column + 1] *= -1;
        assert_ok(smoke_view_set_matrices(&again, to_camera, lens, &error));
        assert_mark_at(&again, expected);

        float rows[16];
        for (int k = 0; k < 16; k++)
            rows[k] = lens[k % 4 * 4 + k / 4];
        assert_int_equal(smoke_view_set_matrices(&again, to_camera, rows, &error), AIRBEND_EINVAL);
        for (int column = 0; column < 4; column++) /* left-handed */
            to_camera[4 * column + 2] *= -1;
        assert_int_equal(smoke_view_set_matrices(&again, to_camera, lens, &error), AIRBEND_EINVAL);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_placed_camera_sees_by_plain_geometry),
        cmocka_unit_test(matrices_tell_where_things_are_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
