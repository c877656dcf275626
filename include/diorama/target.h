// Targets: the places where a scene is kept and shown.
#pragma once

#include "diorama/live.h"
#include "diorama/stream.h"

// What decides which surface each pixel shows. Both give the same picture.
typedef enum dio_raster {
    DIO_RASTER_AUTO,     // $DIORAMA_RASTER, or else whichever is faster on the device.
    DIO_RASTER_HARDWARE, // The device's own rasteriser.
    DIO_RASTER_HOST,     // diorama's, on the CPU.
} dio_raster;

// When a target opens its device. If that is not within dio_open, a failure is reported by each
// call that draws.
typedef enum dio_start {
    DIO_START_NOW,        // Before dio_open returns.
    DIO_START_BACKGROUND, // While the program goes on to fill the scene.
    DIO_START_ON_DEMAND,  // When something first needs it, so a scene can be kept without one.
} dio_start;

// What traces rays, for the effects that need them and for the path tracer.
typedef enum dio_rays {
    DIO_RAYS_AUTO,     // Whichever is fastest on the device.
    DIO_RAYS_QUERY,    // The device's ray queries.
    DIO_RAYS_PIPELINE, // The device's ray-tracing pipelines.
    DIO_RAYS_EMBREE,   // Embree, on the CPU. It needs the host rasteriser.
    DIO_RAYS_NONE,     // Nothing: shadow maps and screen-space occlusion stand in.
} dio_rays;

// How a target is opened. By default it draws offscreen, in this process, on the best device.
typedef struct dio_options {
    uint32_t width;     // In pixels; 1280 by default.
    uint32_t height;    // In pixels; 720 by default.
    const char *device; // Part of a device's name, or its index. By default, the best.
    dio_raster raster;
    dio_rays rays;
    uint32_t threads; // By default, as many as the process may use.
    dio_start start;
    dio_log log;
    bool host;          // Draws in a process of its own; see host.h.
    const char *record; // A file to record everything that is submitted in; see recording.h.

    // A port, or DIO_ANY_PORT, on which to show the scene in browsers too; see web.h. It makes
    // DIO_START_NOW wait until something is drawn, unless the target is live.
    uint32_t serve;
    const char *bind; // The address to listen on. By default 127.0.0.1: this machine only.
    bool free_camera; // Viewers may orbit even though the program has set a camera.

    // One of these three makes the target live. A window's width and height are in the units of the
    // desktop's layout, and a terminal has its own; dio_capabilities gives the size in pixels.
    bool window;
    bool terminal;
    dio_frame_sink sink;

    // The rest concerns live targets.
    dio_terminal_protocol terminal_protocol;
    const char *title; // "diorama" by default.
    bool full_screen;
    dio_vsync vsync;
    dio_color_space color_space; // A wish; dio_capabilities says what came of it.
    dio_resolution resolution;
    float max_fps;       // By default, the display's refresh rate.
    bool seekable_clock; // Time stands still but for dio_seek_clock.
} dio_options;

typedef enum dio_device_kind {
    DIO_DEVICE_CPU,
    DIO_DEVICE_INTEGRATED,
    DIO_DEVICE_DISCRETE,
    DIO_DEVICE_OTHER,
} dio_device_kind;

typedef struct dio_device {
    char name[256];
    char driver[256]; // With its version.
    dio_device_kind kind;
    uint64_t memory_bytes;
    bool hardware_raster; // Whether DIO_RASTER_HARDWARE works on it.
    bool ray_queries;
    bool ray_pipelines;
} dio_device;

typedef struct dio_capabilities {
    dio_device device;
    dio_raster raster; // The one in use.
    dio_rays rays;     // Likewise.
    uint32_t threads;
    uint32_t width;
    uint32_t height;

    // Of a live target.
    char display[32]; // Such as "x11", "wayland" or "kitty"; empty if the target is not live.
    float density;    // Pixels for each unit of the desktop's layout.
    dio_color_space color_space;
    dio_vsync vsync;
    bool swapchain;    // Frames go from the device to the window without being read back.
    bool key_releases; // False where a key goes up as soon as it went down, as in most terminals.
} dio_capabilities;

enum {
    DIO_MAX_PASSES = 24
};

typedef struct dio_pass_time {
    char name[24];
    double host_ms;   // Spent preparing it, or running it on the CPU.
    double device_ms; // Spent running it on the device.
} dio_pass_time;

typedef struct dio_stats {
    uint64_t frames;       // Drawn since the target was opened.
    uint64_t device_bytes; // Allocated now.
    uint32_t pass_count;
    dio_pass_time passes[DIO_MAX_PASSES]; // Of the last frame.

    // Of the visible tube fields. A segment joins two values of a column.
    uint64_t tube_segments_asked;
    uint64_t tube_segments_drawn;
    uint64_t tube_segments_cut; // By the fields' budgets.

    // Of a live target.
    uint64_t shown_frames; // Handed to the display.
    uint64_t late_frames;  // Of those, the ones that were finished after their slot had ended.
    double refresh_rate;   // The display's, in hertz.
    double frame_ms;       // What the last one took on the render thread.
    uint32_t drawn_width;  // Of the last one, before upscaling or adaptive resolution enlarged it.
    uint32_t drawn_height;
    uint64_t generated_frames; // Of those shown, the ones that were made between two others.
    bool generating;           // Frame generation is at work, since it shows more frames.
    bool at_rest;              // The display shows the scene as it is, and nothing more is due.
} dio_stats;

// The library's version, such as "1.2.3".
DIO_API const char *dio_version(void);

// The processors that the process may use, a container's quota included.
DIO_API uint32_t dio_default_threads(void);

// Writes up to `capacity` of the devices that can draw, best first, and gives how many there are.
// With none, it gives 0 and the error says what to install.
DIO_API size_t dio_list_devices(dio_device *devices, size_t capacity, const dio_log *log,
                                dio_error *error);

// Opens a target with an empty scene. `options` may be NULL.
DIO_API dio_target *dio_open(const dio_options *options, dio_error *error);

// Frees the target and its scene, and ends its window, server, host and recording. No other thread
// may still be using it.
DIO_API void dio_close(dio_target *target);

// Applies the batch whole or not at all, and frees it either way. It does not wait for a frame.
DIO_API bool dio_submit(dio_target *target, dio_batch *batch, dio_error *error);

// A batch that turns any scene into the target's present one. Submit it to any target, or free it.
DIO_API dio_batch *dio_snapshot(dio_target *target, dio_error *error);

// Sets the size of the picture, in pixels.
DIO_API bool dio_resize(dio_target *target, uint32_t width, uint32_t height, dio_error *error);

// The size of the picture, in pixels. Unlike dio_get_capabilities, it does not wait for the device.
DIO_API void dio_get_size(dio_target *target, uint32_t *width, uint32_t *height);

// The box around everything that is shown, in world space. False if nothing is.
DIO_API bool dio_scene_bounds(dio_target *target, double low[3], double high[3]);

// The time of the last tick, in seconds.
DIO_API double dio_scene_time(dio_target *target);

// The scene's camera in world space, with animation applied. False if it has none.
DIO_API bool dio_get_camera(dio_target *target, dio_camera *camera);

// The scene's settings, in a form that can be changed and set again.
DIO_API void dio_get_environment(dio_target *target, dio_environment *environment);
DIO_API void dio_get_effects(dio_target *target, dio_effects *effects);

// What the target draws with, and what it was granted of its options. It waits for the device,
// which is zeroed if it could not be opened.
DIO_API void dio_get_capabilities(dio_target *target, dio_capabilities *capabilities);

// Counts of frames and memory, and the times of the last frame's passes.
DIO_API void dio_get_stats(dio_target *target, dio_stats *stats);
