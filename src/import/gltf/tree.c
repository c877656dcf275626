#include "base/limits.h"
#include "import/gltf/nodes.h"

static bool link_children(gltf_document *file, uint32_t parent) {
    const json_t *children = gltf_find(gltf_at(file, GLTF_NODES, parent), "children");
    for (size_t i = 0; i < json_array_size(children); i++) {
        uint32_t child = 0;
        if (!gltf_index(file, json_array_get(children, i), GLTF_NODES, &child)) {
            return FAIL_AT(file->error, "node %u, child %zu", parent, i);
        }
        uint32_t earlier = file->nodes[child].parent;
        if (earlier != GLTF_NONE && earlier != parent) {
            return FAIL_FILE(file, "node %u is a child of nodes %u and %u, and may have one parent",
                             child, earlier, parent);
        }
        file->nodes[child].parent = parent;
    }
    return true;
}

// A file with no scenes shows all its nodes.
static bool mark_scene(gltf_document *file) {
    uint32_t index = 0;
    if (gltf_count(file, GLTF_SCENES) == 0) {
        for (uint32_t i = 0; i < gltf_count(file, GLTF_NODES); i++) {
            file->nodes[i].in_scene = true;
        }
        return true;
    }
    if (!gltf_optional_index(file, file->root, "scene", GLTF_SCENES, &index)) {
        return false;
    }
    index = index == GLTF_NONE ? 0 : index;
    const json_t *roots = gltf_find(gltf_at(file, GLTF_SCENES, index), "nodes");
    for (size_t i = 0; i < json_array_size(roots); i++) {
        uint32_t root = 0;
        if (!gltf_index(file, json_array_get(roots, i), GLTF_NODES, &root)) {
            return FAIL_AT(file->error, "scene %u", index);
        }
        file->nodes[root].in_scene = true;
    }
    return true;
}

// Appends a node to the order, after those of its ancestors that are not there yet. A node that is
// there has a depth.
static bool place(gltf_document *file, uint32_t index, uint32_t *order, uint32_t *placed) {
    // This leaves room for the model's root, its turn upright, and the copies of instancing.
    enum {
        DEEPEST = LIMIT_PARENT_DEPTH - 3,
        BEING_PLACED = GLTF_NONE,
    };
    gltf_node *nodes = file->nodes;
    uint32_t length = 0;
    uint32_t above = index;
    for (; above != GLTF_NONE && nodes[above].depth == 0; above = nodes[above].parent) {
        nodes[above].depth = BEING_PLACED;
        length++;
    }
    if (above != GLTF_NONE && nodes[above].depth == BEING_PLACED) {
        return FAIL(file->error, DIO_CYCLE, "node %u is its own ancestor", above);
    }
    for (uint32_t i = length, node = index; i > 0; i--, node = nodes[node].parent) {
        order[*placed + i - 1] = node;
    }
    for (; length > 0; length--) {
        gltf_node *node = &nodes[order[(*placed)++]];
        const gltf_node *parent = node->parent == GLTF_NONE ? NULL : &nodes[node->parent];
        node->depth = parent ? parent->depth + 1 : 1;
        node->in_scene |= parent && parent->in_scene;
    }
    return nodes[index].depth <= DEEPEST ||
           FAIL(file->error, DIO_PAST_LIMIT, "node %u is %u levels deep, and the limit is %d",
                index, nodes[index].depth, DEEPEST);
}

const uint32_t *tree_read(gltf_document *file) {
    uint32_t count = gltf_count(file, GLTF_NODES);
    uint32_t *order = GLTF_NEW(file, uint32_t, count);
    for (uint32_t i = 0; i < count; i++) {
        file->nodes[i].parent = GLTF_NONE;
    }
    bool sound = order && mark_scene(file);
    for (uint32_t i = 0; sound && i < count; i++) {
        sound = link_children(file, i);
    }
    for (uint32_t i = 0, placed = 0; sound && i < count; i++) {
        sound = place(file, i, order, &placed);
    }
    return sound ? order : NULL;
}
