#include "options.h"

#include <stddef.h>

#include "text.h"
#include "values.h"

typedef struct option_section {
    option_group group;
    const char *title;
    option options[20]; // Those in use come first.
} option_section;

#define FIELD(name) offsetof(settings, name)
#define FAR 1e15

// clang-format off
static const option_section sections[] = {
    {OPTIONS_OUTPUT, "Output", {
        {"--output", FIELD(output), {"OUT"},
         "a .png, .jpg, .webp, .exr, .mp4, .gif or .html file; - for a PNG on standard output",
         .alias = "-o"},
        {"--show", FIELD(show), {0}, "also show the picture in the terminal"},
        {"--depth", FIELD(depth), {"FILE"}, "metres along the view axis, as .npy or .exr"},
        {"--normals", FIELD(normals), {"FILE"}, "normals in world space, as .npy or .exr"},
        {"--ids", FIELD(ids), {"FILE"}, "each pixel's node label, as .npy or .exr"},
        {"--motion", FIELD(motion), {"FILE"}, "pixels moved since the last frame, as .npy or .exr"},
        {"--frames", FIELD(frames), {"N", read_whole_number, 1, 1e7},
         "how many frames to draw, to a video or to names like frame%04d.png", "1"},
        {"--fps", FIELD(fps), {"N", read_numbers, 0.01, 1000}, "frames a second", "30"},
        {"--time-limit", FIELD(time_limit), {"SECONDS", read_numbers, 0.001, 1e9},
         "give up on an input after this long; with {name}, 600 a frame by default"},
        {"--memory-limit", FIELD(memory_limit), {"MB", read_numbers, 1, 1e9},
         "give up on an input above this; with {name}, half the machine's by default"},
    }},
    {OPTIONS_VIEW, "Display", {
        {"--window", FIELD(window), {0}, "in a window, or else fail"},
        {"--terminal", FIELD(terminal), {"auto|kitty|sixel|iterm|blocks", read_choice},
         "in the terminal, even where there is a display", "auto", .may_be_bare = true},
        {"--full-screen", FIELD(full_screen), {0}, "start with the window filling the screen"},
        {"--max-fps", FIELD(max_fps), {"N", read_numbers, 0.1, 1000},
         "the most frames a second; by default the display's rate"},
        {"--frames", FIELD(shown_frames), {"N", read_whole_number, 1, 1e9},
         "leave after showing so many frames"},
    }},
    {OPTIONS_SERVE, "Server", {
        {"--port", FIELD(port), {"N", read_whole_number, 0, 65535},
         "the port to listen on; 0 for any that is free", "8080"},
        {"--bind", FIELD(bind), {"ADDRESS"},
         "the address to listen on; 0.0.0.0 lets other machines in", "127.0.0.1"},
    }},
    {OPTIONS_BENCH, "Timing", {
        {"--frames", FIELD(timed_frames), {"N", read_whole_number, 1, 1e5},
         "how many frames to time", "30"},
        {"--warmup", FIELD(warmup), {"N", read_whole_number, 0, 1e5},
         "how many frames to draw untimed first", "5"},
        {"--sprites", FIELD(sprites), {"N", read_whole_number, 1, 1 << 24},
         "time this many turning, blended sprites, over any inputs"},
        {"--snapshot", FIELD(snapshot), {"FILE"}, "save one more frame, drawn in the same way"},
        {"--snapshot-time", FIELD(snapshot_time), {"SECONDS", read_numbers, -FAR, FAR},
         "that frame's time", "1"},
        {"--passes", FIELD(passes), {0}, "also give each pass's median time"},
    }},
    {OPTIONS_HOST, "Host", {
        {"--json", FIELD(json), {0}, "speak JSON lines"},
        {"--size", FIELD(size), {"WxH", read_size, 1, 16384},
         "the width and height in pixels, until a line changes them", "1280x720"},
        {"--window", FIELD(window), {0}, "show the scene in a window, and give its events"},
    }},
    {OPTIONS_REPLAY, "Playing", {
        {"--speed", FIELD(speed), {"FACTOR", read_numbers, 1e-3, 1e9}, "2 is twice as fast", "1"},
        {"--size", FIELD(size), {"WxH", read_size, 1, 16384},
         "the width and height in pixels; by default the recording's own"},
        {"--output", FIELD(output), {"OUT"}, "write an .mp4 or .gif file instead of showing it",
         .alias = "-o"},
        {"--fps", FIELD(fps), {"N", read_numbers, 0.01, 1000}, "that video's frames a second", "30"},
    }},
    {OPTIONS_INPUT, "Input", {
        {"--up-axis", FIELD(up_axis), {"auto|y|z", read_choice}, "which way is up in the file"},
        {"--variant", FIELD(variant), {"NAME"}, "a material variant"},
        {"--map", FIELD(map), {"NAME"}, "a map inside a WAD or a PAK"},
        {"--skill", FIELD(skill), {"N", read_whole_number, 1, 5}, "which things a Doom map has", "3"},
        {"--multiplayer", FIELD(multiplayer), {0},
         "a Doom map also has the things that are only for several players"},
        {"--flame", FIELD(flame), {"NAME|INDEX"}, "one of a file's flames", "0"},
        {"--palette", FIELD(palette), {"FILE"},
         "Quake's palette or flam3's, where none is found near the input"},
        {"--animation", FIELD(animation), {"NAME|INDEX|all|none"}, "the clip to play", "all"},
        {"--time", FIELD(time), {"SECONDS", read_numbers, -FAR, FAR},
         "the time of the first frame", "0"},
        {"--plan", FIELD(plan), {"FILE"}, "a render plan: shaders of your own around the scene"},
    }},
    {OPTIONS_INPUT | OPTIONS_FOLDER, "Other files", {
        {"--allow-folder", FIELD(allow_folder), {"FOLDER"},
         "let a model read files here, as well as in its own folder"},
    }},
    {OPTIONS_CAMERA, "Camera", {
        {"--size", FIELD(size), {"WxH", read_size, 1, 16384},
         "the width and height in pixels", "1280x720"},
        {"--camera", FIELD(camera), {"NAME|INDEX|auto"},
         "auto frames the scene; by default the file's first camera, or else auto"},
        {"--eye", FIELD(eye), {"X,Y,Z", read_numbers, -FAR, FAR}, "where the camera is"},
        {"--look-at", FIELD(look_at), {"X,Y,Z", read_numbers, -FAR, FAR},
         "what it looks at; by default the middle of the scene"},
        {"--up", FIELD(up), {"X,Y,Z", read_numbers, -FAR, FAR}, "its upward direction", "0,1,0"},
        {"--pose", FIELD(pose), {"M11,M12,...,M44", read_pose, -FAR, FAR},
         "a camera-to-world matrix in OpenCV's axes, row by row"},
        {"--fov", FIELD(fov), {"DEGREES", read_numbers, 0.001, 179}, "the vertical field of view"},
        {"--intrinsics", FIELD(intrinsics), {"FX,FY,CX,CY", read_intrinsics, -1e9, 1e9},
         "a pinhole projection in pixels, as in OpenCV"},
        {"--near", FIELD(near), {"METRES", read_numbers, 0, FAR}, "cut away what is nearer"},
        {"--turntable", FIELD(turntable), {0}, "go once around the scene over the frames"},
    }},
    {OPTIONS_LOOK, "Look", {
        {"--env", FIELD(env), {"FILE|studio|sky|none"},
         "the light around the scene, from a panorama or built in; "
         "by default studio, unless the file has lights"},
        {"--background", FIELD(background), {"#RRGGBB|transparent|env", read_background},
         "what shows where nothing is drawn; by default a dark grey"},
        {"--ground", FIELD(ground), {0}, "add a floor that shows only the shadows it catches"},
        {"--tone-map", FIELD(tone_map), {TONE_MAP_CHOICES, read_choice},
         "how light is shown", "neutral"},
        {"--exposure", FIELD(exposure), {"STOPS", read_numbers, -64, 64},
         "each stop doubles the light", "0"},
        {"--effects", FIELD(effects),
         {"shadows,aa,ao,bloom,rt-shadows,rt-ao,rt-reflections,gi,upscale,frame-generation", read_effects},
         "use exactly the effects that are named, or none", "shadows,aa,ao"},
        {"--render-scale", FIELD(render_scale), {"SHARE", read_numbers, 0.25, 1},
         "draw real-time frames at this share of each side, and upscale them"},
        {"--path-trace", FIELD(path_trace), {0}, "follow light through every bounce"},
        {"--no-denoise", FIELD(no_denoise), {0}, "leave the noise in a path-traced picture"},
        {"--samples", FIELD(samples), {"N", read_whole_number, 1, 65536},
         "frames accumulated into each picture; by default enough for smooth edges"},
        {"--plain", FIELD(plain), {0},
         "no effects, surroundings or tone map; ambient light of 0.1, on black"},
        {"--shadows", FIELD(shadows), {0}, "add shadows to --plain or --effects"},
        {"--debug", FIELD(debug), {DEBUG_VIEW_CHOICES, read_choice},
         "show what the renderer knows, in place of the lit picture"},
    }},
    {OPTIONS_DEVICE, "Device", {
        {"--device", FIELD(device), {"NAME|INDEX"},
         "one that `diorama info` lists; by default the first"},
        {"--raster", FIELD(raster), {"auto|hardware|host", read_choice},
         "rasterise on the device or on the CPU", "auto"},
        {"--rays", FIELD(rays), {RAYS_CHOICES, read_choice},
         "what traces rays", "auto"},
        {"--threads", FIELD(threads), {"N", read_whole_number, 1, 256},
         "how many to draw with; by default as many as the process may use"},
        {"--host", FIELD(host), {0}, "draw in a process of its own"},
    }},
    {OPTIONS_RECORD, "Recording", {
        {"--record", FIELD(record), {"FILE.dio"}, "also record everything that is submitted"},
    }},
    {OPTIONS_REPORT, "Report", {
        {"--json", FIELD(json), {0}, "print one JSON object"},
    }},
    {OPTIONS_GENERAL, "General", {
        {"--help", FIELD(help), {0}, "show this help", .alias = "-h"},
    }},
};
// clang-format on

const option *options_at(unsigned groups, size_t index, const char **title) {
    for (const option_section *part = sections; part < sections + COUNT_OF(sections); part++) {
        size_t count = 0;
        while (part->group & groups && count < COUNT_OF(part->options) &&
               part->options[count].name) {
            count++;
        }
        if (index < count) {
            if (title) {
                *title = index == 0 ? part->title : NULL;
            }
            return &part->options[index];
        }
        index -= count;
    }
    return NULL;
}
