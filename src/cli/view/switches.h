// The effects that the viewer's keys switch.
#pragma once

#include "keys.h"

enum {
    SWITCH_NOTICE_BYTES = 48
};

// False if the action is not one of them. Otherwise the notice says what now holds.
bool switch_effect(dio_effects *effects, action wanted, bool backwards, bool has_rays,
                   char notice[SWITCH_NOTICE_BYTES]);
