/* libmodal: solid objects that vibrate, bend, can be touched and make sound.
 * <airbend/base.h> states the conventions for units, errors, ownership and threads. */
#ifndef MODAL_H
#define MODAL_H

#include <modal/build.h>
#include <modal/contact.h>
#include <modal/material.h>
#include <modal/mesh.h>
#include <modal/model.h>
#include <modal/sound.h>
#include <modal/stepper.h>
#include <modal/tree.h>
#include <modal/version.h>
#include <modal/view.h>

#endif
