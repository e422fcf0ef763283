/* Keeps a shot from changing a batch's finished run unnoticed.
 *
 * A shot that writes into a run's folder marks each of its files with an empty one of the same name
 * in .others/. The batch then knows that these are not the run's. Any other file there is replaced
 * only by force. */
#ifndef LIBSMOKE_SHOT_FINISHED_RUN_H
#define LIBSMOKE_SHOT_FINISHED_RUN_H

#include <airbend/base.h>

#define RUN_SCENE "scene.ini"
#define RUN_SUMMARY "summary.bin"
#define RUN_OTHERS ".others"

bool is_finished_run(const char *folder);
/* Whether release 1.0 began the run in this folder, finished or not. */
bool is_v1_run(const char *folder);
bool is_scene_of_v1_run(const char *path);
bool is_marked_as_other(const char *folder, const char *name);

/* Both do nothing for a path elsewhere. Fails if writing it would replace a run's own file: */
airbend_status finished_run_spare(const char *path, airbend_error *error);
/* Call before writing it. */
airbend_status finished_run_mark(const char *path, airbend_error *error);

#endif
