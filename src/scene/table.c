#include "scene/table.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/blob.h"

void table_free(table *slots) {
    for (uint32_t slot = 0; slot < slots->count.slots; slot++) {
        blob_release(slots->entries[slot].record);
    }
    for (int i = 0; i < LIST_COUNT; i++) {
        free(slots->lists[i].at);
    }
    free(slots->entries);
    free(slots->saved);
    free(slots->marks);
    free(slots->derived);
    free(slots->free_slots);
}

static bool grow_column(const table *slots, void *pointer_to_column, size_t size, size_t wanted) {
    size_t capacity = slots->capacity;
    return array_grow(pointer_to_column, &capacity, wanted, size);
}

static bool grow(table *slots) {
    uint32_t wanted = slots->capacity ? 2 * slots->capacity : 16;
    bool grown = wanted <= 1U << SLOT_BITS &&
                 grow_column(slots, (void *)&slots->entries, sizeof(entry), wanted) &&
                 grow_column(slots, (void *)&slots->saved, sizeof(entry), wanted) &&
                 grow_column(slots, (void *)&slots->marks, 1, wanted) &&
                 grow_column(slots, (void *)&slots->derived, slots->derived_size, wanted) &&
                 grow_column(slots, (void *)&slots->free_slots, sizeof(uint32_t), wanted);
    for (int i = 0; i < LIST_COUNT; i++) {
        grown = grown && grow_column(slots, (void *)&slots->lists[i].at, sizeof(uint32_t), wanted);
    }
    slots->capacity = grown ? wanted : slots->capacity;
    return grown;
}

uint32_t table_take_slot(table *slots) {
    if (slots->count.free) {
        return slots->free_slots[--slots->count.free];
    }
    if (slots->count.slots == slots->capacity && !grow(slots)) {
        return UINT32_MAX;
    }
    uint32_t slot = slots->count.slots++;
    slots->entries[slot] = (entry){0};
    slots->marks[slot] = 0;
    memset(slots->derived + slot * slots->derived_size, 0, slots->derived_size);
    return slot;
}

void table_clear_list(table *slots, list_name name) {
    slot_list *list = &slots->lists[name];
    int marks = 1 << name | (name == LIST_PENDING ? MARK_REWRITTEN : 0);
    for (uint32_t i = 0; i < list->count; i++) {
        slots->marks[list->at[i]] &= ~marks;
    }
    list->count = 0;
}

bool placement_differs(const dio_transform *now, const dio_transform *before) {
    bool differs = now->rotation[3] != before->rotation[3];
    for (int i = 0; i < 3; i++) {
        differs = differs || now->position[i] != before->position[i] ||
                  now->rotation[i] != before->rotation[i] || now->scale[i] != before->scale[i];
    }
    return differs;
}

void table_commit(table *slots) {
    const slot_list *touched = &slots->lists[LIST_SAVED];
    for (uint32_t i = 0; i < touched->count; i++) {
        uint32_t slot = touched->at[i];
        const entry *before = &slots->saved[i];
        const entry *now = &slots->entries[slot];
        bool rewritten = now->record != before->record;
        if (rewritten) {
            blob_retain(now->record);
            blob_release(before->record);
        }
        if (rewritten || placement_differs(&now->placement, &before->placement)) {
            table_make_pending(slots, slot, rewritten);
        }
        if (!now->id) {
            slots->free_slots[slots->count.free++] = slot;
        }
    }
    table_clear_list(slots, LIST_SAVED);
    slots->committed = slots->count;
}

void table_withdraw_ids(table *slots, id_map *ids) {
    const slot_list *touched = &slots->lists[LIST_SAVED];
    for (uint32_t i = 0; i < touched->count; i++) {
        uint64_t id = slots->entries[touched->at[i]].id;
        if (id && !slots->saved[i].id) {
            id_map_remove(ids, id);
        }
    }
}

void table_restore(table *slots, id_map *ids, entry_ref first_ref) {
    const slot_list *touched = &slots->lists[LIST_SAVED];
    for (uint32_t i = 0; i < touched->count; i++) {
        uint32_t slot = touched->at[i];
        if (slots->saved[i].id && !slots->entries[slot].id) {
            id_map_put(ids, slots->saved[i].id, first_ref + slot); // It had room for this before.
        }
        slots->entries[slot] = slots->saved[i];
    }
    table_clear_list(slots, LIST_SAVED);
    slots->count = slots->committed;
}
