// Gaussian splats from .ply, .splat and .spz files.
#pragma once

#include "import/importer.h"

// A .ply file is taken only if its vertices are splats.
bool splat_recognise(const importer *job);
bool splat_import(importer *job);
