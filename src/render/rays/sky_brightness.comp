// The mean brightness of the surroundings in each cell of the sky table.
#version 460
#extension GL_GOOGLE_include_directive : require

#include "render/shaders/light_sampling.glsl"
#include "render/shaders/rows.glsl"

void main() {
    ivec2 cell = own_place();
    float sum = 0.0;
    for (int i = 0; i < 16; i++) {
        vec2 point = vec2(cell) + (vec2(i & 3, i >> 2) + 0.5) / 4.0;
        vec3 direction = sky_direction(point / vec2(SKY_COLUMNS, SKY_ROWS));
        sum += mean3(environment_backdrop(FRAME.environment, direction));
    }
    Floats(own_arguments).at[cell.y * SKY_COLUMNS + cell.x] = sum / 16.0;
}
