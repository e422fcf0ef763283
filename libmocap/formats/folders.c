#include "libmocap/formats/folders.h"

#include "libmocap/formats/export_folder.h"
#include "libmocap/formats/json/folder.h"

bool is_recording_folder(const char *path, const folder_listing *listing) {
    return is_export_folder(listing) || is_frame_folder(path, listing);
}

airbend_status recording_folder_read(const char *path, const mocap_read_options *options,
                                     mocap_clip **out, airbend_error *error) {
    folder_listing listing;
    airbend_status status = folder_list(path, &listing, error);
    if (status == AIRBEND_OK && is_frame_folder(path, &listing))
        status = frame_folder_read(path, &listing, options, out, error);
    else if (status == AIRBEND_OK && is_export_folder(&listing))
        status = export_folder_read(path, &listing, options, out, error);
    else if (status == AIRBEND_OK)
        status = fail_at(error, AIRBEND_EPARSE, path, 0,
                         "this folder is not one recording: expected a file per sensor, such as "
                         "Accelerometer.csv and Gyroscope.csv, or OpenPose's file per frame");
    folder_listing_free(&listing);
    return status;
}
