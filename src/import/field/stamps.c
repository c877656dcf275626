#include "import/field/stamps.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"

static const double SHORTEST = 1e-6;
static const double LONGEST = 1e8;

field_domain domain_of_ground(double sphere) {
    dvec3 up = sphere > 0 ? (dvec3){0, 0, 1} : (dvec3){0, 1, 0};
    return (field_domain){dvec3_scale(up, sphere), {1, 0, 0}, up, .scale = 1, .sphere = sphere};
}

// Rodrigues' formula, for an axis of length 1.
static dvec3 rotate(dvec3 vector, dvec3 axis, double angle) {
    dvec3 kept = dvec3_scale(axis, dvec3_dot(axis, vector) * (1 - cos(angle)));
    dvec3 sideways = dvec3_scale(dvec3_cross(axis, vector), sin(angle));
    return dvec3_add(dvec3_add(dvec3_scale(vector, cos(angle)), sideways), kept);
}

field_domain domain_within(field_domain outer, double x, double z, double turn, double scale) {
    field_domain inner = outer;
    dvec3 step = dvec3_add(dvec3_scale(outer.along, x * outer.scale),
                           dvec3_scale(dvec3_cross(outer.along, outer.up), z * outer.scale));
    if (outer.sphere > 0) {
        dvec3 axis = dvec3_normalize(dvec3_cross(outer.up, step));
        double angle = dvec3_length(step) / outer.sphere;
        inner.up = rotate(outer.up, axis, angle);
        inner.along = rotate(outer.along, axis, angle);
        inner.origin = dvec3_scale(inner.up, outer.sphere);
    } else {
        inner.origin = dvec3_add(outer.origin, step);
    }
    inner.along = rotate(inner.along, inner.up, turn);
    inner.scale *= scale;
    return inner;
}

dvec3 stamp_reach(const field_stamp *stamp) {
    dvec3 a = dvec3_scale(stamp->domain.along, stamp->radius);
    dvec3 b = dvec3_scale(stamp->domain.up, stamp->thickness);
    dvec3 c = dvec3_scale(stamp_across(stamp), stamp->cross_radius);
    dvec3 reach = {dvec3_length((dvec3){a.x, b.x, c.x}), dvec3_length((dvec3){a.y, b.y, c.y}),
                   dvec3_length((dvec3){a.z, b.z, c.z})};
    return dvec3_scale(reach, stamp->domain.scale);
}

// SplitMix64 (Steele, Lea and Flood, 2014). What a seed gives is part of the file format.
static uint64_t next_bits(uint64_t *state) {
    uint64_t bits = *state += UINT64_C(0x9E3779B97F4A7C15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
    return bits ^ bits >> 31;
}

static double next_share(uint64_t *state) {
    return (double)(next_bits(state) >> 11) * 0x1p-53;
}

static bool check_lengths(const field_stamp *stamp, dio_error *error) {
    const double radii[] = {stamp->radius, stamp->cross_radius, stamp->thickness};
    for (size_t i = 0; i < COUNT_OF(radii); i++) {
        double metres = radii[i] * stamp->domain.scale;
        if (!(metres >= SHORTEST && metres <= LONGEST)) {
            return FAIL(error, DIO_BAD_FILE,
                        "a stamp's radius comes to %g m, and must be from %g to %g", metres,
                        SHORTEST, LONGEST);
        }
    }
    return (dvec3_length(stamp_centre(stamp)) <= 2 * LONGEST &&
            fabs(stamp->amplitude) <= LONGEST) ||
           FAIL(error, DIO_BAD_FILE, "a stamp's place or amplitude comes to more than %g", LONGEST);
}

// Each child has a sector of its parent to itself, so that they do not heap up on one side.
static field_stamp make_child(const field_stamp *parent, const field_recursion *recursion,
                              uint32_t index, uint64_t *random) {
    double bearing = 2 * PI * (index + next_share(random)) / recursion->children;
    double distance = recursion->spread * sqrt(next_share(random));
    double turn = 2 * PI * next_share(random);
    field_stamp child = *parent;
    child.domain =
        domain_within(parent->domain, parent->radius * distance * cos(bearing),
                      parent->cross_radius * distance * sin(bearing), turn, recursion->shrink);
    child.domain.altitude +=
        (next_share(random) - 0.5) * recursion->spread * parent->thickness * parent->domain.scale;
    child.amplitude *= recursion->gain;
    return child;
}

// Each child gets a seed of its own, so a further level leaves those above it as they were.
static bool add_family(field_stamps *stamps, const field_stamp *stamp, field_recursion recursion,
                       dio_error *error) {
    bool added = check_lengths(stamp, error) && (ARRAY_PUSH(*stamps, *stamp) || FAIL_MEMORY(error));
    for (uint32_t i = 0; added && recursion.levels > 0 && i < recursion.children; i++) {
        field_stamp child = make_child(stamp, &recursion, i, &recursion.seed);
        field_recursion below = recursion;
        below.levels--;
        below.seed = next_bits(&recursion.seed);
        added = add_family(stamps, &child, below, error);
    }
    return added;
}

bool stamps_add(field_stamps *stamps, const field_stamp *stamp, const field_recursion *recursion,
                dio_error *error) {
    double count = (double)stamps->count;
    for (uint32_t level = 0; level <= recursion->levels; level++) {
        count += pow(recursion->children, level);
    }
    if (count > LIMIT_FIELD_STAMPS) {
        return FAIL(error, DIO_PAST_LIMIT, "that makes %.9g stamps, and the limit is %s", count,
                    text_of_count(LIMIT_FIELD_STAMPS).text);
    }
    return add_family(stamps, stamp, *recursion, error);
}
