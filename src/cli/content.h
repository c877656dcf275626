// What `view` and `serve` show. Files are loaded apart from the display and then take its scene's
// place in one batch, so that no frame shows half of them and a bad one changes nothing.
#pragma once

#include "module/running.h"
#include "settings.h"

typedef struct content {
    dio_model **models; // Ends with NULL.
    module *program;    // Or NULL.
    dio_effects effects;
    double time; // To start from.
    size_t camera_count;
    size_t clip_count;
    uint64_t triangle_count;
    bool is_animated;
    bool has_shaders;
    bool starts_inside; // At a camera of its own, as in a level.
} content;

// Gives the batch that shows the settings' inputs on the home's target, or NULL.
dio_batch *content_load(content *loaded, const settings *chosen, module_home home, dio_log log,
                        dio_error *error);
void content_free(content *loaded);

// The paths of all that it was read from, in an array for free(). NULL if memory ran out.
const char **content_files(const content *loaded, const settings *chosen, size_t *count);

// Plays one clip alone, from that scene time, and gives its name. Clips are counted through all the
// models. `again` says that one already plays in this way.
const char *content_play(const content *loaded, size_t index, double start, bool again,
                         dio_batch *batch);
