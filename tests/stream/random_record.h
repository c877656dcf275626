// Seeded batches that are sound by themselves, with every field of every record in use.
#pragma once

#include "stream/batch.h"

void add_random_operation(dio_batch *batch, uint64_t *seed);

// Fails the test unless both hold the same operations, value for value.
void assert_same_operations(const dio_batch *a, const dio_batch *b);
