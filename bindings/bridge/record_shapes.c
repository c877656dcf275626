// Generated from src/stream/stream.schema by `./dev generate`. Do not edit.
#include "shapes.h"

const slot camera_shape[] = {
    VECTOR(dio_camera, position),
    VECTOR(dio_camera, rotation, .fallback = (const float[]){0, 0, 0, 1}),
    ENUM(dio_camera, projection, "perspective", "orthographic", "pinhole"),
    VALUE(dio_camera, fov, .fallback = (const float[]){0.785398163}),
    VALUE(dio_camera, height, .fallback = (const float[]){2}),
    VECTOR(dio_camera, intrinsics),
    VALUE(dio_camera, near),
    VALUE(dio_camera, parent),
    VECTOR(dio_camera, viewport, .fallback = (const float[]){0, 0, 1, 1}),
    VALUE(dio_camera, pixel_aspect, .fallback = (const float[]){1}),
    VECTOR(dio_camera, blocks),
    {0},
};

const slot environment_shape[] = {
    ENUM(dio_environment, surroundings, "none", "studio", "sky", "texture", "gradient"),
    HANDLE(dio_environment, texture),
    VALUE(dio_environment, intensity, .fallback = (const float[]){1}),
    VALUE(dio_environment, rotation),
    VECTOR(dio_environment, zenith_color, .fallback = (const float[]){0.2, 0.4, 0.9}),
    VECTOR(dio_environment, horizon_color, .fallback = (const float[]){0.8, 0.85, 0.9}),
    VECTOR(dio_environment, ground_color, .fallback = (const float[]){0.2, 0.18, 0.16}),
    VECTOR(dio_environment, ambient),
    ENUM(dio_environment, backdrop, "color", "transparent", "surroundings", "sky"),
    VECTOR(dio_environment, background_color, .fallback = (const float[]){0.13, 0.13, 0.14}),
    VALUE(dio_environment, fog_density),
    VECTOR(dio_environment, fog_color, .fallback = (const float[]){0.8, 0.85, 0.9}),
    {0},
};

const slot effects_shape[] = {
    VALUE(dio_effects, shadows),
    VALUE(dio_effects, aa),
    VALUE(dio_effects, ao),
    VALUE(dio_effects, bloom),
    ENUM(dio_effects, tone_map, "neutral", "aces", "agx", "clamp"),
    VALUE(dio_effects, exposure),
    VALUE(dio_effects, bloom_strength, .fallback = (const float[]){0.04}),
    VALUE(dio_effects, shadow_size, .fallback = (const uint32_t[]){2048}),
    VALUE(dio_effects, shadow_cascades),
    VALUE(dio_effects, anisotropy, .fallback = (const uint32_t[]){8}),
    VALUE(dio_effects, gamma, .fallback = (const float[]){1}),
    VALUE(dio_effects, contrast, .fallback = (const float[]){1}),
    VALUE(dio_effects, brightness),
    ENUM(dio_effects, debug, "none", "albedo", "normals", "depth", "ids", "clusters", "overdraw",
         "cascades", "light_count", "sdf_objects", "sdf_steps", "raw_signal", "history_age",
         "history_weight", "rejection", "reservoir_weight", "reservoir_count"),
    VALUE(dio_effects, path_trace),
    VALUE(dio_effects, rt_shadows),
    VALUE(dio_effects, rt_ao),
    VALUE(dio_effects, rt_reflections),
    VALUE(dio_effects, gi),
    {0},
};
