// Render plans in JSON, and shader files that stand alone.
#pragma once

#include "import/importer.h"

bool plan_file_recognise(const importer *job);
bool plan_file_import(importer *job);

// A Shadertoy-style picture, or an SDF object.
bool shader_file_recognise(const importer *job);
bool shader_file_import(importer *job);
