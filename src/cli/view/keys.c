#include "keys.h"

#include "text.h"

// clang-format off
static const struct {
    uint32_t key;
    action meaning;
} BINDINGS[] = {
    {'w', MOVE_FORWARD}, {'s', MOVE_BACK}, {'a', MOVE_LEFT}, {'d', MOVE_RIGHT},
    {'e', MOVE_UP}, {DIO_KEY_PAGE_UP, MOVE_UP}, {'x', MOVE_DOWN}, {DIO_KEY_PAGE_DOWN, MOVE_DOWN},
    {DIO_KEY_LEFT, TURN_LEFT}, {DIO_KEY_RIGHT, TURN_RIGHT},
    {DIO_KEY_UP, TURN_UP}, {DIO_KEY_DOWN, TURN_DOWN},
    {'+', ZOOM_IN}, {'=', ZOOM_IN}, {'-', ZOOM_OUT}, {DIO_KEY_SHIFT, HURRY},
    {DIO_KEY_TAB, SWITCH_MODE}, {'f', FRAME_SCENE}, {'c', NEXT_CAMERA},
    {' ', PLAY_OR_PAUSE}, {',', STEP_BACK}, {'.', STEP_FORWARD}, {DIO_KEY_HOME, REWIND},
    {'n', NEXT_CLIP},
    {'1', SWITCH_SHADOWS}, {'2', SWITCH_AA}, {'3', SWITCH_AO}, {'4', SWITCH_BLOOM},
    {'5', SWITCH_RT_SHADOWS}, {'6', SWITCH_RT_AO}, {'7', SWITCH_RT_REFLECTIONS}, {'8', SWITCH_GI},
    {'9', SWITCH_PATH_TRACING}, {'u', SWITCH_UPSCALING}, {'g', SWITCH_FRAME_GENERATION},
    {'t', NEXT_TONE_MAP}, {'[', DARKEN}, {']', BRIGHTEN}, {'v', NEXT_DEBUG_VIEW},
    {'i', SWITCH_STATS}, {'h', SWITCH_HELP}, {'?', SWITCH_HELP}, {'/', SWITCH_HELP},
    {DIO_KEY_F1, SWITCH_HELP}, {DIO_KEY_F1 + 10, SWITCH_FULL_SCREEN},
    {'p', SAVE_SCREENSHOT}, {'r', RELOAD}, {'q', QUIT}, {DIO_KEY_ESCAPE, QUIT},
};
// clang-format on

const key_help_line key_help[] = {
    {"drag", "orbit or look"},
    {"right drag", "pan"},
    {"wheel + -", "zoom or speed"},
    {"arrows", "orbit or look"},
    {"w a s d", "move"},
    {"e x", "up, down"},
    {"tab", "orbit or fly"},
    {"f", "frame the scene"},
    {"c", "next camera"},
    {"space", "play or pause"},
    {", . home", "step, rewind"},
    {"n", "next animation"},
    {"1 2 3 4", "shadows, aa, ao, bloom"},
    {"5 6 7 8", "rt shadows, ao, mirror, gi"},
    {"9 u g", "paths, upscale, frame gen"},
    {"t [ ]", "tone map, exposure"},
    {"v", "debug view"},
    {"i", "stats"},
    {"p", "screenshot"},
    {"r", "reload"},
    {"f11", "full screen"},
    {"q", "quit"},
};

const size_t key_help_count = COUNT_OF(key_help);

action action_of(const dio_event *key) {
    bool is_shortcut = key->down && key->modifiers & ~(uint32_t)DIO_MODIFIER_SHIFT;
    for (size_t i = 0; !is_shortcut && i < COUNT_OF(BINDINGS); i++) {
        if (BINDINGS[i].key == key->key) {
            return BINDINGS[i].meaning;
        }
    }
    return ACTION_NONE;
}
