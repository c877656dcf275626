// Passes with an invocation for each texel of a picture, whose workgroups are pieces of its rows.
#ifndef PORTABLE_ROWS_H
#define PORTABLE_ROWS_H

#include "portable/portable.h"

CONSTANT(ROW_GROUP, 64);

#endif
