/* The folders that phone apps and inertial loggers export, with a file per sensor. */
#ifndef MOCAP_FORMATS_EXPORT_FOLDER_H
#define MOCAP_FORMATS_EXPORT_FOLDER_H

#include "common/os/path.h"
#include "libmocap/formats/base/format.h"

/* Whether a folder with these files is one recording, rather than a collection of them. */
bool is_export_folder(const folder_listing *listing);

/* On a format_reader's terms. */
airbend_status export_folder_read(const char *path, const folder_listing *listing,
                                  const mocap_read_options *options, mocap_clip **out,
                                  airbend_error *error);

#endif
