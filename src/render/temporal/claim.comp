// Carries each pixel of the later frame halfway back, where the nearest one stays.
#version 460
#extension GL_GOOGLE_include_directive : require

#include "render/temporal/claims.glsl"

void main() {
    ivec2 pixel = own_place();
    ivec2 last = last_pixel_of(PASS.later);
    uvec2 flow = flow_at(PASS.later, pixel);
    ivec2 way = round_to_int(0.5 * motion_in(flow) * PASS.later.scale);
    ivec2 place = pixel + way;
    if (pixel.x <= last.x && place == clamp(place, ivec2(0), last) &&
        max(abs(way.x), abs(way.y)) <= LONGEST_CLAIM) {
        atomicMax(Words(PASS.claims).at[uint(place.y) * PASS.later.width + uint(place.x)],
                  make_claim(depth_in(flow), -way));
    }
}
