// Light from all around as a latitude-longitude picture: the zenith is its top edge, +X its middle,
// and +Z three quarters of the way across.
#pragma once

#include "base/pool.h"
#include "base/vector.h"
#include "diorama/image.h"
#include "diorama/stream.h"

typedef struct panorama {
    uint32_t width;
    uint32_t height;
    vec3 *texels; // Finite and not negative. The owner frees them.
} panorama;

// Gives the panorama uninitialised texels for its size.
bool panorama_allocate(panorama *picture, dio_error *error);

// Reads a texture of any format. One with more detail than can be shown is reduced.
bool panorama_from_texture(const dio_texture_data *texture, pool *workers, panorama *picture,
                           dio_error *error);

// Fills a panorama from an image of bytes or floats, of any size. Each texel is the mean over its
// solid angle, so no light is gained or lost.
void panorama_resample(const dio_image *source, pool *workers, panorama *picture);

// Over the whole sphere.
vec3 panorama_mean(const panorama *picture);

// Bilinear. The direction may have any length but zero.
vec3 panorama_sample(const panorama *picture, vec3 direction);

// Writes the unit direction of each texel's centre.
void panorama_directions(uint32_t width, uint32_t height, vec3 *directions);

// The solid angle of a band around the sphere, between two fractions of the way from top to bottom.
static inline double band_solid_angle(double top, double bottom) {
    return 2 * PI * (cos(PI * top) - cos(PI * bottom));
}
