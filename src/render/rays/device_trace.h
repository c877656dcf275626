// The arguments of the shaders that trace a queue on the device.
#ifndef DEVICE_TRACE_H
#define DEVICE_TRACE_H

#include "portable/portable.h"

STRUCT(DeviceTrace) {
    address scene;
    address queue;
    address items;
    address extents;
    address materials;
    vec3 offset;
    uint capacity;
};

#endif
