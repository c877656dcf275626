// A volume on the device, with the light that reaches its cells where one instance shows it.
#pragma once

#include "base/transform.h"
#include "portable/haze.h"
#include "render/context.h"
#include "scene/scene.h"

// A zeroed one is empty.
typedef struct lit_volume {
    const dio_volume_data *data; // A blob, which it retains.
    uint32_t *words;             // As portable/haze.h lays them out; NULL until it is first drawn.
    gpu_buffer *packed;
    bool is_uploaded;
    float greatest_density;
    vec3 cell_size;  // In metres, when the surroundings' light was found.
    vec3 toward_sun; // In cells for a metre, when the sun's was.
} lit_volume;

typedef struct volume_sun {
    vec3 toward;
    vec3 light; // Black if there is none.
} volume_sun;

// The scene's brightest.
volume_sun volume_find_sun(const scene *source);

// NULL empties it.
void volume_set(lit_volume *volume, gpu *device, const dio_volume_data *data);

// From the space whose unit is a cell to the instance's.
affine volume_cell_space(const dio_volume_data *data);

// Lights and uploads it unless that is done, and fills in what the placement says of its contents.
// `to_world` leads from its cells and has an inverse. False if memory ran out.
bool volume_prepare(lit_volume *volume, gpu *device, const affine *to_world, volume_sun sun,
                    Placement *placed);
