// Placing cameras. Each call sets the position and the rotation, and keeps the projection.
#pragma once

#include "diorama/stream.h"

// Puts the camera at `eye`, facing `target`. `up` may be NULL for +Y.
DIO_API void dio_camera_look_at(dio_camera *camera, const double eye[3], const double target[3],
                                const double up[3]);

// Places it by a row-major 4x4 camera-to-world matrix in OpenCV's axes: +X right, +Y down, +Z
// forward.
DIO_API void dio_camera_from_opencv(dio_camera *camera, const double pose[16]);

// Looks at the target's scene from a distance at which it fills the picture. `direction` points
// from the scene to the camera, and may be NULL for a three-quarter view from above. It puts
// the camera in world space, sets an orthographic one's height, and makes a `fov` of zero 35
// degrees.
DIO_API void dio_camera_frame(dio_camera *camera, dio_target *target, const double direction[3]);

// The same, from far enough that the scene stays in the picture while dio_camera_orbit takes the
// camera all the way around the middle of dio_scene_bounds.
DIO_API void dio_camera_frame_orbit(dio_camera *camera, dio_target *target,
                                    const double direction[3]);

// Carries the camera around the vertical line through `pivot`, counter-clockwise from above.
DIO_API void dio_camera_orbit(dio_camera *camera, const double pivot[3], double radians);
