#include "scene/splat_bounds.h"

#include <stdlib.h>

enum {
    SAMPLE_COUNT = 2048,
    STRAY_SHARE = 50, // One in this many, at each end of an axis, may be a stray.
};

static int compare_floats(const void *left, const void *right) {
    float a = *(const float *)left;
    float b = *(const float *)right;
    return (a > b) - (a < b);
}

static size_t sampled(const dio_splat_data *splats, size_t index) {
    return index * splats->count / MIN(splats->count, SAMPLE_COUNT);
}

// The range that holds most of the splats, widened by a third each way.
static box bulk_of(const dio_splat_data *splats, size_t count) {
    double low[3];
    double high[3];
    for (size_t axis = 0; axis < 3; axis++) {
        float values[SAMPLE_COUNT];
        for (size_t i = 0; i < count; i++) {
            values[i] = splats->positions[3 * sampled(splats, i) + axis];
        }
        qsort(values, count, sizeof *values, compare_floats);
        double first = values[count / STRAY_SHARE];
        double last = values[count - 1 - count / STRAY_SHARE];
        low[axis] = first - (last - first) / 3;
        high[axis] = last + (last - first) / 3;
    }
    return (box){dvec3_from(low), dvec3_from(high)};
}

void splats_visit_boxes(const dio_splat_data *splats, box_visitor *visit, void *context) {
    size_t count = MIN(splats->count, SAMPLE_COUNT);
    box bulk = bulk_of(splats, count);
    // A few splats are framed whole. In a capture the large ones are background.
    double farthest = count < STRAY_SHARE ? INFINITY : dvec3_length(box_half_size(bulk)) / 50;
    for (size_t i = 0; i < count; i++) {
        dvec3 centre = dvec3_widen(vec3_from(splats->positions + 3 * sampled(splats, i)));
        vec3 scale = vec3_from(splats->scales + 3 * sampled(splats, i));
        double reach = MIN(1.5 * dvec3_length(dvec3_widen(scale)), farthest);
        if (box_distance(bulk, centre) == 0) {
            visit(context, box_widen((box){centre, centre}, reach), NULL);
        }
    }
}
