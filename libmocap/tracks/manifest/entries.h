/* The inside of a manifest, and its sources. */
#ifndef MOCAP_TRACKS_MANIFEST_ENTRIES_H
#define MOCAP_TRACKS_MANIFEST_ENTRIES_H

#include "common/error.h"

#include <mocap/manifest.h>

#define RECORDING_EXTENSIONS "csv tsv txt json jsonl bvh amc c3d trc fbx glb gltf"

struct mocap_manifest {
    mocap_manifest_entry *entries; /* an entry's strings share one block, which starts at `file` */
    size_t count, capacity;
};

/* Copies an entry in, once the pattern has had its say. `source` is for messages. */
airbend_status entries_add(mocap_manifest *self, const mocap_manifest_entry *entry,
                           const mocap_manifest_options *options, const char *source,
                           airbend_error *error);

airbend_status entries_read_table(mocap_manifest *self, const char *path,
                                  const mocap_manifest_options *options, airbend_error *error);
/* AIRBEND_OK if it is one, and otherwise why not. */
airbend_status check_manifest_table(const char *path);

airbend_status entries_read_folder(mocap_manifest *self, const char *path,
                                   const mocap_manifest_options *options, airbend_error *error);
airbend_status check_manifest_folder(const char *path);

#endif
