/* Pictures of a model's modes. */
#ifndef MODAL_VIEW_H
#define MODAL_VIEW_H

#include <modal/model.h>

AIRBEND_BEGIN_DECLS

/** Draws up to `count` of the lowest modes side by side, each with its frequency. The surface is
 * bent by the mode, and is brightest where it moves most. */
AIRBEND_API airbend_status modal_model_draw(const modal_model *model, size_t count,
                                            airbend_picture *out, airbend_error *error);

AIRBEND_END_DECLS
#endif
