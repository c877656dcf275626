// Reading pictures and measurements back from a target.
#pragma once

#include "diorama/image.h"
#include "diorama/stream.h"

enum {
    DIO_PATH_SAMPLES = 64 // What the path tracer takes for a still by default.
};

// What a capture draws. By default, a still of the colour alone.
typedef struct dio_capture_options {
    // What to draw beside the colour; see dio_frame.
    bool light;
    bool depth;
    bool normals;
    bool ids;
    bool motion;
    bool no_color; // Skips shading, for when only measurements are wanted.

    // Draws as a live view would: distant meshes at less detail, with an error under half a pixel,
    // and one sample unless more are asked for. Measurements always use full detail.
    bool real_time;

    // Frames accumulated into the picture. By default, enough for smooth edges when the `aa` effect
    // is on, and one when it is off.
    //
    // The path tracer takes DIO_PATH_SAMPLES by default, and in real time one more than the last
    // capture. While the scene and the view stay as they are it keeps its samples, so that asking
    // for more costs only those that are added.
    uint32_t samples;

    bool no_denoise; // Leaves the noise in a path-traced still.

    // With `real_time` and the `frame_generation` effect: gives the colour halfway between the last
    // two states of the scene that were captured in real time, of which this is the second. After a
    // cut, or with only one, it gives that state itself.
    bool generated;
} dio_capture_options;

// What was not asked for is empty. Measurements are never filtered: each is the value at the
// pixel's centre, for the nearest surface whose alpha is at least a half, and 0 where there is
// none.
typedef struct dio_frame {
    dio_image color;   // Four bytes: sRGB with straight alpha.
    dio_image light;   // Four floats: linear, exposed but not tone-mapped, times alpha.
    dio_image depth;   // One float: metres along the view axis.
    dio_image normals; // Three floats: the unit shading normal in world space.
    dio_image ids;     // One uint32: the instance's label.
    dio_image motion;  // Two floats: pixels right and down since the frame before the last change.
} dio_frame;

// What a pixel or a ray meets.
typedef struct dio_hit {
    dio_key instance; // Zero if nothing was hit.
    uint32_t label;
    uint32_t part;
    uint32_t primitive; // The triangle, line or point, counted within the part.
    double position[3]; // In world space.
    float normal[3];
    double distance; // In metres from where the ray began.
} dio_hit;

typedef struct dio_ray {
    double origin[3];    // In world space.
    double direction[3]; // Of any length but zero.
    double max_distance; // In metres; 0 for no limit.
} dio_ray;

// Draws the scene with every batch that was submitted before the call. `options` may be NULL. Free
// the frame with dio_frame_free.
DIO_API bool dio_capture(dio_target *target, const dio_capture_options *options, dio_frame *frame,
                         dio_error *error);

// As dio_capture from each of `count` cameras, in place of the scene's own, into `count` frames.
// All show one state of the scene.
DIO_API bool dio_capture_views(dio_target *target, const dio_capture_options *options,
                               const dio_camera *cameras, size_t count, dio_frame *frames,
                               dio_error *error);

// Captures the colour into a POSIX shared-memory object that only this user can read, as four bytes
// a pixel with no header, and gives its width and height. `name` is a slash and up to 254 other
// bytes. An object of that name is replaced, so a few names taken in turn bound the memory even if
// nobody reads them. `options` and `size` may be NULL.
DIO_API bool dio_capture_shared(dio_target *target, const dio_capture_options *options,
                                const char *name, uint32_t size[2], dio_error *error);

// Removes the object, unless its reader already has.
DIO_API void dio_remove_shared(const char *name);

// Frees the frame's images and zeroes it.
DIO_API void dio_frame_free(dio_frame *frame);

// What the pixel at x, y from the top left shows.
DIO_API bool dio_pick(dio_target *target, uint32_t x, uint32_t y, dio_hit *hit, dio_error *error);

// Finds the nearest triangle or SDF object along each of `count` rays, with every batch that was
// submitted before the call. It needs no camera, and works on every device. Rays meet both sides of
// a triangle, and pass through the holes of masked materials, shadow catchers, lines and points. A
// hit's normal is the mesh's, on the side that the ray came from.
DIO_API bool dio_cast_rays(dio_target *target, const dio_ray *rays, size_t count, dio_hit *hits,
                           dio_error *error);
