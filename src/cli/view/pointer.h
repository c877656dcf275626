// The pointer as shaders see it. As on Shadertoy, that is only while its left button is down.
#pragma once

#include "diorama/diorama.h"

// False if the event leaves the cursor as it was.
bool pointer_follow(dio_cursor *cursor, dio_target *target, const dio_event *event);
