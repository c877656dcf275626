// Replays the fuzz targets, which abort on a fault; the sanitizers find the rest.
#include <stdlib.h>
#include <string.h>

#include "faults/shortage.h"
#include "seeds/seeds.h"
#include "support/test.h"

typedef struct tally {
    uint64_t seed;
    uint32_t targets; // A bit for each that was run.
} tally;

static void run_changed(void *context, const fuzz_target *target, const uint8_t *bytes,
                        size_t size) {
    tally *runs = context;
    static const uint8_t extremes[] = {0, 1, 0x7F, 0x80, 0xFF, '9', '-', '"'};
    for (uint32_t round = 0; round < 40; round++) {
        size_t length = round % 8 == 7 ? 1 + random_below(&runs->seed, (uint32_t)size) : size;
        uint8_t *copy = malloc(length);
        assert_non_null(copy);
        memcpy(copy, bytes, length);
        for (uint32_t change = 0; change < round % 4; change++) {
            copy[random_below(&runs->seed, (uint32_t)length)] =
                extremes[random_below(&runs->seed, sizeof extremes)];
        }
        target->run(copy, length);
        free(copy);
    }
    runs->targets |= 1U << (target - fuzz_targets);
}

static void every_target_survives_changes_to_its_seeds(void **state) {
    (void)state;
    tally runs = {.seed = 1};
    visit_seeds(run_changed, &runs);
    assert_int_equal(runs.targets, (1U << fuzz_target_count) - 1);
}

static void run_with_each_byte_wrong(void *context, const fuzz_target *target, const uint8_t *bytes,
                                     size_t size) {
    if (strcmp(target->name, "host") != 0 || bytes[0] == HOST_LINES) {
        return;
    }
    uint8_t *copy = malloc(size);
    assert_non_null(copy);
    for (size_t i = 1; i < size; i++) {
        memcpy(copy, bytes, size);
        copy[i] = bytes[i] ? 0 : 0xFF;
        target->run(copy, size);
    }
    free(copy);
    ++*(int *)context;
}

static void a_host_and_its_client_survive_any_one_wrong_byte(void **state) {
    (void)state;
    int seeds = 0;
    visit_seeds(run_with_each_byte_wrong, &seeds);
    assert_int_equal(seeds, 2);
}

static void run_short_of_memory(void *context, const fuzz_target *target, const uint8_t *bytes,
                                size_t size) {
    long *failures = context;
    // A host that cannot answer ends its process, which its client reports.
    // The converter's memory is its own.
    bool struck = strcmp(target->name, "host") != 0 && strcmp(target->name, "converter") != 0;
    for (long allowed = 0; struck; allowed += 1 + allowed / 64) {
        shortage_after(allowed);
        target->run(bytes, size);
        struck = shortage_end();
        *failures += struck;
    }
}

static void every_reader_survives_running_out_of_memory(void **state) {
    (void)state;
    long failures = 0;
    visit_seeds(run_short_of_memory, &failures);
    assert_true(failures > 1000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_target_survives_changes_to_its_seeds),
        cmocka_unit_test(a_host_and_its_client_survive_any_one_wrong_byte),
        cmocka_unit_test(every_reader_survives_running_out_of_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
