// A picture in whichever protocol the layout names.
#pragma once

#include "present/terminal/kitty.h"

// Fails if the protocol needs a library that is missing.
bool picture_check(const layout *place, dio_error *error);

// Writes four-byte pixels at the cursor, stretched over the layout.
bool picture_show(kitty *images, const layout *place, const dio_image *picture, FILE *output,
                  dio_error *error);

// Every question about what the terminal can do, ending with ASK_IDENTITY.
void picture_ask(const kitty *images, const abilities *assumed, dio_terminal_protocol wanted,
                 FILE *output);
