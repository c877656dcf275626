// How convert.comp makes one picture from another. It takes the nearest texel.
#ifndef PLAN_CONVERT_H
#define PLAN_CONVERT_H

#include "portable/portable.h"

CONSTANT(CONVERT_COPY, 0);
CONSTANT(CONVERT_FROM_LIGHT, 1); // From a light picture to linear colour with straight alpha.
CONSTANT(CONVERT_TO_LIGHT, 2);   // Back again, into the picture that it came from.
CONSTANT(CONVERT_SHOW, 3);       // To opaque colours that show any values.

#endif
