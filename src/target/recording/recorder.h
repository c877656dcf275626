// Writes a .dio file. Each entry reaches the system before its call returns, so the file outlives a
// crash of the program. After a failure it warns once and writes no more.
#pragma once

#include "diorama/batch.h"

typedef struct recorder recorder;

// These accept a NULL recorder, and are called under the target's lock.
void recorder_batch(recorder *output, const dio_batch *batch);

// These two write nothing unless the value has changed.
void recorder_size(recorder *output, uint32_t width, uint32_t height);
void recorder_samples(recorder *output, uint32_t samples);
