// Finds the imprint at which a pixel's haze comes to hide half of what is behind it.
#ifndef MEASURE_HAZE_GLSL
#define MEASURE_HAZE_GLSL

#include "render/fields/haze/haze.glsl"
#include "render/fields/splats/splat.glsl"
#include "render/shade/measure.glsl"

uint placement_of(uint imprint) {
    uvec2 range = uvec2(0, HAZE.placement_count - 1);
    while (range.x < range.y) {
        uint middle = (range.x + range.y + 1) / 2;
        range = Placements(HAZE.placements).at[middle].first <= imprint
                    ? uvec2(middle, range.y)
                    : uvec2(range.x, middle - 1);
    }
    return range.x;
}

// In its placement's own space: a flame's Z, or a splat's shortest axis.
vec3 own_normal(Placement placed, uint index) {
    if (placed.width > 0) {
        return vec3(0.0, 0.0, 1.0);
    }
    uvec2 pairs[5];
    for (uint i = 0; i < 5; i++) {
        pairs[i] = load_pair(placed.contents, 5 * index + i);
    }
    Gaussian splat = unpack_splat(pairs);
    vec3 size = abs(splat.scale);
    return size.z <= min(size.x, size.y) ? splat.rotation[2]
           : size.y <= size.x            ? splat.rotation[1]
                                         : splat.rotation[0];
}

// Replaces what was found, if haze hides it.
void measure_haze(uvec2 pixel, inout Measure found) {
    float far = found.hit.item != 0 ? found.depth : FARTHEST;
    float passed = 1.0;
    float depth = 0.0;
    uint imprint = 0;
    uvec2 list = haze_list(pixel);
    for (uint entry = list.x; entry < list.y && subgroupAny(passed > 0.5); entry++) {
        uint index = imprint_index(entry, list.y);
        Imprint print = Imprints(HAZE.imprints).at[index];
        Cover cover = Cover(vec3(0.0), 0.0, 0.0, 0.0);
        if (HAS(HAS_VOLUMES) && is_volume(print)) {
            Passage passage = march_volume(placement_at(print.color), pixel_ray(pixel),
                                           vec2(0.0, far), 0.0, 0.5 / max(passed, 0.5));
            cover.alpha = 1.0 - passage.passed;
            cover.depth = min(passage.depth, far * 0.999999);
        } else if (HAS(HAS_SPLATS | HAS_FLAMES)) {
            cover = cover_of(print, pixel, 0);
        }
        if (passed > 0.5 && cover.depth > 0.0 && cover.depth < far) {
            passed *= 1.0 - cover.alpha;
            depth = cover.depth;
            imprint = index;
        }
    }
    if (passed <= 0.5) {
        uint placement = placement_of(imprint);
        Placement placed = Placements(HAZE.placements).at[placement];
        Ray ray = pixel_ray(pixel);
        vec3 normal = unit(ray.direction); // A volume faces the eye.
        if (HAS(HAS_SPLATS | HAS_FLAMES) && placed.medium.cells[0] == 0) {
            normal = unit(mat3(placed.to_own[0].xyz, placed.to_own[1].xyz, placed.to_own[2].xyz) *
                          own_normal(placed, imprint - placed.first));
        }
        found.hit = Sample(HAZE_ITEM | placement, imprint - placed.first);
        found.depth = depth;
        found.normal = faceforward(normal, ray.direction, normal);
        found.position = mad(ray.direction, depth, ray.origin);
    }
}

bool is_haze(Sample hit) {
    return HAS(HAS_HAZE) && (hit.item & HAZE_ITEM) != 0;
}

// Another kind of hit gives the first.
Placement placement_hit(Sample hit) {
    return Placements(HAZE.placements).at[is_haze(hit) ? hit.item ^ HAZE_ITEM : 0];
}

#endif
