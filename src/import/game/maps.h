// Files that hold several maps, of which the options choose one.
#pragma once

#include "import/game/pak.h"

// Lists names as the model's maps, and finds the one that the options choose, in any letter case.
// The names must last as long as the model.
bool game_choose_map(importer *job, const char *const *names, uint32_t count, uint32_t *chosen);

// Lists an archive's maps in the model, and finds the file `inside` it, or with NULL the map that
// the options choose.
bool game_choose_entry(importer *job, const pak *archive, const char *inside, pak_entry *chosen);
