/* Props: libmodal's models in libsmoke's scenes. The air bends them, bodies push and strike them,
 * and they block the smoke, are drawn and are heard:
 *
 *     smoke_scene_set(scene, "prop.plant.model", "plant.modal", &error);
 *     airbend_scene_accept_props(scene);
 *     smoke_simulation_create(scene, NULL, &simulation, &error);
 *     smoke_simulation_step(simulation, 1.0 / 24, &error);
 *     samples = smoke_simulation_get_sound(simulation, &count);
 *
 * Shots and batches of that scene have them too, and a player needs no call. docs/props.md has the
 * rules. */
#ifndef AIRBEND_PROPS_H
#define AIRBEND_PROPS_H

#include <smoke/props.h>

AIRBEND_BEGIN_DECLS

/** From now on, the props of this scene and its copies can be simulated. */
AIRBEND_API void airbend_scene_accept_props(smoke_scene *scene);

/** The driver that it gives the scene, for smoke_simulation_load's options. */
AIRBEND_API const smoke_prop_driver *airbend_prop_driver(void);

AIRBEND_END_DECLS
#endif
