/* A motion graph whose meetings are the cells of a match web. */
#include "common/error.h"
#include "common/sized.h"

#include <airbend/graph.h>
#include <airbend/motion.h>
#include <gesture/web.h>

typedef struct web_meeter {
    mocap_graph_options host;
    gesture_web_options building;
    mocap_meeting_fn *found;
    void *graph;
} web_meeter;

static void pass_cell(void *meeter, const gesture_web_cell *cell) {
    const web_meeter *self = meeter;
    self->found(self->graph, &(mocap_meeting){{cell->takes[0], cell->takes[1]},
                                              {cell->times[0], cell->times[1]},
                                              cell->distance});
}

static airbend_status add_clip(gesture_web *web, const mocap_clip *clip, airbend_error *error) {
    gesture_motion *take;
    TRY(airbend_motion_from_clip(clip, NULL, &take, error));
    airbend_status status = gesture_web_add(web, take, NULL, error);
    airbend_motion_free(take);
    return status;
}

static airbend_status meet_in_web(void *meeter, const mocap_clip *const *takes, size_t count,
                                  mocap_meeting_fn *found, void *graph, airbend_error *error) {
    web_meeter *self = meeter;
    self->found = found;
    self->graph = graph;
    gesture_web *web;
    airbend_status status = gesture_web_create(&web, error);
    for (size_t i = 0; status == AIRBEND_OK && i < count; i++)
        status = add_clip(web, takes[i], error);
    if (status == AIRBEND_OK)
        status = gesture_web_build(web, &self->building, error);
    if (status == AIRBEND_OK)
        gesture_web_visit(web, pass_cell, self);
    gesture_web_free(web);
    return status;
}

static void pass_warning(void *meeter, const char *message) {
    const mocap_graph_options *host = &((const web_meeter *)meeter)->host;
    host->warn(host->user, message);
}

airbend_status airbend_graph_create(const airbend_clips *clips, const mocap_graph_options *options,
                                    const airbend_threads *threads, mocap_graph **out,
                                    airbend_error *error) {
    *out = NULL;
    web_meeter self = {0};
    mocap_graph_options_init(&self.host, sizeof self.host);
    TRY(sized_import(&self.host, sizeof self.host, options, "mocap_graph_options", error));
    gesture_web_options_init(&self.building, sizeof self.building);
    if (threads)
        self.building.threads = *threads;
    airbend_clips_info takes;
    airbend_clips_get_info(clips, &takes, sizeof takes);
    mocap_graph_options ours = self.host;
    ours.names = ours.names ? ours.names : takes.names;
    ours.meet = meet_in_web;
    ours.warn = ours.warn ? pass_warning : NULL;
    ours.user = &self;
    return mocap_graph_create(takes.clips, takes.count, &ours, out, error);
}
