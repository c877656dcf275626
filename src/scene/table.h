// The slots of one kind of entry, with a journal that can undo a batch.
//
// Every list has room for every slot, and holds a slot at most once. So taking a new slot is the
// only step that can run out of memory: journalling, undoing and marking cannot.
#pragma once

#include "base/id_map.h"
#include "diorama/stream.h"

// An entry's kind and slot. Zero is none.
typedef uint32_t entry_ref;

enum {
    SLOT_BITS = 27
};

// What batches have said about one thing. All of it is journalled.
typedef struct entry {
    uint64_t id;             // Zero in a free slot.
    const void *record;      // A blob, which is retained once its batch has been committed.
    uint64_t serial;         // Larger for an entry that was made later.
    dio_transform placement; // An instance's, since moves leave its record behind.
    // Instances carry instances and lights, families carry clips, and clips carry playbacks.
    entry_ref parent, first_child, next, previous;
    uint32_t users; // How often records name this resource.
    uint16_t depth; // How many ancestors an instance has.
    bool released;
    bool was_named; // By the record that is being replaced.
} entry;

typedef enum list_name {
    LIST_SAVED,   // The batch being applied has touched it.
    LIST_PENDING, // Evaluation has yet to look at it.
    LIST_POSING,  // Its pose and bounds are out of date.
    LIST_CHANGED, // The reader has yet to look at it.
    LIST_COUNT,
} list_name;

// A slot's marks have a bit for each list that it is in, and these.
enum {
    MARK_REWRITTEN = 1 << LIST_COUNT, // It is pending for more than its transform.
    MARK_QUEUED = 2 << LIST_COUNT,    // It waits for its world transform.
};

typedef struct slot_list {
    uint32_t *at;
    uint32_t count;
} slot_list;

typedef struct table_counts {
    uint32_t slots, live, free;
} table_counts;

typedef struct table {
    table_counts count, committed;
    uint32_t capacity;
    entry *entries;
    entry *saved; // As they were before the batch, in the order of LIST_SAVED.
    uint8_t *marks;
    uint8_t *derived; // What evaluation keeps for each slot, zeroed at first.
    size_t derived_size;
    uint32_t *free_slots;
    slot_list lists[LIST_COUNT];
} table;

// Releases the records, and leaves what the derived data owns to the caller.
void table_free(table *slots);

// A blank entry's slot; UINT32_MAX if memory ran out. Entries may move. A slot that a batch frees
// is not used again until that batch is committed.
uint32_t table_take_slot(table *slots);

// Keeps what the batch did, and makes what it changed pending.
void table_commit(table *slots);

// Undoes the batch, in two steps because an id may have passed from one table to another: first
// every table withdraws the ids that it added, then each restores its entries.
void table_withdraw_ids(table *slots, id_map *ids);
void table_restore(table *slots, id_map *ids, entry_ref first_ref);

bool placement_differs(const dio_transform *now, const dio_transform *before);

void table_clear_list(table *slots, list_name name);

// False if it was in the list already.
static inline bool table_list(table *slots, list_name name, uint32_t slot) {
    if (slots->marks[slot] & 1 << name) {
        return false;
    }
    slots->marks[slot] |= 1 << name;
    slots->lists[name].at[slots->lists[name].count++] = slot;
    return true;
}

static inline void table_make_pending(table *slots, uint32_t slot, bool rewritten) {
    table_list(slots, LIST_PENDING, slot);
    slots->marks[slot] |= rewritten ? MARK_REWRITTEN : 0;
}

// The only way to change an entry.
static inline entry *table_edit(table *slots, uint32_t slot) {
    if (table_list(slots, LIST_SAVED, slot)) {
        slots->saved[slots->lists[LIST_SAVED].count - 1] = slots->entries[slot];
    }
    return &slots->entries[slot];
}
