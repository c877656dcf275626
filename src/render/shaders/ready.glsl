// Reading the surfaces that portable/ready.h describes.
#ifndef READY_GLSL
#define READY_GLSL

#include "portable/ready.h"
#include "render/shaders/frame.glsl"

READ_ONLY(ReadySurfaces, ReadySurface at[]);
READ_ONLY(ReadyOwners, ReadyOwner at[]);

// A macro, so that the calls that it guards are pruned.
#define is_ready(hit) (HAS(HAS_READY_SURFACES) && ((hit).item & READY_ITEM) != 0)

#define READY_OWNER(hit) ReadyOwners(FRAME.ready_owners).at[(hit).item - READY_ITEM]

ReadySurface load_ready_surface(Sample hit) {
    return ReadySurfaces(FRAME.ready_surfaces).at[hit.primitive];
}

#endif
