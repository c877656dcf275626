// The alpha test for the device's rasteriser. visibility/alpha_test.c feeds the same rule on the
// host.
#ifndef ALPHA_TEST_GLSL
#define ALPHA_TEST_GLSL

#include "portable/material.h"
#include "render/shaders/primitive.glsl"
#include "render/shaders/texel.glsl"

BUFFER(TestedMaterials, Material, 8);

// The weights are those of the primitive's second and third vertices.
bool passes_alpha_test(address materials, Item item, uint primitive, vec2 weights, vec2 weights_dx,
                       vec2 weights_dy) {
    TestedMaterials table = TestedMaterials(materials);
    uvec3 indices = load_indices(item, primitive);
    float vertex_alpha = 1.0;
    if (item.extras != 0) {
        vec3 alphas = vec3(load_vertex_color(item.extras, indices.x).a,
                           load_vertex_color(item.extras, indices.y).a,
                           load_vertex_color(item.extras, indices.z).a);
        vertex_alpha = INTERPOLATE(alphas.x, alphas.y, alphas.z, weights);
    }
    float texel_alpha = 1.0;
    if ((table.at[item.material].map_mask & (1u << BASE_COLOR_MAP)) != 0) {
        Map map = table.at[item.material].maps[BASE_COLOR_MAP];
        vec2 corners[3];
        for (int i = 0; i < 3; i++) {
            corners[i] = (map.flags & MAP_SECOND_UV) == 0
                             ? load_vertex(item.vertices, indices[i]).uv
                         : item.extras != 0 ? load_second_uv(item.extras, indices[i])
                                            : vec2(0.0);
        }
        Coordinates coordinates = interpolate_coordinates(
            corners[0], corners[1], corners[2], Coordinates(weights, weights_dx, weights_dy));
        texel_alpha =
            fetch_texel(map, map_footprint(map, map_transform(map, coordinates)), false).a;
    }
    return alpha_passes(table.at[item.material].alpha_cutoff,
                        table.at[item.material].factors.base_color.a, vertex_alpha, texel_alpha);
}

#endif
