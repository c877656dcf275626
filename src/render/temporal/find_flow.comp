// Finds where each pixel's point was in the frame before, and whether that frame showed it.
#version 460
#extension GL_GOOGLE_include_directive : require

#include "render/shade/motion.glsl"
#include "render/shaders/fragments.glsl"
#include "render/shaders/surface.glsl"
#include "render/temporal/flow.glsl"

READ_ONLY(PassRef, FlowPass pass);
READ_ONLY(FactorsRef, Factors factors);

#define PASS PassRef(own_arguments).pass

FactorsRef factors_of(Item item) {
    return FactorsRef(FRAME.materials + uint64_t(item.material) * MATERIAL_BYTES);
}

// A pixel moves with its nearest see-through surface, if that hides most of what is behind it.
void follow_layers(uint head, inout Sample hit, inout float depth) {
    Fragment nearest = BEFORE_FRAGMENTS;
    if (next_fragment(head, nearest)) {
        FactorsRef material = factors_of(load_item(FRAME.items, nearest.hit.item - 1));
        if (material.factors.blend == BLEND_OVER && material.factors.base_color.a >= 0.5) {
            hit = nearest.hit;
            depth = nearest.depth;
        }
    }
}

bool has_haze(uvec2 pixel) {
    if (!HAS(HAS_HAZE)) {
        return false;
    }
    uvec2 tile = pixel >> FRAME.haze.tile_shift;
    uvec2 list = load_neighbours(FRAME.haze.starts, tile.y * FRAME.haze.tiles_across + tile.x);
    return list.y > list.x;
}

// From this frame's eye space to the last one's.
vec3 eye_step() {
    return eye_relative(FRAME.camera.view.eye_high, FRAME.camera.view.eye_low,
                        PASS.earlier_view.eye_high, PASS.earlier_view.eye_low);
}

// All that a pixel needs of its item.
struct Mover {
    mat4x3 to_earlier; // From this frame's eye space to the last one's.
    bool needs_triangle;
    uint uses;
};

Mover load_mover(uint index) {
    Item item = load_item(FRAME.items, index);
    View now = FRAME.camera.view;
    View then = PASS.earlier_view;
    Mover mover = Mover(mat4x3(1.0), (item.manner & (1 << DEPTH_RULE_BITS) - 1) != 0,
                        factors_of(item).factors.uses);
    mover.to_earlier[3] = eye_step();
    if (PASS.item_history == 0) {
        return mover;
    }
    ItemHistory before = Histories(PASS.item_history).at[index];
    mat3 axes = mat3(item.axis_x, item.axis_y, item.axis_z);
    mat3 earlier_axes = mat3(before.axis_x, before.axis_y, before.axis_z);
    mat3 turn = mat3(1.0);
    if (axes != earlier_axes) {
        mover.needs_triangle = mover.needs_triangle || abs(determinant(axes)) < 1e-30;
        turn = earlier_axes * inverse(axes);
    }
    mover.needs_triangle = mover.needs_triangle || before.vertices != item.vertices;
    mover.to_earlier = mat4x3(turn);
    mover.to_earlier[3] =
        eye_relative(before.origin_high, before.origin_low, then.eye_high, then.eye_low) -
        turn * eye_relative(item.origin_high, item.origin_low, now.eye_high, now.eye_low);
    return mover;
}

Mover gather_mover(uint index) {
    if (SCALAR_LANES == 0) {
        return load_mover(index);
    }
    Mover mover;
    uint first;
    do {
        first = subgroupBroadcastFirst(index);
        mover = load_mover(first);
    } while (first != index);
    return mover;
}

// The flags that follow from the four samples of the frame before that lie around a point. It was
// hidden if all were nearer than it, or if one was that slid over the others.
uint flags_from_earlier(vec2 point, float depth) {
    Neighbours around = flows_around(PASS.earlier, among_samples(PASS.earlier, point), 1);
    bool hidden =
        is_behind_edge(around, depth) || depth > depth_in(around.farthest) * (1.0 + HIDING_MARGIN);
    return (hidden ? FLOW_UNCOVERED : 0) |
           ((around.flags & FLOW_REACTIVE) != 0 ? FLOW_WAS_REACTIVE : 0);
}

// `earlier` has a w of 0 for a direction.
uvec2 flow_from(uvec2 pixel, vec4 earlier, float depth, uint flags) {
    View view = PASS.earlier_view;
    vec2 size = vec2(view.width, view.height);
    vec2 here = (vec2(ivec2(pixel)) + 0.5 + PASS.flow.jitter) / PASS.flow.scale;
    bool is_fixed = earlier.w == 0.0 && HAS(HAS_ORTHOGRAPHIC_CAMERA);
    vec2 there = is_fixed ? here : project(view, earlier);
    there = clamp(there, -size, 2.0 * size);
    bool was_inside = all(greaterThanEqual(there, vec2(-0.5))) && all(lessThan(there, size + 0.5));
    flags |=
        flags_from_earlier(there, earlier.w == 0.0 ? SKY_DEPTH : dot(earlier.xyz, view.forward));
    flags |= was_inside ? 0 : FLOW_UNCOVERED;
    return uvec2(packHalf2x16(there - here),
                 floatBitsToUint(max(depth, 0.0)) & ~FLOW_FLAGS | flags);
}

void store(uvec2 words) {
    if (is_in_picture(own_pixel())) {
        store_pair(PASS.flow.pixels, pixel_index(own_pixel()), words);
    }
}

void main() {
    uvec2 pixel = min(own_pixel(), uvec2(last_pixel_of(PASS.flow)));
    uint index = pixel_index(pixel);
    Sample hit = load_sample(index);
    uint head = list_head(index);
    uint flags = head != 0 || has_haze(pixel) ? FLOW_REACTIVE : 0;
    if (PASS.skips_backdrop != 0 && subgroupAll((hit.item | flags) == 0)) {
        store(uvec2(0, floatBitsToUint(SKY_DEPTH) & ~FLOW_FLAGS));
        return;
    }
    float depth = uintBitsToFloat(gather_neighbours(PASS.depths, index).x);
    if (head != 0) {
        follow_layers(head, hit, depth);
    }
    Ray ray = pixel_ray(pixel);
    Rays rays = FRAME.camera.rays;
    depth = HAS(HAS_ORTHOGRAPHIC_CAMERA) ? rays.depth_scale * depth + rays.depth_offset
                                         : rays.depth_scale / max(depth, 1e-30);
    vec4 earlier = vec4(ray.direction, 0.0);
    bool is_sky = FRAME.backdrop == BACKDROP_SKY;
    if (is_ready(hit)) {
        vec3 position = ray.origin + ray.direction * depth;
        earlier =
            vec4(PASS.has_changed != 0 ? earlier_ready_position(hit, position, PASS.earlier_view)
                                       : position,
                 1.0);
        is_sky = false;
    } else if (hit.item != 0) {
        Mover mover = gather_mover(hit.item - 1);
        is_sky = (mover.uses & USES_SKY) != 0;
        flags |= (mover.uses & USES_MOVED_UVS) != 0 ? FLOW_REACTIVE : 0;
        vec3 position = mover.to_earlier * vec4(ray.origin + ray.direction * depth, 1.0);
        if (mover.needs_triangle) {
            Surface surface = surface_at(hit, ray);
            position =
                PASS.item_history == 0
                    ? surface.position + mover.to_earlier[3]
                    : earlier_position(PASS.item_history, hit, surface.weights, PASS.earlier_view);
        }
        earlier = is_sky ? earlier : vec4(position, 1.0);
    }
    flags |= is_sky ? FLOW_REACTIVE : 0;
    store(flow_from(pixel, earlier, earlier.w == 0.0 ? SKY_DEPTH : depth, flags));
}
