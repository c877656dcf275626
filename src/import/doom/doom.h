// Doom's WAD files: a game's own (IWAD), and a patch (PWAD) that is laid over one.
#pragma once

#include "diorama/doom.h"
#include "import/importer.h"

bool doom_recognise(const importer *job);
bool doom_import(importer *job);

// Frees what a model's `doom` holds. It may be NULL.
void doom_map_free(dio_doom_map *map);
