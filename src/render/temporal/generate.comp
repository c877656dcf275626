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

// The nearest surface also takes the places beside it. That closes the cracks in one that spreads,
// and lets its smooth outline come from the pictures. Gives the claim's place too.
uint nearest_claim(inout ivec2 place) {
    const ivec2 SIDES[] = {ivec2(-1, 0), ivec2(1, 0), ivec2(0, -1), ivec2(0, 1)};
    ivec2 own = place;
    uint best = claim_at(own);
    [[unroll]] for (int i = 0; i < 4; i++) {
        uint other = claim_at(own + SIDES[i]);
        bool wins = nearness_of(other) > (best == 0 ? 0 : nearness_of(best) + 1);
        best = wins ? other : best;
        place = wins ? own + SIDES[i] : place;
    }
    return best;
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

// Whether a block that is read around that point would take in the edge of something nearer.
bool is_fringed(Flow flow, vec2 point, float depth) {
    return is_behind_edge(flows_around(flow, among_samples(flow, point), 3), depth);
}

// Of 256.
uint later_share_of(uvec2 flow, vec2 centre, vec2 way) {
    if ((flow.y & FLOW_UNCOVERED) != 0) {
        return 256;
    }
    bool was_fringed = is_fringed(PASS.earlier, centre + way, depth_in(flow));
    bool will_be_fringed = is_fringed(PASS.later, centre - way, depth_in(flow));
    return was_fringed == will_be_fringed ? 128 : was_fringed ? 256 : 0;
}

void main() {
    ivec2 corner = 2 * own_place();
    vec2 centre = vec2(corner) + 1.0;
    ivec2 place = round_to_int(among_samples(PASS.later, centre));
    uint claim = nearest_claim(place);
    // What no pixel of the later frame claims is about to be hidden, and moves on as it did.
    uvec2 later_flow = flow_at(PASS.later, place + way_to_pixel(claim));
    uvec2 earlier_flow = flow_at(PASS.earlier, round_to_int(among_samples(PASS.earlier, centre)));
    vec2 way = 0.5 * motion_in(claim != 0 ? later_flow : earlier_flow);
    uint later_share = claim == 0 ? 0 : later_share_of(later_flow, centre, way);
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
