// What a pixel shows of the imprints in its tile's list. They are blended as sRGB values, which
// is how splats are fitted to their photographs, and how flames are made. Volumes give scene light.
#ifndef HAZE_GLSL
#define HAZE_GLSL

#include "portable/rounding.h"
#include "render/fields/volumes/volume.glsl"
#include "render/shaders/frame.glsl"
#include "render/shaders/light_pixel.glsl"

#define HAZE FRAME.haze

// These are listed by the depth of their centres, and reach to either side of it.
const uint HAS_DEEP_IMPRINTS = HAS_FLAMES | HAS_VOLUMES;

READ_ONLY(Imprints, Imprint at[]);
READ_ONLY(Placements, Placement at[]);

const float FARTHEST = 1e38;

// A pixel that lets less than this through is finished.
const float HAZE_OPAQUE = 1.0 / 400.0;

// What one imprint does to a pixel. It adds `color * strength`.
struct Cover {
    vec3 color;
    float strength;
    float alpha;
    float depth;
};

// Imprints that have been blended.
struct Veil {
    vec3 color;
    float passed;
    float fog; // The part of its alpha that shows the fog's colour.
    vec4 lit;  // The radiance of its volumes, and their part of its alpha.
};

const Veil NO_VEIL = Veil(vec3(0.0), 1.0, 0.0, vec4(0.0));

// From a depth as the rasterisers store it.
float metres_of(float depth) {
    Rays rays = FRAME.camera.rays;
    float metres = HAS(HAS_ORTHOGRAPHIC_CAMERA) ? fma(rays.depth_scale, depth, rays.depth_offset)
                                                : rays.depth_scale / depth;
    return depth > 0.0 ? metres : FARTHEST;
}

// The first entry of the pixel's list, and the one past its last.
uvec2 haze_list(uvec2 pixel) {
    uint tile = (pixel.y >> HAZE.tile_shift) * HAZE.tiles_across + (pixel.x >> HAZE.tile_shift);
    tile = next_shared(tile);
    return uvec2(Words(HAZE.starts).at[tile], Words(HAZE.starts).at[tile + 1]);
}

// Past the list's end, where lavapipe also reads, it is the first imprint.
uint imprint_index(uint entry, uint end) {
    uint index = Words(HAZE.entries).at[min(entry, end) << HAZE.entry_shift];
    return entry < end ? index : 0;
}

vec3 transformed(vec4 rows[3], vec4 point) {
    return vec3(dot(rows[0], point), dot(rows[1], point), dot(rows[2], point));
}

vec4 flame_pixel(address pixels, uint index) {
    return unpack_light(load_pair(pixels, index));
}

Placement placement_at(uint index) {
    return Placements(HAZE.placements).at[min(index, HAZE.placement_count - 1)];
}

Cover flame_cover(uint placement, uvec2 pixel) {
    Placement placed = placement_at(placement);
    Ray ray = pixel_ray(pixel);
    vec3 start = transformed(placed.to_own, vec4(ray.origin, 1.0));
    vec3 along = transformed(placed.to_own, vec4(ray.direction, 0.0));
    float depth = -start.z / along.z;
    vec2 at = mad(along.xy, depth, start.xy);
    vec2 size = vec2(ivec2(placed.width, placed.height));
    vec4 color = vec4(0.0);
    if (all(greaterThan(vec4(at, size - at), vec4(0.0)))) {
        at = clamp(at - 0.5, vec2(0.0), size - 1.0);
        vec2 share = at - floor(at);
        ivec4 corners = round_to_int(vec4(floor(at), ceil(at)));
        uvec2 rows = corners.yw * placed.width;
        color = mix(mix(flame_pixel(placed.contents, rows.x + corners.x),
                        flame_pixel(placed.contents, rows.x + corners.z), share.x),
                    mix(flame_pixel(placed.contents, rows.y + corners.x),
                        flame_pixel(placed.contents, rows.y + corners.z), share.x),
                    share.y);
    }
    return Cover(color.rgb, 1.0, color.a, depth);
}

// `offset` is the pixel's place from the splat's centre.
Cover splat_cover(Imprint print, vec2 offset) {
    float u = fma(print.shape.y, offset.y, print.shape.x * offset.x);
    float v = print.shape.z * offset.y;
    // The eighth power of a cubic is within 0.0007 of the exponential, at a third of its cost.
    float x = min(fma(u, u, v * v), 1.5);
    float root = fma(fma(fma(x, -1.0 / 6.0, 0.5), x, -1.0), x, 1.0);
    root *= root;
    root *= root;
    float alpha = print.opacity * root * root;
    float faintest = (print.color & IMPRINT_SOLID) != 0 ? 1.0 : 1.0 / 255.0;
    alpha = alpha >= faintest ? min(alpha, 1.0) : 0.0;
    ivec3 steps = ivec3(print.color, print.color >> 10, print.color >> 20) & 1023;
    return Cover(vec3(steps) * (1.0 / 510.0), alpha, alpha, print.depth);
}

// For the pixel that lies some rows below this one.
Cover cover_of(Imprint print, uvec2 pixel, uint rows_down) {
    if (HAS(HAS_FLAMES) && (!HAS(HAS_SPLATS) || print.opacity < 0.0)) {
        return flame_cover(print.color, pixel + uvec2(0, rows_down));
    }
    vec2 offset = vec2(ivec2(pixel)) + 0.5 + HAZE.jitter - print.centre;
    return splat_cover(print, vec2(offset.x, offset.y + float(rows_down)));
}

// The metres along the pixel's ray for each metre of depth, times the fog's density.
float fog_rate(uvec2 pixel) {
    return FRAME.fog_density * length(pixel_ray(pixel).direction);
}

// Puts the cover behind the veil, if it `counts`.
void thicken(inout Veil veil, Cover cover, bool counts, float fog) {
    float weight = counts ? veil.passed : 0.0;
    float clear = HAS(HAS_FOG) ? exp(-fog * max(cover.depth, 0.0)) : 1.0;
    clear = HAS(HAS_FOG) && !counts ? 1.0 : clear;
    veil.color = mad(cover.color, cover.strength * weight * clear, veil.color);
    veil.passed -= cover.alpha * weight;
    veil.fog += HAS(HAS_FOG) ? cover.alpha * weight * (1.0 - clear) : 0.0;
}

bool is_volume(Imprint print) {
    return print.opacity == -float(IMPRINT_VOLUME);
}

// Puts the part of a volume between two depths behind the veil.
void thicken_by_volume(inout Veil veil, Imprint print, uvec2 pixel, vec2 span, float fog) {
    Passage passage =
        march_volume(placement_at(print.color), pixel_ray(pixel), span, fog, 0.5 * HAZE_OPAQUE);
    veil.lit += vec4(passage.light, max(1.0 - passage.passed - passage.fog, 0.0)) * veil.passed;
    veil.fog += passage.fog * veil.passed;
    veil.passed *= passage.passed;
}

// The haze from one depth in metres up to another.
Veil veil_between(uvec2 pixel, float near, float far) {
    Veil veil = NO_VEIL;
    uvec2 list = haze_list(pixel);
    float fog = fog_rate(pixel);
    for (uint entry = list.x; entry < list.y; entry++) {
        Imprint print = Imprints(HAZE.imprints).at[imprint_index(entry, list.y)];
        if (HAS(HAS_VOLUMES) && is_volume(print)) {
            thicken_by_volume(veil, print, pixel, vec2(near, far), fog);
        } else if (HAS(HAS_SPLATS | HAS_FLAMES)) {
            Cover cover = cover_of(print, pixel, 0);
            thicken(veil, cover, cover.depth >= near && cover.depth < far, fog);
        }
        if (subgroupAll(veil.passed < HAZE_OPAQUE ||
                        (!HAS(HAS_DEEP_IMPRINTS) && print.depth >= far))) {
            break;
        }
    }
    return veil;
}

#endif
