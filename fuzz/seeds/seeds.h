// Small sound inputs for each target, made on the spot, from which changes start.
#pragma once

#include "targets.h"

typedef void seed_visitor(void *context, const fuzz_target *target, const uint8_t *bytes,
                          size_t size);

void visit_seeds(seed_visitor *visit, void *context);

// Makes a seed of the model or image at an absolute path. Any other file is passed over.
void visit_file_as_seed(const char *path, seed_visitor *visit, void *context);
