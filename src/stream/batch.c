#include "stream/batch.h"

#include <inttypes.h>

#include "base/arena.h"
#include "base/array.h"
#include "base/blob.h"
#include "base/error.h"
#include "stream/record.h"

#define FIRST_ALLOCATED_ID (DIO_KEY_MAX + 1)

// Ids from here up are refused, so that no stream can move an allocator near to its end.
#define ID_CEILING (UINT64_C(3) << 62)

struct dio_batch {
    ARRAY(operation) operations;
    arena moves; // They come by the hundred thousand, and nothing keeps them.
    id_allocator *ids;
    id_allocator own_ids;
    dio_error mistake;
};

dio_batch *batch_new(id_allocator *ids) {
    dio_batch *batch = calloc(1, sizeof *batch);
    if (batch) {
        batch->ids = ids ? ids : &batch->own_ids;
    }
    return batch;
}

dio_batch *batch_new_beside(dio_batch *batch) {
    return batch ? batch_new(batch->ids) : NULL;
}

void dio_batch_free(dio_batch *batch) {
    if (!batch) {
        return;
    }
    for (size_t i = 0; i < batch->operations.count; i++) {
        if (batch->operations.at[i].code != OP_MOVE) {
            blob_release(batch->operations.at[i].record);
        }
    }
    ARRAY_FREE(batch->operations);
    arena_free(&batch->moves);
    free(batch);
}

void dio_free(void *bytes) {
    free(bytes);
}

uint64_t batch_new_ids(dio_batch *batch, uint32_t count) {
    return batch ? FIRST_ALLOCATED_ID + atomic_fetch_add(&batch->ids->used, count) : 0;
}

dio_key dio_new_keys(dio_batch *batch, uint32_t count) {
    return batch_new_ids(batch, count);
}

void batch_avoid_id(dio_batch *batch, uint64_t id) {
    if (!batch || id < FIRST_ALLOCATED_ID || id >= ID_CEILING) {
        return;
    }
    uint64_t wanted = id - FIRST_ALLOCATED_ID + 1;
    uint64_t used = atomic_load(&batch->ids->used);
    while (used < wanted && !atomic_compare_exchange_weak(&batch->ids->used, &used, wanted)) {
    }
}

bool operation_fail_at(opcode code, uint64_t id, dio_error *error) {
    const operation_type *type = &operation_types[code];
    return type->subject == SUBJECT_NONE ? FAIL_AT(error, "%s", type->name)
                                         : FAIL_AT(error, "%s %" PRIu64, type->name, id);
}

static bool is_open(const dio_batch *batch) {
    return batch && batch->mistake.code == DIO_OK;
}

void batch_spoil(dio_batch *batch, const dio_error *error) {
    if (is_open(batch)) {
        batch->mistake = *error;
    }
}

bool batch_is_sound(const dio_batch *batch, dio_error *error) {
    if (!batch) {
        return FAIL(error, DIO_OUT_OF_MEMORY, "the batch is NULL, as it is when memory ran out");
    }
    if (!is_open(batch) && error) {
        *error = batch->mistake;
    }
    return is_open(batch);
}

const operation *batch_operations(const dio_batch *batch, size_t *count) {
    *count = batch ? batch->operations.count : 0;
    return batch ? batch->operations.at : NULL;
}

static void *copy_move(dio_batch *batch, const dio_transform *move, bool fill_defaults) {
    dio_transform *copy = ARENA_NEW(&batch->moves, dio_transform, 1);
    if (!copy) {
        (void)FAIL_MEMORY(&batch->mistake);
        return NULL;
    }
    *copy = *move;
    if (fill_defaults) {
        record_fill_defaults(&transform_type, copy);
    }
    return copy;
}

static bool add(dio_batch *batch, opcode code, uint64_t id, const void *record,
                bool fill_defaults) {
    const operation_type *type = &operation_types[code];
    dio_error *error = &batch->mistake;
    if (type->subject != SUBJECT_NONE && (id == 0 || id >= ID_CEILING)) {
        return FAIL(error, DIO_BAD_KEY,
                    "an id is from 1 to DIO_KEY_MAX, or one that diorama handed out");
    }
    if (!ARRAY_PUSH(batch->operations, (operation){code, id, NULL})) {
        return FAIL_MEMORY(error);
    }
    if (!type->record) {
        return true;
    }
    record = record ? record : type->record->defaults;
    const void *copy = code == OP_MOVE ? copy_move(batch, record, fill_defaults)
                                       : record_copy(type->record, record, fill_defaults, error);
    batch->operations.at[batch->operations.count - 1].record = copy;
    return copy && record_check_fields(type->record, copy, error) &&
           record_check_rules(code, copy, error);
}

void batch_add(dio_batch *batch, opcode code, uint64_t id, const void *record) {
    if (is_open(batch) && !add(batch, code, id, record, false)) {
        operation_fail_at(code, id, &batch->mistake);
    }
}

void batch_add_descriptor(dio_batch *batch, opcode code, uint64_t id, const void *descriptor) {
    if (is_open(batch) && !add(batch, code, id, descriptor, true)) {
        operation_fail_at(code, id, &batch->mistake);
    }
}

void batch_add_shared(dio_batch *batch, opcode code, uint64_t id, const void *blob) {
    if (!is_open(batch)) {
        return;
    }
    if (ARRAY_PUSH(batch->operations, (operation){code, id, blob})) {
        blob_retain(blob);
    } else {
        (void)FAIL_MEMORY(&batch->mistake);
    }
}

void batch_append(dio_batch *batch, dio_batch *tail) {
    if (is_open(batch) && batch_is_sound(tail, &batch->mistake)) {
        for (size_t i = 0; i < tail->operations.count; i++) {
            const operation *next = &tail->operations.at[i];
            if (next->code == OP_MOVE) {
                batch_add(batch, next->code, next->id, next->record);
            } else {
                batch_add_shared(batch, next->code, next->id, next->record);
            }
        }
    }
    dio_batch_free(tail);
}
