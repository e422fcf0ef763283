/* Whose each file in a run's folder is. The hidden file .files has the engine that made the run on
 * its first line, and then the name of each file that it wrote. No other file of a finished run's
 * folder is ever removed. */
#ifndef LIBSMOKE_WORLDS_BATCH_RUN_FILES_H
#define LIBSMOKE_WORLDS_BATCH_RUN_FILES_H

#include "libsmoke/shot/identity.h"
#include "libsmoke/worlds/batch/run_inputs.h"

/* The name for each SMOKE_WRITE_ flag, from the lowest bit. */
enum { WRITE_KINDS = 9, WRITTEN_NAMES = WRITE_KINDS + 2 /* which come with a flipbook */ };
extern const char *const written_names[WRITTEN_NAMES];

/* Whether the run's folder has all the files that are asked for, as its own. */
bool run_files_are_complete(const run_inputs *run);
/* Gives "" where there is no record, as in release 1.0's folders. */
airbend_status run_files_engine(const char *folder, char engine[IDENTITY_TEXT_SIZE],
                                airbend_error *error);

/* A file that has the name of a run's and is not its own would pass for the new run's, so clearing
 * moves it to a folder inside. */
typedef enum clearing {
    CLEAR_OTHERS,   /* only moves those that another shot wrote */
    CLEAR_FINISHED, /* also removes the recorded files, and moves the rest with such names */
    CLEAR_PARTIAL   /* removes the rest too, since a partial folder has no record yet */
} clearing;

/* Asks the host about each file that run_files_clear would touch. */
airbend_status run_files_may_clear(const smoke_batch *batch, const char *folder, clearing how,
                                   airbend_error *error);
airbend_status run_files_clear(const smoke_batch *batch, const char *folder, clearing how,
                               airbend_error *error);

/* Gives the run's folder the files that it lacks from the partial one, and removes that. */
airbend_status run_files_publish(const run_inputs *run, airbend_error *error);

#endif
