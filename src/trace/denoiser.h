// Denoising a path-traced still with Open Image Denoise, on the CPU.
#pragma once

#include "base/vector.h"
#include "diorama/error.h"

// Pictures of `width` by `height`, whose fourth components are left alone.
typedef struct denoiser_job {
    uint32_t width;
    uint32_t height;
    uint32_t threads;
    vec4 *light; // Linear and exposed. It is changed in place.
    const vec4 *albedo;
    const vec4 *normals;
} denoiser_job;

// Fails with DIO_UNSUPPORTED where the library is not installed.
bool denoise_still(const denoiser_job *job, dio_error *error);
