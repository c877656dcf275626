// What a field file says, with its domains applied and its recursive stamps expanded.
#pragma once

#include "import/field/stamps.h"

typedef struct field_color {
    double height;
    vec3 color; // Linear.
} field_color;

typedef struct field_outline {
    bool has_ground;
    double size[2]; // Of the plane. Unless the file gives one, it fits the stamps.
    double sphere, roughness;
    ARRAY(field_color) colors; // From low to high.
    field_stamps heights;      // With the ripples.

    field_stamps densities;
    uint32_t cells; // Along the longest side of their box.
    vec3 cloud_color;
} field_outline;

// Messages begin with the line. Free the outline whether or not this succeeds.
bool outline_read(field_outline *outline, const char *text, size_t size, dio_error *error);

void outline_free(field_outline *outline);
