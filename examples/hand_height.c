/* Reads any motion file, and says when the right hand is highest.
 *
 *     cc hand_height.c $(pkg-config --cflags --libs mocap) -o hand_height && ./hand_height take.bvh
 */
#include <mocap/mocap.h>

#include <math.h>
#include <stdio.h>

static int report(const mocap_clip *clip) {
    int32_t hand = mocap_clip_find_joint(clip, "right_wrist");
    if (hand < 0)
        hand = mocap_clip_find_joint(clip, "right_hand");
    if (hand < 0) {
        fprintf(stderr, "The recording has no right hand.\n");
        return 1;
    }
    mocap_clip_info info;
    mocap_clip_get_info(clip, &info, sizeof info);
    static airbend_vec3 positions[MOCAP_MAX_JOINTS];
    double height = -INFINITY, time = 0;
    for (size_t frame = 0; frame < info.frame_count; frame++) {
        mocap_clip_positions(clip, frame, positions);
        if (positions[hand].y > height) {
            height = positions[hand].y;
            time = info.times[frame];
        }
    }
    printf("The right hand is highest at %.2f s: %.2f m.\n", time, height);
    return 0;
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fprintf(stderr, "usage: hand_height RECORDING\n");
        return 2;
    }
    airbend_error error;
    mocap_clip *as_saved = NULL, *in_metres = NULL;
    int failed = mocap_clip_read(argv[1], NULL, &as_saved, &error) ||
                 mocap_clip_change_space(as_saved, 1, MOCAP_AXIS_Y, &in_metres, &error);
    if (failed)
        fprintf(stderr, "%s\n", error.message);
    else
        failed = report(in_metres);
    mocap_clip_free(in_metres);
    mocap_clip_free(as_saved);
    return failed;
}
