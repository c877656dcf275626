// The height fields and tube fields that instances show. They are cut into pieces, which become
// ordinary items, so they take any material, cast shadows and are met by rays.
#pragma once

#include "diorama/target.h"
#include "render/flat/layers.h"
#include "render/geometry/geometry.h"

typedef struct solid_fields solid_fields;

solid_fields *solid_fields_new(const render_context *context);
void solid_fields_free(solid_fields *state);

// False if memory ran out.
bool solid_fields_sync(solid_fields *state, const scene *source);

// Gives the geometry the pieces for that view. It follows flat_layers_prepare.
bool solid_fields_prepare(solid_fields *state, const viewpoint *place, const lens *optics,
                          const flat_layers *layers, geometry *shapes, dio_error *error);

void solid_fields_count(const solid_fields *state, dio_stats *stats);
