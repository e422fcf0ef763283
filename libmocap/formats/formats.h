/* Every motion format, and choosing among them. */
#ifndef MOCAP_FORMATS_FORMATS_H
#define MOCAP_FORMATS_FORMATS_H

#include "libmocap/formats/base/format.h"

/* Both give NULL if there is none. */
const motion_format *format_named(const char *name);
const motion_format *format_of_path(const char *path);
/* Which of the format's extensions the path has, or NULL. */
const char *format_extension_of(const motion_format *format, const char *path);
bool is_named_as_video(const char *path);
/* Whether it is a file that can be read twice, and is not named as another format's. */
bool may_be_table_file(const char *path);

/* The one that the options name, or else the one that the first bytes show. On a live pipe it waits
 * for no more than the first line of a table. Warns of options that the format has no use for. */
airbend_status format_choose(input *from, const mocap_read_options *options,
                             const motion_format **out, airbend_error *error);

#endif
