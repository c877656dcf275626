#include "present/window/input.h"

#include <stdio.h>

#include "base/array.h"
#include "base/vector.h"

static uint32_t key_of(SDL_Keycode key) {
    static const uint32_t NAMED[][2] = {
        {SDLK_LEFT, DIO_KEY_LEFT},
        {SDLK_RIGHT, DIO_KEY_RIGHT},
        {SDLK_UP, DIO_KEY_UP},
        {SDLK_DOWN, DIO_KEY_DOWN},
        {SDLK_HOME, DIO_KEY_HOME},
        {SDLK_END, DIO_KEY_END},
        {SDLK_PAGEUP, DIO_KEY_PAGE_UP},
        {SDLK_PAGEDOWN, DIO_KEY_PAGE_DOWN},
        {SDLK_INSERT, DIO_KEY_INSERT},
        {SDLK_KP_ENTER, DIO_KEY_ENTER},
        {SDLK_LSHIFT, DIO_KEY_SHIFT},
        {SDLK_RSHIFT, DIO_KEY_SHIFT},
        {SDLK_LCTRL, DIO_KEY_CONTROL},
        {SDLK_RCTRL, DIO_KEY_CONTROL},
        {SDLK_LALT, DIO_KEY_ALT},
        {SDLK_RALT, DIO_KEY_ALT},
        {SDLK_LGUI, DIO_KEY_SUPER},
        {SDLK_RGUI, DIO_KEY_SUPER},
        {SDLK_KP_PLUS, '+'},
        {SDLK_KP_MINUS, '-'},
        {SDLK_KP_MULTIPLY, '*'},
        {SDLK_KP_DIVIDE, '/'},
        {SDLK_KP_PERIOD, '.'},
        {SDLK_KP_0, '0'},
    };
    if (key < DIO_KEY_LEFT) {
        return key;
    }
    if (key >= SDLK_F1 && key <= SDLK_F12) {
        return DIO_KEY_F1 + (key - SDLK_F1);
    }
    if (key >= SDLK_KP_1 && key <= SDLK_KP_9) {
        return '1' + (key - SDLK_KP_1);
    }
    for (size_t i = 0; i < COUNT_OF(NAMED); i++) {
        if (NAMED[i][0] == key) {
            return NAMED[i][1];
        }
    }
    return DIO_KEY_UNKNOWN;
}

static bool translate_key(input_state *state, const SDL_KeyboardEvent *from, dio_event *to) {
    state->modifiers = (from->mod & SDL_KMOD_SHIFT ? DIO_MODIFIER_SHIFT : 0) |
                       (from->mod & SDL_KMOD_CTRL ? DIO_MODIFIER_CONTROL : 0) |
                       (from->mod & SDL_KMOD_ALT ? DIO_MODIFIER_ALT : 0) |
                       (from->mod & SDL_KMOD_GUI ? DIO_MODIFIER_SUPER : 0);
    *to = (dio_event){DIO_EVENT_KEY,
                      .key = key_of(from->key),
                      .scancode = from->scancode,
                      .modifiers = state->modifiers,
                      .down = from->down,
                      .repeat = from->repeat};
    return true;
}

static void point_at(const input_state *state, dio_event_kind kind, float x, float y,
                     dio_event *to) {
    *to = (dio_event){kind, .modifiers = state->modifiers, .buttons = state->buttons,
                      .x = x * state->pixels_per_unit, .y = y * state->pixels_per_unit};
}

static bool translate_motion(const input_state *state, const SDL_MouseMotionEvent *from,
                             dio_event *to) {
    if (state->relative) {
        point_at(state, DIO_EVENT_RELATIVE_MOUSE, 0, 0, to);
    } else {
        point_at(state, DIO_EVENT_MOUSE_MOVE, from->x, from->y, to);
    }
    float scale = state->relative ? 1 : state->pixels_per_unit;
    to->dx = from->xrel * scale;
    to->dy = from->yrel * scale;
    return true;
}

static bool translate_button(input_state *state, const SDL_MouseButtonEvent *from, dio_event *to) {
    if (from->button < SDL_BUTTON_LEFT || from->button > SDL_BUTTON_X2) {
        return false;
    }
    uint32_t button = SDL_BUTTON_MASK(from->button); // The bits are in the same order.
    state->buttons = from->down ? state->buttons | button : state->buttons & ~button;
    point_at(state, DIO_EVENT_MOUSE_BUTTON, from->x, from->y, to);
    to->button = button;
    to->down = from->down;
    return true;
}

static bool translate_gamepad_button(const SDL_GamepadButtonEvent *from, dio_event *to) {
    static const dio_gamepad_button BUTTONS[] = {
        [SDL_GAMEPAD_BUTTON_SOUTH] = DIO_GAMEPAD_SOUTH,
        [SDL_GAMEPAD_BUTTON_EAST] = DIO_GAMEPAD_EAST,
        [SDL_GAMEPAD_BUTTON_WEST] = DIO_GAMEPAD_WEST,
        [SDL_GAMEPAD_BUTTON_NORTH] = DIO_GAMEPAD_NORTH,
        [SDL_GAMEPAD_BUTTON_BACK] = DIO_GAMEPAD_BACK,
        [SDL_GAMEPAD_BUTTON_GUIDE] = DIO_GAMEPAD_GUIDE,
        [SDL_GAMEPAD_BUTTON_START] = DIO_GAMEPAD_START,
        [SDL_GAMEPAD_BUTTON_LEFT_STICK] = DIO_GAMEPAD_LEFT_STICK,
        [SDL_GAMEPAD_BUTTON_RIGHT_STICK] = DIO_GAMEPAD_RIGHT_STICK,
        [SDL_GAMEPAD_BUTTON_LEFT_SHOULDER] = DIO_GAMEPAD_LEFT_SHOULDER,
        [SDL_GAMEPAD_BUTTON_RIGHT_SHOULDER] = DIO_GAMEPAD_RIGHT_SHOULDER,
        [SDL_GAMEPAD_BUTTON_DPAD_UP] = DIO_GAMEPAD_UP,
        [SDL_GAMEPAD_BUTTON_DPAD_DOWN] = DIO_GAMEPAD_DOWN,
        [SDL_GAMEPAD_BUTTON_DPAD_LEFT] = DIO_GAMEPAD_LEFT,
        [SDL_GAMEPAD_BUTTON_DPAD_RIGHT] = DIO_GAMEPAD_RIGHT,
    };
    if (from->button >= COUNT_OF(BUTTONS)) {
        return false;
    }
    *to = (dio_event){DIO_EVENT_GAMEPAD_BUTTON, .button = BUTTONS[from->button],
                      .gamepad = from->which, .down = from->down};
    return true;
}

// Gamepads belong to the window that has the keyboard.
static bool translate_gamepad(const input_state *state, const SDL_Event *from, dio_event *to) {
    switch (from->type) {
    case SDL_EVENT_GAMEPAD_ADDED:
    case SDL_EVENT_GAMEPAD_REMOVED:
        *to = (dio_event){DIO_EVENT_GAMEPAD, .gamepad = from->gdevice.which,
                          .down = from->type == SDL_EVENT_GAMEPAD_ADDED};
        return true;
    case SDL_EVENT_GAMEPAD_BUTTON_DOWN:
    case SDL_EVENT_GAMEPAD_BUTTON_UP:
        return (state->focused || !from->gbutton.down) &&
               translate_gamepad_button(&from->gbutton, to);
    case SDL_EVENT_GAMEPAD_AXIS_MOTION: // The axes are in the same order.
        *to = (dio_event){DIO_EVENT_GAMEPAD_AXIS, .gamepad = from->gaxis.which,
                          .axis = from->gaxis.axis,
                          .value = MAX((float)from->gaxis.value / SDL_JOYSTICK_AXIS_MAX, -1.0f)};
        return state->focused || from->gaxis.value == 0;
    default:
        return false;
    }
}

// False if it does not fit, since part of a path would name another file.
static bool set_text(dio_event *event, const char *text) {
    return text &&
           (size_t)snprintf(event->text, sizeof event->text, "%s", text) < sizeof event->text;
}

bool input_translate(input_state *state, const SDL_Event *from, dio_event *to) {
    switch (from->type) {
    case SDL_EVENT_KEY_DOWN:
    case SDL_EVENT_KEY_UP:
        return translate_key(state, &from->key, to);
    case SDL_EVENT_TEXT_INPUT:
        *to = (dio_event){DIO_EVENT_TEXT};
        return set_text(to, from->text.text);
    case SDL_EVENT_MOUSE_MOTION:
        return translate_motion(state, &from->motion, to);
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
    case SDL_EVENT_MOUSE_BUTTON_UP:
        return translate_button(state, &from->button, to);
    case SDL_EVENT_MOUSE_WHEEL:
        point_at(state, DIO_EVENT_WHEEL, from->wheel.mouse_x, from->wheel.mouse_y, to);
        to->dx = from->wheel.x;
        to->dy = from->wheel.y;
        return true;
    case SDL_EVENT_DROP_FILE:
        *to = (dio_event){DIO_EVENT_FILE_DROP, .x = from->drop.x * state->pixels_per_unit,
                          .y = from->drop.y * state->pixels_per_unit};
        return set_text(to, from->drop.data);
    case SDL_EVENT_WINDOW_FOCUS_GAINED:
    case SDL_EVENT_WINDOW_FOCUS_LOST:
        state->focused = from->type == SDL_EVENT_WINDOW_FOCUS_GAINED;
        *to = (dio_event){DIO_EVENT_FOCUS, .down = state->focused};
        return true;
    case SDL_EVENT_WINDOW_CLOSE_REQUESTED:
        *to = (dio_event){DIO_EVENT_CLOSE};
        return true;
    default:
        return translate_gamepad(state, from, to);
    }
}
