// The push constants of the shaders in this folder. A pass with several stages is one shader, since
// every pipeline costs start-up time.
#ifndef POST_PASSES_H
#define POST_PASSES_H

#include "portable/environment.h"
#include "portable/post.h"

STRUCT(ResolvePass) {
    Resolve resolve;
    Bloom bloom;
    address light_picture;
    uint width;
    uint unused;
};

STRUCT(AdjustPass) {
    address color;
    vec4 viewport; // Left, top, right and bottom, in pixels.
    vec2 block;    // In pixels. With 0 the pass adjusts values; otherwise it fills blocks.
    uint width;
    float exponent;
    float contrast;
    float brightness;
};

STRUCT(EnlargePass) {
    address from;
    address to;
    uint from_width;
    uint from_height;
    uint to_width;
    uint to_height;
};

// As gpu_pixel_layout, and as dio_color_space.
CONSTANT(ENCODE_BGRA8, 1);
CONSTANT(ENCODE_RGB10, 2);
CONSTANT(ENCODE_RGBA16F, 3);
CONSTANT(ENCODE_P3, 1);
CONSTANT(ENCODE_HDR, 2);

STRUCT(EncodePass) {
    address color;
    address light;
    address to;
    uint width;
    uint unused;
};

CONSTANT(BLOOM_EXTRACT, 0);
CONSTANT(BLOOM_SHRINK, 1);
CONSTANT(BLOOM_GROW, 2);

STRUCT(BloomPass) {
    Bloom from; // When growing, its strength is its share of the result.
    Bloom to;
    uint stage;
    uint unused;
};

// The picture in the camera's own axes: x right, y down and z ahead.
STRUCT(DepthPicture) {
    address depths;
    uint width;
    uint height;
    // A point of the picture is at `corner + point * step` metres, times its depth in perspective.
    vec2 corner;
    vec2 step;
    float depth_scale; // As in Rays.
    float depth_offset;
    uint orthographic;
    uint unused;
};

CONSTANT(OCCLUSION_SEARCH, 0);
CONSTANT(OCCLUSION_FILTER, 1);

// The light that is being hidden, and the depth picture's axes in the world.
STRUCT(OccludedLight) {
    Environment environment;
    vec3 right;
    vec3 down;
    vec3 ahead;
    uint unused;
};

STRUCT(OcclusionPass) {
    DepthPicture picture;
    Occlusion filtered;
    address noisy;
    address light; // OccludedLight, or 0 for light that is the same from all sides.
    uint rows;
    uint stage;
};

// The edges along lines of pixels, which are the picture's rows or its columns. Each 32 pixels of a
// line have two words of bits: edges with the line before, and edges with the pixel before.
STRUCT(EdgeLines) {
    address pairs; // Those of the first pixels. Around them is a margin with no edges.
    uint stride;   // In pairs.
    uint unused;
};

CONSTANT(EDGE_MARGIN_LINES, 2);

CONSTANT(ANTIALIAS_DETECT, 0);
CONSTANT(ANTIALIAS_LIST, 1);
CONSTANT(ANTIALIAS_BLEND, 2);
CONSTANT(ANTIALIAS_STORE, 3);

STRUCT(AntialiasPass) {
    DepthPicture picture;
    EdgeLines rows;
    EdgeLines columns;
    address samples;
    address heads;
    address color;
    address list; // A count, a spare word, and for each pixel on an edge its place and new colour.
    uint stage;
    uint unused;
};

#endif
