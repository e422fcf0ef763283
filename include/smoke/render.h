/* Pictures of smoke, drawn on the CPU into your buffer. Colours in settings are sRGB from 0 to 1,
 * as a colour picker gives them, and angles are degrees. */
#ifndef SMOKE_RENDER_H
#define SMOKE_RENDER_H

#include <smoke/detail.h>

AIRBEND_BEGIN_DECLS

typedef struct smoke_renderer smoke_renderer;

typedef int32_t smoke_view_mode;
enum {
    SMOKE_VIEW_LIT = 0,
    SMOKE_VIEW_SLICE = 1,   /**< Density in one plane, from black through red to white. */
    SMOKE_VIEW_VELOCITY = 2 /**< Velocity in one plane: X, Y and Z as red, green and blue. */
};

/** How solid things appear. */
typedef int32_t smoke_solid_style;
enum {
    SMOKE_SOLID_DRAWN = 0,
    /** They hide what is behind them and shade the smoke, and leave a hole in the picture for the
     *  real thing to show through. */
    SMOKE_SOLID_HOLDOUT = 1,
    SMOKE_SOLID_HIDDEN = 2 /**< They are left out, with their shadows. */
};

/** How a picture is taken. The defaults suit a domain of any size and place. */
typedef struct smoke_view {
    uint64_t struct_size;

    /* Unless it has a position, below, the camera orbits a target. At yaw 0 and pitch 0 it looks
     * along -Z. */
    float yaw;           /**< Positive moves it towards +X. */
    float pitch;         /**< Positive looks down. Between -89 and 89. */
    float field_of_view; /**< Vertical, 0.1 to 170. */
    float distance;      /**< Metres to the target. The default, 0, fits the domain and margin. */
    float zoom;          /**< Divides the distance. Default 1. */
    airbend_vec3 target; /**< Metres from the middle of the domain and its margin. */
    /** Metres beyond the domain's low and high sides to keep in the picture. Default 0. */
    airbend_vec3 margin_low, margin_high;

    airbend_vec3 light_direction; /**< Towards the light, of any length. */
    airbend_vec3 light_color;
    float light_intensity;
    airbend_vec3 ambient_color;
    float ambient_intensity;

    airbend_vec3 smoke_color;
    /** Optical depth per unit of density across the domain's shortest side. */
    float opacity;
    float shadow; /**< Scales the opacity that light meets: 0 is no shadows from smoke. */
    /** Smoke fades towards the domain's sides over this share of its shortest side, and towards the
     *  top over twice as far, so that it doesn't show as a box. 0 to 0.5. */
    float edge_fade;

    airbend_vec3 background_color;
    airbend_vec3 floor_color;
    airbend_vec3 obstacle_color;
    airbend_vec3 capsule_color;
    int32_t floor; /**< Nonzero draws a floor under the domain. Default 1. */
    /** Nonzero leaves out the background, and of the floor keeps only shadows. Default 0. */
    int32_t transparent;

    smoke_view_mode mode;
    int32_t slice_axis;   /**< 0, 1 or 2: the plane is across X, Y or Z. Default 2. */
    float slice_position; /**< 0 to 1 across the domain. Default 0.5. */
    float slice_range;    /**< The density, or m/s, that is drawn brightest. Default 1. */

    /** 0 to 1: see <smoke/budget.h>. Below 1, the default, a smaller picture is drawn and
     *  enlarged to fill yours. */
    float quality;

    smoke_solid_style bodies, obstacles; /**< Default drawn. */

    /** Metres. The default, NaN, orbits. With a position, `target` is a point in the world too,
     *  and yaw, pitch, distance and zoom are not used. */
    airbend_vec3 position;
    /** With a position: turns a camera that looks along -Z with +Y up, as in glTF. The default,
     *  all 0, looks at the target. */
    airbend_quat rotation;
    float roll; /**< Then turns it about its line of sight. Positive leans its top to its left. */
    int32_t orthographic; /**< Nonzero makes the rays parallel. Default 0. */
    /** Metres from the bottom to the top of an orthographic picture. 0 fits the domain. */
    float ortho_height;
    /** Moves the frame right and up without turning the camera, in heights of the picture. */
    float shift_x, shift_y;

    /** How much smoke favours sending light onwards, which gives it a bright rim against a back
     *  light. From 0, the same in all directions, to 0.9. Default 0.5. */
    float forward_scattering;
    float fire_intensity; /**< Scales the flames' brightness, and 0 leaves them out. Default 1. */
    float fire_light;     /**< Scales the light that they cast. Default 1. */
    /** Scales the temperature that gives them their hue: 2 is pale, and 8 blue. Default 1. */
    float fire_temperature;
    /** Nonzero, the default, levels fire and the smoke's highlights off below white. At 0 they are
     *  linear, and in passes go beyond 1. */
    int32_t tone_map;
    int32_t reserved;
} smoke_view;

/** Fills in the defaults. Pass sizeof *view. */
AIRBEND_API void smoke_view_init(smoke_view *view, size_t size);

/** Turns an orbiting camera into one with a position, rotation and ortho_height, which sees the
 *  same. origin and size are the domain's lowest corner and its sides, in metres, and aspect is the
 *  picture's width over its height. */
AIRBEND_API airbend_status smoke_view_place(smoke_view *view, airbend_vec3 origin,
                                            airbend_vec3 size, float aspect, airbend_error *error);

/** The matrices of a view that has been placed, as OpenGL has them: column after column, looking
 *  along -Z, with depths from -1 at `near_depth` metres to 1 at `far_depth`. */
AIRBEND_API airbend_status smoke_view_get_matrices(const smoke_view *view, float aspect,
                                                   float near_depth, float far_depth,
                                                   float world_to_camera[16], float projection[16],
                                                   airbend_error *error);
/** Takes the camera from such matrices, perspective or orthographic, centred or not. The
 *  projection may have any range of depths, and Vulkan's downward Y. Pixels are square, so its
 *  height is kept, and the width follows from the picture's. */
AIRBEND_API airbend_status smoke_view_set_matrices(smoke_view *view,
                                                   const float world_to_camera[16],
                                                   const float projection[16],
                                                   airbend_error *error);

/** Triangles in any winding, drawn smooth except where they meet at a sharp edge. A mesh may move
 *  and change between pictures; one that only moves costs less. */
typedef struct smoke_mesh {
    const airbend_vec3 *vertices; /**< Metres, in the mesh's own frame. */
    const uint32_t *triangles;    /**< Three vertex indices each. */
    size_t vertex_count, triangle_count;
    airbend_vec3 position; /**< Where its origin is. */
    airbend_quat rotation; /**< About position. All zero means none. */
    airbend_vec3 color;    /**< One with a NaN stands for obstacle_color. */
} smoke_mesh;

/** What is in a picture. Zero it, set struct_size and fill in what you have. Nothing is kept. */
typedef struct smoke_subject {
    uint64_t struct_size;
    const smoke_detail *detail; /**< The smoke. */
    /** Its density is drawn as it is when detail is NULL, and its velocity is for that view. Its
     *  solid cells are drawn as obstacles, except where one of the shapes below accounts for them.
     *  May be NULL. */
    const smoke_flow *flow;
    const smoke_shape *obstacles; /**< Forms are skipped here, and drawn from the solid cells. */
    size_t obstacle_count;
    const smoke_shape *capsules; /**< A body, in capsule_color, inside the domain or out. */
    size_t capsule_count;
    /** One for each capsule, or NULL. One with a NaN stands for capsule_color. */
    const airbend_vec3 *capsule_colors;
    const smoke_shape *hidden; /**< These account for solid cells, and are not drawn. */
    size_t hidden_count;
    AIRBEND_PAD_32
    const smoke_mesh *meshes; /**< Obstacles. Each accounts for the solid cells in its box. */
    size_t mesh_count;
} smoke_subject;

/** threads may be NULL. You own *out. */
AIRBEND_API airbend_status smoke_renderer_create(const airbend_threads *threads,
                                                 smoke_renderer **out, airbend_error *error);
AIRBEND_API void smoke_renderer_free(smoke_renderer *renderer);

/** Draws width x height pixels, 1 to 16384 each way, as sRGB bytes r,g,b,a with straight alpha.
 *  The top row is first, and rows are `stride` bytes apart, or packed if that is 0. view may be
 *  NULL. The picture depends on nothing drawn before, and memory is allocated only when more is
 *  needed than ever before. A renderer draws one picture at a time. */
AIRBEND_API airbend_status smoke_renderer_draw(smoke_renderer *renderer, const smoke_view *view,
                                               const smoke_subject *subject, uint8_t *rgba,
                                               int32_t width, int32_t height, size_t stride,
                                               airbend_error *error);

/** A picture in parts, for compositing. Zero it, set struct_size and the size, and point to the
 *  planes that you want. Each has width x height packed pixels, with the top row first. Colours are
 *  linear, with sRGB's primaries, and premultiplied. Depths are metres along the camera's axis. */
typedef struct smoke_passes {
    uint64_t struct_size;
    int32_t width, height;
    /** The depth of your own scene, which is held out: it hides whatever is behind it. Where it has
     *  nothing, give infinity, or anything that is not above 0. */
    const float *depth_in;

    uint8_t *rgba;  /**< The picture as smoke_renderer_draw gives it. */
    float *picture; /**< r,g,b,a: the sum of the next three. */
    float *smoke;   /**< r,g,b,a: the smoke, in the view's lights. */
    float *fire;    /**< r,g,b: flames, and the glow that they give the smoke. */
    /** r,g,b,a: what shows of the drawn solids, the floor and the background. In a transparent
     *  picture, the floor is its shadows, as black. */
    float *backdrop;
    /** How much shadows darken the floor, from 0 to 1, whatever smoke is in front. Where something
     *  is held out, it is the smoke's shadow on that, which the picture leaves out. */
    float *shadow;
    /** The mean depth of the smoke, flames and drawn solids, weighted by how much each shows.
     *  Infinity where there are none. */
    float *depth;
    /** x,y: the mean velocity of the smoke and flames, weighted likewise, in pixels a second to the
     *  right and down, as a still camera sees it. 0 unless the subject's flow has velocity. */
    float *motion;
    AIRBEND_PAD_32
} smoke_passes;

/** Draws a lit picture's passes, always at full quality. Otherwise as smoke_renderer_draw. */
AIRBEND_API airbend_status smoke_renderer_draw_passes(smoke_renderer *renderer,
                                                      const smoke_view *view,
                                                      const smoke_subject *subject,
                                                      const smoke_passes *passes,
                                                      airbend_error *error);

AIRBEND_END_DECLS
#endif
