#include "support/test.h"

#include <string.h>

#include "present/terminal/input.h"
#include "present/terminal/layout.h"

typedef struct listener {
    sequence_reader reader;
    abilities known;
    terminal_input input;
    char log[1024]; // A word for each event.
} listener;

static void note(void *user, const dio_event *event) {
    listener *heard = user;
    char *end = heard->log + strlen(heard->log);
    size_t room = (size_t)(heard->log + sizeof heard->log - end);
    char sign = event->down ? '+' : '-';
    if (event->kind == DIO_EVENT_KEY) {
        snprintf(end, room, "%c%X/%u ", event->repeat ? '=' : sign, event->key, event->modifiers);
    } else if (event->kind == DIO_EVENT_TEXT) {
        snprintf(end, room, "'%.99s' ", event->text);
    } else {
        snprintf(end, room, "%s%c%u/%u@%g,%g>%g,%g ", dio_event_name(event->kind), sign,
                 event->button, event->buttons, event->x, event->y, event->dx, event->dy);
    }
}

static void start(listener *heard, bool key_releases) {
    *heard = (listener){.input = {note, heard, key_releases, .mouse_scale = {2, 4}}};
}

static void hear_byte(listener *heard, uint8_t byte) {
    sequence whole;
    if (sequence_read(&heard->reader, byte, &whole) &&
        abilities_learn(&heard->known, &whole) == ANSWER_NONE) {
        input_take(&heard->input, &whole);
    }
}

static const char *hear(listener *heard, const char *bytes) {
    heard->log[0] = '\0';
    while (*bytes) {
        hear_byte(heard, (uint8_t)*bytes++);
    }
    return heard->log;
}

static void plain_keys_go_down_type_and_go_up(void **state) {
    (void)state;
    listener heard;
    start(&heard, false);
    assert_string_equal(hear(&heard, "Aé"), "+61/1 'A' -61/1 +E9/0 'é' -E9/0 ");
    assert_string_equal(hear(&heard, "\001\033x\r\177"),
                        "+61/2 -61/2 +78/4 -78/4 +D/0 -D/0 +8/0 -8/0 ");
    assert_string_equal(hear(&heard, "\033[1;5D\033OP\033[24~"),
                        "+110000/2 -110000/2 +110100/0 -110100/0 +11010B/0 -11010B/0 ");
    assert_string_equal(hear(&heard, "\033"), "");
    assert_true(sequence_is_ambiguous(&heard.reader));
    assert_int_equal(sequence_settle(&heard.reader).character, DIO_KEY_ESCAPE);
}

static void kittys_keys_have_repeats_releases_and_text(void **state) {
    (void)state;
    listener heard;
    start(&heard, true);
    assert_string_equal(hear(&heard, "\033[119;2;87u\033[119;1:2;119u\033[119;1:3u"),
                        "+77/1 'W' =77/0 'w' -77/0 ");
    assert_string_equal(hear(&heard, "\033[57447;2u\033[1;1:3A\033[27u"),
                        "+110009/1 -110002/0 +1B/0 ");
}

static void kittys_keys_of_other_scripts_and_the_keypad_have_their_usual_names(void **state) {
    (void)state;
    listener heard;
    start(&heard, true);
    assert_string_equal(hear(&heard, "\033[1089::99;5u\033[1094::119;;1094u"), "+63/2 +77/0 'ц' ");
    assert_string_equal(hear(&heard, "\033[122::119;;122u"), "+7A/0 'z' "); // A French layout.
    assert_string_equal(hear(&heard, "\033[57419u\033[57426u\033[57414u"), "+110002/0 +7F/0 +D/0 ");
}

static void composed_text_comes_whole_and_leaves_no_key_down(void **state) {
    (void)state;
    listener heard;
    start(&heard, true);
    assert_string_equal(hear(&heard, "\033[0;;26085:26412:35486:27:12391:12377u"), "'日本語です' ");
    assert_string_equal(hear(&heard, "é"), "+E9/0 'é' -E9/0 ");
}

static void releases_count_only_if_keys_that_type_have_them(void **state) {
    (void)state;
    listener heard;
    start(&heard, false);
    hear(&heard, "\033[?3u");
    assert_false(heard.known.key_releases);
    hear(&heard, "\033[?31u");
    assert_true(heard.known.key_releases);
}

static void odd_mouse_reports_make_no_false_events(void **state) {
    (void)state;
    listener heard;
    start(&heard, false);
    assert_string_equal(hear(&heard, "\033[<66;1;1M\033[<66;1;1m"), "WHEEL-0/0@1,2>-1,0 ");
    assert_string_equal(hear(&heard, "\033[<130;1;1M\033[<3;1;1M"), "");
    assert_string_equal(hear(&heard, "\033[<35;-40;1M"), "MOUSE_MOVE-0/0@-1,2>-2,0 ");
}

static void sixel_is_passed_over_where_it_has_few_colours(void **state) {
    (void)state;
    listener heard;
    start(&heard, false);
    const struct winsize size = {24, 80};
    hear(&heard, "\033[?1;0;16S\033[?63;4c");
    assert_int_equal(layout_for(&heard.known, DIO_TERMINAL_AUTO, &size).protocol,
                     DIO_TERMINAL_BLOCKS);
    hear(&heard, "\033[?1;0;256S");
    assert_int_equal(layout_for(&heard.known, DIO_TERMINAL_AUTO, &size).protocol,
                     DIO_TERMINAL_SIXEL);
}

static void the_mouse_is_reported_in_the_targets_pixels(void **state) {
    (void)state;
    listener heard;
    start(&heard, false);
    assert_string_equal(hear(&heard, "\033[<2;1;1M\033[<34;4;3M\033[<2;4;3m\033[<65;4;3M"),
                        "MOUSE_BUTTON+4/4@1,2>0,0 MOUSE_MOVE-0/4@7,10>6,8 "
                        "MOUSE_BUTTON-4/0@7,10>0,0 WHEEL-0/0@7,10>0,-1 ");
}

static void pasted_text_and_answers_press_no_keys(void **state) {
    (void)state;
    listener heard;
    start(&heard, false);
    assert_string_equal(hear(&heard, "\033[200~q\r\003模\033[201~"), "'q\n模' ");
    assert_string_equal(hear(&heard, "\033_Gi=9;ENOENT:q\033\\\033P1$r0;48:2::1:2:3m\033\\"
                                     "\033]11;rgb:0/0/0\a\033[?64;4c\033[6;18;9t"),
                        "");
    assert_true(heard.known.sixel && heard.known.true_color && !heard.known.kitty);
    assert_int_equal(heard.known.cell[0], 9);
}

static void after_any_bytes_keys_work_and_sizes_are_bounded(void **state) {
    (void)state;
    static const char LIKELY[] = "\033\033\033[[[_P]O<?;;::0123466699~utcMmSy\\\a\xE6\xA8\xF0\xFF";
    uint64_t seed = 5;
    listener heard;
    start(&heard, false);
    for (int round = 0; round < 2000; round++) {
        for (uint32_t left = random_below(&seed, 400); left > 0; left--) {
            hear_byte(&heard, (uint8_t)LIKELY[random_below(&seed, sizeof LIKELY)]);
        }
        hear(&heard, "\033[201~");
        assert_string_equal(hear(&heard, "\t"), "+9/0 -9/0 ");
        struct winsize size = {(uint16_t)random_next(&seed), (uint16_t)random_next(&seed)};
        layout place = layout_for(&heard.known, DIO_TERMINAL_AUTO, &size);
        assert_true(place.size[0] <= 16384 && place.size[1] <= 16384);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(plain_keys_go_down_type_and_go_up),
        cmocka_unit_test(kittys_keys_have_repeats_releases_and_text),
        cmocka_unit_test(kittys_keys_of_other_scripts_and_the_keypad_have_their_usual_names),
        cmocka_unit_test(composed_text_comes_whole_and_leaves_no_key_down),
        cmocka_unit_test(releases_count_only_if_keys_that_type_have_them),
        cmocka_unit_test(odd_mouse_reports_make_no_false_events),
        cmocka_unit_test(sixel_is_passed_over_where_it_has_few_colours),
        cmocka_unit_test(the_mouse_is_reported_in_the_targets_pixels),
        cmocka_unit_test(pasted_text_and_answers_press_no_keys),
        cmocka_unit_test(after_any_bytes_keys_work_and_sizes_are_bounded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
