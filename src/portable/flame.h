// What the passes that draw a fractal flame are given.
#ifndef PORTABLE_FLAME_H
#define PORTABLE_FLAME_H

#include "portable/portable.h"

// The table of functions has a row for each of these words, and a column for each function. The
// final function has the last column.
CONSTANT(FUNCTION_AFFINE, 0);
CONSTANT(FUNCTION_POST, 6);
CONSTANT(FUNCTION_COLOR_KEPT, 12);
CONSTANT(FUNCTION_COLOR_ADDED, 13);
CONSTANT(FUNCTION_VISIBILITY, 14);
// From here, a weight and parameters for each kind of variation that the flame uses, in order.
CONSTANT(FUNCTION_VARIATIONS, 15);
CONSTANT(VARIATION_WORDS, 9);

// A table that is no larger than this can be held in a subgroup's registers.
CONSTANT(HELD_FUNCTIONS, 8);
CONSTANT(HELD_WORDS, FUNCTION_VARIATIONS + 12 * VARIATION_WORDS);

// The chaos game is specialised by four words: a bit for each kind of variation, and then these.
CONSTANT(FLAME_HAS_FINAL, 1 << 8);
CONSTANT(FLAME_HAS_POST, 1 << 9);
CONSTANT(FLAME_HAS_HIDDEN_POINTS, 1 << 10);
CONSTANT(FLAME_FITS_REGISTERS, 1 << 11);
CONSTANT(FLAME_LISTS_POINTS, 1 << 12);

CONSTANT(FLAME_PALETTE_SIZE, 1024);
CONSTANT(FLAME_GROUP, 64);

// A new point takes this many steps before it is drawn, and is replaced after that many.
CONSTANT(WALKER_FUSE, 15);
CONSTANT(WALKER_LIFE, 10000);

// A zeroed one starts afresh.
STRUCT(Walker) {
    vec2 place;
    float color;
    uint function; // The last that it took.
    uint random;
    uint age;
};

// An entry of an alias table (Walker, 1977), which picks among weights in one look-up.
STRUCT(Choice) {
    float share; // How much of this entry is its own function's.
    uint other;
};

// A cell of the histogram is four words: the sums of red, green and blue bytes, and a count. A
// tally holds the same for a few points in 64 bits, with the count on top.
CONSTANT(FLAME_CELL_BYTES, 16);
CONSTANT(TALLY_BITS, 18);     // For each colour.
CONSTANT(FULL_CELL, 8000000); // It takes no more points after so many.

// A point that is left for the host to count. One that is not drawn has the cell past the picture.
STRUCT(FlamePoint) {
    uint cell;
    uint shade;
};

STRUCT(ChaosPass) {
    address walkers;
    address table;
    address choices; // A row for each function that was last taken.
    address palette; // A tally of one point for each colour.
    address cells;
    address points; // FlamePoint[], step by step.
    vec3 to_column;
    vec3 to_row;
    uint width;
    uint height;
    uint function_count;
    uint table_columns;
    uint steps;
    uint fuse_steps; // Taken first.
};

// Light is four half floats for each cell: colour times density, then density.
STRUCT(SpreadPass) {
    address cells;
    address tallies;
    address wider; // The light of the levels above, or 0.
    address light;
    uint width;
    uint height;
    uint level;
    float brightness;
    float density_of_point;
    float cells_in_pixel;
    float radius; // In cells.
    float least_radius;
    float curve;
    uint unused;
};

STRUCT(DevelopPass) {
    address light;
    address picture;
    address weights; // Of the pixel filter's taps along one axis.
    uint width;      // In pixels.
    uint height;
    float exponent;
    float threshold;
    float vibrancy;
    float highlight_power;
};

#endif
