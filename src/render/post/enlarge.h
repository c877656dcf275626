// Drawing a picture small, and stretching it to its full size.
#pragma once

#include "diorama/stream.h"
#include "gpu/gpu.h"

typedef struct color_picture {
    gpu_address color; // sRGB bytes with straight alpha.
    uint32_t width;
    uint32_t height;
} color_picture;

// The camera that sees in the small picture what this one sees in the full one.
dio_camera camera_for_small_picture(const dio_camera *camera, const color_picture *full,
                                    const color_picture *small);

// Records a bilinear stretch of one picture's colour over the other's.
void enlarge_record(gpu *device, const color_picture *from, const color_picture *to);
