// Results that are kept between runs, in $XDG_CACHE_HOME/diorama. Failures only cost time.
#pragma once

#include <stddef.h>
#include <stdint.h>

// A blob; NULL if there is none, or it is damaged. The key is a hash of all that it was made from.
const void *cache_read(const char *kind, uint64_t key);

void cache_write(const char *kind, uint64_t key, const void *bytes, size_t size);
