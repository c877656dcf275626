// The sequences are xterm's ("XTerm Control Sequences") and those of kitty's keyboard protocol.
#include "present/terminal/input.h"

#include <string.h>

#include "base/array.h"
#include "base/text.h"

enum {
    REPEAT = 2,
    RELEASE = 3,
    PASTE_START = 200,
    PASTE_END = 201,
};

enum {
    FIRST_NON_LATIN_KEY = 0x370,
    // From the surrogates, which are no characters, through those that kitty gives to keys that
    // type nothing.
    FIRST_PRIVATE_KEY = 0xD800,
    LAST_PRIVATE_KEY = 0xF8FF,
};

static bool is_typed(uint32_t character) {
    return character >= ' ' && (character < 0x7F || character >= 0xA0);
}

static void post_text(terminal_input *input) {
    dio_event event = {DIO_EVENT_TEXT};
    memcpy(event.text, input->text, input->text_bytes);
    if (input->text_bytes > 0) {
        input->post(input->user, &event);
    }
    input->text_bytes = 0;
}

static void add_text(terminal_input *input, uint32_t character) {
    if (input->text_bytes + 4 >= sizeof input->text) {
        post_text(input);
    }
    input->text_bytes += text_write_character(character, input->text + input->text_bytes);
}

// Posts the key, and then the text that has been added for it.
static void post_key(terminal_input *input, dio_event key, bool goes_up_at_once) {
    if (key.key != DIO_KEY_UNKNOWN) {
        input->post(input->user, &key);
    }
    post_text(input);
    if (key.key != DIO_KEY_UNKNOWN && key.down && goes_up_at_once) {
        key.down = key.repeat = false;
        input->post(input->user, &key);
    }
}

// No terminal says when a plain character goes up. Input methods send theirs so in any mode.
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
    if (!alt && is_typed(character)) {
        add_text(input, character);
    }
    post_key(input, (dio_event){DIO_EVENT_KEY, .key = key, .modifiers = modifiers, .down = true},
             true);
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
        LEFT_SHIFT = 57441, // Then control, alt, super and two more, and the six on the right.
    };
    // clang-format off
    static const uint32_t KEYPAD[] = {
        '0', '1', '2', '3', '4', '5', '6', '7', '8', '9', '.', '/', '*', '-', '+', DIO_KEY_ENTER,
        '=', ',', DIO_KEY_LEFT, DIO_KEY_RIGHT, DIO_KEY_UP, DIO_KEY_DOWN, DIO_KEY_PAGE_UP,
        DIO_KEY_PAGE_DOWN, DIO_KEY_HOME, DIO_KEY_END, DIO_KEY_INSERT, DIO_KEY_DELETE};
    // clang-format on
    if (code >= LEFT_SHIFT && code < LEFT_SHIFT + 12 && (code - LEFT_SHIFT) % 6 < 4) {
        return DIO_KEY_SHIFT + (code - LEFT_SHIFT) % 6;
    }
    if (code - KEYPAD_0 < COUNT_OF(KEYPAD)) {
        return KEYPAD[code - KEYPAD_0];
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

// As in a window, a key of another script is named after the Latin one in its place. Otherwise
// there would be no Ctrl-C.
static uint32_t key_of_report(const uint32_t codes[SEQUENCE_PARTS]) {
    bool is_foreign = codes[0] >= FIRST_NON_LATIN_KEY && codes[0] < FIRST_PRIVATE_KEY;
    return key_of_code(is_foreign && codes[2] != 0 ? codes[2] : codes[0]);
}

// The third field holds any number of characters.
static void add_reported_text(terminal_input *input, const char *fields) {
    const char *second = strchr(fields, ';');
    for (const char *at = second ? strchr(second + 1, ';') : NULL; at; at = strchr(at + 1, ':')) {
        unsigned long character = strtoul(at + 1, NULL, 10);
        if (character < DIO_KEY_LEFT && is_typed((uint32_t)character)) {
            add_text(input, (uint32_t)character);
        }
    }
}

static void take_key(terminal_input *input, const sequence *read) {
    uint32_t held = read->numbers[1][0] > 0 ? read->numbers[1][0] - 1 : 0;
    dio_event event = {
        DIO_EVENT_KEY,
        .key = read->final == '~' ? key_of_number(read->numbers[0][0]) : key_of_letter(read->final),
        .modifiers = modifiers_of(held & 1 || read->final == 'Z', held & 2, held & 4) |
                     (held & 8 ? DIO_MODIFIER_SUPER : 0),
        .down = read->numbers[1][1] != RELEASE,
        .repeat = read->numbers[1][1] == REPEAT,
    };
    if (read->final == 'u') {
        event.key = key_of_report(read->numbers[0]);
        add_reported_text(input, event.down ? read->text : "");
    }
    post_key(input, event, !input->key_releases);
}

// 0 for a button that events have no name for.
static uint32_t button_of(bool is_extra, uint32_t which) {
    static const uint32_t BUTTONS[2][4] = {{DIO_MOUSE_LEFT, DIO_MOUSE_MIDDLE, DIO_MOUSE_RIGHT},
                                           {DIO_MOUSE_BACK, DIO_MOUSE_FORWARD}};
    return BUTTONS[is_extra][which];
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
    uint32_t button = button_of(code & EXTRA_BUTTON, which);
    bool is_press = read->final == 'M';
    // A wheel that is tilted may also be reported to go up.
    bool counts = code & MOTION || (code & WHEEL ? is_press : button != 0);
    if (!counts || code >= LEFT_THE_WINDOW) {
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
        event.button = button;
        event.down = is_press;
        input->buttons =
            event.down ? input->buttons | event.button : input->buttons & ~event.button;
        event.buttons = input->buttons;
    }
    input->mouse_seen = true;
    input->mouse[0] = event.x;
    input->mouse[1] = event.y;
    input->post(input->user, &event);
}

// Pasted text presses no keys.
static void take_pasted(terminal_input *input, uint32_t character) {
    character = character == '\r' ? '\n' : character;
    if (is_typed(character) || character == '\n' || character == '\t') {
        add_text(input, character);
    }
}

static void take_control(terminal_input *input, const sequence *read) {
    uint32_t first = read->numbers[0][0];
    if (read->prefix == '<' && (read->final == 'M' || read->final == 'm')) {
        take_mouse(input, read);
    } else if (read->prefix) {
        return;
    } else if (read->final == '~' && (first == PASTE_START || first == PASTE_END)) {
        post_text(input);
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
