/* What a recording's reader needs of the filter, beyond its public calls. */
#ifndef MOCAP_ATTITUDE_FILTER_H
#define MOCAP_ATTITUDE_FILTER_H

#include <mocap/attitude.h>

/* Forgets every sample, and all that was learnt from them. */
void attitude_restart(mocap_attitude *self);

#endif
