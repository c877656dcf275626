// Blends a tile's haze over the light picture. Where there are see-through fragments, one pass
// takes what lies behind them all and another what lies in front; layers.comp takes the rest.
#version 460
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require

#define OWN_WORKGROUP_SIZE
layout(local_size_x_id = 2) in;

#include "render/fields/haze/veil.glsl"
#include "render/shaders/fragments.glsl"

layout(constant_id = 3) const uint ROWS = 1;
layout(constant_id = 4) const uint PART = HAZE_ALL;

// Splats are taken several at a time, so that a CPU waits for their memory only once.
const uint BATCH = 1 + 3 * uint((FRAME_FEATURES & HAS_DEEP_IMPRINTS) == 0);

#define EACH_ROW [[unroll]] for (uint row = 0; row < ROWS; row++)

uint clamped_index(uvec2 pixel) {
    return pixel_index(min(pixel, uvec2(FRAME.camera.view.width, FRAME.camera.view.height) - 1));
}

// The depths in metres between which this pass blends.
vec2 span_of(uint index) {
    if (PART == HAZE_ALONE) {
        return vec2(0.0, FARTHEST);
    }
    float opaque = metres_of(Floats(HAZE.depths).at[index]);
    vec2 layers = vec2(FARTHEST, 0.0);
    for (uint link = PART == HAZE_ALL ? 0 : Words(FRAME.heads).at[index]; link != 0;) {
        Fragment fragment = load_fragment(link);
        float depth = metres_of(fragment.depth);
        layers = vec2(min(layers.x, depth), max(layers.y, depth));
        link = fragment.next;
    }
    return PART == HAZE_IN_FRONT ? vec2(0.0, layers.y > 0.0 ? layers.x : 0.0)
                                 : vec2(layers.y, opaque);
}

// A splat that is listed lies in front of the eye, but a part of a flame may not.
bool is_within(float depth, vec2 span) {
    bool is_beyond = depth >= span.x || (PART != HAZE_BEHIND && !HAS(HAS_FLAMES));
    return is_beyond && (depth < span.y || PART == HAZE_ALONE);
}

LightPixel light_behind(uint index) {
    if (PART == HAZE_ALONE) {
        return plain_backdrop();
    }
    return unpack_light_pixel(uvec4(gather_pair(FRAME.light_picture, 2 * index),
                                    gather_pair(FRAME.light_picture + 8, 2 * index)));
}

void main() {
    uint lane = own_invocation();
    uvec2 corner = gl_WorkGroupID.xy << HAZE.tile_shift;
    uvec2 pixel =
        corner + uvec2(lane & ((1 << HAZE.tile_shift) - 1), (lane >> HAZE.tile_shift) * ROWS);
    Veil veils[ROWS];
    vec2 spans[ROWS];
    float farthest = 0.0;
    uvec2 list = haze_list(corner);
    EACH_ROW {
        veils[row] = NO_VEIL;
        spans[row] = vec2(0.0);
        if (list.x < list.y) {
            spans[row] = span_of(clamped_index(pixel + uvec2(0, row)));
        }
        farthest = max(farthest, spans[row].y);
    }
    float fog = fog_rate(pixel);
    for (uint entry = list.x; entry < list.y; entry += BATCH) {
        Imprint prints[BATCH];
        [[unroll]] for (uint i = 0; i < BATCH; i++) {
            prints[i] = Imprints(HAZE.imprints).at[imprint_index(entry + i, list.y)];
            prints[i].opacity = entry + i < list.y ? prints[i].opacity : 0.0;
        }
        float passed = 0.0;
        EACH_ROW {
            [[unroll]] for (uint i = 0; i < BATCH; i++) {
                if (HAS(HAS_VOLUMES) && is_volume(prints[i])) {
                    thicken_by_volume(veils[row], prints[i], pixel + uvec2(0, row), spans[row],
                                      fog);
                } else if (HAS(HAS_SPLATS | HAS_FLAMES)) {
                    Cover cover = cover_of(prints[i], pixel, row);
                    thicken(veils[row], cover, is_within(cover.depth, spans[row]), fog);
                }
            }
            passed = max(passed, veils[row].passed);
        }
        bool is_hidden = !HAS(HAS_DEEP_IMPRINTS) && prints[0].depth >= farthest;
        if (subgroupAll(passed < HAZE_OPAQUE || is_hidden)) {
            break;
        }
    }
    EACH_ROW {
        uint index = clamped_index(pixel + uvec2(0, row));
        LightPixel light = light_behind(index);
        if (list.x < list.y) {
            light = veiled(veils[row], light);
        }
        if (is_in_picture(pixel + uvec2(0, row))) {
            write_pixel(index, light);
        }
    }
}
