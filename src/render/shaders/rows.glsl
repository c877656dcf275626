// What a pass that dispatch_rows runs starts from.
#ifndef ROWS_GLSL
#define ROWS_GLSL

#include "portable/rows.h"
#include "render/shaders/words.glsl"

layout(local_size_x = ROW_GROUP) in;

// Its x may lie past the end of the row.
ivec2 own_place() {
    return ivec2(gl_WorkGroupID.x * ROW_GROUP + own_invocation(), gl_WorkGroupID.y);
}

#endif
