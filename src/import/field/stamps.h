// The stamps of a field file: where domains put them, and how recursive ones multiply.
#pragma once

#include "base/array.h"
#include "base/vector.h"
#include "diorama/error.h"

// A place on the ground, with the directions and the unit that lengths have there.
typedef struct field_domain {
    dvec3 origin;
    dvec3 along, up; // Its x and y, of length 1.
    double altitude; // In metres above the ground.
    double scale;    // Metres in one of its units.
    double sphere;   // The ground's radius, or zero for a plane.
} field_domain;

// Its lengths are in its domain's units, and its centre is that domain's origin.
typedef struct field_stamp {
    field_domain domain;
    double radius, cross_radius, thickness; // Along x, z and y.
    double amplitude;                       // Metres of height, or extinction in each metre.
    double falloff, waves, frequency;
} field_stamp;

typedef ARRAY(field_stamp) field_stamps;

typedef struct field_recursion {
    uint32_t levels, children;
    double shrink, gain, spread;
    uint64_t seed;
} field_recursion;

field_domain domain_of_ground(double sphere);

// The domain at x and z of another, turned by so many radians. A sphere's surface is followed.
field_domain domain_within(field_domain outer, double x, double z, double turn, double scale);

// Adds the stamp and its descendants, or none if the list would pass its limit.
bool stamps_add(field_stamps *stamps, const field_stamp *stamp, const field_recursion *recursion,
                dio_error *error);

// The direction of its domain's z.
static inline dvec3 stamp_across(const field_stamp *stamp) {
    return dvec3_cross(stamp->domain.along, stamp->domain.up);
}

static inline dvec3 stamp_centre(const field_stamp *stamp) {
    return dvec3_add(stamp->domain.origin, dvec3_scale(stamp->domain.up, stamp->domain.altitude));
}

// Half the size of the box around its ellipsoid, in metres.
dvec3 stamp_reach(const field_stamp *stamp);
