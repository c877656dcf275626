#include <string.h>

#include "base/blob.h"
#include "base/os/companion.h"
#include "base/os/file.h"
#include "flat/easel.h"
#include "support/golden.h"
#include "text/typesetter.h"

// Fails unless the string comes out as these characters' own glyphs, from the left, in those lines.
static void assert_set_as(const char *string, float wrap_width, const uint32_t *expected) {
    dio_error error;
    typesetter *setter = typesetter_new(&error);
    assert_ok(setter, error);
    const typeface *face = typesetter_default_face(setter, false, &error);
    assert_ok(face, error);
    text_layout layout;
    assert_true(typesetter_lay_out(setter, &(shaping_request){string, face, NULL, wrap_width},
                                   &layout, NULL));
    size_t count = 0;
    for (uint32_t line = 0; *expected; line += *expected++ == '\n') {
        if (*expected != '\n') {
            assert_true(count < layout.glyph_count);
            assert_int_equal(layout.glyphs[count].glyph, font_glyph_of(face->outlines, *expected));
            assert_int_equal(layout.glyphs[count++].line, line);
        }
    }
    assert_int_equal(layout.glyph_count, count);
    typesetter_free(setter);
}

// Unicode's presentation forms: the lam-alef ligature, initial seen and final meem.
static void arabic_is_joined_and_runs_from_the_right(void **state) {
    (void)state;
    assert_set_as("ab \u0633\u0644\u0627\u0645 я", 0, U"ab \u0645\uFEFC\uFEB3 я");
    assert_set_as("\u0633\u0645 (ab) 12", 0, U"12 (ab) \uFEE2\uFEB3");
}

static void lines_break_at_feeds_and_between_words(void **state) {
    (void)state;
    assert_set_as("one\r\n\ntwo", 0, U"one\n\ntwo");
    assert_set_as("00 00  00-000", 3, U"00 00\n00-\n000"); // A digit is 0.636 em wide.
    assert_set_as("00000", 1.5f, U"00\n00\n0");
    assert_set_as("00", 0.1f, U"0\n0");
}

static void text_and_cells_look_as_accepted(void **state) {
    studio *room = easel_begin(state);
    assert_true(dio_resize(room->target, 240, 170, NULL));
    char path[PATH_MAX];
    assert_true(companion_find("sans.ttf", path));
    const uint8_t *file = file_read(path, NULL);
    dio_font own = dio_add_font(room->batch, &(dio_font_data){(uint32_t)blob_size(file), file});
    blob_release(file);
    const dio_text texts[] = {
        {"Office AVATAR e\u0301\nСъешь ещё булок",
         {120, 44},
         .align = DIO_ALIGN_CENTER,
         .size = 18},
        {"اللُّغة العربية (3D) سنة 2024",
         {-6, 96},
         {1, 0},
         18,
         {1, 0.8f, 0.3f, 1},
         .align = DIO_ALIGN_RIGHT},
        {"a\tb\ntab\tstop",
         {8, -8},
         {0, 1},
         12,
         .vertical_align = DIO_VERTICAL_ALIGN_BOTTOM,
         .background = {0.2f, 0.3f, 0.8f, 1},
         .padding = 4},
    };
    uint8_t backgrounds[24][4] = {[3] = {200, 0, 0, 255}};
    dio_cell_grid grid = {12, {20, 20}, own, 24, U"┌─┐A▀▄▌▐░▒▓█└─┘я▖▗▘▙▚▛▜▟", NULL, *backgrounds};
    easel_draw(room, &(dio_layer){.grid = grid, .text_count = 3, .texts = texts}, 1);
    assert_golden(&room->frame.color, "text");
}

static void a_label_follows_its_instance(void **state) {
    studio *room = studio_begin(state);
    dio_set_instance(room->batch, 1, &(dio_instance){.position = {0.5, 0, 0}});
    dio_text label = {" ",
                      .size = 4,
                      .align = DIO_ALIGN_CENTER,
                      .vertical_align = DIO_VERTICAL_ALIGN_MIDDLE,
                      .background = {1, 0, 0, 1},
                      .padding = 1,
                      .pin_parent = 1,
                      .pin_position = {0, 0.5, 0}};
    easel_draw(room, &(dio_layer){.text_count = 1, .texts = &label}, 1);
    assert_color(studio_color(room, 48, 16), 255, 0, 0, 0);
    dio_move(room->batch, 1, &(dio_transform){.position = {-0.5, -1, 0}});
    studio_draw(room, NULL);
    assert_color(studio_color(room, 48, 16), 0, 0, 0, 0);
    assert_color(studio_color(room, 16, 48), 255, 0, 0, 0);
    dio_move(room->batch, 1, &(dio_transform){.position = {-0.5, -1, 11}}); // Behind the camera.
    studio_draw(room, NULL);
    assert_color(studio_color(room, 16, 48), 0, 0, 0, 0);
    for (int hidden = 0; hidden <= 1; hidden++) {
        dio_set_instance(room->batch, 2, &(dio_instance){.hidden = hidden});
        dio_set_instance(room->batch, 1, &(dio_instance){.parent = 2});
        studio_draw(room, NULL);
        assert_color(studio_color(room, 32, 16), hidden ? 0 : 255, 0, 0, 0);
    }
    dio_remove(room->batch, 1);
    studio_draw(room, NULL);
    assert_color(studio_color(room, 32, 16), 0, 0, 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arabic_is_joined_and_runs_from_the_right),
        cmocka_unit_test(lines_break_at_feeds_and_between_words),
        cmocka_unit_test(text_and_cells_look_as_accepted),
        cmocka_unit_test(a_label_follows_its_instance),
    };
    return cmocka_run_group_tests(tests, studio_open_on_host, studio_close);
}
