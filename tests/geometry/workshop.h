// A scene with its geometry on a device, and ways to read that back as a shader would see it.
#pragma once

#include "base/arena.h"
#include "render/geometry/geometry.h"
#include "support/test.h"

typedef struct workshop {
    render_context context;
    id_allocator ids;
    scene *source;
    materials *palette;
    geometry *shapes;
    dio_batch *batch; // Changes for the next frame.
    arena memory;     // Lasts for one test.
} workshop;

// Runs the tests twice: for the host's rasteriser, and with a card's staged uploads. Each test's
// state is a workshop with an empty scene. Gives the number that failed.
int workshop_run_tests(const struct CMUnitTest *tests, size_t count);

// Applies the batch and prepares the geometry.
const item_table *workshop_frame(workshop *shop, level_timing levels);

const void *workshop_fetch(workshop *shop, gpu_address from, size_t size);
#define FETCH(shop, type, from, count)                                                             \
    ((const type *)workshop_fetch(shop, from, sizeof(type) * (count)))

// An item and all that it points to. The arrays reach as far as its levels do.
typedef struct fetched_item {
    Item item;
    ItemExtent extent;
    Shape shape;
    const Cluster *clusters;
    const ClusterBounds *bounds;
    const uint32_t (*primitives)[3];
    const Vertex *vertices;
} fetched_item;

fetched_item workshop_item(workshop *shop, uint32_t item);

// A level's primitives follow one another.
uint32_t fetched_first_primitive(const fetched_item *fetched, uint32_t level);
uint32_t fetched_primitive_count(const fetched_item *fetched, uint32_t level);

// Every cluster of every level is within its limits and its bounds.
void assert_clusters_hold(const fetched_item *fetched);

vec3 unpacked_normal(Vertex vertex);
vec4 unpacked_tangent(Vertex vertex);

#define assert_near3(value, expected_x, expected_y, expected_z, tolerance)                         \
    do {                                                                                           \
        assert_near((value).x, expected_x, tolerance);                                             \
        assert_near((value).y, expected_y, tolerance);                                             \
        assert_near((value).z, expected_z, tolerance);                                             \
    } while (0)

// A sphere about the origin as modelling programs make it: with a seam, and a vertex at each pole
// for each column, all in places that differ by rounding.
dio_mesh_data workshop_sphere(workshop *shop, float radius, uint32_t columns, uint32_t rows);

// Adds the mesh and one instance of it, whose key it gives.
dio_key workshop_show(workshop *shop, const dio_mesh_data *mesh);
