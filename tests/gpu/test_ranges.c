// The allocator within a block, against a map of which bytes are taken.
#include "support/test.h"

#include <string.h>

#include "gpu/vulkan/ranges.h"

enum {
    SIZE = 4096,
    SLOTS = 96,
};

static bool has_room(const bool *taken, uint64_t size, uint64_t alignment) {
    for (uint64_t start = 0; start + size <= SIZE; start += alignment) {
        if (!memchr(taken + start, true, size)) {
            return true;
        }
    }
    return false;
}

static void ranges_are_aligned_apart_found_when_they_fit_and_joined_again(void **state) {
    (void)state;
    uint64_t seed = 1;
    bool taken[SIZE] = {0};
    range held[SLOTS] = {0};
    ranges space;
    assert_true(ranges_start(&space, SIZE));
    for (int step = 0; step < 5000; step++) {
        range *slot = &held[random_below(&seed, SLOTS)];
        if (slot->size > 0) {
            ranges_give_back(&space, *slot);
            memset(taken + slot->offset, false, slot->size);
            slot->size = 0;
            continue;
        }
        uint64_t size = 1 + random_below(&seed, 200);
        uint64_t alignment = 1U << random_below(&seed, 8);
        bool found = ranges_take(&space, size, alignment, &slot->offset);
        assert_int_equal(found, has_room(taken, size, alignment));
        if (found) {
            assert_int_equal(slot->offset % alignment, 0);
            assert_true(slot->offset + size <= SIZE);
            assert_null(memchr(taken + slot->offset, true, size));
            memset(taken + slot->offset, true, size);
            slot->size = size;
        }
    }
    for (int i = 0; i < SLOTS; i++) {
        if (held[i].size > 0) {
            ranges_give_back(&space, held[i]);
        }
    }
    assert_true(ranges_take(&space, SIZE, 1, &held[0].offset));
    ranges_free(&space);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ranges_are_aligned_apart_found_when_they_fit_and_joined_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
