// Scenes for the host rasteriser that are made directly from triangles, and views of them.
#pragma once

#include "base/arena.h"
#include "base/array.h"
#include "raster/raster.h"

// A zeroed one is empty.
typedef struct soup {
    arena memory;
    ARRAY(Item) items;
    ARRAY(ItemExtent) extents;
    ARRAY(raster_geometry) geometry;
} soup;

// Adds a visible item that casts shadows, at the origin, from three positions for each primitive.
uint32_t soup_add(soup *scene, const vec3 *positions, uint32_t primitive_count, uint32_t flags);

// Adds a closed ball of radius 1 with 2 * segments * segments triangles.
uint32_t soup_add_ball(soup *scene, uint32_t segments, uint32_t flags);

// Scales an item, turns it about y and moves it.
void soup_place(soup *scene, uint32_t item, vec3 scale, float angle, vec3 origin);

// Its alpha test passes where the second vertex's weight is below a half.
raster_scene soup_scene(const soup *scene);
void soup_free(soup *scene);

// From the origin along -z, with a near plane at 0.1 and 90 degrees from top to bottom.
View perspective_view(uint32_t width, uint32_t height);

// From the origin along -z to a far plane at 20, and 10 high.
View orthographic_view(uint32_t width, uint32_t height);

// Positions are pixels and a depth. It is exact if the sides are powers of two.
View pixel_view(uint32_t width, uint32_t height);

// All that the rasteriser gives for a view.
typedef struct drawing {
    size_t pixels;
    Sample *samples;
    float *depths;
    uint32_t *heads;
    Fragment *fragments;
    uint32_t fragment_count;
    uint16_t *texels;
} drawing;

drawing soup_draw(const soup *scene, const View *view, raster_options options, uint32_t threads);
void drawing_free(drawing *drawn);
