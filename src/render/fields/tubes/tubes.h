// A tube field's columns as round tubes. A column is built once, when it arrives, and then only
// moves back.
#pragma once

#include "diorama/target.h"
#include "render/fields/pieces.h"
#include "scene/fields.h"

// Zeroed, it is empty.
typedef struct tube_rack {
    const dio_tube_field *field;
    ARRAY(scene_column) columns; // The newest first. It holds their blobs.
    double tolerance;            // Of the tubes that are built, in the field's units.
} tube_rack;

// Takes the columns that are to be shown. False if memory ran out.
bool tubes_sync(tube_rack *rack, const dio_tube_field *field, const scene_column *columns);
void tubes_free(tube_rack *rack);

// Leaves the set with the tubes for that sight.
bool tubes_update(piece_set *set, piece_works *works, tube_rack *rack, const field_sight *sight,
                  dio_error *error);

// Adds to the counts of segments.
void tubes_count(const tube_rack *rack, dio_stats *stats);

// A blob: the tube in the plane z = 0, within `tolerance` of its formula. NULL if memory ran out.
const dio_mesh_data *tube_mesh(const dio_tube_field *field, const float *values, double tolerance);
