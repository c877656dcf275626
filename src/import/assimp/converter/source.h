// Runs assimp on a file in memory, under folder.h's rule for the other files that it names.
#pragma once

#include <assimp/scene.h>

#include "budget.h"
#include "import/folder.h"

typedef struct model_source {
    const char *name;
    const void *bytes;
    size_t size;
    model_folder folder;
    budget resources;
    dio_error refusal; // Why the first file that the user should hear of was not read.
} model_source;

// Polygons come back as triangles, and texture coordinates start at the top left.
const struct aiScene *source_read(model_source *source);
