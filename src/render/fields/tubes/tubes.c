#include "render/fields/tubes/tubes.h"

#include "base/blob.h"
#include "base/error.h"

static const double ERROR_PIXELS = 0.4;

static void release_columns(tube_rack *rack) {
    for (size_t i = 0; i < rack->columns.count; i++) {
        blob_release(rack->columns.at[i].column);
    }
    rack->columns.count = 0;
}

void tubes_free(tube_rack *rack) {
    release_columns(rack);
    ARRAY_FREE(rack->columns);
}

bool tubes_sync(tube_rack *rack, const dio_tube_field *field, const scene_column *columns) {
    release_columns(rack);
    rack->field = field;
    if (!ARRAY_RESERVE(rack->columns, field->column_count)) {
        return false;
    }
    uint64_t newest = 0;
    for (uint32_t i = 0; i < field->column_count; i++) {
        newest = columns[i].column ? MAX(newest, columns[i].column->number) : newest;
    }
    for (uint64_t age = 0; age < field->column_count && age <= newest; age++) {
        scene_column stored = columns[(newest - age) % field->column_count];
        if (stored.column && stored.column->number == newest - age) {
            blob_retain(stored.column);
            rack->columns.at[rack->columns.count++] = stored;
        }
    }
    return true;
}

static size_t drawn_columns(const tube_rack *rack) {
    return MIN(rack->columns.count, rack->field->budget / (rack->field->row_count - 1));
}

void tubes_count(const tube_rack *rack, dio_stats *stats) {
    uint64_t segments = rack->field->row_count - 1;
    stats->tube_segments_asked += segments * rack->columns.count;
    stats->tube_segments_drawn += segments * drawn_columns(rack);
    stats->tube_segments_cut += segments * (rack->columns.count - drawn_columns(rack));
}

// A power of two, so that the camera must move far before the tubes are built again.
static double tolerance_for(const dio_tube_field *field, const field_sight *sight) {
    affine inverse = affine_inverse(&sight->world);
    box bounds = tube_field_bounds(field);
    dvec3 eye = affine_point(&inverse, sight->place.eye);
    dvec3 nearest = dvec3_min(dvec3_max(eye, bounds.low), bounds.high);
    double wanted = ERROR_PIXELS / sight_of_ball(sight, nearest, field->radius).pixels_per_unit;
    return field->radius * exp2(floor(log2(fmin(fmax(wanted / field->radius, 1.0 / 128), 1))));
}

static const dio_mesh_data *make_tube(const void *source, size_t wish) {
    const tube_rack *rack = source;
    return tube_mesh(rack->field, rack->columns.at[wish].column->values, rack->tolerance);
}

bool tubes_update(piece_set *set, piece_works *works, tube_rack *rack, const field_sight *sight,
                  dio_error *error) {
    const dio_tube_field *field = rack->field;
    double tolerance = tolerance_for(field, sight);
    if (tolerance != rack->tolerance) {
        piece_set_clear(set, works->context->device);
        rack->tolerance = tolerance;
    }
    size_t count = drawn_columns(rack);
    piece_wish *wishes = calloc(count + 1, sizeof *wishes);
    if (!wishes) {
        return FAIL_MEMORY(error);
    }
    for (size_t i = 0; i < count; i++) {
        uint64_t number = rack->columns.at[i].column->number;
        double age = (double)(rack->columns.at[0].column->number - number);
        double z = field->size[2] * (0.5 - age / MAX(field->column_count - 1, 1));
        wishes[i] =
            (piece_wish){number % field->column_count + 1, rack->columns.at[i].serial, {0, 0, z}};
    }
    bool ok = piece_set_update(set, works, &(piece_order){wishes, count, make_tube, rack}, error);
    free(wishes);
    return ok;
}
