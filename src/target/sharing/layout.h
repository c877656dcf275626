// Where a shared picture lies in its memory.
#pragma once

#include "diorama/sharing.h"

// Fills in the defaults, and gives the byte at which the picture ends. 0 if the layout is wrong.
uint64_t layout_settle(dio_shared_layout *layout, dio_error *error);
