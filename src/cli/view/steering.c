#include "steering.h"

#include <math.h>

#include "viewpoint.h"

static const double KEY_PRESS_SECONDS = 1.0 / 20;
static const double RADIANS_A_SECOND = 1.6;
static const double NOTCHES_A_SECOND = 12;

steering steering_start(dio_target *target, const settings *chosen, const content *loaded) {
    bool at_first = !chosen->camera.given && !chosen->eye.given && !chosen->pose.given;
    return (steering){
        .target = target,
        .pivot = chosen->look_at.given ? chosen->look_at.numbers : NULL,
        .view.flies = loaded->starts_inside,
        .next_camera = at_first,
    };
}

rig *steering_take(steering *state) {
    if (!state->has_taken_over) {
        rig_take(&state->view, state->target, state->pivot);
    }
    state->has_taken_over = state->has_moved = state->has_chosen = true;
    return &state->view;
}

static double balance(uint32_t held, action more, action less) {
    return (double)(held >> more & 1) - (double)(held >> less & 1);
}

static bool moves(uint32_t held) {
    return held & ~(1U << HURRY);
}

static void hold(steering *state, uint32_t held, double seconds) {
    if (!moves(held)) {
        return;
    }
    rig *view = steering_take(state);
    seconds *= held >> HURRY & 1 ? 3 : 1;
    rig_move(view, seconds * balance(held, MOVE_RIGHT, MOVE_LEFT),
             seconds * balance(held, MOVE_UP, MOVE_DOWN),
             seconds * balance(held, MOVE_FORWARD, MOVE_BACK));
    rig_turn(view, RADIANS_A_SECOND * seconds * balance(held, TURN_RIGHT, TURN_LEFT),
             RADIANS_A_SECOND * seconds * balance(held, TURN_UP, TURN_DOWN));
    rig_zoom(view, NOTCHES_A_SECOND * seconds * balance(held, ZOOM_IN, ZOOM_OUT));
}

// A press moves by itself, since most terminals send the release along with it.
static void press(steering *state, const dio_event *event) {
    action wanted = action_of(event);
    if (wanted == ACTION_NONE || wanted > LAST_HELD_ACTION) {
        return;
    }
    uint32_t bit = 1U << wanted;
    if (event->down && !event->repeat) {
        hold(state, bit | (event->modifiers & DIO_MODIFIER_SHIFT ? 1U << HURRY : 0),
             KEY_PRESS_SECONDS);
    }
    state->held = event->down ? state->held | bit : state->held & ~bit;
}

// Dragging from the top to the bottom is half a turn.
static void drag(steering *state, const dio_event *event) {
    uint32_t size[2] = {0};
    dio_get_size(state->target, &size[0], &size[1]);
    double height = fmax(size[1], 1);
    rig *view = steering_take(state);
    if (event->buttons == DIO_MOUSE_LEFT && !(event->modifiers & DIO_MODIFIER_SHIFT)) {
        rig_turn(view, M_PI * event->dx / height, -M_PI * event->dy / height);
    } else {
        rig_pan(view, event->dx, event->dy, height);
    }
}

void steering_handle(steering *state, const dio_event *event) {
    if (event->kind == DIO_EVENT_KEY) {
        press(state, event);
    } else if (event->kind == DIO_EVENT_MOUSE_MOVE && event->buttons) {
        drag(state, event);
    } else if (event->kind == DIO_EVENT_WHEEL) {
        rig_zoom(steering_take(state), event->dy);
    } else if (event->kind == DIO_EVENT_FOCUS) {
        state->held = 0;
    }
}

bool steering_is_held(const steering *state) {
    return moves(state->held);
}

void steering_advance(steering *state, double seconds) {
    hold(state, state->held, seconds);
}

const dio_model_camera *steering_switch(steering *state, const content *loaded, bool frames) {
    const dio_model_camera *own =
        frames ? NULL : viewpoint_camera_at(loaded->models, state->next_camera);
    dio_camera camera = own ? own->camera : (dio_camera){0};
    if (!own) {
        dio_camera_frame(&camera, state->target, NULL);
    }
    dio_batch *batch = dio_batch_new(state->target);
    dio_set_camera(batch, &camera);
    if (dio_submit(state->target, batch, NULL)) {
        *state = (steering){
            .target = state->target,
            .view.flies = own && viewpoint_is_inside(state->target),
            .has_chosen = true,
            .next_camera = own ? state->next_camera + 1 : 0,
        };
    }
    return own;
}
