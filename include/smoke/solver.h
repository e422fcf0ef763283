/* The fluid solver: incompressible air on a grid of cubic cells, carrying smoke, heat and fire.
 *
 * Calls that take a const solver may run on any number of threads at once; the others need it to
 * themselves. Solvers share nothing, so several may run side by side. */
#ifndef SMOKE_SOLVER_H
#define SMOKE_SOLVER_H

#include <airbend/base.h>

AIRBEND_BEGIN_DECLS

typedef struct smoke_solver smoke_solver;

/* ---- The world ---- */

/** Indexes the sides of the domain: -X, +X, -Y, +Y, -Z, +Z. */
enum {
    SMOKE_SIDE_LEFT,
    SMOKE_SIDE_RIGHT,
    SMOKE_SIDE_BOTTOM,
    SMOKE_SIDE_TOP,
    SMOKE_SIDE_FRONT,
    SMOKE_SIDE_BACK,
    SMOKE_SIDE_COUNT
};

typedef int32_t smoke_boundary;
enum {
    SMOKE_BOUNDARY_CLOSED = 0,   /**< A wall that air slides along. */
    SMOKE_BOUNDARY_OPEN = 1,     /**< Smoke leaves, and clean air enters. */
    SMOKE_BOUNDARY_PERIODIC = 2, /**< Joined to the opposite side, which must be periodic too. */
    SMOKE_BOUNDARY_NO_SLIP = 3   /**< A wall that air sticks to, through its viscosity. */
};

/** How the flow is made incompressible. All leave dt * |divergence| below 1e-3 in every cell. */
typedef int32_t smoke_projection;
enum {
    /** Whatever is fastest. On a large grid, only tiles near the smoke have fine cells. */
    SMOKE_PROJECTION_AUTO = 0,
    SMOKE_PROJECTION_EXACT = 1, /**< Solves for the pressure in every cell. The reference. */
    SMOKE_PROJECTION_COARSE = 2 /**< Solves between blocks of cells: exact's flow to about 1%. */
};

/** Both kinds conserve smoke, heat and momentum, and keep density from going negative. */
typedef int32_t smoke_advection;
enum {
    SMOKE_ADVECTION_SHARP = 0, /**< Keeps edges and small eddies. */
    SMOKE_ADVECTION_SMOOTH = 1 /**< Lentine et al.'s first-order scheme: blurs, and is slow. */
};

typedef struct smoke_solver_options {
    uint64_t struct_size;
    airbend_threads threads;
    airbend_progress_fn *progress; /**< Called between the stages of a step. May be NULL. */
    void *user;

    /* Fixed for a solver's life. */
    int32_t grid[3];     /**< Cells along X, Y and Z, 1 to 2048 each. Default 40, 80, 40. */
    float cell_size;     /**< Metres. The domain measures grid * cell_size. Default 0.025. */
    airbend_vec3 origin; /**< The domain's lowest corner. Default 0, 0, 0. */
    smoke_boundary boundary[SMOKE_SIDE_COUNT]; /**< Default closed. */
    smoke_projection projection;
    int32_t block_size; /**< Cells along a block of the coarse projection, 2 to 16. Default 4. */

    /* These may change between steps: see smoke_solver_set_options. */
    smoke_advection advection;
    float buoyancy;      /**< Upward m/s^2 per unit of density; negative sinks. Default 2. */
    float heat_buoyancy; /**< Upward m/s^2 per unit of temperature. Default 1. */
    float dissipation;   /**< 1/s: density falls by exp(-dissipation * t). Default 0. */
    float cooling;       /**< 1/s, likewise for temperature. Default 0. */
    float viscosity;     /**< Kinematic, in m^2/s. Default 0. */
    /** Vorticity confinement, which keeps small eddies spinning. 0 is none, 0.1 gentle, 1 wild.
     *  Default 0.1. */
    float vorticity;
    /** m/s of the air outside open sides, and the goal of wind_drag. Between two open sides,
     *  all the air starts with it and follows its changes. */
    airbend_vec3 wind;
    float wind_drag; /**< 1/s at which all the air approaches the wind. Default 0. */
    airbend_vec3 wall_velocity[SMOKE_SIDE_COUNT]; /**< m/s at which no-slip walls slide. */
    AIRBEND_PAD_32
    /** Metres across the smallest eddies that confinement keeps, on any grid. The default, 0, gives
     *  0.025 in a domain from 1 to 4 m wide, and is in proportion in a smaller or a larger one. */
    float eddy_size;
    /** m/s^2 with which noise stirs smoke of density 1 or more. Default 0. */
    float turbulence;
    /** Metres across its swirls. The default, 0, is ten times that of eddy_size. */
    float turbulence_size;
    uint32_t seed; /**< Chooses that noise, and the sources'. */

    /* Fire. Once there is fuel, temperature is in thousands of kelvin above the surrounding air.
     * It then also cools by itself, and heat_buoyancy scales the lift that real air would have. */
    float burn_rate;        /**< 1/s at which fuel burns, from a temperature of 0.3. Default 8. */
    float soot;             /**< Density made by each unit of fuel that burns. Default 0.1. */
    float expansion;        /**< Volumes of air made by each. Default 0.5; 4 is an explosion. */
    float flame_turbulence; /**< As turbulence, at a temperature of 1 or more. Default 8. */
    /** Smoke that fire has warmed fades as if it had this much more density, so that haze clears
     *  altogether. Default 0. */
    float clearing;
    int32_t reserved;
} smoke_solver_options;

/** Fills in the defaults. Pass sizeof *options. */
AIRBEND_API void smoke_solver_options_init(smoke_solver_options *options, size_t size);

/** Makes still, clean air at time 0. You own *out. Settings that make no sense are
 *  AIRBEND_EINVAL, and a grid that can't fit in this machine's memory is AIRBEND_ELIMIT. */
AIRBEND_API airbend_status smoke_solver_create(const smoke_solver_options *options,
                                               smoke_solver **out, airbend_error *error);
AIRBEND_API void smoke_solver_free(smoke_solver *solver);

/** Copies out the options in force. Pass sizeof *options. */
AIRBEND_API void smoke_solver_get_options(const smoke_solver *solver, smoke_solver_options *options,
                                          size_t size);
/** Takes new physics and a new progress callback. The fixed settings must be as they were, and
 *  threads is ignored. */
AIRBEND_API airbend_status smoke_solver_set_options(smoke_solver *solver,
                                                    const smoke_solver_options *options,
                                                    airbend_error *error);

/** Advances by dt seconds, from 1e-6 to 1000, without allocating. One step per frame is enough.
 *  After AIRBEND_ECANCELED the time has not advanced and the fields are part of the way through
 *  the step: the next call finishes that step, with that step's dt, and does no more. */
AIRBEND_API airbend_status smoke_solver_step(smoke_solver *solver, double dt, airbend_error *error);

/** Removes all smoke, heat, fuel and motion but the wind, and zeroes the amounts in the
 *  statistics. The time, sources and obstacles stay. */
AIRBEND_API void smoke_solver_clear(smoke_solver *solver);

/* ---- Shapes ---- */

/** Names a source, an obstacle or a form of one solver. Never 0, and never used again. */
typedef uint32_t smoke_id;

typedef int32_t smoke_shape_kind;
enum {
    SMOKE_SHAPE_SPHERE = 0,  /**< position and radius */
    SMOKE_SHAPE_BOX = 1,     /**< position, rotation and half_size */
    SMOKE_SHAPE_CAPSULE = 2, /**< position, end and radius */
    SMOKE_SHAPE_FORM = 3     /**< position, rotation and form */
};

/** A solid in the world, in metres. Only the members that its kind names are read. */
typedef struct smoke_shape {
    smoke_shape_kind kind;
    airbend_vec3 position; /**< The centre, a capsule's first end, or where a form's origin is. */
    airbend_quat rotation; /**< About position. All zero means none. */
    airbend_vec3 half_size;
    airbend_vec3 end; /**< A capsule's other end. */
    float radius;
    smoke_id form; /**< From smoke_solver_add_mesh or smoke_solver_add_distance_field. */
} smoke_shape;

/** Makes a form from triangles, three vertex indices each, in any winding. A closed mesh is solid;
 *  an open one is a thin wall. Nothing passed is kept, and the form lasts until it is removed. */
AIRBEND_API airbend_status smoke_solver_add_mesh(smoke_solver *solver, const airbend_vec3 *vertices,
                                                 size_t vertex_count, const uint32_t *triangles,
                                                 size_t triangle_count, smoke_id *id,
                                                 airbend_error *error);

/** Metres from a point to a surface, negative inside. */
typedef float smoke_distance_fn(void *user, airbend_vec3 point);

/** Makes a form that lies between the corners low and high. distance is sampled at the solver's
 *  resolution during this call, on the calling thread, and is not kept. */
AIRBEND_API airbend_status smoke_solver_add_distance_field(smoke_solver *solver,
                                                           smoke_distance_fn *distance, void *user,
                                                           airbend_vec3 low, airbend_vec3 high,
                                                           smoke_id *id, airbend_error *error);

/** Frees a form. That is AIRBEND_EINVAL while a source or an obstacle has it, or had it in the
 *  last step and has since been given another shape. */
AIRBEND_API airbend_status smoke_solver_remove_form(smoke_solver *solver, smoke_id id,
                                                    airbend_error *error);
/** Gives a form the geometry of another, which nothing may be using and which is then removed.
 *  Sources and obstacles with the form change at once, and the change gives the air no push. */
AIRBEND_API airbend_status smoke_solver_replace_form(smoke_solver *solver, smoke_id id,
                                                     smoke_id replacement, airbend_error *error);

/* ---- Sources and forces ---- */

/** Emits, absorbs or pushes within a shape; a force is a source whose rate is 0. Everything is per
 *  second, so the grid and the step don't change what a source does. */
typedef struct smoke_source {
    uint64_t struct_size;
    double start;    /**< Solver time at which it begins, even within a step. Default 0. */
    double duration; /**< Seconds, after which it is removed. Default INFINITY. */
    smoke_shape shape;
    /** Density added per second. Smoke grows by rate times the shape's volume, however small the
     *  shape, less the part outside the domain. What obstacles cover comes out beside them. A
     *  box or a mesh with no thickness counts as 1 cm thick. */
    float rate;
    float heat;       /**< Temperature added per second. */
    float absorption; /**< 1/s at which smoke and heat go: density tends to rate / absorption. */
    float softness;   /**< 0 to 1: how much of the shape's thickness its edge fades over. */
    airbend_vec3 acceleration; /**< m/s^2 given to the air. */
    airbend_vec3 velocity;     /**< m/s that the air is dragged towards. */
    airbend_vec3 spin;         /**< Adds a turning about shape.position to velocity, in rad/s. */
    float drag;                /**< 1/s at which it is dragged. Default 0; 100 is nearly at once. */
    /** The share of its own velocity that a moving source gives the air, with no need of drag. From
     *  -10 to 10. Default 0. */
    float inherit;
    float fuel;    /**< Added per second. 6 is a campfire. */
    int32_t unlit; /**< Nonzero: its fuel waits for heat from elsewhere. */
    /** Nonzero: its smoke and soot have `color`, which is sRGB from 0 to 1. Others are white. */
    int32_t has_color;
    airbend_vec3 color;
    /** 0 to 1: how unevenly it emits, in patches that shift. The total and its centre
     *  stay the same, and a fast source's trail stays even. Default 0. */
    float noise;
    float noise_size; /**< Metres across those patches. The default, 0, suits its shape. */
    int32_t reserved;
} smoke_source;

/** Fills in a sphere of radius 0.1 that does nothing, forever. Pass sizeof *source. */
AIRBEND_API void smoke_source_init(smoke_source *source, size_t size);

/** Copies the source. id may be NULL. It allocates only when more than 64 sources are alive, and
 *  for the first source with heat, fuel or colour. */
AIRBEND_API airbend_status smoke_solver_add_source(smoke_solver *solver, const smoke_source *source,
                                                   smoke_id *id, airbend_error *error);
/** Replaces a source. Over the next step it sweeps from where it was to its new shape, so a fast
 *  one leaves no gaps. A source that has ended is AIRBEND_EINVAL. */
AIRBEND_API airbend_status smoke_solver_set_source(smoke_solver *solver, smoke_id id,
                                                   const smoke_source *source,
                                                   airbend_error *error);

/* ---- Obstacles ---- */

/** Adds a solid at rest. Smoke in its way is pushed aside, not lost. A solid thinner than a cell
 *  is thickened until it blocks the air. id may be NULL. */
AIRBEND_API airbend_status smoke_solver_add_obstacle(smoke_solver *solver, const smoke_shape *shape,
                                                     smoke_id *id, airbend_error *error);
/** Says where an obstacle will be at the end of the next step. It pushes the air with the velocity
 *  of that movement, and rests in a step before which it was not moved. For a tracked body, add a
 *  capsule per bone and move each once a frame. A step in which it would pass through smoke is cut
 *  into as many parts as prevent that, up to 512, and takes that many times as long. To make an
 *  obstacle jump, remove it and add it again. */
AIRBEND_API airbend_status smoke_solver_move_obstacle(smoke_solver *solver, smoke_id id,
                                                      const smoke_shape *shape,
                                                      airbend_error *error);

/** Removes a source or an obstacle. Returns whether there was one with that id. */
AIRBEND_API bool smoke_solver_remove(smoke_solver *solver, smoke_id id);

/* ---- Reading and writing the air ---- */

typedef int32_t smoke_field_id;
enum {
    SMOKE_FIELD_DENSITY = 0,     /**< At cell centres; never negative. */
    SMOKE_FIELD_TEMPERATURE = 1, /**< At cell centres, above the surrounding air's. */
    SMOKE_FIELD_VELOCITY_X = 2,  /**< m/s at faces: one more sample along X than there are cells. */
    SMOKE_FIELD_VELOCITY_Y = 3,
    SMOKE_FIELD_VELOCITY_Z = 4,
    SMOKE_FIELD_SOLID = 5,    /**< At cell centres: 1 in obstacles, else 0. Read-only. */
    SMOKE_FIELD_PRESSURE = 6, /**< At cell centres: see smoke_solver_keep_pressure. Read-only. */
    SMOKE_FIELD_FUEL = 7,     /**< At cell centres, as are the rest. */
    /** From 0 to 1, where burning air glows at 693 to 1993 K. Read-only. */
    SMOKE_FIELD_FLAME = 8,
    /** The density times the smoke's colour in linear RGB, so divide by the density for that. */
    SMOKE_FIELD_RED = 9,
    SMOKE_FIELD_GREEN = 10,
    SMOKE_FIELD_BLUE = 11
};

/** A view of the solver's own memory, good until the next call that takes a non-const solver. */
typedef struct smoke_field {
    uint64_t struct_size;
    /** Sample (x, y, z) is values[x + y * row_stride + z * slice_stride]; either stride may be the
     *  larger. NULL when the field is not in use: temperature with no heat, solid with no obstacle,
     *  fuel and flame with no fuel, and the colours while all smoke is white. */
    const float *values;
    size_t row_stride, slice_stride;
    int32_t size[3];     /**< Samples along X, Y and Z. */
    airbend_vec3 origin; /**< Where sample (0, 0, 0) is, in metres. */
    float spacing;       /**< Metres between samples. */
    int32_t reserved;
    AIRBEND_PAD_32
} smoke_field;

/** Gives a view of a field. Pass sizeof *field. An id that this version doesn't know is
 *  AIRBEND_EUNSUPPORTED. The view is always dense: where only tiles are fine, the velocity and the
 *  pressure are built for it, which costs the whole grid's time and memory. */
AIRBEND_API airbend_status smoke_solver_get_field(const smoke_solver *solver, smoke_field_id id,
                                                  smoke_field *field, size_t size,
                                                  airbend_error *error);
/** Replaces a field with `count` packed values, X fastest and then Y: as many as its view has
 *  samples. A velocity is used as it is for the next step's advection, so give one without
 *  divergence. */
AIRBEND_API airbend_status smoke_solver_set_field(smoke_solver *solver, smoke_field_id id,
                                                  const float *values, size_t count,
                                                  airbend_error *error);

/** Puts SMOKE_FIELD_PRESSURE into use, for every later step to fill. It is the pressure over the
 *  air's density, in m^2/s^2, and is 0 in obstacles and at open sides. In sealed air only its
 *  differences mean anything, and the coarse projection only approximates it. */
AIRBEND_API airbend_status smoke_solver_keep_pressure(smoke_solver *solver, airbend_error *error);

/** A field, interpolated at a point. Outside the domain it is that of the nearest point inside. An
 *  unknown id gives 0. */
AIRBEND_API float smoke_solver_sample(const smoke_solver *solver, smoke_field_id id,
                                      airbend_vec3 point);
/** The air's velocity at a point, in m/s. */
AIRBEND_API airbend_vec3 smoke_solver_sample_velocity(const smoke_solver *solver,
                                                      airbend_vec3 point);

typedef struct smoke_solver_stats {
    uint64_t struct_size;
    uint64_t steps;
    double time;           /**< Seconds simulated. */
    double mass;           /**< Density times volume in m^3, over the domain. */
    double emitted;        /**< Mass that sources and fire have added, less what was absorbed. */
    double outflow;        /**< Mass that has left through open sides. */
    double dissipated;     /**< Mass that has faded. */
    double kinetic_energy; /**< Half of speed squared times volume, in m^5/s^2. */
    airbend_vec3 centre;   /**< Of the smoke's mass; the domain's when there is none. */
    airbend_vec3 momentum; /**< Velocity times volume, in m^4/s. */
    float max_density;
    float max_speed;      /**< The largest velocity component, in m/s. */
    float max_divergence; /**< The largest dt * |div u - expansion|, with the last step's dt. */
    int32_t iterations;   /**< Of the last projection; 0 when it was direct. */
    /** Steps in which the air was held back, since it would have gone more than 256 cells. Shorter
     *  steps cure that. */
    uint64_t slowed_steps;
    int32_t substeps; /**< How many the last step's advection was divided into. */
    float fine_share; /**< The share of cells solved finely: below 1 while tiles are in use. */
} smoke_solver_stats;

/** Measures the present state, in one pass over the grid. Pass sizeof *stats. */
AIRBEND_API void smoke_solver_get_stats(const smoke_solver *solver, smoke_solver_stats *stats,
                                        size_t size);
/** Seconds simulated. */
AIRBEND_API double smoke_solver_time(const smoke_solver *solver);

/* ---- Saving ---- */

/** Writes the whole state. A solver loaded from it continues with the same bytes on the same CPU
 *  path. A cancelled step must be finished first. */
AIRBEND_API airbend_status smoke_solver_save(const smoke_solver *solver, const char *path,
                                             airbend_error *error);
/** The same into new memory, which you free(). */
AIRBEND_API airbend_status smoke_solver_save_memory(const smoke_solver *solver, void **data,
                                                    size_t *size, airbend_error *error);
/** You own *out. threads may be NULL. Ids keep their meanings. */
AIRBEND_API airbend_status smoke_solver_load(const char *path, const airbend_threads *threads,
                                             smoke_solver **out, airbend_error *error);
/** The same from memory, which is not kept. */
AIRBEND_API airbend_status smoke_solver_load_memory(const void *data, size_t size,
                                                    const airbend_threads *threads,
                                                    smoke_solver **out, airbend_error *error);

AIRBEND_END_DECLS
#endif
