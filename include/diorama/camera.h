// Placing cameras. Each call sets the position and the rotation, and keeps the projection.
#pragma once

#include "diorama/stream.h"

// `up` may be NULL for +Y.
DIO_API void dio_camera_look_at(dio_camera *camera, const double eye[3], const double target[3],
                                const double up[3]);

// From a row-major 4x4 camera-to-world matrix in OpenCV's axes: +X right, +Y down, +Z forward.
DIO_API void dio_camera_from_opencv(dio_camera *camera, const double pose[16]);

// Looks at the target's scene from a distance at which it fills the picture. `direction` points
// from the scene to the camera, and may be NULL for a three-quarter view from above.
DIO_API void dio_camera_frame(dio_camera *camera, dio_target *target, const double direction[3]);
