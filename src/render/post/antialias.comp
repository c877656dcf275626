// Morphological anti-aliasing, after Reshetov (2009): a run of edge between two lines of pixels is
// taken for one stair of a straight outline, and pixels are blended by the area that it cuts off.
//
// Edges are kept as bits, by rows and by columns, so the ends of a run are found without a loop.
// Only pixels on an edge are listed, and their colours are stored once all have been read.
#version 460
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require

#include "render/post/antialias_edges.glsl"
#include "render/shaders/rows.glsl"
#include "render/shaders/tone_map.glsl"

layout(push_constant, scalar) uniform Arguments {
    AntialiasPass pass;
};

uint color_at(ivec2 pixel) {
    pixel = clamp_to_picture(pass.picture, pixel);
    return Words(pass.color).at[uint(pixel.y) * pass.picture.width + uint(pixel.x)];
}

uvec2 load_edges(EdgeLines lines, int line, int word) {
    uint margin = EDGE_MARGIN_LINES * lines.stride + 1;
    return load_pair(lines.pairs - 8 * margin, margin + uint(line * int(lines.stride) + word));
}

void store_edges(EdgeLines lines, int line, int word, uvec2 edges) {
    store_pair(lines.pairs, uint(line) * lines.stride + uint(word), edges);
}

// Gathers the edges of 32 pixels of a column from those of the rows.
void transpose_edges(int x, int word) {
    uvec2 edges = uvec2(0);
    [[dont_unroll]] for (int bit = 0; bit < 32; bit++) {
        int y = min(32 * word + bit, int(pass.picture.height));
        edges |= (load_edges(pass.rows, y, x >> 5).yx >> (x & 31) & 1) << bit;
    }
    store_edges(pass.columns, x, word, edges);
}

void list_pixels(int y, int word) {
    uvec2 own = load_edges(pass.rows, y, word);
    uint right = own.y >> 1 | load_edges(pass.rows, y, word + 1).y << 31;
    uint pending = own.x | own.y | right | load_edges(pass.rows, y + 1, word).x;
    if (pending == 0) {
        return;
    }
    uint slot = atomicAdd(Words(pass.list).at[0], uint(bitCount(pending)));
    for (; pending != 0; pending &= pending - 1) {
        slot++;
        Words(pass.list).at[2 * slot] = uint(y << 16 | 32 * word + findLSB(pending));
    }
}

// The edges of a line around a pixel. In x are the 32 pixels up to it, with its own in the highest
// bit, and in y the 32 after it.
struct Surroundings {
    uvec2 along;
    uvec2 across;
};

Surroundings edges_around(EdgeLines lines, int line, int position) {
    int word = position >> 5;
    int bit = position & 31;
    uvec2 middle = load_edges(lines, line, word);
    uvec2 back = middle << (31 - bit) | load_edges(lines, line, word - 1) >> bit >> 1;
    uvec2 ahead = middle >> bit >> 1 | load_edges(lines, line, word + 1) << (31 - bit);
    return Surroundings(uvec2(back.x, ahead.x), uvec2(back.y, ahead.y));
}

// The share of a pixel that lies beyond the true outline, given the edges along one of its sides,
// and those across its own line and across the line on that side. The outline passes through the
// middle of the edge that ends a run, and meets the run half-way along. A long edge at the end of a
// run is no stair but a corner, which stays sharp.
float cut_area(uvec2 along, uvec2 own, uvec2 other, uvec2 corners) {
    uvec2 stops = own | other | uvec2(~(along.x << 1), ~along.y | 1u << 31);
    ivec2 ends = ivec2(findMSB(stops.x), findLSB(stops.y));
    vec2 distances = vec2(31 - ends.x, ends.y);
    float run = distances.x + distances.y + 1.0;
    vec2 limits = min(distances + 1.0, 0.5 * run);
    vec2 areas = 0.5 * max(limits - distances, 0.0) * (1.0 - (distances + limits) / run);
    vec2 stairs = vec2(ivec2((own & ~corners) >> ends & 1));
    return int(along.x) < 0 ? dot(areas, stairs) : 0.0;
}

// The shares of a pixel that belong to the lines before and after its own.
vec2 cut_areas(EdgeLines lines, int line, int position) {
    Surroundings before = edges_around(lines, line - 1, position);
    Surroundings own = edges_around(lines, line, position);
    Surroundings after = edges_around(lines, line + 1, position);
    uvec2 long_after = after.across & edges_around(lines, line + 2, position).across;
    uvec2 long_before = before.across & edges_around(lines, line - 2, position).across;
    return vec2(cut_area(own.along, own.across, before.across, long_after),
                cut_area(after.along, own.across, after.across, long_before));
}

uint blend(ivec2 pixel) {
    const ivec2 SIDES[4] = {ivec2(0, -1), ivec2(0, 1), ivec2(-1, 0), ivec2(1, 0)};
    vec4 areas =
        vec4(cut_areas(pass.rows, pixel.y, pixel.x), cut_areas(pass.columns, pixel.x, pixel.y));
    // The pixel's centre is on its own side of every outline, so it keeps at least half.
    float total = dot(areas, vec4(1.0));
    areas *= 0.5 / max(total, 0.5);
    uint own = color_at(pixel);
    vec4 color = decode_color(own) * max(1.0 - total, 0.5);
    [[unroll]] for (int i = 0; i < 4; i++) {
        color += decode_color(color_at(pixel + SIDES[i])) * areas[i];
    }
    return total > 0.0 ? encode_color(color) : own;
}

// Invocations share the list evenly, however long it is.
void visit_list() {
    uint count = Words(pass.list).at[0];
    uint lanes = gl_NumWorkGroups.x * gl_NumWorkGroups.y * ROW_GROUP;
    uint first =
        (gl_WorkGroupID.x * gl_NumWorkGroups.y + gl_WorkGroupID.y) * ROW_GROUP + own_invocation();
    for (uint slot = first + 1; slot <= count; slot += lanes) {
        uvec2 entry = load_pair(pass.list, slot);
        ivec2 pixel = ivec2(entry.x & 65535, entry.x >> 16);
        if (pass.stage == ANTIALIAS_BLEND) {
            Words(pass.list).at[2 * slot + 1] = blend(pixel);
        } else {
            Words(pass.color).at[uint(pixel.y) * pass.picture.width + uint(pixel.x)] = entry.y;
        }
    }
}

void main() {
    if (pass.stage >= ANTIALIAS_BLEND) {
        visit_list();
        return;
    }
    // A row of workgroups covers a band of 32 rows: in the order of memory, or a column each.
    uint words = (pass.picture.width + 31) / 32;
    uint place = uint(own_place().x);
    int band = int(gl_WorkGroupID.y);
    int y = 32 * band + int(place / words);
    int word = int(place % words);
    if (place < 32 * words && y < pass.picture.height) {
        if (pass.stage == ANTIALIAS_DETECT) {
            store_edges(pass.rows, y, word, find_edges(pass, 32 * word, y));
        } else {
            list_pixels(y, word);
        }
    }
    if (pass.stage == ANTIALIAS_LIST && place < pass.picture.width) {
        transpose_edges(int(place), band);
    }
}
