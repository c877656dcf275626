// glTF 2.0, as text or in its binary container. The contents may be untrusted.
#pragma once

#include "import/importer.h"

bool gltf_recognise(const importer *job);

// Reads `job->bytes`.
bool gltf_import(importer *job);
