#include "switches.h"

#include <math.h>

#include "values.h"

static size_t cycle(size_t choice, const char *choices, bool backwards, const char *name,
                    char *notice) {
    size_t count = choice_count(choices);
    size_t next = (choice + (backwards ? count - 1 : 1)) % count;
    span word = choice_at(choices, next);
    snprintf(notice, SWITCH_NOTICE_BYTES, "%s: %.*s", name, word.length, word.text);
    return next;
}

static bool flip(bool *effect, const char *name, char *notice) {
    *effect = !*effect;
    snprintf(notice, SWITCH_NOTICE_BYTES, "%s: %s", name, *effect ? "on" : "off");
    return true;
}

static bool flip_traced(bool *effect, const char *name, bool has_rays, char *notice) {
    flip(effect, name, notice);
    if (*effect && !has_rays) {
        snprintf(notice, SWITCH_NOTICE_BYTES, "%s: no rays here", name);
    }
    return true;
}

bool switch_effect(dio_effects *effects, action wanted, bool backwards, bool has_rays,
                   char notice[SWITCH_NOTICE_BYTES]) {
    switch (wanted) {
    case SWITCH_SHADOWS:
        return flip(&effects->shadows, "shadows", notice);
    case SWITCH_AA:
        return flip(&effects->aa, "aa", notice);
    case SWITCH_AO:
        return flip(&effects->ao, "ao", notice);
    case SWITCH_BLOOM:
        return flip(&effects->bloom, "bloom", notice);
    case SWITCH_RT_SHADOWS:
        return flip_traced(&effects->rt_shadows, "rt-shadows", has_rays, notice);
    case SWITCH_RT_AO:
        return flip_traced(&effects->rt_ao, "rt-ao", has_rays, notice);
    case SWITCH_RT_REFLECTIONS:
        return flip_traced(&effects->rt_reflections, "rt-reflections", has_rays, notice);
    case SWITCH_GI:
        return flip_traced(&effects->gi, "gi", has_rays, notice);
    case SWITCH_PATH_TRACING:
        return flip_traced(&effects->path_trace, "path tracing", has_rays, notice);
    case SWITCH_UPSCALING:
        return flip(&effects->upscale, "upscale", notice);
    case SWITCH_FRAME_GENERATION:
        return flip(&effects->frame_generation, "frame generation", notice);
    case NEXT_TONE_MAP:
        effects->tone_map =
            (dio_tone_map)cycle(effects->tone_map, TONE_MAP_CHOICES, backwards, "tone map", notice);
        return true;
    case NEXT_DEBUG_VIEW:
        effects->debug = (dio_debug_view)cycle(effects->debug, DEBUG_VIEW_CHOICES, backwards,
                                               "debug view", notice);
        return true;
    case DARKEN:
    case BRIGHTEN:
        effects->exposure = wanted == DARKEN ? fmaxf(effects->exposure - 0.5f, -64)
                                             : fminf(effects->exposure + 0.5f, 64);
        snprintf(notice, SWITCH_NOTICE_BYTES, "exposure: %+.1f", (double)effects->exposure);
        return true;
    default:
        return false;
    }
}
