// Events, with names in place of their numbers.
#include <ctype.h>
#include <stdio.h>

#include "calls.h"

#define NAME_IN(names, index)                                                                      \
    ((index) < sizeof(names) / sizeof *(names) && (names)[index] ? (names)[index] : "")

static const char *const control_keys[] = {
    [DIO_KEY_BACKSPACE] = "backspace", [DIO_KEY_TAB] = "tab", [DIO_KEY_ENTER] = "enter",
    [DIO_KEY_ESCAPE] = "escape",       [' '] = "space",       [DIO_KEY_DELETE] = "delete",
};
static const char *const other_keys[] = {
    "left",      "right",  "up",    "down",    "home", "end",   "page_up",
    "page_down", "insert", "shift", "control", "alt",  "super",
};
static const char *const mouse_buttons[] = {
    [DIO_MOUSE_LEFT] = "left", [DIO_MOUSE_MIDDLE] = "middle",   [DIO_MOUSE_RIGHT] = "right",
    [DIO_MOUSE_BACK] = "back", [DIO_MOUSE_FORWARD] = "forward",
};
static const char *const gamepad_buttons[] = {
    "south",
    "east",
    "west",
    "north",
    "left_shoulder",
    "right_shoulder",
    [DIO_GAMEPAD_BACK] = "back",
    "start",
    "left_stick",
    "right_stick",
    "up",
    "down",
    "left",
    "right",
    "guide",
};
static const char *const axes[] = {
    "left_x", "left_y", "right_x", "right_y", "left_trigger", "right_trigger",
};
static const char *const modifier_bits[] = {
    [DIO_MODIFIER_SHIFT] = "shift",
    [DIO_MODIFIER_CONTROL] = "control",
    [DIO_MODIFIER_ALT] = "alt",
    [DIO_MODIFIER_SUPER] = "super",
};

enum {
    FLAG_BITS = 8
};

typedef struct event_call {
    double seconds;
    dio_event event;
    char kind[32];
    char key[16];
    const char *button;
    const char *axis;
    const char **modifiers;
    uint32_t modifier_count;
    const char **buttons;
    uint32_t button_count;
    const char *flag_names[2][FLAG_BITS];
} event_call;

static void write_utf8(uint32_t point, char *text) {
    static const uint8_t leads[] = {0, 0xC0, 0xE0, 0xF0};
    int more = (point >= 0x80) + (point >= 0x800) + (point >= 0x10000);
    for (int i = more; i > 0; i--, point >>= 6) {
        text[i] = (char)(0x80 | (point & 0x3F));
    }
    text[0] = (char)(leads[more] | point);
}

static void name_key(event_call *self, uint32_t key) {
    if (key >= DIO_KEY_F1) {
        snprintf(self->key, sizeof self->key, "f%u", key - DIO_KEY_F1 + 1);
    } else if (key >= DIO_KEY_LEFT) {
        snprintf(self->key, sizeof self->key, "%s", NAME_IN(other_keys, key - DIO_KEY_LEFT));
    } else if (snprintf(self->key, sizeof self->key, "%s", NAME_IN(control_keys, key)) == 0) {
        write_utf8(key, self->key);
    }
}

static void name_flags(event_call *self, const dio_event *event) {
    self->modifiers = self->flag_names[0];
    self->buttons = self->flag_names[1];
    for (uint32_t bit = 1; bit < 1U << FLAG_BITS; bit <<= 1) {
        if (event->modifiers & bit) {
            self->modifiers[self->modifier_count++] = NAME_IN(modifier_bits, bit);
        }
        if (event->buttons & bit) {
            self->buttons[self->button_count++] = NAME_IN(mouse_buttons, bit);
        }
    }
}

// With no event, the kind is "none".
static bool next_event(dio_target *target, void *data, UNUSED dio_error *error) {
    event_call *self = data;
    const dio_event *event = &self->event;
    dio_wait_event(target, &self->event, self->seconds > 0 ? self->seconds : 0);
    snprintf(self->kind, sizeof self->kind, "%s", dio_event_name(event->kind));
    for (char *letter = self->kind; *letter; letter++) {
        *letter = (char)(isupper(*letter) ? *letter - 'A' + 'a' : *letter);
    }
    name_key(self, event->key);
    name_flags(self, event);
    if (event->kind == DIO_EVENT_MOUSE_BUTTON) {
        self->button = NAME_IN(mouse_buttons, event->button);
    } else if (event->kind == DIO_EVENT_GAMEPAD_BUTTON) {
        self->button = NAME_IN(gamepad_buttons, event->button);
    } else if (event->kind == DIO_EVENT_GAMEPAD_AXIS) {
        self->axis = NAME_IN(axes, event->axis);
    }
    return true;
}

static const slot event_shape[] = {
    VALUE(dio_event, viewer),  VALUE(dio_event, scancode),
    VALUE(dio_event, gamepad), VALUE(dio_event, width),
    VALUE(dio_event, height),  VALUE(dio_event, x),
    VALUE(dio_event, y),       VALUE(dio_event, dx),
    VALUE(dio_event, dy),      VALUE(dio_event, value),
    VALUE(dio_event, down),    VALUE(dio_event, repeat),
    VALUE(dio_event, text),    {0},
};

const call event_calls[] = {
    {"next_event", sizeof(event_call), next_event, SHAPE(VALUE(event_call, seconds)),
     SHAPE(STRUCT(event_call, event, event_shape), VALUE(event_call, kind), VALUE(event_call, key),
           VALUE(event_call, button), VALUE(event_call, axis),
           TEXTS(event_call, modifiers, modifier_count), TEXTS(event_call, buttons, button_count))},
    {0},
};
