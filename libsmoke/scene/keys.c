#include "libsmoke/scene/keys.h"

#include "common/memory.h"
#include "libsmoke/scene/timeline.h"

#include <smoke/simulation.h>

#include <math.h>

#define AT(member) offsetof(section_values, member)
#define UNDECIDED \
    { NAN, NAN, NAN }
#define FAR 1e5 /* metres */
#define FAST 1e4
#define LONG TIMELINE_MAX_SECONDS

const char *const action_names[] = {"none", "up",   "down",  "left",  "right",  "front",
                                    "back", "ball", "shoot", "track", "strike", NULL};

static const char *const boundaries[] = {"closed", "open", "periodic", "no-slip", NULL};
static const char *const projections[] = {"auto", "exact", "coarse", NULL};
static const char *const advections[] = {"sharp", "smooth", NULL};
static const char *const shapes[] = {"sphere", "box", "capsule", "mesh", "body", NULL};
static const char *const view_modes[] = {"lit", "slice", "velocity", NULL};
static const char *const solid_styles[] = {"drawn", "holdout", "hidden", NULL};
static const char *const axes[] = {"x", "y", "z", NULL};
static const char *const up_axes[] = {"y", "z", NULL};
static const char *const pivots[] = {"origin", "middle", "base", NULL};
static const char *const unknown_policies[] = {"error", "ignore", "strike", NULL};
static const char *const green_ways[] = {"up", "down", NULL};
static const char *const grid_names[] = {"blender", "houdini", NULL};
static const char *const fades[] = {"none", "top", "all", NULL};
static const char *const timings[] = {"time", "peak", NULL};
static const char *const body_modes[] = {"shown", "stirring", "solid", NULL};

// clang-format off
#define SIDE(name, index) \
    {name, KEY_CHOICE, AT(domain.side[index]), "this side alone", .choices = boundaries}
#define SIDE_VELOCITY(name, index) \
    {name, KEY_VECTOR, AT(domain.side_velocity[index]), "m/s at which a no-slip side slides", -FAST, FAST}

static const scene_key domain_keys[] = {
    {"size", KEY_VECTOR, AT(domain.size), "metres along x, y and z: 1, 2, 1, or the grid's shape", 1e-4, FAR},
    {"origin", KEY_VECTOR, AT(domain.origin), "the lowest corner, in metres: 0, 0, 0, or round the performers", -FAR, FAR},
    {"margin", KEY_FLOAT, AT(domain.margin), "metres of air round the performers, without a size", 0, FAR},
    {"grid", KEY_GRID, AT(domain.grid), "cubic cells along x, y and z: 40x80x40, or the size's shape", 1, 2048},
    {"cell_size", KEY_FLOAT, AT(domain.cell_size), "metres; stands in for the size or the grid", 1e-6, FAR},
    {"boundary", KEY_CHOICE, AT(domain.boundary), "all six sides", .choices = boundaries},
    SIDE("left", SMOKE_SIDE_LEFT),
    SIDE("right", SMOKE_SIDE_RIGHT),
    SIDE("bottom", SMOKE_SIDE_BOTTOM),
    SIDE("top", SMOKE_SIDE_TOP),
    SIDE("front", SMOKE_SIDE_FRONT),
    SIDE("back", SMOKE_SIDE_BACK),
    SIDE_VELOCITY("left_velocity", SMOKE_SIDE_LEFT),
    SIDE_VELOCITY("right_velocity", SMOKE_SIDE_RIGHT),
    SIDE_VELOCITY("bottom_velocity", SMOKE_SIDE_BOTTOM),
    SIDE_VELOCITY("top_velocity", SMOKE_SIDE_TOP),
    SIDE_VELOCITY("front_velocity", SMOKE_SIDE_FRONT),
    SIDE_VELOCITY("back_velocity", SMOKE_SIDE_BACK),
    {"projection", KEY_CHOICE, AT(domain.projection), "how the pressure is solved", .choices = projections},
    {"block_size", KEY_INTEGER, AT(domain.block_size), "cells along a block of the coarse projection", 2, 16},
};

/* [smoke] has all but the first. */
static const scene_key change_keys[] = {
    {"time", KEY_DOUBLE, AT(physics.time), "seconds; from then on these keys replace those of [smoke]", 0, LONG},
    {"buoyancy", KEY_FLOAT, AT(physics.solver.buoyancy), "upward m/s^2 per unit of density", -1e3, 1e3},
    {"heat_buoyancy", KEY_FLOAT, AT(physics.solver.heat_buoyancy), "upward m/s^2 per unit of temperature", -1e3, 1e3},
    {"vorticity", KEY_FLOAT, AT(physics.solver.vorticity), "keeps eddies spinning: 0.1 is gentle, 1 wild", 0, 10},
    {"eddy_size", KEY_FLOAT, AT(physics.solver.eddy_size), "metres across those eddies; 0 gives 0.025 in a room 1 to 4 m wide", 0, 1e4},
    {"dissipation", KEY_FLOAT, AT(physics.solver.dissipation), "1/s at which smoke fades", 0, 1e3},
    {"cooling", KEY_FLOAT, AT(physics.solver.cooling), "1/s at which heat fades", 0, 1e3},
    {"viscosity", KEY_FLOAT, AT(physics.solver.viscosity), "m^2/s", 0, 1e3},
    {"wind", KEY_VECTOR, AT(physics.solver.wind), "m/s outside open sides", -1e3, 1e3},
    {"wind_drag", KEY_FLOAT, AT(physics.solver.wind_drag), "1/s at which all the air approaches the wind", 0, 1e3},
    {"turbulence", KEY_FLOAT, AT(physics.solver.turbulence), "m/s^2 with which noise stirs thick smoke; otherwise 0 with no buoyancy or vorticity", 0, 1e3},
    {"turbulence_size", KEY_FLOAT, AT(physics.solver.turbulence_size), "metres across its swirls; 0 gives 0.25 in a room 1 to 4 m wide", 0, 1e4},
    {"seed", KEY_INTEGER, AT(physics.solver.seed), "chooses that noise, and the sources'", 0, INT32_MAX},
    {"burn_rate", KEY_FLOAT, AT(physics.solver.burn_rate), "1/s at which hot fuel burns", 0, 1e3},
    {"soot", KEY_FLOAT, AT(physics.solver.soot), "density made by a unit of fuel", 0, 1e3},
    {"expansion", KEY_FLOAT, AT(physics.solver.expansion), "volumes of air made by a unit of fuel; 4 explodes", 0, 1e3},
    {"flame_turbulence", KEY_FLOAT, AT(physics.solver.flame_turbulence), "m/s^2 with which noise stirs flames", 0, 1e3},
    {"clearing", KEY_FLOAT, AT(physics.solver.clearing), "smoke that fire has warmed fades as if this much denser; otherwise less if soot is changed, and 0 with other smoke", 0, 1e3},
    {"advection", KEY_CHOICE, AT(physics.solver.advection), "how smoke is carried", .choices = advections},
};

static const scene_key shot_keys[] = {
    {"fps", KEY_DOUBLE, AT(shot.fps), "frames per second, such as 25 or 30000/1001", 0.01, 10000},
    {"frames", KEY_INTEGER, AT(shot.frames), "how many; otherwise until the tail ends", 1, 1e9},
    {"tail", KEY_DOUBLE, AT(shot.tail), "seconds to go on after the last gesture", 0, LONG},
    {"start_frame", KEY_INTEGER, AT(shot.start_frame), "the number of the first frame", 0, 1e9},
    {"start_time", KEY_DOUBLE, AT(shot.start_time), "seconds at which it begins; otherwise 0, or where the take does", 0, LONG},
    {"preroll", KEY_DOUBLE, AT(shot.preroll), "seconds to simulate before that", 0, 3600},
    {"substeps", KEY_INTEGER, AT(shot.substeps), "solver steps per frame", 1, 100},
    {"size", KEY_PIXELS, AT(shot.size), "of pictures, in pixels", 1, 16384},
    {"depth", KEY_TEXT, AT(shot.depth), "EXR files, such as z%04d.exr, whose depth hides what is behind it"},
    {"flipbook", KEY_PIXELS, AT(shot.flipbook), "a flipbook's columns and rows", 1, 64},
    {"flipbook_green", KEY_CHOICE, AT(shot.flipbook_green), "the motion that its green stands for", .choices = green_ways},
};

static const scene_key detail_keys[] = {
    {"upsample", KEY_FACTOR, AT(detail.upsample), "voxels along a cell; otherwise 1 in volumes and 4 in pictures", 1, 8},
    {"resolution", KEY_FACTOR, AT(detail.resolution), "voxels along a cell that carry wisps", 2, 8},
    {"strength", KEY_FLOAT, AT(detail.strength), "how hard small eddies stir; 0 only upsamples", 0, 10},
    {"sharpness", KEY_FLOAT, AT(detail.sharpness), "how well wisps keep their edges", 0, 1},
    {"seed", KEY_INTEGER, AT(detail.seed), "chooses the eddies", 0, INT32_MAX},
};

static const scene_key camera_keys[] = {
    {"yaw", KEY_FLOAT, AT(view.yaw), "degrees round towards +x", -3600, 3600},
    {"pitch", KEY_FLOAT, AT(view.pitch), "degrees looking down", -89, 89},
    {"field_of_view", KEY_FLOAT, AT(view.field_of_view), "degrees from top to bottom", 0.1, 170},
    {"distance", KEY_FLOAT, AT(view.distance), "metres to the target; 0 fits the domain", 0, FAR},
    {"zoom", KEY_FLOAT, AT(view.zoom), "divides the distance", 0.01, 100},
    {"target", KEY_VECTOR, AT(view.target), "metres from the middle of the domain; with a position, in the world", -FAR, FAR},
    {"margin_low", KEY_VECTOR, AT(view.margin_low), "metres to show beyond the low sides", 0, FAR},
    {"margin_high", KEY_VECTOR, AT(view.margin_high), "metres to show beyond the high sides", 0, FAR},
    {"position", KEY_VECTOR, AT(view.position), "metres; it then stands there, and does not orbit", -FAR, FAR},
    {"rotation", KEY_VECTOR, AT(camera.angles), "degrees about x, then y, then z, in place of a target", -3600, 3600},
    {"roll", KEY_FLOAT, AT(view.roll), "degrees that its top leans to its left", -3600, 3600},
    {"focal_length", KEY_FLOAT, AT(camera.focal_length), "millimetres, in place of field_of_view", 1, 1e4},
    {"sensor", KEY_FLOAT, AT(camera.sensor), "millimetres along the picture's longer side", 1, 1e3},
    {"orthographic", KEY_SWITCH, AT(view.orthographic), "makes the rays parallel, as an ortho_height does"},
    {"ortho_height", KEY_FLOAT, AT(view.ortho_height), "metres from top to bottom; 0 fits the domain", 0, FAR},
    {"shift_x", KEY_FLOAT, AT(view.shift_x), "moves the frame right, in heights of the picture", -100, 100},
    {"shift_y", KEY_FLOAT, AT(view.shift_y), "and up", -100, 100},
    {"keyframes", KEY_FILE, AT(camera.keyframes), "a glTF, GLB or CSV file that places and moves it"},
    {"name", KEY_TEXT, AT(camera.name), "which of that file's cameras"},
    {"offset", KEY_DOUBLE, AT(camera.offset), "seconds added to the keyframes' clock", -LONG, LONG},
    {"smooth", KEY_SWITCH, AT(camera.smooth), "eases along a curve through the keyframes"},
    {"loop", KEY_SWITCH, AT(camera.loop), "repeats the keyframes"},
};

static const scene_key light_keys[] = {
    {"direction", KEY_VECTOR, AT(view.light_direction), "towards the light", -FAR, FAR},
    {"color", KEY_COLOR, AT(view.light_color), "sRGB", 0, 1},
    {"intensity", KEY_FLOAT, AT(view.light_intensity), "of the direct light", 0, 100},
    {"ambient_color", KEY_COLOR, AT(view.ambient_color), "sRGB", 0, 1},
    {"ambient_intensity", KEY_FLOAT, AT(view.ambient_intensity), "of the light from all round", 0, 100},
};

static const scene_key render_keys[] = {
    {"smoke_color", KEY_COLOR, AT(view.smoke_color), "sRGB", 0, 1},
    {"extinction", KEY_FLOAT, AT(render.extinction), "optical depth of a metre of unit density; 18 in a room 1 to 4 m wide", 0, 1e6},
    {"opacity", KEY_FLOAT, AT(view.opacity), "in its place, that across the domain's shortest side", 0, 1e4},
    {"forward_scattering", KEY_FLOAT, AT(view.forward_scattering), "brightens smoke against a back light", 0, 0.9},
    {"fire_intensity", KEY_FLOAT, AT(view.fire_intensity), "scales the flames' brightness", 0, 1000},
    {"fire_light", KEY_FLOAT, AT(view.fire_light), "scales the light that they cast", 0, 1000},
    {"fire_temperature", KEY_FLOAT, AT(view.fire_temperature), "shifts their hue: 2 is pale, and 8 blue", 0, 20},
    {"tone_map", KEY_SWITCH, AT(view.tone_map), "levels fire and highlights off below white"},
    {"shadow", KEY_FLOAT, AT(view.shadow), "scales the smoke's shadows", 0, 100},
    {"edge_fade", KEY_FLOAT, AT(view.edge_fade), "share of the domain over which smoke fades at its edges", 0, 0.5},
    {"background_color", KEY_COLOR, AT(view.background_color), "sRGB", 0, 1},
    {"floor_color", KEY_COLOR, AT(view.floor_color), "sRGB", 0, 1},
    {"obstacle_color", KEY_COLOR, AT(view.obstacle_color), "sRGB", 0, 1},
    {"capsule_color", KEY_COLOR, AT(view.capsule_color), "sRGB, of bodies", 0, 1},
    {"floor", KEY_SWITCH, AT(view.floor), "draws a floor"},
    {"transparent", KEY_SWITCH, AT(view.transparent), "leaves out the background"},
    {"bodies", KEY_CHOICE, AT(view.bodies), "a holdout hides smoke, and leaves a hole", .choices = solid_styles},
    {"obstacles", KEY_CHOICE, AT(view.obstacles), "likewise", .choices = solid_styles},
    {"mode", KEY_CHOICE, AT(view.mode), "what is drawn", .choices = view_modes},
    {"slice_axis", KEY_CHOICE, AT(view.slice_axis), "the axis that a slice lies across", .choices = axes},
    {"slice_position", KEY_FLOAT, AT(view.slice_position), "0 to 1 along it", 0, 1},
    {"slice_range", KEY_FLOAT, AT(view.slice_range), "the density, or m/s, drawn brightest", 1e-6, 1e6},
};

static const scene_key vdb_keys[] = {
    {"up", KEY_CHOICE, AT(vdb.z_up), "y for Houdini, z for Blender", .choices = up_axes},
    {"half", KEY_SWITCH, AT(vdb.half), "stores 16-bit floats"},
    {"compress", KEY_SWITCH, AT(vdb.compress), "zlib: a little smaller, much slower"},
    {"temperature", KEY_SWITCH, AT(vdb.temperature), "adds that grid"},
    {"velocity", KEY_SWITCH, AT(vdb.velocity), "adds that grid"},
    {"threshold", KEY_FLOAT, AT(vdb.threshold), "values up to this are left out", 0, 1e3},
    {"names", KEY_CHOICE, AT(vdb.houdini_names), "houdini has Cd and vel for color and velocity", .choices = grid_names},
    {"fade", KEY_CHOICE, AT(volumes.fade), "where smoke fades as in pictures; top if upsampled", .choices = fades},
};

static const scene_key actions_keys[] = {
    {"speed", KEY_FLOAT, AT(actions.speed), "scales how fast every action blows", 0, 100},
    {"size", KEY_FLOAT, AT(actions.size), "scales their default radii", 0.01, 100},
    {"smoke", KEY_FLOAT, AT(actions.smoke), "scales the smoke that they emit; otherwise 0 with fuel", 0, 100},
    {"heat", KEY_FLOAT, AT(actions.heat), "temperature per unit of the density emitted", -100, 100},
    {"fuel", KEY_FLOAT, AT(actions.fuel), "lit fuel in place of a unit of smoke: 1 makes them fire", 0, 100},
    {"color", KEY_COLOR, AT(actions.color), "sRGB, of their smoke", 0, 1},
    {"unknown", KEY_CHOICE, AT(actions.unknown), "for a gesture that is not bound", .choices = unknown_policies},
    {"timing", KEY_CHOICE, AT(actions.timing), "the column that they start at; peak with a performer", .choices = timings},
};

static const scene_key gesture_keys[] = {
    {"action", KEY_CHOICE, AT(binding.action), "what the gesture does", .choices = action_names},
    {"strength", KEY_FLOAT, AT(binding.strength), "multiplies the timeline's", 0, TIMELINE_MAX_STRENGTH},
    {"position", KEY_VECTOR, AT(binding.position), "0 to 1 across the domain", 0, 1},
    {"direction", KEY_VECTOR, AT(binding.direction), "of a shot or a strike", -FAR, FAR},
    {"joint", KEY_TEXT, AT(binding.joint), "the performer's joint that it comes from"},
    {"performer", KEY_TEXT, AT(binding.performer), "whose; otherwise the first's"},
    {"radius", KEY_FLOAT, AT(binding.radius), "metres", 1e-6, FAST},
    {"duration", KEY_DOUBLE, AT(binding.duration), "seconds", 0, LONG},
    {"override", KEY_SWITCH, AT(binding.override), "these win over the timeline's own"},
    {"smoke", KEY_FLOAT, AT(binding.smoke), "replaces actions.smoke", 0, 100},
    {"heat", KEY_FLOAT, AT(binding.heat), "replaces actions.heat", -100, 100},
    {"fuel", KEY_FLOAT, AT(binding.fuel), "replaces actions.fuel", 0, 100},
    {"color", KEY_COLOR, AT(binding.color), "replaces actions.color and the performer's smoke_color", 0, 1},
};

/* [obstacle] has the first OBSTACLE_KEY_COUNT. */
enum { OBSTACLE_KEY_COUNT = 17 };
static const scene_key source_keys[] = {
    {"shape", KEY_CHOICE, AT(object.shape), "otherwise it follows from the keys given", .choices = shapes},
    {"position", KEY_VECTOR, AT(object.place.position), "metres: the centre, first end or origin", -FAR, FAR},
    {"radius", KEY_FLOAT, AT(object.radius), "metres, of a sphere, a capsule or a body's bones", 1e-6, FAR},
    {"size", KEY_VECTOR, AT(object.size), "a box's edges, in metres", 0, FAR},
    {"end", KEY_VECTOR, AT(object.end), "a capsule's other end, in metres", -FAR, FAR},
    {"rotation", KEY_VECTOR, AT(object.place.rotation), "degrees about x, then y, then z", -3600, 3600},
    {"mesh", KEY_FILE, AT(object.mesh), "an OBJ file"},
    {"scale", KEY_FLOAT, AT(object.place.scale), "metres per unit of a mesh or a body", 1e-9, FAR},
    {"up", KEY_CHOICE, AT(object.place.up), "the axis that is up in their files", .choices = up_axes},
    {"pivot", KEY_CHOICE, AT(object.pivot), "the point of a mesh that is at its position", .choices = pivots},
    {"keyframes", KEY_FILE, AT(object.keyframes), "a CSV file that moves it, or a body's track"},
    {"joints", KEY_TEXT, AT(object.joints), "a body's chains: shoulder > elbow > hand, hip > knee; or all"},
    {"joint", KEY_TEXT, AT(object.joint), "a performer's joint that carries it"},
    {"performer", KEY_TEXT, AT(object.performer), "whose joints; otherwise the first's"},
    {"loop", KEY_SWITCH, AT(object.place.loop), "repeats the keyframes"},
    {"start", KEY_DOUBLE, AT(object.start), "seconds; otherwise it is there in the preroll too", -LONG, LONG},
    {"duration", KEY_DOUBLE, AT(object.duration), "seconds from its start; otherwise for ever", 0, LONG},

    {"period", KEY_DOUBLE, AT(object.period), "seconds after which it starts again", 1e-3, LONG},
    {"rate", KEY_FLOAT, AT(object.source.rate), "density added per second; otherwise 0 with fuel", 0, 1e6},
    {"heat", KEY_FLOAT, AT(object.source.heat), "temperature added per second", -1e6, 1e6},
    {"fuel", KEY_FLOAT, AT(object.source.fuel), "lit fuel added per second: 6 is a campfire", 0, 1e6},
    {"unlit", KEY_SWITCH, AT(object.source.unlit), "its fuel waits for heat from elsewhere"},
    {"color", KEY_COLOR, AT(object.color), "sRGB, of its smoke and soot", 0, 1},
    {"noise", KEY_FLOAT, AT(object.source.noise), "how unevenly it emits; otherwise 0 with absorption, or no vorticity", 0, 1},
    {"noise_size", KEY_FLOAT, AT(object.source.noise_size), "metres across its patches; 0 suits its shape", 0, 1e4},
    {"absorption", KEY_FLOAT, AT(object.source.absorption), "1/s at which smoke within it goes", 0, 1e6},
    {"softness", KEY_FLOAT, AT(object.source.softness), "how much of its edge fades", 0, 1},
    {"velocity", KEY_VECTOR, AT(object.source.velocity), "m/s that the air is dragged towards", -1e3, 1e3},
    {"spin", KEY_VECTOR, AT(object.source.spin), "rad/s of turning added to that", -1e3, 1e3},
    {"drag", KEY_FLOAT, AT(object.source.drag), "1/s: 30 with a velocity or spin, else 0", 0, 1e6},
    {"acceleration", KEY_VECTOR, AT(object.source.acceleration), "m/s^2 given to the air", -FAST, FAST},
    {"inherit", KEY_FLOAT, AT(object.source.inherit), "the share of its own velocity that it gives the air", -10, 10},
};

static const scene_key performer_keys[] = {
    {"take", KEY_FILE, AT(object.keyframes), "a track of joints, as `mocap convert` writes"},
    {"offset", KEY_DOUBLE, AT(object.offset), "seconds added to the take's clock", -LONG, LONG},
    {"loop", KEY_SWITCH, AT(object.place.loop), "repeats the take"},
    {"mode", KEY_CHOICE, AT(object.mode), "what the body does to the air", .choices = body_modes},
    {"visible", KEY_SWITCH, AT(object.visible), "draws the body"},
    {"color", KEY_COLOR, AT(object.color), "sRGB; otherwise render.capsule_color", 0, 1},
    {"smoke_color", KEY_COLOR, AT(object.smoke_color), "sRGB, of their gestures; otherwise actions.color", 0, 1},
    {"thickness", KEY_FLOAT, AT(object.thickness), "scales the limbs' radii", 0.01, 100},
    {"joints", KEY_TEXT, AT(object.joints), "chains to use in place of the whole body"},
    {"position", KEY_VECTOR, AT(object.place.position), "metres: where the take's origin goes", -FAR, FAR},
    {"rotation", KEY_VECTOR, AT(object.place.rotation), "degrees about x, then y, then z", -3600, 3600},
    {"scale", KEY_FLOAT, AT(object.place.scale), "metres per unit of the take; otherwise found from the body", 1e-9, FAR},
    {"up", KEY_CHOICE, AT(object.place.up), "the axis that is up in the take", .choices = up_axes},
};

static const scene_key prop_keys[] = {
    {"model", KEY_FILE, AT(prop.model), "a file from `modal build`"},
    {"position", KEY_VECTOR, AT(prop.position), "metres; otherwise the middle of the floor", -FAR, FAR},
    {"rotation", KEY_VECTOR, AT(prop.rotation), "degrees about x, then y, then z", -3600, 3600},
    {"up", KEY_CHOICE, AT(prop.up), "the axis that is up in the model", .choices = up_axes},
    {"pivot", KEY_CHOICE, AT(prop.pivot), "the point of it that is at its position", .choices = pivots},
    {"color", KEY_COLOR, AT(prop.color), "sRGB; otherwise render.obstacle_color", 0, 1},
    {"solid", KEY_SWITCH, AT(prop.solid), "the air goes round it"},
    {"drag", KEY_FLOAT, AT(prop.drag), "scales the air's force on it", 0, 1000},
    {"volume", KEY_FLOAT, AT(prop.volume), "scales its sound", 0, 1000},
};
// clang-format on

static void domain_defaults(section_values *values) {
    smoke_solver_options solver;
    smoke_solver_options_init(&solver, sizeof solver);
    values->domain = (domain_settings){.size = UNDECIDED,
                                       .margin = NAN,
                                       .cell_size = NAN,
                                       .boundary = SMOKE_BOUNDARY_CLOSED,
                                       .side = {-1, -1, -1, -1, -1, -1},
                                       .projection = solver.projection,
                                       .block_size = solver.block_size};
}

/* Gestures need smoke that goes where it is sent, and clears in time for the next one. */
static void physics_defaults(section_values *values) {
    smoke_solver_options *solver = &values->physics.solver;
    smoke_solver_options_init(solver, sizeof *solver);
    solver->buoyancy = 0.25f;
    solver->vorticity = 0.35f;
    solver->dissipation = 0.8f;
    solver->cooling = 0.5f;
    solver->turbulence = 0.3f;
    solver->clearing = 0.035f;
}

/* An axis that a change leaves out stays as it is. */
static void change_defaults(section_values *values) {
    physics_defaults(values);
    values->physics.solver.wind = (airbend_vec3)UNDECIDED;
}

static void shot_defaults(section_values *values) {
    values->shot = (shot_settings){.fps = 24,
                                   .tail = 3,
                                   .start_time = NAN,
                                   .start_frame = 1,
                                   .substeps = 1,
                                   .size = {512, 512},
                                   .flipbook = {8, 8}};
}

static void detail_defaults(section_values *values) {
    smoke_detail_options detail;
    smoke_detail_options_init(&detail, sizeof detail);
    values->detail = (detail_settings){
        .seed = (int32_t)detail.seed, .strength = detail.strength, .sharpness = detail.sharpness};
}

static void view_defaults(section_values *values) {
    smoke_view_init(&values->view, sizeof values->view);
}

static void camera_defaults(section_values *values) {
    values->camera = (camera_settings){.angles = UNDECIDED, .focal_length = NAN, .sensor = 36};
    view_defaults(values);
    values->view.target = (airbend_vec3)UNDECIDED;
}

static void render_defaults(section_values *values) {
    view_defaults(values);
    values->render.view.opacity = values->render.extinction = NAN;
}

static void vdb_defaults(section_values *values) {
    smoke_vdb_options_init(&values->vdb, sizeof values->vdb);
    values->volumes.fade = -1;
}

static void actions_defaults(section_values *values) {
    values->actions = (action_settings){
        .speed = 1, .size = 1, .smoke = 1, .color = UNDECIDED, .unknown = -1, .timing = -1};
}

static void gesture_defaults(section_values *values) {
    values->binding = (binding_settings){.duration = NAN,
                                         .action = -1,
                                         .position = UNDECIDED,
                                         .direction = UNDECIDED,
                                         .strength = 1,
                                         .radius = NAN,
                                         .smoke = NAN,
                                         .heat = NAN,
                                         .fuel = NAN,
                                         .color = UNDECIDED};
}

static void object_defaults(section_values *values) {
    values->object = (object_settings){
        .start = NAN,
        .duration = NAN,
        .shape = -1,
        .place = {.position = UNDECIDED, .scale = NAN},
        .size = UNDECIDED,
        .end = UNDECIDED,
        .radius = NAN,
        .period = NAN,
        .color = UNDECIDED,
        .smoke_color = UNDECIDED,
        .source = {sizeof(smoke_source), .rate = 4, .softness = 0.5f, .drag = NAN, .noise = 0.7f}};
}

static void performer_defaults(section_values *values) {
    object_defaults(values);
    object_settings *body = &values->object;
    body->shape = OBJECT_BODY;
    body->mode = SMOKE_BODY_STIRRING;
    body->visible = 1;
    body->thickness = 1;
    body->place.position = (airbend_vec3){0};
    body->place.up = -1;
}

static void prop_defaults(section_values *values) {
    values->prop = (prop_settings){.position = UNDECIDED,
                                   .color = UNDECIDED,
                                   .pivot = PIVOT_BASE,
                                   .solid = 1,
                                   .drag = 1,
                                   .volume = 1};
}

const section_type section_types[SECTION_KIND_COUNT] = {
    [SECTION_DOMAIN] = {"domain", domain_keys, COUNT_OF(domain_keys), domain_defaults},
    [SECTION_SMOKE] = {"smoke", change_keys + 1, COUNT_OF(change_keys) - 1, physics_defaults},
    [SECTION_SHOT] = {"shot", shot_keys, COUNT_OF(shot_keys), shot_defaults},
    [SECTION_DETAIL] = {"detail", detail_keys, COUNT_OF(detail_keys), detail_defaults},
    [SECTION_CAMERA] = {"camera", camera_keys, COUNT_OF(camera_keys), camera_defaults},
    [SECTION_LIGHT] = {"light", light_keys, COUNT_OF(light_keys), view_defaults},
    [SECTION_RENDER] = {"render", render_keys, COUNT_OF(render_keys), render_defaults},
    [SECTION_VDB] = {"vdb", vdb_keys, COUNT_OF(vdb_keys), vdb_defaults},
    [SECTION_ACTIONS] = {"actions", actions_keys, COUNT_OF(actions_keys), actions_defaults},
    [SECTION_GESTURE] = {"gesture", gesture_keys, COUNT_OF(gesture_keys), gesture_defaults},
    [SECTION_SOURCE] = {"source", source_keys, COUNT_OF(source_keys), object_defaults},
    [SECTION_OBSTACLE] = {"obstacle", source_keys, OBSTACLE_KEY_COUNT, object_defaults},
    [SECTION_CHANGE] = {"change", change_keys, COUNT_OF(change_keys), change_defaults},
    [SECTION_PERFORMER] = {"performer", performer_keys, COUNT_OF(performer_keys),
                           performer_defaults},
    [SECTION_PROP] = {"prop", prop_keys, COUNT_OF(prop_keys), prop_defaults},
};
