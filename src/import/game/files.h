// How a game's file finds the others that it needs, in any letter case: in the archive that it came
// from, beside itself, in the game's folder and its pak0.pak to pak9.pak, and then likewise in the
// allowed folder. Links that lead out of these folders are not followed.
//
// The game's folder is the one that holds the `maps`, `progs`, `models` or `sprites` folder that
// the file is in. That is only a guess, and may be a home folder, so there only games' kinds of
// file are read, from the places where games keep them.
#pragma once

#include "import/game/pak.h"
#include "import/importer.h"

// `path` starts from the game's folder, as in "gfx/palette.lmp". The bytes last until the import
// ends. False if there is no such file, which sets no error.
bool game_find_file(importer *job, const char *path, reader *contents);

// The file whose name is the model's own with `ending` in the place of its extension, such as
// ".lit" or "T.mdl", in the same folder or archive.
bool game_find_companion(importer *job, const char *ending, reader *contents);

// Where `path` is ARCHIVE.pak:INSIDE and no file has that name, the colon; otherwise NULL.
const char *game_archive_colon(const char *path);

// The job's input is an archive. Lists its maps in the model, and makes the input the file
// `inside`, or with NULL the map that the options choose.
bool game_enter_archive(importer *job, const char *inside);

void game_files_free(importer *job);
