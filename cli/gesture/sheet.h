/* A picture of a model's templates, a row each. */
#ifndef CLI_GESTURE_SHEET_H
#define CLI_GESTURE_SHEET_H

#include <gesture/model.h>

/* Joints are drawn as figures over time, and channels as curves. Prints its own message. */
bool write_template_sheet(const gesture_model *model, const char *path);

#endif
