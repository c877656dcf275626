// KHR_gaussian_splatting: primitives of points that are Gaussian splats.
#pragma once

#include "import/gltf/document.h"

bool primitive_has_splats(const json_t *object);

// Adds one cloud with the splats of all such primitives in the list. It stays zero if there is
// none.
bool splats_read(gltf_document *file, const json_t *primitives, dio_splats *handle);
