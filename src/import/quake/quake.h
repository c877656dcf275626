// Quake's files, and the maps and texture archives of Half-Life, which grew from them.
#pragma once

#include "import/importer.h"

bool quake_level_recognise(const importer *job); // BSP29, BSP2 and BSP30.
bool quake_level_import(importer *job);

bool quake_shape_recognise(const importer *job); // MDL and SPR.
bool quake_shape_import(importer *job);

bool quake_pictures_recognise(const importer *job); // WAD2 and WAD3.
bool quake_pictures_import(importer *job);
