// Where a shared picture lies in its memory.
#pragma once

#include "render/sharing/imports.h"

// Checks the picture's layout, fills in its defaults, and works out its rows and their size.
bool layout_settle(shared_picture *picture, dio_error *error);
