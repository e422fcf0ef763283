/* Match webs of a synthetic figure that kicks and waves at known times. */
#include "tests/support/testing.h"

#include "common/math/geometry.h"
#include "common/math/random.h"
#include "common/memory.h"
#include "libgesture/search/web/grid.h"
#include "libgesture/search/web/point_cloud.h"

#include <gesture/web.h>

#include <zlib.h>

enum { JOINTS = 12 };

static const char *const ROLES[JOINTS] = {
    "left_shoulder",  "left_elbow",  "left_wrist",  "left_hip",  "left_knee",  "left_ankle",
    "right_shoulder", "right_elbow", "right_wrist", "right_hip", "right_knee", "right_ankle"};

/* Each letter lasts `pace` seconds: k kicks, l kicks with the left leg, w waves, and anything else
 * stands. A digit raises the left arm by that many steps as it kicks. */
typedef struct performer {
    const char *script;
    double pace, fps;
    float size, yaw;
    bool z_up;
} performer;

static void pose(const performer *who, double time, vec3 *joints) {
    char move = who->script[MIN((size_t)(time / who->pace), strlen(who->script) - 1)];
    float phase = (float)fmod(time / who->pace, 1), swing = sinf(phase * PI_F);
    bool is_variant = move >= '1' && move <= '9';
    float kick = move == 'k' || move == 'l' || is_variant ? 1.5f * swing : 0;
    float raised[2] = {is_variant ? 0.35f * (float)(move - '0') : 0,
                       move == 'w' ? 2.8f * swing : 0};
    quat facing = quat_from_axis_angle((vec3){0, 1, 0}, who->yaw);
    for (int joint = 0; joint < JOINTS; joint++) {
        int side = joint / 6, link = joint % 3;
        float outward = side ? 1 : -1,
              leg = side != (move == 'l') ? kick * (1 - 0.2f * (float)link * (1 - phase)) : 0;
        float arm = 0.28f * (float)link, shin = 0.42f * (float)link;
        vec3 at = joint % 6 < 3
                      ? (vec3){outward * (0.2f + arm * sinf(raised[side])),
                               1.4f - arm * cosf(raised[side]), 0}
                      : (vec3){outward * 0.1f, 0.9f - shin * cosf(leg), -shin * sinf(leg)};
        at = vec3_scale(vec3_add(quat_rotate(facing, at), (vec3){3, 0, 5}), who->size);
        joints[joint] = who->z_up ? (vec3){at.x, -at.z, at.y} : at;
    }
}

typedef struct recording {
    gesture_layout layout;
    gesture_motion motion;
} recording;

/* Free motion.values. */
static void perform(const performer *who, recording *out) {
    size_t count = (size_t)((double)strlen(who->script) * who->pace * who->fps);
    vec3 *values = alloc_array(count, JOINTS * sizeof *values);
    require(values);
    for (size_t frame = 0; frame < count; frame++)
        pose(who, (double)frame / who->fps, values + frame * JOINTS);
    out->layout = (gesture_layout){sizeof out->layout, JOINTS, 3, ROLES, ROLES};
    out->motion = (gesture_motion){sizeof out->motion, &out->layout,    count,
                                   (float *)values,    .fps = who->fps, .name = who->script};
}

static void add(gesture_web *web, const performer *who) {
    airbend_error error;
    recording take;
    perform(who, &take);
    assert_ok(gesture_web_add(web, &take.motion, NULL, &error));
    free((void *)take.motion.values);
}

static gesture_web *make_web(const performer *library, size_t count, size_t threads) {
    airbend_error error;
    gesture_web *web;
    assert_ok(gesture_web_create(&web, &error));
    for (size_t i = 0; i < count; i++)
        add(web, &library[i]);
    gesture_web_options options;
    gesture_web_options_init(&options, sizeof options);
    options.threads.count = threads;
    assert_ok(gesture_web_build(web, &options, &error));
    return web;
}

static const performer LIBRARY[] = {
    {".k.w.k.", 1, 30, 1, 0},
    {".w.w.k.", 1.3, 120, 100, 2},
    {".k.k.w.", 0.8, 25, 0.8f, -1, .z_up = true},
};
enum { TAKES = COUNT_OF(LIBRARY), KICKS = 5 };

/* Each hit is another of the library's kicks, with its middle aligned to the query's. */
static void check_kicks(gesture_hits *hits) {
    bool seen[TAKES][8] = {0};
    double previous = 0;
    assert_int_equal(gesture_hits_count(hits), KICKS);
    for (size_t i = 0; i < KICKS; i++) {
        gesture_hit hit;
        gesture_hits_get_hit(hits, i, &hit, sizeof hit);
        double pace = LIBRARY[hit.take].pace, middle = hit.times[hit.time_count / 2] / pace;
        size_t move = (size_t)middle;
        require(LIBRARY[hit.take].script[move] == 'k' && !seen[hit.take][move]);
        seen[hit.take][move] = true;
        assert_near(middle, (double)move + 0.5, 0.1);
        assert_near(hit.start / pace, (double)move, 0.15);
        assert_near(hit.end / pace, (double)move + 1, 0.15);
        for (size_t at = 1; at < hit.time_count; at++)
            require(hit.times[at] >= hit.times[at - 1]);
        require(hit.distance >= previous);
        previous = hit.distance;
    }
    gesture_hits_free(hits);
}

static void kicks_are_found_at_any_size_rate_and_facing(void **state) {
    (void)state;
    airbend_error error;
    recording stranger;
    perform(&(performer){".w..k.", 1.1, 50, 39, 3}, &stranger);
    gesture_web *web = make_web(LIBRARY, TAKES, 2);
    gesture_hits *hits;
    assert_ok(gesture_web_search(web, 0, 1, 2, NULL, &hits, &error));
    check_kicks(hits);
    assert_ok(gesture_web_search_motion(web, &stranger.motion, 4.4, 5.5, NULL, &hits, &error));
    check_kicks(hits);
    assert_fails(gesture_web_search(web, 0, 6, 9, NULL, &hits, &error), AIRBEND_EINVAL,
                 "6 to 9 s, is outside the take, which runs from 0 to 6.967 s");
    gesture_web_free(web);
    free((void *)stranger.motion.values);
}

static void a_part_is_found_whatever_the_rest_does(void **state) {
    (void)state;
    airbend_error error;
    recording stranger;
    perform(&(performer){".w..9.", 1.1, 50, 39, 3}, &stranger);
    gesture_web *web = make_web(LIBRARY, TAKES, 2);
    gesture_search_options options = {sizeof options, 0.3, 0, 1, {3}, "right leg"};
    gesture_hits *hits;
    assert_ok(gesture_web_search_motion(web, &stranger.motion, 4.4, 5.5, &options, &hits, &error));
    check_kicks(hits);
    options.joints = "legs,tail";
    assert_fails(gesture_web_search(web, 0, 1, 2, &options, &hits, &error), AIRBEND_EINVAL,
                 "'tail'");
    gesture_web_free(web);
    free((void *)stranger.motion.values);
}

static void mirror_images_are_found_and_marked(void **state) {
    (void)state;
    airbend_error error;
    gesture_web *web = make_web(&(performer){".k.l.k.l.", 1, 30, 1}, 1, 1);
    static const char *const parts[] = {NULL, "legs", "Right_Ankle", "right_foot"};
    for (size_t i = 0; i < 2 * COUNT_OF(parts); i++) {
        gesture_search_options options = {sizeof options, 0.2, 0, 2, {1}, parts[i / 2], i % 2};
        gesture_hits *hits;
        assert_ok(gesture_web_search(web, 0, 1, 2, &options, &hits, &error));
        assert_int_equal(gesture_hits_count(hits), options.mirror ? 4 : 2);
        for (size_t rank = 0; rank < gesture_hits_count(hits); rank++) {
            gesture_hit hit;
            gesture_hits_get_hit(hits, rank, &hit, sizeof hit);
            assert_int_equal(hit.mirrored, (int)hit.times[hit.time_count / 2] % 4 == 3);
        }
        gesture_hits_free(hits);
    }
    gesture_web_free(web);
}

static size_t count_hits(const gesture_web *web, size_t tiers) {
    airbend_error error;
    gesture_search_options options;
    gesture_search_options_init(&options, sizeof options);
    options.tiers = tiers;
    gesture_hits *hits;
    assert_ok(gesture_web_search(web, 0, 1, 2, &options, &hits, &error));
    size_t count = gesture_hits_count(hits);
    gesture_hits_free(hits);
    return count;
}

static void later_tiers_reach_further_variants(void **state) {
    (void)state;
    static const performer variants[] = {{"kkk", 1, 30, 1}, {"111", 1, 30, 1}, {"222", 1, 30, 1},
                                         {"333", 1, 30, 1}, {"444", 1, 30, 1}, {"555", 1, 30, 1},
                                         {"www", 1, 30, 1}};
    gesture_web *web = make_web(variants, COUNT_OF(variants), 1);
    require(count_hits(web, 1) < count_hits(web, 2));
    assert_int_equal(count_hits(web, 0), 6 * 3);
    gesture_web_free(web);
}

static void a_distant_query_gets_its_closest_matches(void **state) {
    (void)state;
    static const performer library[] = {{"kkk", 1, 30, 1}, {"www", 1, 30, 1}};
    airbend_error error;
    gesture_web *web = make_web(library, COUNT_OF(library), 1);
    recording stranger;
    perform(&(performer){"111", 1, 30, 1}, &stranger);
    gesture_search_options options;
    gesture_search_options_init(&options, sizeof options);
    options.threshold = 0.01;
    for (int is_strict = 0; is_strict < 2; is_strict++) {
        gesture_hits *hits;
        assert_ok(gesture_web_search_motion(web, &stranger.motion, 1, 2, &options, &hits, &error));
        assert_int_equal(gesture_hits_count(hits), is_strict ? 0 : 3);
        gesture_hits_free(hits);
        options.loosest_threshold = 0;
    }
    free((void *)stranger.motion.values);
    gesture_web_free(web);
}

/* Longer than one piece of the grid, with kicks before, in and after the pieces' overlap. */
static void long_takes_are_searched_whole(void **state) {
    (void)state;
    char script[116] = "";
    memset(script, '.', sizeof script - 1);
    script[1] = script[82] = script[102] = script[112] = 'k';
    gesture_web *web = make_web(&(performer){script, 1, 30, 1}, 1, 2);
    assert_int_equal(count_hits(web, 1), 4);
    gesture_web_free(web);
}

static char *saved(gesture_web *web, size_t *size) {
    airbend_error error;
    assert_ok(gesture_web_save(web, scratch_path("web"), &error));
    gesture_web_free(web);
    return read_file(scratch_path("web"), size);
}

static void growing_a_web_equals_building_it_at_once(void **state) {
    (void)state;
    airbend_error error;
    size_t expected_size, size;
    char *expected = saved(make_web(LIBRARY, TAKES, 1), &expected_size);
    const performer first[] = {LIBRARY[0], {"wkw", 1, 30, 1}, LIBRARY[1]};
    free(saved(make_web(first, COUNT_OF(first), 3), &size));
    gesture_web *web;
    assert_ok(gesture_web_load(scratch_path("web"), &web, &error));
    gesture_web_remove(web, 1);
    add(web, &LIBRARY[2]);
    assert_fails(gesture_web_save(web, scratch_path("web"), &error), AIRBEND_EINVAL, "build");
    airbend_status status = AIRBEND_ENOMEM;
    for (long countdown = 0; status == AIRBEND_ENOMEM; countdown++) {
        fail_allocation(countdown);
        status = gesture_web_build(web, NULL, &error);
        fail_allocation(-1);
    }
    char *bytes = saved(web, &size);
    assert_int_equal(size, expected_size);
    assert_memory_equal(bytes, expected, size);
    free(bytes);
    free(expected);
}

static airbend_status load_and_search(const char *path) {
    gesture_web *web;
    gesture_hits *hits = NULL;
    airbend_status status = gesture_web_load(path, &web, NULL);
    if (status == AIRBEND_OK)
        status = gesture_web_search(web, 0, 1, 2, NULL, &hits, NULL);
    gesture_hits_free(hits);
    gesture_web_free(web);
    return status;
}

/* The checksum is mended, so that the damage reaches the reader and the search. */
static void damage_and_failed_allocations_are_survived(void **state) {
    (void)state;
    size_t size, refused = 0;
    char *bytes = saved(make_web(LIBRARY, 2, 1), &size);
    airbend_status status = AIRBEND_ENOMEM;
    for (long countdown = 0; status == AIRBEND_ENOMEM; countdown++) {
        const char *path = scratch_path("web");
        fail_allocation(countdown);
        status = load_and_search(path);
        fail_allocation(-1);
    }
    assert_int_equal(status, AIRBEND_OK);
    rng random = {1};
    for (int round = 0; round < 600; round++) {
        size_t end = size - 4,
               at = round % 4 ? end - 1 - rng_below(&random, 2500) : (size_t)round / 4;
        char before = bytes[at];
        bytes[at] = (char)(before ^ 1 << rng_below(&random, 8));
        uLong checksum = crc32_z(0, (Bytef *)bytes, end);
        for (size_t i = 0; i < 4; i++)
            bytes[end + i] = (char)(checksum >> 8 * i);
        refused += load_and_search(scratch_bytes("damaged", bytes, size)) != AIRBEND_OK;
        bytes[at] = before;
    }
    require(refused > 50);
    free(bytes);
}

static void grid_kernels_match_plain_loops(void **state) {
    (void)state;
    enum { COUNT = 37, STRIDE = 64 };
    float cells[3 * STRIDE], scales[STRIDE], scaled[STRIDE], *row = cells + STRIDE;
    rng random = {4};
    for (size_t i = 0; i < COUNT_OF(cells); i++)
        cells[i] = scales[i % STRIDE] = rng_range(&random, 0.1f, 1);
    cpu_path path = cpu_best_path();
    const grid_kernels *kernels = CPU_SELECT(path, grid_kernels);
    uint32_t columns[COUNT];
    size_t found = kernels->find_minima(row, COUNT, STRIDE, 0.5f, columns), expected = 0;
    memcpy(scaled, row, sizeof scaled);
    kernels->scale_row(scaled, COUNT, 2, scales);
    for (ptrdiff_t i = 0; i < COUNT; i++) {
        assert_near(scaled[i], sqrt(row[i] / (2.0 + scales[i])), 1e-6);
        if (row[i] < 0.5f && (row[i] <= MIN(row[i - 1], row[i + 1]) ||
                              row[i] <= MIN(row[i - STRIDE], row[i + STRIDE])))
            require(expected < found && columns[expected++] == i);
    }
    assert_int_equal(found, expected);
}

static void warp_rows_match_a_plain_loop(void **state) {
    (void)state;
    enum {
        COUNT = 37,
        STRIDE = 80,
        COSTS = 0,
        LAST_COSTS,
        TOTALS,
        STARTS = 5,
        STEPS = 8,
        WEIGHTS,
        ROWS
    };
    float cells[ROWS][STRIDE], *at[ROWS], squares[COUNT];
    rng random = {5};
    for (size_t row = 0; row < ROWS; row++) {
        for (size_t i = 0; i < STRIDE; i++)
            cells[row][i] = rng_range(&random, 0.1f, 1);
        at[row] = cells[row] + 2;
    }
    memcpy(squares, at[COSTS], sizeof squares);
    warp_row row = {at[COSTS],
                    at[LAST_COSTS],
                    {at[TOTALS], at[TOTALS + 1], at[TOTALS + 2]},
                    {at[STARTS], at[STARTS + 1], at[STARTS + 2]},
                    at[STEPS]};
    cpu_path path = cpu_best_path();
    CPU_SELECT(path, grid_kernels)->advance_row(&row, at[WEIGHTS], COUNT);
    for (int i = 0; i < COUNT; i++) {
        assert_near(row.costs[i], sqrtf(squares[i]) * at[WEIGHTS][i], 1e-6);
        const float ways[] = {row.totals[1][i - 1] + row.costs[i],
                              row.totals[2][i - 1] + (row.costs[i] + row.last_costs[i]) / 2,
                              row.totals[1][i - 2] + row.costs[i] + row.costs[i - 1]};
        const float starts[] = {row.starts[1][i - 1], row.starts[2][i - 1], row.starts[1][i - 2]};
        assert_near(row.totals[0][i], MIN(MIN(ways[0], ways[1]), ways[2]), 1e-6);
        assert_near(row.totals[0][i], ways[(int)row.steps[i]], 1e-6);
        assert_near(row.starts[0][i], starts[(int)row.steps[i]], 0);
    }
}

/* A point of a take, reflected through the nearer end when the frame lies outside. */
static vec3 point_at(const web_take *take, int frame, int point) {
    int edge = MIN(MAX(frame, 0), (int)take->frame_count - 1), frames[] = {2 * edge - frame, edge};
    vec3 places[2];
    for (int i = 0; i < 2; i++) {
        const int16_t *x = take->offsets + 3 * frames[i] * JOINTS + point;
        vec3 offset = vec3_scale((vec3){x[0], x[JOINTS], x[2 * JOINTS]}, METRES_PER_STEP);
        places[i] = vec3_add(take->centres[frames[i]], offset);
    }
    return vec3_lerp(places[0], places[1], 2);
}

static void clouds_match_plain_dot_frames(void **state) {
    (void)state;
    enum { FRAMES = 9, POINTS = CLOUD_FRAMES * JOINTS, SPACING = 3 };
    airbend_error error;
    vec3 centres[FRAMES], cloud[POINTS];
    int16_t offsets[3 * FRAMES * JOINTS];
    rng random = {5};
    for (size_t i = 0; i < FRAMES; i++)
        centres[i] = (vec3){rng_normal(&random), rng_normal(&random), rng_normal(&random)};
    for (size_t i = 0; i < COUNT_OF(offsets); i++) /* in pairs that cancel */
        offsets[i] = (int16_t)(i % 2 ? -offsets[i - 1] : (int)rng_range(&random, -4000, 4000));
    web_take take = {.frame_count = FRAMES, .centres = centres, .offsets = offsets};
    dtw_metric metric;
    assert_ok(dtw_metric_init(&metric, &(dtw_settings){3 * POINTS, DTW_KOVAR}, &error));
    for (int frame = 0; frame < FRAMES; frame++) {
        for (int i = 0; i < POINTS; i++)
            cloud[i] = vec3_sub(point_at(&take, frame + (i / JOINTS - 1) * SPACING, i % JOINTS),
                                centres[frame]);
        for (dot_side side = DOT_BANK; side <= DOT_QUERY; side++) {
            float values[MOST_CLOUD_FLOATS], expected[MOST_CLOUD_FLOATS];
            point_cloud_dot_frame(&take, JOINTS, (size_t)frame, side, values);
            dtw_dot_frame(&metric, (const float *)cloud, side, expected, 1);
            for (size_t i = 0; i <= metric.width; i++)
                assert_near(values[i], expected[i], 1e-5 * (1 + fabsf(expected[i])));
        }
    }
    dtw_metric_release(&metric);
}

static void takes_are_found_by_path_after_removal_and_loading(void **state) {
    (void)state;
    airbend_error error;
    const char *const names[] = {"m", "c", NULL, "x", "c", "a"};
    recording take;
    perform(&(performer){"k", 1, 30, 1, 0}, &take);
    gesture_web *web;
    assert_ok(gesture_web_create(&web, &error));
    assert_int_equal(gesture_web_find_take(web, scratch_text("z", "")), -1);
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_ok(gesture_web_add(web, &take.motion, names[i] ? scratch_text(names[i], "") : NULL,
                                  &error));
    assert_int_equal(gesture_web_find_take(web, scratch_path("c")), 1);
    gesture_web_remove(web, 1);
    gesture_web_remove(web, 0);
    assert_ok(gesture_web_build(web, NULL, &error));
    for (int round = 0; round < 2; round++) {
        for (size_t i = 3; i < COUNT_OF(names); i++)
            assert_int_equal(gesture_web_find_take(web, scratch_path(names[i])), i - 2);
        assert_int_equal(gesture_web_find_take(web, scratch_path("m")), -1);
        assert_int_equal(gesture_web_find_take(web, scratch_path("z")), -1);
        void *bytes;
        size_t size;
        assert_ok(gesture_web_save_memory(web, &bytes, &size, &error));
        gesture_web_free(web);
        assert_ok(gesture_web_load_memory(bytes, size, &web, &error));
        free(bytes);
    }
    gesture_web_free(web);
    free((void *)take.motion.values);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(takes_are_found_by_path_after_removal_and_loading),
        on_each_cpu_path(kicks_are_found_at_any_size_rate_and_facing),
        on_each_cpu_path(a_part_is_found_whatever_the_rest_does),
        cmocka_unit_test(mirror_images_are_found_and_marked),
        on_each_cpu_path(warp_rows_match_a_plain_loop),
        cmocka_unit_test(later_tiers_reach_further_variants),
        cmocka_unit_test(a_distant_query_gets_its_closest_matches),
        cmocka_unit_test(long_takes_are_searched_whole),
        cmocka_unit_test(growing_a_web_equals_building_it_at_once),
        cmocka_unit_test(damage_and_failed_allocations_are_survived),
        cmocka_unit_test(clouds_match_plain_dot_frames),
        on_each_cpu_path(grid_kernels_match_plain_loops),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
