/* libmocap's motion graph, with its transitions from libgesture's match web. To follow a path with
 * it, see <mocap/graph.h>. */
#ifndef AIRBEND_GRAPH_H
#define AIRBEND_GRAPH_H

#include <airbend/clips.h>
#include <mocap/graph.h>

AIRBEND_BEGIN_DECLS

/** As mocap_graph_create, with a `meet` of its own in place of the options'. Unless they have
 *  `names`, the clips' own are used. options and threads may be NULL. You own *out. */
AIRBEND_API airbend_status airbend_graph_create(const airbend_clips *clips,
                                                const mocap_graph_options *options,
                                                const airbend_threads *threads, mocap_graph **out,
                                                airbend_error *error);

AIRBEND_END_DECLS
#endif
