// The objects as shaders see them from an eye. These last for the frame, and are 0 on failure.
#pragma once

#include "render/sdf/objects.h"

gpu_address sdf_object_table(const sdf_objects *objects, dvec3 eye); // Dio_Object[]
gpu_address sdf_owner_table(const sdf_objects *objects, dvec3 eye);  // ReadyOwner[]
