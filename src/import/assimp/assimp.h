// OBJ, STL, PLY, FBX, COLLADA and the other formats that assimp reads. A child process turns the
// file into glTF, so that a crash or a runaway in assimp is only an error, and what it sends back
// is checked like any other file.
#pragma once

#include "import/importer.h"

bool assimp_import(importer *job);
