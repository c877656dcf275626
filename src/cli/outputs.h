// The files that `render` writes: the picture or video, and the measurements.
#pragma once

#include "settings.h"

// Refuses names that do not fit what would be written, and two outputs with one name.
bool outputs_check(const settings *chosen, dio_error *error);

// Whether it is HTML, for which nothing is drawn.
bool outputs_are_pages(const settings *chosen);

// Whether each input makes its own files.
bool outputs_are_per_input(const settings *chosen);
size_t outputs_scene_count(const settings *chosen);

// Finds a folder that cannot be written in, a format that this build lacks, or no terminal to show
// in.
bool outputs_check_writable(const settings *chosen, dio_error *error);

dio_capture_options outputs_capture_options(const settings *chosen);

// The outputs of one scene, on their way.
typedef struct outputs {
    const settings *chosen;
    const char *input; // What {name} stands for.
    dio_video *video;
} outputs;

// After a start that succeeds, call outputs_finish, and tell it whether all frames were written.
bool outputs_start(outputs *files, const settings *chosen, size_t input, dio_error *error);
bool outputs_write(outputs *files, const dio_frame *frame, long number, dio_error *error);
bool outputs_write_page(const outputs *files, dio_target *target, dio_error *error);
bool outputs_finish(outputs *files, bool complete, dio_error *error);
