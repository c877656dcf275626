// What happens at a window, a terminal or a browser, and to the target itself.
#pragma once

#include "diorama/stream.h"

// Every kind of event: its name, its number, which never changes, and the fields that it sets.
#define DIO_EVENT_KINDS(X)                                                                         \
    X(NONE, 0, "nothing")                                                                          \
    X(KEY, 1, "key, scancode, down, repeat, modifiers")                                            \
    X(TEXT, 2, "text: what was typed or pasted")                                                   \
    X(MOUSE_MOVE, 3, "x, y, dx, dy, buttons, modifiers")                                           \
    X(MOUSE_BUTTON, 4, "button, down, x, y, buttons, modifiers")                                   \
    X(WHEEL, 5, "dx, dy: notches to the right and away from the user; x, y, modifiers")            \
    X(RELATIVE_MOUSE, 6, "dx, dy, buttons, modifiers: in place of MOUSE_MOVE in relative mode")    \
    X(GAMEPAD, 7, "gamepad, down: it was plugged in or out; text: its name")                       \
    X(GAMEPAD_BUTTON, 8, "gamepad, button, down")                                                  \
    X(GAMEPAD_AXIS, 9, "gamepad, axis, value")                                                     \
    X(FOCUS, 10, "down: the keyboard came or went")                                                \
    X(RESIZE, 11, "width, height; value: pixels for each unit of the desktop's layout")            \
    X(FILE_DROP, 12, "text: the path; x, y")                                                       \
    X(CLOSE, 13, "nothing: the user asks to leave, and the target stays open until dio_close")     \
    X(DEVICE_LOST, 14, "text: why. The target opens the device again and keeps its scene")         \
    X(HOST_EXITED, 15, "text: why")                                                                \
    X(FRAME_FAILED, 16, "text: why. The next change is tried again")                               \
    X(VIEWER, 20, "down: a browser came or went; text: what it can draw, as JSON")

#define DIO_EVENT_ENUMERATOR(name, number, fields) DIO_EVENT_##name = (number),
typedef enum dio_event_kind {
    DIO_EVENT_KINDS(DIO_EVENT_ENUMERATOR)
} dio_event_kind;
#undef DIO_EVENT_ENUMERATOR

// A key that types a character is that character's code point without Shift, such as 'w'. These
// are the others.
typedef enum dio_key_code {
    DIO_KEY_UNKNOWN = 0,
    DIO_KEY_BACKSPACE = 8,
    DIO_KEY_TAB = 9,
    DIO_KEY_ENTER = 13,
    DIO_KEY_ESCAPE = 27,
    DIO_KEY_DELETE = 127,
    DIO_KEY_LEFT = 0x110000, // The first number past Unicode.
    DIO_KEY_RIGHT,
    DIO_KEY_UP,
    DIO_KEY_DOWN,
    DIO_KEY_HOME,
    DIO_KEY_END,
    DIO_KEY_PAGE_UP,
    DIO_KEY_PAGE_DOWN,
    DIO_KEY_INSERT,
    DIO_KEY_SHIFT,
    DIO_KEY_CONTROL,
    DIO_KEY_ALT,
    DIO_KEY_SUPER,
    DIO_KEY_F1 = 0x110100, // Fn is DIO_KEY_F1 + n - 1, up to F12.
} dio_key_code;

typedef enum dio_modifier {
    DIO_MODIFIER_SHIFT = 1,
    DIO_MODIFIER_CONTROL = 2,
    DIO_MODIFIER_ALT = 4,
    DIO_MODIFIER_SUPER = 8,
} dio_modifier;

// Each is one bit, so that `buttons` can hold several.
typedef enum dio_mouse_button {
    DIO_MOUSE_LEFT = 1,
    DIO_MOUSE_MIDDLE = 2,
    DIO_MOUSE_RIGHT = 4,
    DIO_MOUSE_BACK = 8,
    DIO_MOUSE_FORWARD = 16,
} dio_mouse_button;

// In the order of the W3C's standard gamepad, whose two triggers are axes here.
typedef enum dio_gamepad_button {
    DIO_GAMEPAD_SOUTH,
    DIO_GAMEPAD_EAST,
    DIO_GAMEPAD_WEST,
    DIO_GAMEPAD_NORTH,
    DIO_GAMEPAD_LEFT_SHOULDER,
    DIO_GAMEPAD_RIGHT_SHOULDER,
    DIO_GAMEPAD_BACK = 8,
    DIO_GAMEPAD_START,
    DIO_GAMEPAD_LEFT_STICK,
    DIO_GAMEPAD_RIGHT_STICK,
    DIO_GAMEPAD_UP,
    DIO_GAMEPAD_DOWN,
    DIO_GAMEPAD_LEFT,
    DIO_GAMEPAD_RIGHT,
    DIO_GAMEPAD_GUIDE,
} dio_gamepad_button;

// Sticks run from -1 to 1, to the right and down. Triggers run from 0 to 1.
typedef enum dio_gamepad_axis {
    DIO_AXIS_LEFT_X,
    DIO_AXIS_LEFT_Y,
    DIO_AXIS_RIGHT_X,
    DIO_AXIS_RIGHT_Y,
    DIO_AXIS_LEFT_TRIGGER,
    DIO_AXIS_RIGHT_TRIGGER,
} dio_gamepad_axis;

enum {
    DIO_EVENT_TEXT_BYTES = 4096
};

// It has no pointers and no padding, and `text` comes last, so the bytes up to the text's
// terminator are the whole event. Fields that its kind does not name are zero.
typedef struct dio_event {
    dio_event_kind kind;
    uint32_t viewer;    // Which browser; 0 for the target's own window or terminal.
    uint32_t key;       // A code point or a dio_key_code.
    uint32_t scancode;  // The key's place whatever the layout, as a USB usage; 0 if not known.
    uint32_t modifiers; // dio_modifier bits.
    uint32_t button;    // A dio_mouse_button or a dio_gamepad_button.
    uint32_t buttons;   // The mouse buttons that are held after the event.
    uint32_t gamepad;   // The same for as long as it is plugged in.
    uint32_t axis;      // A dio_gamepad_axis.
    uint32_t width;     // In pixels.
    uint32_t height;
    float x; // In the target's pixels from the top left, as dio_pick takes them.
    float y;
    float dx;
    float dy;
    float value;
    bool down;
    bool repeat;
    uint8_t unused[2];
    char text[DIO_EVENT_TEXT_BYTES]; // Terminated. UTF-8, unless a dropped path is not.
} dio_event;

// Takes the oldest event, or gives false if there is none.
//
// A target keeps 1,024 events. One that moves the mouse, turns the wheel or resizes is merged with
// a like one just before it. When the queue is full the oldest input is dropped, never a CLOSE,
// DEVICE_LOST or HOST_EXITED.
DIO_API bool dio_poll_event(dio_target *target, dio_event *event);

// As dio_poll_event, waiting up to that long for one; with a negative time, for ever.
DIO_API bool dio_wait_event(dio_target *target, dio_event *event, double seconds);

// Adds an event of the program's own, which also wakes a thread that waits.
DIO_API void dio_post_event(dio_target *target, const dio_event *event);

// The kind's name without its prefix, such as "MOUSE_MOVE".
DIO_API const char *dio_event_name(dio_event_kind kind);
