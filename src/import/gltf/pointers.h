// What an animation channel drives, whether it names a node's property or has a JSON pointer.
#pragma once

#include "import/gltf/document.h"

typedef struct channel_target {
    gltf_list list; // Nodes, materials, lights or cameras.
    uint32_t index;
    char field[64]; // As the stream names it. Empty if it is nothing that diorama animates.
    uint32_t width; // Numbers in one value. Zero if the scene has nothing for it to drive.
} channel_target;

bool channel_target_read(gltf_document *file, const json_t *target, channel_target *result);
