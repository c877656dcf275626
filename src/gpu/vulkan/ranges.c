#include "gpu/vulkan/ranges.h"

#include <string.h>

#include "base/vector.h"

bool ranges_start(ranges *space, uint64_t size) {
    *space = (ranges){.too_large = size + 1};
    return ARRAY_PUSH(space->unused, (range){0, size});
}

void ranges_free(ranges *space) {
    ARRAY_FREE(space->unused);
}

// Puts `added` ranges in the place of `removed` ones.
static void splice(ranges *space, size_t index, size_t removed, const range *pieces, size_t added) {
    range *place = space->unused.at + index;
    memmove(place + added, place + removed,
            (space->unused.count - index - removed) * sizeof *place);
    memcpy(place, pieces, added * sizeof *place);
    space->unused.count = space->unused.count - removed + added;
}

bool ranges_take(ranges *space, uint64_t size, uint64_t alignment, uint64_t *offset) {
    // There is at most one more gap than ranges taken, so giving back never has to allocate.
    if (size >= space->too_large || !ARRAY_RESERVE(space->unused, space->taken + 2)) {
        return false;
    }
    uint64_t largest = 0;
    for (size_t i = 0; i < space->unused.count; i++) {
        range gap = space->unused.at[i];
        uint64_t start = align_up(gap.offset, alignment);
        uint64_t end = gap.offset + gap.size;
        if (start + size <= end) {
            range left[] = {{gap.offset, start - gap.offset}, {start + size, end - start - size}};
            splice(space, i, 1, left + (left[0].size == 0),
                   (left[0].size > 0) + (left[1].size > 0));
            space->taken++;
            *offset = start;
            return true;
        }
        largest = MAX(largest, gap.size);
    }
    space->too_large = largest + 1;
    return false;
}

static size_t first_after(const ranges *space, uint64_t offset) {
    size_t low = 0;
    size_t high = space->unused.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (space->unused.at[middle].offset < offset) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

void ranges_give_back(ranges *space, range returned) {
    const range *gaps = space->unused.at;
    size_t first = first_after(space, returned.offset);
    size_t joined = 0;
    if (first < space->unused.count && gaps[first].offset == returned.offset + returned.size) {
        returned.size += gaps[first].size;
        joined++;
    }
    if (first > 0 && gaps[first - 1].offset + gaps[first - 1].size == returned.offset) {
        first--;
        returned = (range){gaps[first].offset, gaps[first].size + returned.size};
        joined++;
    }
    splice(space, first, joined, &returned, 1);
    space->too_large = MAX(space->too_large, returned.size + 1);
    space->taken--;
}
