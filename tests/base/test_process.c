#include <fcntl.h>
#include <math.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/os/clock.h"
#include "base/os/process.h"
#include "support/test.h"

static process start(const char *const arguments[]) {
    process child;
    dio_error error;
    assert_ok(process_start(&child, arguments, &error), error);
    return child;
}

static void bytes_pass_both_ways(void **state) {
    (void)state;
    process child = start((const char *[]){"cat", NULL});
    char echo[5];
    assert_true(process_write(&child, "hello", 5) && process_read(&child, echo, 5, INFINITY));
    assert_memory_equal(echo, "hello", 5);
    assert_true(process_finish(&child, NULL));
}

static void a_failure_quotes_the_child_and_raises_no_signal(void **state) {
    (void)state;
    process child = start((const char *[]){"sh", "-c", "echo \"$0\" >&2; exit 3", "a; $b", NULL});
    while (process_write(&child, "more", 4)) {
    }
    dio_error error;
    assert_false(process_finish(&child, &error));
    assert_string_equal(error.message, "sh failed with status 3: a; $b");
}

static void a_silent_child_is_killed_and_leaves_nothing(void **state) {
    (void)state;
    int free_descriptor = dup(0);
    close(free_descriptor);
    process child = start((const char *[]){"cat", NULL});
    char byte = 0;
    assert_false(process_read(&child, &byte, 1, clock_seconds() + 0.01));
    process_kill(&child);
    assert_int_equal(waitpid(-1, NULL, WNOHANG), -1);
    assert_int_equal(fcntl(free_descriptor, F_GETFD), -1);
}

static void a_child_inherits_no_descriptors(void **state) {
    (void)state;
    dup2(STDERR_FILENO, 40);
    process child = start((const char *[]){"test", "!", "-e", "/proc/self/fd/40", NULL});
    assert_true(process_finish(&child, NULL));
    close(40);
}

static void a_missing_program_is_named(void **state) {
    (void)state;
    process child;
    dio_error error;
    assert_false(process_start(&child, (const char *[]){"diorama-absent", NULL}, &error));
    assert_int_equal(error.code, DIO_UNSUPPORTED);
    assert_non_null(strstr(error.message, "diorama-absent"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bytes_pass_both_ways),
        cmocka_unit_test(a_failure_quotes_the_child_and_raises_no_signal),
        cmocka_unit_test(a_silent_child_is_killed_and_leaves_nothing),
        cmocka_unit_test(a_child_inherits_no_descriptors),
        cmocka_unit_test(a_missing_program_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
