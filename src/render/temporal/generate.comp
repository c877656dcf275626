// Makes the frame halfway between two, by reading each along the motion that claims the pixel. An
// invocation makes two by two pixels, which share that motion.
#version 460
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require

#include "render/shaders/bytes.glsl"
#include "render/temporal/claims.glsl"

uint claim_at(ivec2 place) {
    place = clamp(place, ivec2(0), last_pixel_of(PASS.later));
    return gather_neighbours(PASS.claims, uint(place.y) * PASS.later.width + uint(place.x)).x;
}

// A surface that spreads leaves cracks, which it fills from both sides.
uint mended_claim(ivec2 place) {
    uint own = claim_at(place);
    uint across = min(claim_at(place - ivec2(1, 0)), claim_at(place + ivec2(1, 0)));
    uint down = min(claim_at(place - ivec2(0, 1)), claim_at(place + ivec2(0, 1)));
    uint around = max(across, down);
    return nearness_of(around) > nearness_of(own) + 1 || own == 0 ? around : own;
}

// The block whose corner is at any point of a picture, filtered bilinearly.
uvec4 block_at(address picture, vec2 corner) {
    ivec2 last = ivec2(PASS.width, PASS.height) - 1;
    ivec2 fine = round_to_int(256.0 * clamp(corner, vec2(-1.0), vec2(last)));
    ivec2 first = fine >> 8;
    uvec2 shares = uvec2(fine & 255);
    uvec2 rows[3];
    [[unroll]] for (int row = 0; row < 3; row++) {
        uint start = uint(clamp(first.y + row, 0, last.y)) * PASS.width;
        uvec2 left = gather_neighbours(picture, start + uint(clamp(first.x, 0, last.x)));
        uint right = gather_neighbours(picture, start + uint(clamp(first.x + 2, 0, last.x))).x;
        left.y = first.x >= 0 && first.x < last.x ? left.y : left.x;
        rows[row] = uvec2(mix_bytes(left, shares.x), mix_bytes(uvec2(left.y, right), shares.x));
    }
    uvec4 block;
    [[unroll]] for (int i = 0; i < 4; i++) {
        block[i] = mix_bytes(uvec2(rows[i >> 1][i & 1], rows[(i >> 1) + 1][i & 1]), shares.y);
    }
    return block;
}

void main() {
    ivec2 corner = 2 * own_place();
    vec2 centre = vec2(corner) + 1.0;
    ivec2 place = round_to_int(among_samples(PASS.later, centre));
    uint claim = mended_claim(place);
    // What no pixel of the later frame claims is about to be hidden, and moves on as it did.
    uvec2 later_flow = flow_at(PASS.later, place + way_to_pixel(claim));
    uvec2 earlier_flow = flow_at(PASS.earlier, round_to_int(among_samples(PASS.earlier, centre)));
    vec2 way = 0.5 * motion_in(claim != 0 ? later_flow : earlier_flow);
    uint later_share = claim == 0 ? 0 : (later_flow.y & FLOW_UNCOVERED) != 0 ? 256 : 128;
    uvec4 earlier = block_at(PASS.earlier_color, vec2(corner) + way);
    uvec4 later = block_at(PASS.later_color, vec2(corner) - way);
    [[unroll]] for (int i = 0; i < 4; i++) {
        uvec2 pixel = uvec2(corner + ivec2(i & 1, i >> 1));
        if (pixel.x < PASS.width && pixel.y < PASS.height) {
            Words(PASS.output_color).at[pixel.y * PASS.width + pixel.x] =
                mix_bytes(uvec2(earlier[i], later[i]), later_share);
        }
    }
}
