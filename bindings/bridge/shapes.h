// The shapes of the public structs.
#pragma once

#include "diorama/diorama.h"
#include "shape.h"

extern const slot options_shape[];
extern const slot load_options_shape[];
extern const slot capture_options_shape[];
extern const slot image_shape[]; // Without its pixels.
extern const slot frame_shape[];
extern const slot hit_shape[];
extern const slot ray_shape[];
extern const slot model_shape[];
extern const slot device_shape[];
extern const slot capabilities_shape[];
extern const slot stats_shape[];

// These derive from the schema.
extern const slot camera_shape[];
extern const slot environment_shape[];
extern const slot effects_shape[];
