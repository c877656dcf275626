// Where a layer draws, and how its units become pixels.
#pragma once

#include "render/flat/compositor.h"

typedef struct port {
    compositor *stamps;
    pixel_area whole; // It may reach outside the surface.
    pixel_area clip;  // What of it lies inside.
    double scale[2];  // Pixels for each unit.
    double offset[2];
} port;

static inline port port_of(const dio_layer *layer, const flat_surface *target, compositor *stamps) {
    const int32_t *given = layer->port;
    pixel_area whole = {given[0], given[1], given[2] ? given[0] + given[2] : (int32_t)target->width,
                        given[3] ? given[1] + given[3] : (int32_t)target->height};
    port place = {stamps, whole, area_within(whole, area_of_size(target->width, target->height))};
    const double size[2] = {whole.right - whole.left, whole.bottom - whole.top};
    for (int i = 0; i < 2; i++) {
        place.scale[i] = layer->view[2 + i] != 0 ? size[i] / layer->view[2 + i] : 1;
        place.offset[i] = given[i] - layer->view[i] * place.scale[i];
    }
    return place;
}

// The pixels of the port whose centres lie in a box, or on its edges.
static inline pixel_area port_pixels(const port *place, double left, double top, double right,
                                     double bottom) {
    pixel_area clip = place->clip;
    if (!(left < clip.right && right > clip.left && top < clip.bottom && bottom > clip.top)) {
        return (pixel_area){0};
    }
    return (pixel_area){
        (int32_t)(MAX(left, clip.left) + 0.499), (int32_t)(MAX(top, clip.top) + 0.499),
        (int32_t)(MIN(right, clip.right) + 0.501), (int32_t)(MIN(bottom, clip.bottom) + 0.501)};
}
