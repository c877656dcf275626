#include "switches.h"

#include <math.h>

#include "text.h"

static const char *const TONE_MAPS[] = {"neutral", "aces", "agx", "clamp"};
static const char *const DEBUG_VIEWS[] = {"none",
                                          "albedo",
                                          "normals",
                                          "depth",
                                          "ids",
                                          "clusters",
                                          "overdraw",
                                          "cascades",
                                          "light-count",
                                          "sdf-objects",
                                          "sdf-steps",
                                          "raw-signal",
                                          "history-age",
                                          "history-weight",
                                          "rejection",
                                          "reservoir-weight",
                                          "reservoir-count"};

static size_t next_of(size_t choice, size_t count, bool backwards) {
    return (choice + (backwards ? count - 1 : 1)) % count;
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
            (dio_tone_map)next_of(effects->tone_map, COUNT_OF(TONE_MAPS), backwards);
        snprintf(notice, SWITCH_NOTICE_BYTES, "tone map: %s", TONE_MAPS[effects->tone_map]);
        return true;
    case NEXT_DEBUG_VIEW:
        effects->debug = (dio_debug_view)next_of(effects->debug, COUNT_OF(DEBUG_VIEWS), backwards);
        snprintf(notice, SWITCH_NOTICE_BYTES, "debug view: %s", DEBUG_VIEWS[effects->debug]);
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
