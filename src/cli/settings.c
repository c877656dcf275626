#include "settings.h"

#include <stdio.h>
#include <stdlib.h>

dio_options target_options(const settings *chosen) {
    return (dio_options){
        .width = (uint32_t)chosen->size.numbers[0],
        .height = (uint32_t)chosen->size.numbers[1],
        .device = chosen->device.text,
        .raster = (dio_raster)chosen->raster.choice,
        .rays = (dio_rays)chosen->rays.choice,
        .threads = (uint32_t)chosen->threads.number,
        .host = chosen->host.given,
        .record = chosen->record.text,
    };
}

dio_load_options load_options(const settings *chosen) {
    return (dio_load_options){
        .allowed_folder = chosen->allow_folder.text,
        .up_axis = (dio_up_axis)chosen->up_axis.choice,
        .variant = chosen->variant.text,
        .map = chosen->map.text,
        .flame = chosen->flame.text,
        .skill = (uint32_t)chosen->skill.number,
        .multiplayer = chosen->multiplayer.given,
        .palette = chosen->palette.text,
        .animation = chosen->animation.text,
    };
}

uint32_t chosen_threads(const settings *chosen) {
    return chosen->threads.number ? (uint32_t)chosen->threads.number : dio_default_threads();
}

void size_lavapipe(uint32_t threads, bool overriding) {
    char count[16];
    snprintf(count, sizeof count, "%u", threads);
    setenv("LP_NUM_THREADS", count, overriding);
}
