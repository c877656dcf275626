// The spline that fields are interpolated by.
#pragma once

// The uniform Catmull-Rom spline between the middle two of four values, and its slope.
static inline double catmull_rom(const double p[4], double t) {
    return p[1] + 0.5 * t *
                      (p[2] - p[0] +
                       t * (2 * p[0] - 5 * p[1] + 4 * p[2] - p[3] +
                            t * (3 * (p[1] - p[2]) + p[3] - p[0])));
}

static inline double catmull_rom_slope(const double p[4], double t) {
    return 0.5 * (p[2] - p[0]) + t * (2 * p[0] - 5 * p[1] + 4 * p[2] - p[3] +
                                      1.5 * t * (3 * (p[1] - p[2]) + p[3] - p[0]));
}
