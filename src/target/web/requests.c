#include "target/web/requests.h"

#include <jansson.h>
#include <math.h>
#include <string.h>

#include "base/array.h"
#include "base/limits.h"
#include "base/text.h"

// Absent, a number is 0.
static double number_in(const json_t *value, double low, double high, bool *valid) {
    double number = json_number_value(value);
    bool fits = (!value || json_is_number(value)) && number >= low && number <= high;
    *valid = *valid && fits;
    return fits ? number : 0;
}

static uint32_t whole(const json_t *object, const char *name, uint32_t most, bool *valid) {
    return (uint32_t)number_in(json_object_get(object, name), 0, most, valid);
}

static float real(const json_t *object, const char *name, bool *valid) {
    return (float)number_in(json_object_get(object, name), -1e9, 1e9, valid);
}

// A viewer gives input and no more: it cannot name a file, or ask the program to leave.
static dio_event_kind input_named(const char *name) {
    static const dio_event_kind INPUTS[] = {
        DIO_EVENT_KEY,          DIO_EVENT_TEXT,           DIO_EVENT_MOUSE_MOVE,
        DIO_EVENT_MOUSE_BUTTON, DIO_EVENT_WHEEL,          DIO_EVENT_RELATIVE_MOUSE,
        DIO_EVENT_GAMEPAD,      DIO_EVENT_GAMEPAD_BUTTON, DIO_EVENT_GAMEPAD_AXIS,
        DIO_EVENT_FOCUS,        DIO_EVENT_RESIZE,         DIO_EVENT_VIEWER,
    };
    for (size_t i = 0; i < COUNT_OF(INPUTS); i++) {
        if (strcmp(dio_event_name(INPUTS[i]), name) == 0) {
            return INPUTS[i];
        }
    }
    return DIO_EVENT_NONE;
}

// A program may print it. Line breaks and tabs stay, as they do in what a terminal pastes.
static void copy_printable(const char *text, char *copy) {
    while (*text) {
        size_t length = strcspn(text, "\n\t");
        memcpy(copy, text, length);
        text_make_printable(copy);
        copy[length] = text[length];
        length += text[length] != 0;
        text += length;
        copy += length;
    }
}

static bool read_event(const json_t *object, const char *name, dio_event *event) {
    const char *text = json_string_value(json_object_get(object, "text"));
    bool valid = !text || strlen(text) < sizeof event->text;
    *event = (dio_event){.kind = input_named(name)};
    event->key = whole(object, "key", DIO_KEY_F1 + 11, &valid);
    event->scancode = whole(object, "scancode", 255, &valid);
    event->modifiers = whole(object, "modifiers", 2 * DIO_MODIFIER_SUPER - 1, &valid);
    event->button = whole(object, "button", DIO_MOUSE_FORWARD, &valid);
    event->buttons = whole(object, "buttons", 2 * DIO_MOUSE_FORWARD - 1, &valid);
    event->gamepad = whole(object, "gamepad", 255, &valid);
    event->axis = whole(object, "axis", DIO_AXIS_RIGHT_TRIGGER, &valid);
    event->width = whole(object, "width", LIMIT_PICTURE_SIDE, &valid);
    event->height = whole(object, "height", LIMIT_PICTURE_SIDE, &valid);
    event->x = real(object, "x", &valid);
    event->y = real(object, "y", &valid);
    event->dx = real(object, "dx", &valid);
    event->dy = real(object, "dy", &valid);
    event->value = real(object, "value", &valid);
    event->down = json_is_true(json_object_get(object, "down"));
    event->repeat = json_is_true(json_object_get(object, "repeat"));
    if (valid && text) {
        copy_printable(text, event->text);
    }
    return valid && event->kind != DIO_EVENT_NONE;
}

static bool read_order(const json_t *object, remote_order *order) {
    const json_t *position = json_object_get(object, "position");
    const json_t *rotation = json_object_get(object, "rotation");
    *order = (remote_order){.still = json_is_true(json_object_get(object, "still")),
                            .has_camera = position != NULL};
    bool valid = true;
    float length = 0;
    for (size_t i = 0; i < 3; i++) {
        order->position[i] = number_in(json_array_get(position, i), -1e15, 1e15, &valid);
    }
    for (size_t i = 0; i < 4; i++) {
        order->rotation[i] = (float)number_in(json_array_get(rotation, i), -2, 2, &valid);
        length += order->rotation[i] * order->rotation[i];
    }
    order->height = (float)number_in(json_object_get(object, "height"), 0, 1e15, &valid);
    return valid && (!position || fabsf(length - 1) < 0.01f);
}

bool request_parse(const char *text, size_t size, page_request *request) {
    json_t *object = json_loadb(text, size, JSON_DECODE_INT_AS_REAL, NULL);
    const char *event = json_string_value(json_object_get(object, "event"));
    const char *asset = json_string_value(json_object_get(object, "asset"));
    const json_t *frame = json_object_get(object, "frame");
    bool valid = false;
    if (event) {
        request->kind = REQUEST_EVENT;
        valid = read_event(object, event, &request->event);
    } else if (asset) {
        request->kind = REQUEST_ASSET;
        request->asset = asset_named(asset);
        valid = request->asset != ASSET_COUNT;
    } else if (json_is_object(frame)) {
        request->kind = REQUEST_FRAME;
        valid = read_order(frame, &request->order);
    }
    json_decref(object);
    return valid;
}
