// What the converter may use, which the system enforces. assimp allocates whatever a file claims to
// hold, so its memory follows the size of the files that it has really been given.
#pragma once

#include "base/id_map.h"

typedef struct budget {
    uint64_t inherited_bytes; // The limit on memory that the process was started with.
    uint64_t file_bytes;
    id_map files;
} budget;

// Sets the limits for a model of that size.
budget budget_begin(size_t size);

// Raises the limit on memory for one of the model's other files, unless it has been counted.
void budget_add_file(budget *resources, const char *path);

// With no descriptors to spare, a reader that goes round our callbacks can open nothing.
void budget_allow_opening(bool allowed);
