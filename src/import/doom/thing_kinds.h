// What each type of thing looks like before anything has happened to it.
#pragma once

#include "diorama/doom.h"

enum {
    THING_PLAYER_START = 1,
    THING_DEATHMATCH_START = 11,
};

// Fills in the look of a thing as read from a map, and hides it if the game that `options` describe
// would not have it. False for a type that Doom does not have.
bool thing_dress(dio_doom_thing *thing, const dio_load_options *options);
