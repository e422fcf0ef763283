#include "cli/gesture/model_change.h"

#include "cli/gesture/commands.h"
#include "cli/support/file.h"
#include "cli/support/lock.h"
#include "cli/support/message.h"
#include "common/os/attribute.h"

bool change_model(const char *input, const char *output, model_change_fn *change, void *context) {
    if (!output || cli_is_same_file(input, output))
        output = input; /* changing a model in place is these commands' job */
    else
        cli_writes(output, MODEL_MARK);
    file_lock lock = {0};
    if (output == input && !cli_is_live(input) && !cli_lock_take(&lock, input))
        return false;
    /* Saving makes a new file, and a taught model must stay as well guarded as it was. */
    bool is_guarded = output == input && is_marked_as_performance(input);
    gesture_model *model = NULL;
    airbend_error error;
    bool done = cli_ok(gesture_model_load(input, &model, &error), &error) &&
                change(&model, context) &&
                cli_ok(gesture_model_save(model, output, &error), &error);
    if (done && is_guarded)
        mark_as_performance(output);
    gesture_model_free(model);
    cli_lock_release(&lock);
    return done;
}
