// What the passes that shade surfaces are given.
#ifndef PORTABLE_SHADING_H
#define PORTABLE_SHADING_H

#include "portable/environment.h"
#include "portable/frame.h"
#include "portable/haze.h"
#include "portable/light.h"
#include "portable/post.h"

// What the frame has. Shaders are specialised by these, as by the materials' USES_ bits.
CONSTANT(HAS_SUNS, 1 << 0);
CONSTANT(HAS_SUN_SHADOWS, 1 << 1);
CONSTANT(HAS_LAMPS, 1 << 2);
CONSTANT(HAS_LAMP_SHADOWS, 1 << 3);
CONSTANT(HAS_SURROUNDINGS, 1 << 4);
CONSTANT(HAS_OCCLUSION, 1 << 5);
CONSTANT(HAS_FOG, 1 << 6);
CONSTANT(HAS_ORTHOGRAPHIC_CAMERA, 1 << 7);
CONSTANT(HAS_LIGHT_PICTURE, 1 << 8); // The pass writes it, and leaves resolving to a later one.
CONSTANT(HAS_SUMS, 1 << 9);          // Frames are averaged, or their light is wanted.
CONSTANT(TONE_MAP_SHIFT, 10);        // The two bits from here are the dio_tone_map.
CONSTANT(HAS_COLUMNS, 1 << 12);      // See COLUMNS_WIDTH.
CONSTANT(HAS_FREE_RAYS, 1 << 16);    // Rays come from anywhere, and are of unit length.
CONSTANT(HAS_TRACED_SHADOWS, 1 << 17);
CONSTANT(HAS_TRACED_OCCLUSION, 1 << 18);
CONSTANT(HAS_TRACED_BOUNCES, 1 << 19);
CONSTANT(HAS_TRACED_REFLECTIONS, 1 << 20);
CONSTANT(HAS_TRACED, 15 << 17);
CONSTANT(HAS_TINTS, 1 << 24);
CONSTANT(HAS_VOLUMES, 1 << 27);
CONSTANT(HAS_READY_SURFACES, 1 << 28);
CONSTANT(HAS_SPLATS, 1 << 29);
CONSTANT(HAS_FLAMES, 1 << 30);
CONSTANT(HAS_HAZE, HAS_VOLUMES | HAS_SPLATS | HAS_FLAMES);

// A workgroup's pixels.
CONSTANT(BLOCK_WIDTH, 16);
CONSTANT(BLOCK_HEIGHT, 4);
// With HAS_COLUMNS each invocation takes every other pixel down a column of this block.
CONSTANT(COLUMNS_WIDTH, 32);
CONSTANT(COLUMNS_HEIGHT, 32);

// As dio_backdrop.
CONSTANT(BACKDROP_COLOR, 0);
CONSTANT(BACKDROP_TRANSPARENT, 1);
CONSTANT(BACKDROP_SURROUNDINGS, 2);
CONSTANT(BACKDROP_SKY, 3);

CONSTANT(LIGHT_PIXEL_BYTES, 16);

// Ever smaller copies of the opaque light picture, which is level 0, for rough glass to read.
CONSTANT(PYRAMID_LEVELS, 9);

STRUCT(Shading) {
    address items;
    address materials;
    address dresses;
    address styles;
    address samples;
    address heads;
    address fragments;
    address ready_surfaces; // ReadySurface[]
    address ready_owners;   // ReadyOwner[]
    address opaque_picture; // A light picture, with the rest of the pyramid after it.
    address light_picture;
    address traced_shadows; // These two are signals, as traced/traced_frame.h has them.
    address traced_bounces;
    Environment environment;
    Lights lights;
    Occlusion occlusion;
    Resolve resolve;
    Haze haze;
    Camera camera;
    vec3 ambient;
    float exposure; // As a factor.
    vec3 background;
    uint backdrop;
    vec3 fog_color;
    float fog_density;
    float texture_sharpness; // Scales the gradients, for frames that are averaged.
    float phase;             // Which of those frames this is, from 0 to 1.
    uint unused;
    uint sky_material; // The index of the one that BACKDROP_SKY shows, or 0.
    uint noise_seed;   // It changes with scene time.
    uint pyramid_starts[PYRAMID_LEVELS];
};

// Where the measuring pass writes. What is not wanted is 0.
STRUCT(Measures) {
    address history; // ItemHistory[]
    address depths;
    address normals;
    address ids;
    address motion;
    address hits; // Sample[]
    View previous_view;
    vec4 viewport; // Left, top, right and bottom, in pixels.
};

FUNCTION uint pyramid_side(uint side, uint level) {
    return ((side - 1) >> level) + 1;
}

#endif
