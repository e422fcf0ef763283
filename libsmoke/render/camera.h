/* The camera of a smoke_view, as rays. Like the rest of the renderer it measures in cells from the
 * domain's lowest corner. */
#ifndef LIBSMOKE_RENDER_CAMERA_H
#define LIBSMOKE_RENDER_CAMERA_H

#include "libsmoke/field/domain.h"

#include <smoke/render.h>

#define RADIANS_PER_DEGREE (PI_F / 180)
#define LEAST_FIELD_OF_VIEW 0.1f
#define MOST_FIELD_OF_VIEW 170.0f

/* The ray through the point (x, y) of the picture leaves the eye along top_left + x * right + y *
 * down. If it `is_parallel`, it starts that far from the eye instead, and runs forward. */
typedef struct camera {
    vec3 eye, forward, top_left, right, down;
    bool is_parallel;
    float pixel_size;  /* the length of right and of down */
    float pixel_angle; /* radians that a pixel takes up near the domain */
    vec3 middle;       /* of what is framed */
    float reach;       /* from the middle to its corners */
} camera;

/* For a picture of `width` x `height` whose rays are `scale` times as dense as its pixels. */
camera view_camera(const smoke_view *view, const domain_box *domain, int width, int height,
                   float scale);
/* As smoke_view_place, for a whole and checked view. */
void view_place(smoke_view *view, const domain_box *domain, float aspect);

#endif
