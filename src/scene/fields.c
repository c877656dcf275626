#include "scene/fields.h"

#include "scene/state.h"

enum {
    SPHERE_POINTS = 256
};

bool scene_has_solid_fields(const scene *state) {
    return state->tables[KIND_HEIGHTS].count.live > 0 || state->tables[KIND_TUBES].count.live > 0;
}

const dio_height_data *scene_height_field_of(const scene *state, uint64_t id) {
    return find_record(state, id, KIND_HEIGHTS);
}

const dio_tube_field *scene_tube_field_of(const scene *state, uint64_t id) {
    return find_record(state, id, KIND_TUBES);
}

bool fields_follow_time(const scene *state) {
    const table *slots = &state->tables[KIND_HEIGHTS];
    for (uint32_t slot = 0; slot < slots->count.slots; slot++) {
        const dio_height_data *field = slots->entries[slot].record;
        for (uint32_t i = 0; field && i < field->brush_count; i++) {
            if (brush_follows_time(&field->brushes[i])) {
                return true;
            }
        }
    }
    return false;
}

// Brushes seldom all pile up, so the tallest and the deepest stand for them.
static box height_field_box(const dio_height_data *field) {
    float low = 0;
    float high = 0;
    for (uint32_t i = 0; i < field->brush_count; i++) {
        low = MIN(low, field->brushes[i].amplitude);
        high = MAX(high, field->brushes[i].amplitude);
    }
    float image = field->image.id ? field->image_height : 0;
    return (box){{-field->size[0] / 2, low + MIN(image, 0), -field->size[1] / 2},
                 {field->size[0] / 2, high + MAX(image, 0), field->size[1] / 2}};
}

void fields_visit_boxes(const scene *state, const dio_instance *record, box_visitor *visit,
                        void *context) {
    const dio_height_data *heights = scene_height_field_of(state, record->height_field.id);
    const dio_tube_field *tubes = scene_tube_field_of(state, record->tubes.id);
    if (heights && heights->radius > 0) {
        double radius = heights->radius + height_field_box(heights).high.y;
        for (int i = 0; i < SPHERE_POINTS; i++) {
            double y = 2.0 * i / (SPHERE_POINTS - 1) - 1;
            double turn = i * PI * (3 - sqrt(5));
            double ring = sqrt(1 - y * y);
            dvec3 point = dvec3_scale((dvec3){ring * cos(turn), y, ring * sin(turn)}, radius);
            visit(context, (box){point, point}, NULL);
        }
    } else if (heights) {
        visit(context, height_field_box(heights), NULL);
    }
    if (tubes) {
        visit(context, box_widen(tube_field_bounds(tubes), tubes->radius), NULL);
    }
}
