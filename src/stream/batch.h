// Batches as the rest of the library sees them: lists of operations with their defaults filled in.
#pragma once

#include <stdatomic.h>

#include "diorama/stream.h"
#include "stream/schema.h"

// Hands out the upper half of the ids, for keys and handles alike. A zeroed one is a fresh one.
typedef struct id_allocator {
    _Atomic uint64_t used;
} id_allocator;

typedef struct operation {
    opcode code;
    uint64_t id;
    // The operation's record, or NULL if it has none. Other than a move's, it is a
    // blob with its arrays and strings inside it, so the scene keeps it by retaining it.
    const void *record;
} operation;

// The allocator must outlive the batch. With none, the batch has its own.
dio_batch *batch_new(id_allocator *ids);

// The first of `count` consecutive new ids.
uint64_t batch_new_ids(dio_batch *batch, uint32_t count);

// Adds a copy of the record exactly as it is: a zero here means zero. Start from the record's
// defaults, such as `material_data_defaults`.
void batch_add(dio_batch *batch, opcode code, uint64_t id, const void *record);

// The same for a user's descriptor, in which a zero or NULL means the default.
void batch_add_descriptor(dio_batch *batch, opcode code, uint64_t id, const void *descriptor);

// Adds a record that came from a sound batch, by retaining its blob. Not for a move.
void batch_add_shared(dio_batch *batch, opcode code, uint64_t id, const void *blob);

// Makes sure that the allocator never hands out this id, which was made elsewhere.
void batch_avoid_id(dio_batch *batch, uint64_t id);

// Makes the batch unsound, unless it already is.
void batch_spoil(dio_batch *batch, const dio_error *error);

// Moves every operation of `tail` to the end of `batch`, and frees `tail`.
void batch_append(dio_batch *batch, dio_batch *tail);

// An empty batch that takes its ids from the same allocator.
dio_batch *batch_new_beside(dio_batch *batch);

// False if something could not be added, or a record broke a rule that can be checked without a
// scene: a range, a limit, a number that is not finite, an index outside its own mesh.
bool batch_is_sound(const dio_batch *batch, dio_error *error);

const operation *batch_operations(const dio_batch *batch, size_t *count);

// The size of a sound batch's encoding, which is also written if there is room for it.
size_t batch_encode(const dio_batch *batch, void *bytes, size_t capacity);

// Puts the operation's name and id before the message. It is false, like FAIL_AT.
bool operation_fail_at(opcode code, uint64_t id, dio_error *error);
