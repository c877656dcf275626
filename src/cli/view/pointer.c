#include "pointer.h"

#include <math.h>
#include <string.h>

bool pointer_follow(dio_cursor *cursor, dio_target *target, const dio_event *event) {
    bool is_mouse = event->kind == DIO_EVENT_MOUSE_MOVE || event->kind == DIO_EVENT_MOUSE_BUTTON;
    bool down = event->buttons & DIO_MOUSE_LEFT;
    if (!is_mouse || (!down && !cursor->down)) {
        return false;
    }
    uint32_t width = 0;
    uint32_t height = 0;
    dio_get_size(target, &width, &height);
    cursor->position[0] = event->x / fmaxf((float)width, 1);
    cursor->position[1] = event->y / fmaxf((float)height, 1);
    if (!cursor->down) {
        memcpy(cursor->pressed_at, cursor->position, sizeof cursor->pressed_at);
    }
    cursor->down = down;
    return true;
}
