// The light around the scene, and the albedo tables, as shaders read them.
//
// The surroundings are octahedral maps, one for each step of roughness. A map of side n has texels
// at the n + 1 by n + 1 corners of its cells, so texels lie on every fold and no border is needed.
// A texel is three 9-bit mantissas, red lowest, under a 5-bit exponent. Maps and tables store each
// texel as a pair with its right-hand neighbour, so two loads give the corners of a cell.
#ifndef PORTABLE_ENVIRONMENT_H
#define PORTABLE_ENVIRONMENT_H

#include "portable/portable.h"

// Level 0 is a mirror's. This one has a roughness of 1, where GGX's lobe is the cosine lobe, so it
// holds the irradiance too.
CONSTANT(ENVIRONMENT_ROUGHEST, 8);
CONSTANT(ENVIRONMENT_SMALLEST_SIDE, 32);
// A texel's mantissas count in units of 2 to the power of its exponent less this.
CONSTANT(ENVIRONMENT_EXPONENT_BIAS, 24);

// Cells along each side of an albedo table. Columns follow the square root of the cosine of the
// view angle, and rows the roughness. A texel is two 16-bit fractions.
CONSTANT(ALBEDO_SIDE, 23);

STRUCT(Environment) {
    address levels;         // 0 when there are no surroundings.
    address specular_table; // The scale and the bias.
    address sheen_table;    // The albedo, and 0.
    uint mirror_side;       // Of level 0.
    uint glossy_side;       // Of level 1.
    vec2 turn;              // The cosine and sine of the rotation about +Y.
    float scale;            // From texels to radiance.
    vec3 mean;              // The radiance over all directions.
};

FUNCTION uint environment_side(uint mirror_side, uint glossy_side, uint level) {
    uint halved = (2 * glossy_side) >> level;
    return level == 0 ? mirror_side : MAX(halved, TO_UINT(ENVIRONMENT_SMALLEST_SIDE));
}

// In pairs. Levels are evenly spaced, which spares shaders a table, and the largest comes last.
FUNCTION uint environment_offset(uint glossy_side, uint level) {
    return (ENVIRONMENT_ROUGHEST - level) * glossy_side * (glossy_side + 1);
}

#endif
