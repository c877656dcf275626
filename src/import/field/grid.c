#include "import/field/grid.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"

static const float MOST_DENSITY = 1e6f; // That a volume takes.

typedef struct cell_range {
    uint32_t first[3], end[3];
} cell_range;

static void fit(density_grid *grid, const field_stamps *stamps, uint32_t cells) {
    dvec3 low = stamp_centre(stamps->at);
    dvec3 high = low;
    for (const field_stamp *each = stamps->at; each < stamps->at + stamps->count; each++) {
        low = dvec3_min(low, dvec3_sub(stamp_centre(each), stamp_reach(each)));
        high = dvec3_max(high, dvec3_add(stamp_centre(each), stamp_reach(each)));
    }
    double size[3];
    dvec3_store(dvec3_sub(high, low), size);
    grid->step = fmax(size[0], fmax(size[1], size[2])) / cells;
    for (int axis = 0; axis < 3; axis++) {
        grid->counts[axis] = (uint32_t)fmin(fmax(ceil(size[axis] / grid->step), 1), cells);
        size[axis] = grid->counts[axis] * grid->step;
    }
    grid->corner = dvec3_sub(dvec3_mix(low, high, 0.5), dvec3_scale(dvec3_from(size), 0.5));
}

static cell_range cells_under(const density_grid *grid, const field_stamp *stamp) {
    double centre[3];
    double reach[3];
    dvec3_store(dvec3_sub(stamp_centre(stamp), grid->corner), centre);
    dvec3_store(stamp_reach(stamp), reach);
    cell_range range;
    for (int axis = 0; axis < 3; axis++) {
        double first = round((centre[axis] - reach[axis]) / grid->step);
        double end = round((centre[axis] + reach[axis]) / grid->step);
        range.first[axis] = (uint32_t)fmin(fmax(first, 0), grid->counts[axis]);
        range.end[axis] = (uint32_t)fmin(fmax(end, 0), grid->counts[axis]);
    }
    return range;
}

static void paint(density_grid *grid, const field_stamp *stamp) {
    const field_domain *domain = &stamp->domain;
    dvec3 along = dvec3_scale(domain->along, 1 / (stamp->radius * domain->scale));
    dvec3 up = dvec3_scale(domain->up, 1 / (stamp->thickness * domain->scale));
    dvec3 across = dvec3_scale(stamp_across(stamp), 1 / (stamp->cross_radius * domain->scale));
    dvec3 corner = dvec3_sub(grid->corner, stamp_centre(stamp));
    cell_range range = cells_under(grid, stamp);
    for (uint32_t z = range.first[2]; z < range.end[2]; z++) {
        for (uint32_t y = range.first[1]; y < range.end[1]; y++) {
            float *row = grid->values + ((size_t)z * grid->counts[1] + y) * grid->counts[0];
            for (uint32_t x = range.first[0]; x < range.end[0]; x++) {
                dvec3 cell = {x + 0.5, y + 0.5, z + 0.5};
                dvec3 apart = dvec3_add(corner, dvec3_scale(cell, grid->step));
                dvec3 within = {dvec3_dot(apart, along), dvec3_dot(apart, up),
                                dvec3_dot(apart, across)};
                float rest = (float)(1 - dvec3_dot(within, within));
                if (rest > 0) {
                    row[x] += (float)stamp->amplitude * powf(rest, (float)stamp->falloff);
                }
            }
        }
    }
}

bool grid_paint(density_grid *grid, const field_stamps *stamps, uint32_t cells, dio_error *error) {
    *grid = (density_grid){0};
    fit(grid, stamps, cells);
    uint64_t work = 0;
    for (size_t i = 0; i < stamps->count; i++) {
        cell_range range = cells_under(grid, &stamps->at[i]);
        work += (uint64_t)(range.end[0] - range.first[0]) * (range.end[1] - range.first[1]) *
                (range.end[2] - range.first[2]);
    }
    if (work > LIMIT_FIELD_COVER) {
        return FAIL(error, DIO_PAST_LIMIT,
                    "the density stamps cover %s cells in all, and the limit is %s; give cloud "
                    "fewer cells",
                    text_of_count(work).text, text_of_count(LIMIT_FIELD_COVER).text);
    }
    size_t count = (size_t)grid->counts[0] * grid->counts[1] * grid->counts[2];
    grid->values = calloc(count, sizeof *grid->values);
    if (!grid->values) {
        return FAIL_MEMORY(error);
    }
    for (size_t i = 0; i < stamps->count; i++) {
        paint(grid, &stamps->at[i]);
    }
    for (size_t i = 0; i < count; i++) {
        grid->values[i] = CLAMP(grid->values[i], 0, MOST_DENSITY);
    }
    return true;
}
