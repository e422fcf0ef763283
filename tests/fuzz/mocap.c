#include "tests/fuzz/targets.h"

#include "libmocap/pose/graph.h"

#include <mocap/mocap.h>

#include <stdlib.h>
#include <string.h>

enum { SMALL = 2000 }; /* joints times frames */

static mocap_read_options reading(const char *format) {
    mocap_read_options options;
    mocap_read_options_init(&options, sizeof options);
    options.format = format;
    options.threads.count = 1;
    return options;
}

/* Frees the clip. */
static void use_clip(mocap_clip *clip) {
    if (!clip)
        return;
    static airbend_vec3 positions[MOCAP_MAX_JOINTS];
    mocap_clip_info info;
    mocap_clip_get_info(clip, &info, sizeof info);
    mocap_clip_positions_at(clip, info.times[0] + info.duration / 3, positions);
    mocap_clip *changed = NULL;
    if (info.joint_count * info.frame_count < SMALL) {
        if (info.kind == MOCAP_POINTS)
            mocap_clip_fit_skeleton(clip, &changed, NULL);
        else
            mocap_clip_mirror(clip, &changed, NULL);
    }
    mocap_clip_free(changed);
    if ((info.joint_count + info.channel_count) * info.frame_count < SMALL &&
        info.duration * info.fps < SMALL) {
        mocap_clip_resample(clip, info.fps / 2.5, &changed, NULL);
        mocap_clip_free(changed);
        mocap_clip_fill_gaps(clip, 1, &changed, NULL);
        mocap_clip_free(changed);
    }
    mocap_clip_free(clip);
}

/* The format is named, so that mutations stay with one parser. */
static void read_motion(const fuzz_input *input) {
    mocap_read_options options = reading(strrchr(input->path, '.') + 1);
    options.skeleton = "arm.asf";
    mocap_clip *clip;
    mocap_clip_read(input->path, &options, &clip, NULL);
    use_clip(clip);
}

static void animate_character(const fuzz_input *input) {
    mocap_read_options options = reading(NULL);
    mocap_write_options writing;
    mocap_write_options_init(&writing, sizeof writing);
    writing.format = input->size % 2 ? "glb" : "gltf";
    writing.character = input->path;
    mocap_clip *clip;
    void *bytes = NULL;
    size_t size;
    if (mocap_clip_read(input->path, &options, &clip, NULL) == AIRBEND_OK)
        mocap_clip_write_memory(clip, &writing, &bytes, &size, NULL);
    free(bytes);
    mocap_clip_free(clip);
}

static void map_bones(const fuzz_input *input) {
    mocap_read_options options = reading("bvh");
    mocap_retarget_options mapped = {sizeof mapped, input->path};
    mocap_clip *rig, *made = NULL;
    if (mocap_clip_read("short.bvh", &options, &rig, NULL) != AIRBEND_OK)
        abort();
    mocap_clip_retarget_with(rig, rig, &mapped, &made, NULL);
    mocap_clip_free(made);
    mocap_clip_free(rig);
}

static void stream_track(const fuzz_input *input) {
    mocap_read_options options = reading("csv");
    options.layout = input->size % 4 == 0 ? "imu" : NULL;
    options.person = input->size % 3 == 0 ? "m1" : NULL;
    options.take = input->size % 5 == 0 ? "2" : NULL;
    mocap_stream *stream;
    if (mocap_stream_open(input->path, &options, &stream, NULL) != AIRBEND_OK)
        return;
    for (bool found = true; found && mocap_stream_next(stream, &found, NULL) == AIRBEND_OK;) {
        mocap_frame frame;
        mocap_stream_get_frame(stream, &frame, sizeof frame);
    }
    mocap_stream_free(stream);
}

static void read_path(const fuzz_input *input) {
    airbend_vec3 *points;
    size_t count;
    mocap_path_read(input->path, NULL, &points, &count, NULL);
    free(points);
}

static void read_manifest(const fuzz_input *input) {
    mocap_manifest_options options;
    mocap_manifest_options_init(&options, sizeof options);
    options.pattern = input->size % 4 == 0 ? "{label}.*" : NULL;
    mocap_manifest *manifest;
    mocap_is_manifest(input->path);
    mocap_manifest_read(input->path, &options, &manifest, NULL);
    mocap_manifest_free(manifest);
}

static void read_series(const fuzz_input *input) {
    mocap_read_options read = reading(strrchr(input->path, '.') + 1);
    mocap_manifest_options options;
    mocap_manifest_options_init(&options, sizeof options);
    options.read = &read;
    options.unlabelled = true;
    mocap_manifest *manifest;
    mocap_is_manifest(input->path);
    if (mocap_manifest_read(input->path, &options, &manifest, NULL) != AIRBEND_OK)
        return;
    mocap_manifest_entry entry;
    mocap_manifest_get_entry(manifest, mocap_manifest_count(manifest) - 1, &entry, sizeof entry);
    void *text = NULL;
    size_t size;
    mocap_clip_write_memory(entry.clip, NULL, &text, &size, NULL);
    free(text);
    mocap_manifest_free(manifest);
}

static void stand_figure(void *user, const mocap_frame *frame) {
    mocap_limb limbs[MOCAP_MAX_LIMBS];
    mocap_figure_update(user, frame);
    mocap_figure_limbs(user, limbs);
}

/* Each packet follows two bytes of its length, low first. */
static void decode_packets(const fuzz_input *input) {
    mocap_figure *figure;
    mocap_decoder *decoder;
    mocap_decoder_options options;
    mocap_decoder_options_init(&options, sizeof options);
    if (mocap_figure_create(NULL, &figure, NULL) != AIRBEND_OK)
        abort();
    options.on_frame = stand_figure;
    options.people = 1 + input->size % 3;
    options.user = figure;
    if (mocap_decoder_create(&options, &decoder, NULL) != AIRBEND_OK)
        abort();
    for (size_t at = 0, count = 0; at + 2 <= input->size; count++) {
        size_t size = input->data[at] | (size_t)input->data[at + 1] << 8;
        at += 2;
        size = size < input->size - at ? size : input->size - at;
        /* A copy, so that reading past the packet is seen. */
        void *packet = malloc(size + !size);
        if (!packet)
            abort();
        memcpy(packet, input->data + at, size);
        mocap_decoder_push(decoder, packet, size, (double)count / 30,
                           input->size % 4 ? 0 : size % 7, NULL);
        mocap_decoder_tick(decoder, (double)count / 30);
        free(packet);
        at += size;
    }
    mocap_decoder_tick(decoder, 1e6);
    mocap_decoder_free(decoder);
    mocap_figure_free(figure);
}

static void read_menu(const fuzz_input *input) {
    static const char *const gestures[] = {"lean", "rise", "back", "rise", "lean", "rise"};
    mocap_read_options clips = reading("bvh");
    mocap_menu_options options;
    mocap_menu_options_init(&options, sizeof options);
    options.reading = &clips;
    mocap_menu *menu;
    mocap_author *author;
    if (mocap_menu_read(input->path, &options, &menu, NULL) != AIRBEND_OK)
        return;
    if (mocap_author_create(menu, &author, NULL) != AIRBEND_OK)
        abort();
    for (size_t i = 0; i < sizeof gestures / sizeof *gestures; i++)
        mocap_author_push(author, (double)i, gestures[i], 1, 1.2, NULL);
    mocap_clip *made;
    mocap_author_compose(author, &made, NULL);
    use_clip(made);
    mocap_author_free(author);
    mocap_menu_free(menu);
}

static void load_space(const fuzz_input *input) {
    const float target[MOCAP_MAX_SPACE_DIMENSIONS] = {0.8f};
    mocap_blend_space *space;
    mocap_clip *made = NULL;
    if (mocap_blend_space_load(input->path, NULL, &space, NULL) == AIRBEND_OK)
        mocap_blend_space_request(space, target, NULL, NULL, &made, NULL);
    use_clip(made);
    mocap_blend_space_free(space);
}

static void read_pose_model(const fuzz_input *input) {
    neural_graph graph;
    if (graph_read(&graph, input->data, input->size, NULL) == AIRBEND_OK)
        for (const graph_step *step = graph.steps; step < graph.steps + graph.step_count; step++)
            for (size_t i = 0; i < step->input_count; i++) {
                const graph_tensor *from = &graph.tensors[step->inputs[i]];
                if (from->maker >= step - graph.steps ||
                    (from->weights && from->weights[from->count + GRAPH_PADDING - 1] != 0))
                    abort();
            }
    graph_free(&graph);
}

const fuzz_target mocap_targets[] = {
    {"bvh", "input.bvh", false, read_motion},
    {"asf", "input.asf", false, read_motion},
    {"amc", "input.amc", false, read_motion},
    {"c3d", "input.c3d", false, read_motion},
    {"trc", "input.trc", false, read_motion},
    {"fbx", "input.fbx", false, read_motion},
    {"gltf", "input.gltf", false, read_motion},
    {"glb", "input.glb", false, read_motion},
    {"character", "input.glb", false, animate_character},
    {"character_text", "input.gltf", false, animate_character},
    {"bone_map", "input.csv", false, map_bones},
    {"npy", "input.npy", false, read_motion},
    {"npz_motion", "input.npz", false, read_motion},
    {"skeleton", "input.skeleton", false, read_motion},
    {"mvnx", "input.mvnx", false, read_motion},
    {"json", "input.json", false, read_motion},
    {"track", "input.csv", false, read_motion},
    {"optitrack", "input.optitrack", false, read_motion},
    {"stream", "input.csv", false, stream_track},
    {"path", "input.csv", false, read_path},
    {"manifest", "input.csv", false, read_manifest},
    {"ucr", "input.ucr", false, read_series},
    {"uea", "input.ts", false, read_series},
    {"grt", "input.grt", false, read_series},
    {"pose_model", "input.tflite", false, read_pose_model},
    {"packets", "input.packets", false, decode_packets},
    {"menu", "input.ini", false, read_menu},
    {"space", "input.space", true, load_space},
    {0},
};
