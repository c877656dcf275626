// Taking out of a shader the functions that its specialisation constants leave uncalled.
//
// Drivers translate and inline a whole module before they fold its constants, every time, whatever
// their caches hold. For the shading library that took longer than drawing a thumbnail.
#pragma once

#include <stddef.h>
#include <stdint.h>

// A module that does what `code`, which is valid SPIR-V, does with those constants, by constant_id.
// It must still be given them. The caller frees it; NULL if memory ran out.
uint32_t *prune_shader(const uint32_t *code, size_t size, const uint32_t *constants,
                       size_t constant_count, size_t *pruned_size);
