#include "render/geometry/topology.h"

#include <string.h>

#include "portable/geometry.h"

uint32_t mesh_part_count(const dio_mesh_data *mesh) {
    return mesh->parts && mesh->part_count ? mesh->part_count : 1;
}

dio_part mesh_part(const dio_mesh_data *mesh, uint32_t index) {
    if (mesh->parts && mesh->part_count) {
        return mesh->parts[index];
    }
    return (dio_part){.count = mesh->indices ? mesh->index_count : mesh->vertex_count};
}

uint32_t part_item_flags(dio_part part) {
    switch (part.topology) {
    case DIO_TOPOLOGY_LINES:
    case DIO_TOPOLOGY_LINE_STRIP:
    case DIO_TOPOLOGY_LINE_LOOP:
        return ITEM_LINES;
    case DIO_TOPOLOGY_POINTS:
        return ITEM_POINTS;
    default:
        return 0;
    }
}

uint32_t part_primitive_count(dio_part part) {
    switch (part.topology) {
    case DIO_TOPOLOGY_TRIANGLES:
        return part.count / 3;
    case DIO_TOPOLOGY_TRIANGLE_STRIP:
    case DIO_TOPOLOGY_TRIANGLE_FAN:
        return part.count < 3 ? 0 : part.count - 2;
    case DIO_TOPOLOGY_LINES:
        return part.count / 2;
    case DIO_TOPOLOGY_LINE_STRIP:
        return part.count < 2 ? 0 : part.count - 1;
    case DIO_TOPOLOGY_LINE_LOOP:
        return part.count < 2 ? 0 : part.count;
    default:
        return part.count;
    }
}

typedef struct places {
    uint32_t at[3];
} places;

// Where in the part's run the corners of primitive `i` are.
static places corner_places(dio_part part, uint32_t i) {
    switch (part.topology) {
    case DIO_TOPOLOGY_TRIANGLES:
        return (places){{3 * i, 3 * i + 1, 3 * i + 2}};
    case DIO_TOPOLOGY_TRIANGLE_STRIP:
        return (places){{i, i + 1 + i % 2, i + 2 - i % 2}};
    case DIO_TOPOLOGY_TRIANGLE_FAN:
        return (places){{i + 1, i + 2, 0}};
    case DIO_TOPOLOGY_LINES:
        return (places){{2 * i, 2 * i + 1, 2 * i + 1}};
    case DIO_TOPOLOGY_LINE_STRIP:
    case DIO_TOPOLOGY_LINE_LOOP: {
        uint32_t next = i + 1 < part.count ? i + 1 : 0;
        return (places){{i, next, next}};
    }
    default:
        return (places){{i, i, i}};
    }
}

void part_primitives(const dio_mesh_data *mesh, dio_part part, uint32_t first, uint32_t count,
                     uint32_t *indices) {
    if (mesh->indices && part.topology == DIO_TOPOLOGY_TRIANGLES) {
        memcpy(indices, mesh->indices + part.first + (size_t)3 * first,
               3 * sizeof *indices * count);
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        places corners = corner_places(part, first + i);
        for (int corner = 0; corner < 3; corner++) {
            uint32_t place = part.first + corners.at[corner];
            *indices++ = mesh->indices ? mesh->indices[place] : place;
        }
    }
}
