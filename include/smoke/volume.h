/* One frame's fields, copied out of a simulation, and the files that hold them.
 *
 * A volume shares nothing with the solver, so one thread can write it while another simulates. */
#ifndef SMOKE_VOLUME_H
#define SMOKE_VOLUME_H

#include <smoke/detail.h>

AIRBEND_BEGIN_DECLS

typedef struct smoke_volume smoke_volume;

/** Makes an empty volume. You own *out. */
AIRBEND_API airbend_status smoke_volume_create(smoke_volume **out, airbend_error *error);
AIRBEND_API void smoke_volume_free(smoke_volume *volume);

/** Copies a solver's fields and, unless detail is NULL, its fine density, flame and colour. It
 *  reuses the volume's memory. After a failure the volume is empty. */
AIRBEND_API airbend_status smoke_volume_capture(smoke_volume *volume, const smoke_solver *solver,
                                                smoke_detail *detail, airbend_error *error);

typedef struct smoke_volume_info {
    uint64_t struct_size;
    double time;         /**< Seconds; NaN when a file doesn't say. */
    int32_t grid[3];     /**< The solver's cells along X, Y and Z; 0 in an empty volume. */
    float cell_size;     /**< Metres. */
    airbend_vec3 origin; /**< The domain's lowest corner. */
    int32_t upsample;    /**< Voxels of density along a cell. */
} smoke_volume_info;

/** Pass sizeof *info. */
AIRBEND_API void smoke_volume_get_info(const smoke_volume *volume, smoke_volume_info *info,
                                       size_t size);

/** Fills a volume with still, clean air on the info's grid, at its time, ready for fields of your
 *  own. Set the info's struct_size. Its upsample is ignored. */
AIRBEND_API airbend_status smoke_volume_reset(smoke_volume *volume, const smoke_volume_info *info,
                                              airbend_error *error);

/** As smoke_solver_get_field, on the solver's grid. The view lasts until the volume changes. */
AIRBEND_API airbend_status smoke_volume_get_field(const smoke_volume *volume, smoke_field_id id,
                                                  smoke_field *field, size_t size,
                                                  airbend_error *error);
/** As smoke_solver_set_field, for any field. Setting the density, flame or a colour discards the
 *  upsampled ones. */
AIRBEND_API airbend_status smoke_volume_set_field(smoke_volume *volume, smoke_field_id id,
                                                  const float *values, size_t count,
                                                  airbend_error *error);
/** Shows the upsampled density as smoke_detail_copy_bricks writes floats, until the volume changes.
 *  Returns the number of bricks. */
AIRBEND_API size_t smoke_volume_get_bricks(const smoke_volume *volume, const smoke_brick **bricks,
                                           const float **voxels);

/** What goes into OpenVDB files. Switches are 0 or 1. */
typedef struct smoke_vdb_options {
    uint64_t struct_size;
    int32_t z_up;        /**< Turns (x, y, z) into (x, -z, y), for Blender. Default 0. */
    int32_t half;        /**< Stores 16-bit floats. Default 1. */
    int32_t compress;    /**< zlib: a little smaller, and much slower. Default 0. */
    int32_t temperature; /**< Adds the grid "temperature". Default 1. */
    int32_t velocity;    /**< Adds the grid "velocity", in m/s, near the smoke. Default 1. */
    float threshold;     /**< Density and temperature up to this are left out. Default 1e-4. */
    /** Names the grids "color" and "velocity" as Houdini does, "Cd" and "vel". Default 0. */
    int32_t houdini_names;
    /** Fades density and flame towards the top, as a view with this edge_fade and opacity draws
     *  them, so that they end in no flat cut. Default 0. */
    float fade, opacity;
    int32_t fade_sides; /**< And towards the sides. Default 0. */
} smoke_vdb_options;

/** Fills in the defaults. Pass sizeof *options. */
AIRBEND_API void smoke_vdb_options_init(smoke_vdb_options *options, size_t size);

/** Writes sparse OpenVDB grids, in metres, with "flame" and "color" where they are in use. With
 *  flame, "temperature" is in thousands of kelvin. options may be NULL. */
AIRBEND_API airbend_status smoke_volume_write_vdb(const smoke_volume *volume, const char *path,
                                                  const smoke_vdb_options *options,
                                                  airbend_error *error);
/** The same into new memory, which you free(). */
AIRBEND_API airbend_status smoke_volume_write_vdb_memory(const smoke_volume *volume,
                                                         const smoke_vdb_options *options,
                                                         void **data, size_t *size,
                                                         airbend_error *error);

/** Writes NumPy arrays: density[z,y,x], upsampled if the volume has detail; the face velocities
 *  u[z,y,x+1], v[z,y+1,x] and w[z+1,y,x]; dx, the solver's cell size; origin and time; and, where
 *  they apply, temperature, solid, pressure, fuel, flame, color[z,y,x,3] and those that
 *  docs/outputs.md lists. */
AIRBEND_API airbend_status smoke_volume_write_npz(const smoke_volume *volume, const char *path,
                                                  airbend_error *error);
/** The same into new memory, which you free(). */
AIRBEND_API airbend_status smoke_volume_write_npz_memory(const smoke_volume *volume, void **data,
                                                         size_t *size, airbend_error *error);

/** Replaces a volume's content with the solver's fields from such a file, which NumPy may have
 *  written, as float32 or float64. Upsampled fields are not read. After a failure it is empty. */
AIRBEND_API airbend_status smoke_volume_read_npz(smoke_volume *volume, const char *path,
                                                 airbend_error *error);
/** The same from memory, which is not kept. */
AIRBEND_API airbend_status smoke_volume_read_npz_memory(smoke_volume *volume, const void *data,
                                                        size_t size, airbend_error *error);

AIRBEND_END_DECLS
#endif
