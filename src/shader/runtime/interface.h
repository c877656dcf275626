// What the renderer gives the frames that clients' shaders are set in. A client's text may have no
// name that starts like these.
#ifndef DIO_INTERFACE_H
#define DIO_INTERFACE_H

#include "portable/frame.h"

CONSTANT(DIO_CHANNELS, 8);
CONSTANT(DIO_PARAMETERS, 64);
CONSTANT(DIO_GROUP_SIDE, 8); // A workgroup's pixels, each way.

// Shaders are specialised by a byte for each picture: its layout, and these bits.
CONSTANT(DIO_LAYOUT_BITS, 7);
CONSTANT(DIO_ABSENT, 0);
CONSTANT(DIO_HALVES, 1); // From here, as dio_data_format.
CONSTANT(DIO_BYTES, 2);
CONSTANT(DIO_FLOATS, 3);
CONSTANT(DIO_FLOAT, 4);
CONSTANT(DIO_WORD, 5);
CONSTANT(DIO_FLOAT_PAIR, 6);
CONSTANT(DIO_FLOAT_TRIPLE, 7);
CONSTANT(DIO_WRAP_SHIFT, 3); // Two bits: 0 clamps, 1 repeats and 2 mirrors.
CONSTANT(DIO_NEAREST, 32);
CONSTANT(DIO_TOP_FIRST, 64); // Its rows are stored from the top. Shaders count from the bottom.
CONSTANT(DIO_WRITABLE, 128);

// A channel has four more bits, which are in a constant of their own.
CONSTANT(DIO_MIPMAP, 256);
CONSTANT(DIO_CUBE, 512); // Its slices are six faces.
CONSTANT(DIO_PANORAMA, 1024);

// As dio_pass_blend.
CONSTANT(DIO_OPAQUE, 1);
CONSTANT(DIO_OVER, 2);
CONSTANT(DIO_ADD, 3);

STRUCT(Dio_Picture) {
    address texels;
    uint width;
    uint height;
    uint depth;
    uint words; // In all.
};

// Of a picture with that form.
FUNCTION uint dio_texel_words(uint form) {
    uint kind = form & DIO_LAYOUT_BITS;
    if (kind == DIO_HALVES || kind == DIO_FLOAT_PAIR) {
        return 2u;
    }
    if (kind == DIO_FLOATS || kind == DIO_FLOAT_TRIPLE) {
        return kind == DIO_FLOATS ? 4u : 3u;
    }
    return kind == DIO_ABSENT ? 0u : 1u;
}

// A mip level from 1 on. None has more than half the texels of the one before, so they are stored
// in the first half, the next quarter and so on of a block as large as the picture.
FUNCTION Dio_Picture dio_later_level(Dio_Picture first, address block, uint form, uint level) {
    uint count = first.width * first.height * first.depth;
    Dio_Picture later = first;
    later.texels = block + 4u * dio_texel_words(form) * (count - (count >> (level - 1u)));
    later.width = MAX(first.width >> level, 1u);
    later.height = MAX(first.height >> level, 1u);
    later.depth = (form & DIO_CUBE) != 0u ? first.depth : MAX(first.depth >> level, 1u);
    later.words = later.width * later.height * later.depth * dio_texel_words(form);
    return later;
}

// The specialisation constant that says whether a shader has a loop that may need stopping.
CONSTANT(DIO_CAN_STOP_ID, 7);
CONSTANT(DIO_MOST_TURNS, 1 << 20);     // Of all loops, in one invocation.
CONSTANT(DIO_TURNS_IN_SHARE, 1 << 15); // Fewer count as none. Real shaders stay below it.
CONSTANT(DIO_STOPPED, 1 << 30);

STRUCT(Dio_Guard) {
    address tally;  // The shares that the shader has spent in this frame, and DIO_STOPPED.
    address report; // Gets the turns that an invocation ran out of, or DIO_STOPPED for the frame's.
    uint allowance; // In shares. DIO_STOPPED for no limit.
    uint unused;
};

// A point whose place along the three axes is q is seen at centre + scale * q.xy / q.z, in shares
// of the picture from its bottom left corner. An orthographic camera does not divide.
STRUCT(Dio_Camera) {
    vec3 eye;
    vec3 right;
    vec3 up;
    vec3 forward;
    vec2 scale;
    vec2 centre;
    uint orthographic;
};

// A vertex as a compute pass writes it.
STRUCT(Dio_Vertex) {
    vec3 position;
    vec3 normal;
    vec2 uv;
};

// What a compute pass has done with its mesh.
STRUCT(Dio_Tally) {
    uint triangles; // That were emitted, with or without room.
    uint vertices;  // The highest index that was set, plus 1.
};

STRUCT(Dio_Pass) {
    Dio_Picture channels[DIO_CHANNELS];
    address levels[DIO_CHANNELS]; // As dio_later_level has them.
    Dio_Guard guard;
    Dio_Picture drawn;
    Dio_Picture depths; // The scene's, for a proxy pass.
    address vertices;   // Dio_Vertex[vertex_count], and then a Dio_Tally.
    uint vertex_count;
    uint frame;
    Dio_Camera camera;
    Dio_Camera previous_camera;
    vec4 mouse;
    vec3 low; // A proxy's box.
    vec3 high;
    float time;
    float time_step;
    uint first[3]; // The pixels or threads that this dispatch starts at, and the pass ends before.
    uint end[3];
    float parameters[DIO_PARAMETERS];
};

// The marcher's workgroups each take one cell. In a shadow map an invocation takes two texels.
CONSTANT(DIO_CELL_WIDTH, 8);
CONSTANT(DIO_CELL_HEIGHT, 8);
CONSTANT(DIO_CELLS_IN_ROW, 16384); // A dispatch is rows of this many.

// What the marcher draws into, which is its first constant.
CONSTANT(DIO_FOR_CAMERA, 0);
CONSTANT(DIO_FOR_LIGHT, 1);
CONSTANT(DIO_FOR_NEAREST_HITS, 2); // Of a queue of rays.
CONSTANT(DIO_FOR_ANY_HITS, 3);

STRUCT(Dio_Object) {
    vec3 local_x; // From eye space to its own.
    vec3 local_y;
    vec3 local_z;
    vec3 local_origin;
    vec3 half_size;
    vec4 parameters;
    vec3 base_color;
    vec3 emissive;
    float metallic;
    float roughness;
    vec3 tint;
    float glow;
    uint item; // Of its samples.
    uint most_steps;
    uint stops; // The STOPS_ bits.
};

STRUCT(Dio_Cell) {
    uint x; // Of its first pixel.
    uint y;
    uint first; // In the lists.
    uint count;
};

// Of a tree of objects' boxes in eye space. Each node is followed by those below it.
STRUCT(Dio_Node) {
    vec3 low;
    uint next; // The first node that is not below it.
    vec3 high;
    uint object; // In a leaf, its index plus 1.
};

// For rays, `samples` are their hits, and there are no cells and no picture.
STRUCT(Dio_March) {
    Dio_Guard guard;
    address objects; // Dio_Object[]
    address cells;   // Dio_Cell[]
    address lists;   // uint[]: indices of objects.
    address depths;  // The camera's, or a shadow map.
    address samples;
    address heads;
    address fragments;
    address surfaces;  // ReadySurface[]
    address nodes;     // Dio_Node[]
    address ray_count; // A word.
    address queued;    // TracedRay[], whose limits are cut to their nearest hits.
    uint first_node;
    uint end_node;
    Rays rays;
    float near;
    float pixel_size; // In metres, at a depth of 1.
    float time;
    uint orthographic;
    uint width;
    uint height;
    uint cell_count;
    uint unused;
};

#endif
