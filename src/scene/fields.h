// What a reader needs of height fields and tube fields.
#pragma once

#include "scene/scene.h"

typedef struct scene_column {
    const dio_tube_column *column; // A blob, or NULL where none was written.
    uint64_t serial;               // No other has it.
} scene_column;

// Whether there is any height field or tube field.
bool scene_has_solid_fields(const scene *state);

// Blobs; NULL unless the id names one of that kind.
const dio_height_data *scene_height_field_of(const scene *state, uint64_t id);
const dio_tube_field *scene_tube_field_of(const scene *state, uint64_t id);

// A tube field's `column_count` places. A column lies at its number modulo that.
const scene_column *scene_columns_of(const scene *state, uint64_t id);

// Whether any has a ripple that moves.
bool fields_follow_time(const scene *state);

// Visits boxes that hold the fields of an instance, in its space.
void fields_visit_boxes(const scene *state, const dio_instance *record, box_visitor *visit,
                        void *context);

static inline bool brush_follows_time(const dio_brush *brush) {
    return brush->waves > 0 && brush->frequency != 0;
}

// Around the splines' control points.
static inline box tube_field_bounds(const dio_tube_field *field) {
    dvec3 size = dvec3_widen(vec3_from(field->size));
    return (box){{-size.x / 2, 0, -size.z / 2}, {size.x / 2, size.y, size.z / 2}};
}
