// Marches a queue of rays through the SDF objects, after a provider has traced it through the
// triangles, and keeps the nearer hits. A tree of boxes leads each ray to the objects in its way.
#pragma once

#include "portable/shading.h"
#include "render/rays/rays.h"
#include "render/sdf/objects.h"

// Once for a picture. Rays come as near to a surface as that lens's pixels call for. This and the
// next are false if memory ran out.
bool sdf_prepare_rays(sdf_objects *objects, dvec3 eye, const lens *optics);

// Before nearest hits are found. It points the frame at the surfaces of the queue last marched.
bool sdf_fit_ray_surfaces(sdf_objects *objects, uint32_t capacity, Shading *frame);

// `most` is as ray_queue_most. Unless `any_hit`, the rays' limits must end at their hits.
// False if memory ran out.
bool sdf_meet_rays(const sdf_objects *objects, const ray_queue *queue, uint32_t most, bool any_hit);
