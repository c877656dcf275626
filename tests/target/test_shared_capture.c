#include "support/studio.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static void the_object_holds_the_captured_pixels_and_replaces_an_older_one(void **state) {
    studio *room = studio_begin(state);
    studio_add(room, room->ball, &(dio_material_data){.unlit = true}, (dio_instance){0});
    const dio_image *expected = &studio_draw(room, NULL)->color;
    char name[48];
    snprintf(name, sizeof name, "/diorama-test-%d", getpid());
    int older = shm_open(name, O_RDWR | O_CREAT, 0666);
    assert_int_equal(ftruncate(older, 1 << 20), 0);
    close(older);

    dio_error error;
    uint32_t size[2];
    assert_ok(dio_capture_shared(room->target, NULL, name, size, &error), error);
    int object = shm_open(name, O_RDONLY, 0);
    dio_remove_shared(name);
    assert_true(shm_open(name, O_RDONLY, 0) < 0);
    assert_true(size[0] == STUDIO_SIDE && size[1] == STUDIO_SIDE);
    struct stat status;
    assert_int_equal(fstat(object, &status), 0);
    assert_int_equal(status.st_mode & 0077, 0);
    uint8_t pixels[4 * STUDIO_SIDE * STUDIO_SIDE + 1];
    assert_int_equal(read(object, pixels, sizeof pixels), sizeof pixels - 1);
    assert_memory_equal(pixels, expected->pixels, sizeof pixels - 1);
    close(object);
}

static void a_name_that_is_not_a_slash_and_a_word_is_refused(void **state) {
    const char *const names[] = {NULL, "", "/", "frame", "/../frame"};
    studio *room = studio_begin(state);
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        dio_error error;
        assert_false(dio_capture_shared(room->target, NULL, names[i], NULL, &error));
        assert_int_equal(error.code, DIO_BAD_ARGUMENT);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_object_holds_the_captured_pixels_and_replaces_an_older_one),
        cmocka_unit_test(a_name_that_is_not_a_slash_and_a_word_is_refused),
    };
    return cmocka_run_group_tests(tests, studio_open_on_host, studio_close);
}
