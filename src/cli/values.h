// The forms that an option's value can take.
#pragma once

#include "settings.h"
#include "text.h"

// Choices that are also shown, in the order of their enumerations.
#define RAYS_CHOICES "auto|query|pipeline|embree|none"
#define TONE_MAP_CHOICES "neutral|aces|agx|clamp"
#define DEBUG_VIEW_CHOICES                                                                         \
    "none|albedo|normals|depth|ids|clusters|overdraw|cascades|light-count|sdf-objects|sdf-steps|"  \
    "raw-signal|history-age|history-weight|rejection|reservoir-weight|reservoir-count"

// The words of such a list, which has bars or commas between them.
size_t choice_count(const char *choices);
span choice_at(const char *choices, size_t index);

typedef struct value_form value_form;

// Reads `value->text` into the rest of the value. The message does not name the option.
typedef bool value_reader(const value_form *form, option_value *value, dio_error *error);

struct value_form {
    const char *placeholder; // What the help shows. NULL for an option that takes no value.
    value_reader *read;      // NULL for any text.
    double low, high;        // The range of each number.
};

// As many numbers, with commas between, as the placeholder has, as in "X,Y,Z".
value_reader read_numbers;
value_reader read_whole_number;
value_reader read_size;

// Sixteen numbers, row by row, that turn and move but do not scale or mirror.
value_reader read_pose;

// Four numbers, of which the two focal lengths are positive.
value_reader read_intrinsics;

// One of the placeholder's words, as in "y|z".
value_reader read_choice;

// Any of the placeholder's words, as in "aa,ao", or "none".
value_reader read_effects;

// A dio_backdrop as the choice, and for a colour three numbers from 0 to 1.
value_reader read_background;
