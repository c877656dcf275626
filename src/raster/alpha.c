// The weights come from homogeneous edge functions, which need no clipping: Olano and Greer,
// "Triangle Scan Conversion using 2D Homogeneous Coordinates", 1997.
#include "raster/alpha.h"

_Static_assert(RASTER_ALPHA_BATCH == BLOCK_SIDE * BLOCK_SIDE, "a query holds one block");

// A primitive's corners as (x w, y w, w), with x and y in pixels from a pixel's centre.
static void find_corners(const tile *target, uint32_t primitive, uint32_t x, uint32_t y,
                         dvec3 corners[3]) {
    const raster_geometry *geometry = &target->pass->scene->geometry[target->item.index];
    const uint32_t *indices = geometry->cluster_vertices + target->cluster->first_vertex;
    double half_width = 0.5 * target->pass->view.width;
    double half_height = 0.5 * target->pass->view.height;
    double shift_x = half_width - (target->left + (int32_t)x + 0.5);
    double shift_y = half_height - (target->top + (int32_t)y + 0.5);
    for (int i = 0; i < 3; i++) {
        uint32_t index = indices[geometry->corners[primitive] >> 8 * i & 255];
        vec4 clip = clip_position(&target->item.to_clip, geometry->vertices[index].position);
        corners[i] = (dvec3){clip.x * half_width + clip.w * shift_x,
                             clip.y * half_height + clip.w * shift_y, clip.w};
    }
}

// Each corner's weight, up to a common factor, as a * x + b * y + c.
static void find_edges(const dvec3 corners[3], bool is_line, vec3 edges[3]) {
    dvec3 along = dvec3_cross(corners[0], corners[1]);
    // A line's third corner is the direction across it, which carries no weight.
    dvec3 third = is_line ? (dvec3){along.x, along.y, 0} : corners[2];
    dvec3 first = dvec3_cross(corners[1], third);
    double scale = 1 / dvec3_dot(first, corners[0]);
    edges[0] = vec3_narrow(dvec3_scale(first, scale));
    edges[1] = vec3_narrow(dvec3_scale(dvec3_cross(third, corners[0]), scale));
    edges[2] = is_line ? (vec3){0} : vec3_narrow(dvec3_scale(along, scale));
}

// Snapping can put a pixel just outside its triangle, and a point's weights are NaN.
static float within_unit(float weight) {
    float floored = weight > 0 ? weight : 0;
    return floored < 1 ? floored : 1;
}

static float finite_or_zero(float value) {
    return isfinite(value) ? value : 0;
}

uint32_t alpha_test_block(const tile *target, uint32_t primitive, uint32_t x, uint32_t y,
                          uint32_t wanted) {
    const raster_scene *scene = target->pass->scene;
    dvec3 corners[3];
    vec3 edges[3];
    find_corners(target, primitive, x, y, corners);
    find_edges(corners, target->item.flags & ITEM_LINES, edges);
    vec3 sum = vec3_add(vec3_add(edges[0], edges[1]), edges[2]);

    raster_alpha_query query;
    query.item = target->item.index;
    query.primitive = primitive;
    query.wanted = wanted;
    float inverse_sums[BLOCK_PIXELS];
    for (int i = 0; i < BLOCK_PIXELS; i++) {
        vec3 pixel = {(float)(i & 3), (float)(i >> 2), 1};
        inverse_sums[i] = 1 / vec3_dot(sum, pixel);
        query.weights[0][i] = within_unit(vec3_dot(edges[1], pixel) * inverse_sums[i]);
        query.weights[1][i] = within_unit(vec3_dot(edges[2], pixel) * inverse_sums[i]);
    }
    int at = __builtin_ctz(wanted);
    vec3 second = vec3_sub(edges[1], vec3_scale(sum, query.weights[0][at]));
    vec3 third = vec3_sub(edges[2], vec3_scale(sum, query.weights[1][at]));
    second = vec3_scale(second, inverse_sums[at]);
    third = vec3_scale(third, inverse_sums[at]);
    query.weights_dx = (vec2){finite_or_zero(second.x), finite_or_zero(third.x)};
    query.weights_dy = (vec2){finite_or_zero(second.y), finite_or_zero(third.y)};
    return scene->alpha_test(scene->alpha_context, &query) & wanted;
}
