// The sequences are xterm's ("XTerm Control Sequences") and those of kitty's keyboard protocol.
#include "present/terminal/input.h"

#include <string.h>

#include "base/array.h"
#include "base/text.h"

enum {
    PRESS = 1,
    REPEAT = 2,
    RELEASE = 3,
    PASTE_START = 200,
    PASTE_END = 201,
};

// kitty names keys that type nothing with characters of this range.
enum {
    FIRST_PRIVATE_KEY = 0xE000,
    LAST_PRIVATE_KEY = 0xF8FF,
};

static bool is_typed(uint32_t character) {
    return character >= ' ' && (character < 0x7F || character >= 0xA0);
}

static void post_key(terminal_input *input, uint32_t key, uint32_t modifiers, uint32_t action,
                     uint32_t typed) {
    dio_event event = {DIO_EVENT_KEY, .key = key, .modifiers = modifiers, .down = action != RELEASE,
                       .repeat = action == REPEAT};
    input->post(input->user, &event);
    dio_event text = {DIO_EVENT_TEXT};
    if (event.down && is_typed(typed) && text_write_character(typed, text.text) > 0) {
        input->post(input->user, &text);
    }
    if (!input->key_releases && event.down) {
        event.down = event.repeat = false;
        input->post(input->user, &event);
    }
}

static void take_character(terminal_input *input, uint32_t character, bool alt) {
    uint32_t key = character;
    uint32_t modifiers = alt ? DIO_MODIFIER_ALT : 0;
    if (character == '\r' || character == '\n') {
        key = DIO_KEY_ENTER;
    } else if (character == 0x7F || character == '\b') {
        key = DIO_KEY_BACKSPACE;
    } else if (character >= 'A' && character <= 'Z') {
        key = character - 'A' + 'a';
        modifiers |= DIO_MODIFIER_SHIFT;
    } else if (character < ' ' && character != '\t' && character != ESCAPE) {
        key = character == 0 ? ' ' : character + (character <= 26 ? 'a' - 1 : '@');
        modifiers |= DIO_MODIFIER_CONTROL;
    }
    post_key(input, key, modifiers, PRESS, alt ? 0 : character);
}

static uint32_t key_of_letter(char letter) {
    static const uint32_t KEYS[] = {
        ['A'] = DIO_KEY_UP,     ['B'] = DIO_KEY_DOWN,   ['C'] = DIO_KEY_RIGHT,
        ['D'] = DIO_KEY_LEFT,   ['F'] = DIO_KEY_END,    ['H'] = DIO_KEY_HOME,
        ['P'] = DIO_KEY_F1,     ['Q'] = DIO_KEY_F1 + 1, ['R'] = DIO_KEY_F1 + 2,
        ['S'] = DIO_KEY_F1 + 3, ['Z'] = DIO_KEY_TAB,
    };
    return (size_t)letter < COUNT_OF(KEYS) ? KEYS[(size_t)letter] : DIO_KEY_UNKNOWN;
}

static uint32_t key_of_number(uint32_t number) {
    static const uint32_t EDITING[] = {
        0,           DIO_KEY_HOME,    DIO_KEY_INSERT,    DIO_KEY_DELETE,
        DIO_KEY_END, DIO_KEY_PAGE_UP, DIO_KEY_PAGE_DOWN, DIO_KEY_HOME,
        DIO_KEY_END};
    static const uint32_t FUNCTION[] = {11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24};
    for (uint32_t i = 0; i < COUNT_OF(FUNCTION); i++) {
        if (FUNCTION[i] == number) {
            return DIO_KEY_F1 + i;
        }
    }
    return number < COUNT_OF(EDITING) ? EDITING[number] : DIO_KEY_UNKNOWN;
}

static uint32_t key_of_code(uint32_t code) {
    enum {
        KEYPAD_0 = 57399,
        KEYPAD_ENTER = 57414,
        LEFT_SHIFT = 57441, // Then control, alt, super and two more, and the six on the right.
    };
    if (code >= LEFT_SHIFT && code < LEFT_SHIFT + 12 && (code - LEFT_SHIFT) % 6 < 4) {
        return DIO_KEY_SHIFT + (code - LEFT_SHIFT) % 6;
    }
    if (code >= KEYPAD_0 && code <= KEYPAD_ENTER) {
        return (uint32_t)"0123456789./*-+\r"[code - KEYPAD_0];
    }
    if ((code >= FIRST_PRIVATE_KEY && code <= LAST_PRIVATE_KEY) || code >= DIO_KEY_LEFT) {
        return DIO_KEY_UNKNOWN;
    }
    return code == 0x7F ? DIO_KEY_BACKSPACE : code;
}

static uint32_t modifiers_of(bool shift, bool alt, bool control) {
    return (shift ? DIO_MODIFIER_SHIFT : 0) | (alt ? DIO_MODIFIER_ALT : 0) |
           (control ? DIO_MODIFIER_CONTROL : 0);
}

static void take_key(terminal_input *input, const sequence *read) {
    uint32_t code = read->numbers[0][0];
    uint32_t key = read->final == '~' ? key_of_number(code) : key_of_letter(read->final);
    uint32_t typed = 0;
    if (read->final == 'u') {
        key = key_of_code(code);
        typed = read->numbers[2][0];
    }
    uint32_t held = read->numbers[1][0] > 0 ? read->numbers[1][0] - 1 : 0;
    uint32_t modifiers = modifiers_of(held & 1 || read->final == 'Z', held & 2, held & 4) |
                         (held & 8 ? DIO_MODIFIER_SUPER : 0);
    if (key != DIO_KEY_UNKNOWN || typed != 0) {
        post_key(input, key, modifiers, read->numbers[1][1], typed);
    }
}

static void take_mouse(terminal_input *input, const sequence *read) {
    enum {
        MOTION = 32,
        WHEEL = 64,
        EXTRA_BUTTON = 128,
        LEFT_THE_WINDOW = 256,
    };
    uint32_t code = read->numbers[0][0];
    uint32_t which = code & 3;
    if (code >= LEFT_THE_WINDOW) {
        return;
    }
    dio_event event = {
        .x = ((float)read->numbers[1][0] - 0.5f) * input->mouse_scale[0],
        .y = ((float)read->numbers[2][0] - 0.5f) * input->mouse_scale[1],
        .modifiers = modifiers_of(code & 4, code & 8, code & 16),
    };
    if (code & MOTION) {
        event.kind = DIO_EVENT_MOUSE_MOVE;
        event.dx = input->mouse_seen ? event.x - input->mouse[0] : 0;
        event.dy = input->mouse_seen ? event.y - input->mouse[1] : 0;
        event.buttons = input->buttons;
    } else if (code & WHEEL) {
        event.kind = DIO_EVENT_WHEEL;
        event.dy = (float)((which == 0) - (which == 1));
        event.dx = (float)((which == 3) - (which == 2));
    } else {
        event.kind = DIO_EVENT_MOUSE_BUTTON;
        event.button = (uint32_t)(code & EXTRA_BUTTON ? DIO_MOUSE_BACK : DIO_MOUSE_LEFT) << which;
        event.down = read->final == 'M';
        input->buttons =
            event.down ? input->buttons | event.button : input->buttons & ~event.button;
        event.buttons = input->buttons;
    }
    input->mouse_seen = true;
    input->mouse[0] = event.x;
    input->mouse[1] = event.y;
    input->post(input->user, &event);
}

static void post_pasted(terminal_input *input) {
    dio_event event = {DIO_EVENT_TEXT};
    memcpy(event.text, input->pasted, input->pasted_bytes);
    if (input->pasted_bytes > 0) {
        input->post(input->user, &event);
    }
    input->pasted_bytes = 0;
}

// Pasted text presses no keys.
static void take_pasted(terminal_input *input, uint32_t character) {
    if (input->pasted_bytes + 4 >= sizeof input->pasted) {
        post_pasted(input);
    }
    character = character == '\r' ? '\n' : character;
    if (is_typed(character) || character == '\n' || character == '\t') {
        input->pasted_bytes += text_write_character(character, input->pasted + input->pasted_bytes);
    }
}

static void take_control(terminal_input *input, const sequence *read) {
    uint32_t first = read->numbers[0][0];
    if (read->prefix == '<' && (read->final == 'M' || read->final == 'm')) {
        take_mouse(input, read);
    } else if (read->prefix) {
        return;
    } else if (read->final == '~' && (first == PASTE_START || first == PASTE_END)) {
        post_pasted(input);
        input->pasting = first == PASTE_START;
    } else if (read->final == 'I' || read->final == 'O') {
        input->post(input->user, &(dio_event){DIO_EVENT_FOCUS, .down = read->final == 'I'});
    } else if (!input->pasting) {
        take_key(input, read);
    }
}

void input_take(terminal_input *input, const sequence *read) {
    if (read->kind == SEQUENCE_CHARACTER && input->pasting) {
        take_pasted(input, read->character);
    } else if (read->kind == SEQUENCE_CHARACTER) {
        take_character(input, read->character, read->alt);
    } else if (read->kind != SEQUENCE_STRING) {
        take_control(input, read);
    }
}
