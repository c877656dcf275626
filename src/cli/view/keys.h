// What each key means to the viewer.
#pragma once

#include "diorama/events.h"

typedef enum action {
    ACTION_NONE,

    // These go on for as long as the key is held.
    MOVE_FORWARD,
    MOVE_BACK,
    MOVE_LEFT,
    MOVE_RIGHT,
    MOVE_UP,
    MOVE_DOWN,
    TURN_LEFT,
    TURN_RIGHT,
    TURN_UP,
    TURN_DOWN,
    ZOOM_IN,
    ZOOM_OUT,
    HURRY,
    LAST_HELD_ACTION = HURRY,

    SWITCH_MODE,
    FRAME_SCENE,
    NEXT_CAMERA,
    PLAY_OR_PAUSE,
    STEP_BACK,
    STEP_FORWARD,
    REWIND,
    NEXT_CLIP,
    SWITCH_SHADOWS,
    SWITCH_AA,
    SWITCH_AO,
    SWITCH_BLOOM,
    SWITCH_RT_SHADOWS,
    SWITCH_RT_AO,
    SWITCH_RT_REFLECTIONS,
    SWITCH_GI,
    SWITCH_PATH_TRACING,
    SWITCH_UPSCALING,
    SWITCH_FRAME_GENERATION,
    NEXT_TONE_MAP,
    DARKEN,
    BRIGHTEN,
    NEXT_DEBUG_VIEW,
    SWITCH_STATS,
    SWITCH_HELP,
    SWITCH_FULL_SCREEN,
    SAVE_SCREENSHOT,
    RELOAD,
    QUIT,
} action;

action action_of(const dio_event *key);

typedef struct key_help_line {
    const char *keys;
    const char *meaning;
} key_help_line;

extern const key_help_line key_help[];
extern const size_t key_help_count;
