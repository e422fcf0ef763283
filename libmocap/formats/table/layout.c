#include "libmocap/formats/table/layout.h"

#include "common/error.h"
#include "common/memory.h"
#include "common/strings.h"
#include "libmocap/pose/observation.h"

#include <string.h>

static const char *const kinect_v1[] = {
    "hip_center",  "spine",      "shoulder_center", "head",           "shoulder_left",
    "elbow_left",  "wrist_left", "hand_left",       "shoulder_right", "elbow_right",
    "wrist_right", "hand_right", "hip_left",        "knee_left",      "ankle_left",
    "foot_left",   "hip_right",  "knee_right",      "ankle_right",    "foot_right"};

static const char *const kinect_v2[] = {
    "SpineBase",     "SpineMid",    "Neck",      "Head",          "ShoulderLeft",
    "ElbowLeft",     "WristLeft",   "HandLeft",  "ShoulderRight", "ElbowRight",
    "WristRight",    "HandRight",   "HipLeft",   "KneeLeft",      "AnkleLeft",
    "FootLeft",      "HipRight",    "KneeRight", "AnkleRight",    "FootRight",
    "SpineShoulder", "HandTipLeft", "ThumbLeft", "HandTipRight",  "ThumbRight"};

static const char *const azure_kinect[] = {
    "PELVIS",        "SPINE_NAVEL",    "SPINE_CHEST",    "NECK",        "CLAVICLE_LEFT",
    "SHOULDER_LEFT", "ELBOW_LEFT",     "WRIST_LEFT",     "HAND_LEFT",   "HANDTIP_LEFT",
    "THUMB_LEFT",    "CLAVICLE_RIGHT", "SHOULDER_RIGHT", "ELBOW_RIGHT", "WRIST_RIGHT",
    "HAND_RIGHT",    "HANDTIP_RIGHT",  "THUMB_RIGHT",    "HIP_LEFT",    "KNEE_LEFT",
    "ANKLE_LEFT",    "FOOT_LEFT",      "HIP_RIGHT",      "KNEE_RIGHT",  "ANKLE_RIGHT",
    "FOOT_RIGHT",    "HEAD",           "NOSE",           "EYE_LEFT",    "EAR_LEFT",
    "EYE_RIGHT",     "EAR_RIGHT"};

static const char *const mediapipe_hand[] = {"WRIST",
                                             "THUMB_CMC",
                                             "THUMB_MCP",
                                             "THUMB_IP",
                                             "THUMB_TIP",
                                             "INDEX_FINGER_MCP",
                                             "INDEX_FINGER_PIP",
                                             "INDEX_FINGER_DIP",
                                             "INDEX_FINGER_TIP",
                                             "MIDDLE_FINGER_MCP",
                                             "MIDDLE_FINGER_PIP",
                                             "MIDDLE_FINGER_DIP",
                                             "MIDDLE_FINGER_TIP",
                                             "RING_FINGER_MCP",
                                             "RING_FINGER_PIP",
                                             "RING_FINGER_DIP",
                                             "RING_FINGER_TIP",
                                             "PINKY_MCP",
                                             "PINKY_PIP",
                                             "PINKY_DIP",
                                             "PINKY_TIP"};

static const char *const coco[] = {
    "nose",           "left_eye",   "right_eye",   "left_ear",   "right_ear",   "left_shoulder",
    "right_shoulder", "left_elbow", "right_elbow", "left_wrist", "right_wrist", "left_hip",
    "right_hip",      "left_knee",  "right_knee",  "left_ankle", "right_ankle"};

static const char *const body_25[] = {
    "Nose", "Neck",    "RShoulder", "RElbow", "RWrist",  "LShoulder", "LElbow", "LWrist", "MidHip",
    "RHip", "RKnee",   "RAnkle",    "LHip",   "LKnee",   "LAnkle",    "REye",   "LEye",   "REar",
    "LEar", "LBigToe", "LSmallToe", "LHeel",  "RBigToe", "RSmallToe", "RHeel"};

#define BODY(aliases, joints, up_axis) \
    { aliases, joints, COUNT_OF(joints), up_axis, SENSOR_NONE, 0 }
#define FLAT_BODY(aliases, joints) \
    { aliases, joints, COUNT_OF(joints), -MOCAP_AXIS_Y, SENSOR_NONE, 0, true }
#define INERTIAL(aliases, first, count) \
    { aliases, NULL, 0, MOCAP_AXIS_UNKNOWN, first, count }

const sensor_layout LAYOUT_KINECT_V1 = BODY("kinectv1 kinect1 kinect360", kinect_v1, MOCAP_AXIS_Y);
const sensor_layout LAYOUT_KINECT_V2 = BODY("kinectv2 kinect2 kinectone", kinect_v2, MOCAP_AXIS_Y);
const sensor_layout LAYOUT_AZURE_KINECT =
    BODY("azurekinect azure k4a", azure_kinect, -MOCAP_AXIS_Y);
const sensor_layout LAYOUT_MEDIAPIPE =
    BODY("mediapipe mediapipepose blazepose", POSE_JOINT_NAMES, -MOCAP_AXIS_Y);
const sensor_layout LAYOUT_MEDIAPIPE_HAND =
    BODY("mediapipehand mediapipehands", mediapipe_hand, -MOCAP_AXIS_Y);
const sensor_layout LAYOUT_COCO = FLAT_BODY("coco coco17 yolo", coco);
const sensor_layout LAYOUT_BODY_25 = FLAT_BODY("openpose body25", body_25);

static const sensor_layout other_layouts[] = {
    INERTIAL("imu", SENSOR_ACCEL, 3),           INERTIAL("accel accelerometer", SENSOR_ACCEL, 1),
    INERTIAL("gyro gyroscope", SENSOR_GYRO, 1), INERTIAL("mag magnetometer", SENSOR_MAG, 1),
    INERTIAL("channels", SENSOR_NONE, 0),
};

const char LAYOUT_NAMES[] =
    "kinect-v1, kinect-v2, azure-kinect, mediapipe, mediapipe-hand, coco, openpose, imu, "
    "accel, gyro, mag or channels";

airbend_status layout_find(const char *name, const sensor_layout **out, airbend_error *error) {
    static const sensor_layout *const bodies[] = {
        &LAYOUT_KINECT_V1,      &LAYOUT_KINECT_V2, &LAYOUT_AZURE_KINECT, &LAYOUT_MEDIAPIPE,
        &LAYOUT_MEDIAPIPE_HAND, &LAYOUT_COCO,      &LAYOUT_BODY_25};
    *out = NULL;
    if (!name)
        return AIRBEND_OK;
    char folded[WORD_SIZE];
    text_fold(folded, sizeof folded, name);
    for (size_t i = 0; i < COUNT_OF(bodies); i++)
        if (word_among(folded, bodies[i]->aliases))
            *out = bodies[i];
    for (size_t i = 0; i < COUNT_OF(other_layouts); i++)
        if (word_among(folded, other_layouts[i].aliases))
            *out = &other_layouts[i];
    return *out ? AIRBEND_OK
                : fail(error, AIRBEND_EINVAL, "unknown layout \"%s\": use %s", name, LAYOUT_NAMES);
}

/* The points that share a prefix. */
typedef struct numbering {
    char prefix[WORD_SIZE];
    size_t count, lowest, highest;
    size_t end; /* the joint after the last of them */
} numbering;

static bool split_number(const char *name, char prefix[WORD_SIZE], size_t *number) {
    enum { MAX_DIGITS = 4 };
    text_fold(prefix, WORD_SIZE, name);
    char *digits = prefix + strcspn(prefix, "0123456789");
    size_t length = strlen(digits);
    if (length == 0 || length > MAX_DIGITS || strspn(digits, "0123456789") != length)
        return false;
    *number = 0;
    for (size_t i = 0; i < length; i++)
        *number = *number * 10 + (size_t)(digits[i] - '0');
    *digits = '\0';
    return true;
}

/* That of the first numbered point from `first` on. */
static numbering numbering_from(const mocap_clip *clip, size_t first) {
    numbering found = {.lowest = SIZE_MAX};
    for (size_t joint = first; joint < clip->joint_count; joint++) {
        char prefix[WORD_SIZE];
        size_t number;
        if (!split_number(clip->joint_names[joint], prefix, &number) ||
            word_among(prefix, "face") || (found.count && strcmp(prefix, found.prefix) != 0))
            continue;
        memcpy(found.prefix, prefix, strlen(prefix) + 1);
        found.count++;
        found.end = joint + 1;
        found.lowest = MIN(found.lowest, number);
        found.highest = MAX(found.highest, number);
    }
    return found;
}

/* A pose may come after hands, or after the corners of its box. */
static numbering find_numbering(const mocap_clip *clip) {
    enum { MOST_TRIED = 4 };
    numbering best = numbering_from(clip, 0), next = best;
    for (size_t tried = 1; tried < MOST_TRIED && next.count > 0; tried++) {
        next = numbering_from(clip, next.end);
        if (next.count > best.count && next.count <= MOCAP_POSE_JOINTS)
            best = next;
    }
    return best;
}

const sensor_layout *layout_of_flat_points(const mocap_clip *clip, bool graded,
                                           warning_sink warnings, const char *file) {
    numbering points = find_numbering(clip);
    const sensor_layout *layout =
        points.count == COUNT_OF(coco) ? &LAYOUT_COCO
        : points.count == COUNT_OF(body_25) && graded && !strstr(points.prefix, "landmark")
            ? &LAYOUT_BODY_25
            : NULL;
    if (!layout || points.highest > points.count ||
        (points.prefix[0] && !word_among(points.prefix, "k kp kpt kpts keypoint keypoints p pt "
                                                        "point j joint pose lm landmark")))
        return NULL;
    warn_at(warnings, file, 0, "its %zu numbered points are read as %s", points.count,
            layout == &LAYOUT_COCO ? "COCO's" : "OpenPose's");
    return layout;
}

static const sensor_layout *guess_layout(const numbering *points, bool graded) {
    /* MediaPipe Holistic lists the pose first, and then face, hands or both. */
    enum { POSE = MOCAP_POSE_JOINTS, FACE = 468, HANDS = 2 * COUNT_OF(mediapipe_hand) };
    bool landmarks = strstr(points->prefix, "landmark") || word_among(points->prefix, "lm pose");
    bool bare = !points->prefix[0];
    size_t count = points->count;
    if (count == 0)
        return NULL;
    if (count == COUNT_OF(mediapipe_hand) && points->highest <= count && (landmarks || bare))
        return &LAYOUT_MEDIAPIPE_HAND;
    if ((count == POSE || count == POSE + FACE || count == POSE + HANDS ||
         count == POSE + FACE + HANDS) &&
        (landmarks || bare || graded))
        return &LAYOUT_MEDIAPIPE;
    bool is_subset = points->highest + 1 - points->lowest > count || points->lowest > 1;
    return is_subset && points->highest < POSE && (landmarks || (bare && graded))
               ? &LAYOUT_MEDIAPIPE
               : NULL;
}

static airbend_status rename_points(mocap_clip *clip, const numbering *points,
                                    const sensor_layout *layout, airbend_error *error) {
    bool from_one = points->lowest == 1 && points->highest >= layout->joint_count;
    for (size_t joint = 0; joint < clip->joint_count; joint++) {
        char prefix[WORD_SIZE];
        size_t number;
        if (!split_number(clip->joint_names[joint], prefix, &number) ||
            strcmp(prefix, points->prefix) != 0 || number - from_one >= layout->joint_count)
            continue;
        char *name = copy_text(layout->joints[number - from_one]);
        if (!name)
            return fail_memory(error);
        free(clip->joint_names[joint]);
        clip->joint_names[joint] = name;
    }
    return AIRBEND_OK;
}

airbend_status layout_name_points(mocap_clip *clip, const sensor_layout *stated, bool graded,
                                  const sensor_layout **used, airbend_error *error) {
    numbering points = find_numbering(clip);
    *used = stated && stated->joint_count ? stated : guess_layout(&points, graded);
    if (!*used)
        return AIRBEND_OK;
    clip->up_axis = (*used)->up_axis;
    return rename_points(clip, &points, *used, error);
}
