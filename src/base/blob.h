// Reference-counted memory. A blob is filled by its maker and never changed once it is shared, so
// any thread may read it, retain it and release it.
#pragma once

#include <stddef.h>

// Uninitialised bytes aligned for any type, with one reference; NULL if memory ran out.
void *blob_new(size_t size);

// These take the pointer that blob_new gave, or NULL.
const void *blob_retain(const void *blob);
void blob_release(const void *blob);
size_t blob_size(const void *blob);
