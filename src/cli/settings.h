// What the command line asked for. The table in options.c describes each field.
#pragma once

#include "diorama/diorama.h"

// An option that was not given holds its default, or zeros if it has none.
typedef struct option_value {
    bool given;
    const char *text;
    uint32_t choice; // The position among the option's choices; for a list, one bit for each.
    union {
        double number;
        double numbers[16];
    };
} option_value;

// The bits of the `effects` choice.
enum {
    EFFECT_SHADOWS = 1 << 0,
    EFFECT_AA = 1 << 1,
    EFFECT_AO = 1 << 2,
    EFFECT_BLOOM = 1 << 3,
    EFFECT_RT_SHADOWS = 1 << 4,
    EFFECT_RT_AO = 1 << 5,
    EFFECT_RT_REFLECTIONS = 1 << 6,
    EFFECT_GI = 1 << 7,
    EFFECT_UPSCALE = 1 << 8,
    EFFECT_FRAME_GENERATION = 1 << 9,
};

typedef struct settings {
    const char *const *inputs;
    size_t input_count;

    option_value output, depth, normals, ids, motion, frames, fps, time_limit, memory_limit;
    option_value timed_frames, warmup, snapshot, snapshot_time, passes, sprites;
    option_value up_axis, variant, map, skill, multiplayer, palette, allow_folder, animation, time;
    option_value flame, plan;
    option_value size, camera, eye, look_at, up, fov, intrinsics, pose, near, turntable;
    option_value env, background, ground, tone_map, exposure, effects, plain, shadows, samples;
    option_value path_trace, no_denoise, render_scale;
    option_value debug, show, terminal, full_screen, max_fps, shown_frames;
    option_value device, raster, rays, threads;
    option_value host, record, speed, window;
    option_value port, bind;
    option_value json, help;
} settings;

dio_options target_options(const settings *chosen);
dio_load_options load_options(const settings *chosen);
uint32_t chosen_threads(const settings *chosen);

// lavapipe knows neither --threads nor a container's quota, only a variable of the environment.
// Setting one is safe only before any thread starts, and so is not the library's to do.
void size_lavapipe(uint32_t threads, bool overriding);
