#include "libgesture/classify/methods.h"

#include "common/memory.h"

extern const classifier hybrid_classifier, norm_classifier, dtw_classifier, svm_classifier;

static const classifier *const methods[] = {
    [GESTURE_METHOD_HYBRID] = &hybrid_classifier,
    [GESTURE_METHOD_NORM] = &norm_classifier,
    [GESTURE_METHOD_DTW] = &dtw_classifier,
    [GESTURE_METHOD_SVM] = &svm_classifier,
};

const classifier *classifier_for(gesture_method method) {
    return method >= 0 && (size_t)method < COUNT_OF(methods) ? methods[method] : NULL;
}

const char *gesture_method_name(gesture_method method) {
    return classifier_for(method) ? methods[method]->name : NULL;
}
