// Batches: lists of changes that a target applies whole or not at all. The calls that add changes
// are in stream.h. They never fail on the spot: a batch remembers its first mistake, and
// dio_submit reports it.
#pragma once

#include "diorama/error.h"

// A zero that means zero, for a field whose default is something else.
#define DIO_ZERO (-0.0f)

// Names an instance, a light or a playback. A program picks its own from 1 to DIO_KEY_MAX, or asks
// for ones above that with dio_new_keys.
typedef uint64_t dio_key;
#define DIO_KEY_MAX UINT64_C(0x7FFFFFFFFFFFFFFF)

typedef struct dio_batch dio_batch;
typedef struct dio_target dio_target;

// An empty batch for that target. If memory ran out it is NULL, which every call accepts and
// dio_submit reports.
DIO_API dio_batch *dio_batch_new(dio_target *target);

// Drops a batch without submitting it.
DIO_API void dio_batch_free(dio_batch *batch);

// The first of `count` consecutive keys that nothing else on the batch's target has.
DIO_API dio_key dio_new_keys(dio_batch *batch, uint32_t count);

// The batch as bytes, as docs/stream.md lays them out. Free them with dio_free.
DIO_API void *dio_batch_encode(const dio_batch *batch, size_t *size, dio_error *error);

// Adds encoded changes to the batch. The bytes may be untrusted. On failure the batch is spoilt.
DIO_API bool dio_batch_decode(dio_batch *batch, const void *bytes, size_t size, dio_error *error);

// Frees the bytes or the text that a call has given.
DIO_API void dio_free(void *bytes);
