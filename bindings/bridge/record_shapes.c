// Generated from src/stream/stream.schema by `./dev generate`. Do not edit.
#include "shapes.h"

const slot camera_shape[] = {
    VECTOR(dio_camera, position),
    VECTOR(dio_camera, rotation),
    ENUM(dio_camera, projection, "perspective", "orthographic", "pinhole"),
    VALUE(dio_camera, fov),
    VALUE(dio_camera, height),
    VECTOR(dio_camera, intrinsics),
    VALUE(dio_camera, near),
    VALUE(dio_camera, parent),
    VECTOR(dio_camera, viewport),
    VALUE(dio_camera, pixel_aspect),
    VECTOR(dio_camera, blocks),
    {0},
};

const slot environment_shape[] = {
    ENUM(dio_environment, surroundings, "none", "studio", "sky", "texture", "gradient"),
    HANDLE(dio_environment, texture),
    VALUE(dio_environment, intensity),
    VALUE(dio_environment, rotation),
    VECTOR(dio_environment, zenith_color),
    VECTOR(dio_environment, horizon_color),
    VECTOR(dio_environment, ground_color),
    VECTOR(dio_environment, ambient),
    ENUM(dio_environment, backdrop, "color", "transparent", "surroundings", "sky"),
    VECTOR(dio_environment, background_color),
    VALUE(dio_environment, fog_density),
    VECTOR(dio_environment, fog_color),
    {0},
};

const slot effects_shape[] = {
    VALUE(dio_effects, shadows),
    VALUE(dio_effects, aa),
    VALUE(dio_effects, ao),
    VALUE(dio_effects, bloom),
    ENUM(dio_effects, tone_map, "neutral", "aces", "agx", "clamp"),
    VALUE(dio_effects, exposure),
    VALUE(dio_effects, bloom_strength),
    VALUE(dio_effects, shadow_size),
    VALUE(dio_effects, shadow_cascades),
    VALUE(dio_effects, anisotropy),
    VALUE(dio_effects, gamma),
    VALUE(dio_effects, contrast),
    VALUE(dio_effects, brightness),
    ENUM(dio_effects, debug, "none", "albedo", "normals", "depth", "ids", "clusters", "overdraw",
         "cascades", "light_count"),
    VALUE(dio_effects, path_trace),
    {0},
};
