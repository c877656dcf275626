// Models from files. An importer only writes changes into a batch, so every format works on every
// target.
#pragma once

#include "diorama/stream.h"

typedef enum dio_up_axis {
    DIO_UP_AUTO, // What the file or its format says; else +Y.
    DIO_UP_Y,
    DIO_UP_Z,
} dio_up_axis;

typedef struct dio_load_options {
    // The file's contents, if they are in memory. The path then only gives messages their name,
    // tells formats that have no signature by its extension, and says where other files lie.
    const void *bytes;
    size_t size;

    // A model may read files in and below its own folder, and in and below this one.
    const char *allowed_folder;

    dio_up_axis up_axis;
    const char *variant;   // The name or index of a material variant.
    const char *animation; // The name or index of the clip to play, "all" (the default) or "none".
    const char *map;       // The map to take from an archive; by default its first.
    const char *palette;   // The path of a palette, for files that need one and have none nearby.
    uint32_t skill;        // From 1 to 5, and 3 by default: which things a Doom map has.
    bool multiplayer;      // A Doom map also has the things that are only for several players.
    bool keep_handles;     // The model's resources stay yours to name, replace and release.
    uint32_t first_label;  // dio_import only: the label of the first node; 1 by default.
    dio_log log;           // dio_import only: where warnings go.
    const char *flame; // The name or index of the flame to take from a file; by default its first.
} dio_load_options;

typedef struct dio_model_node {
    const char *name; // Empty if it has none.
    dio_key key;
    uint32_t label;
} dio_model_node;

typedef struct dio_model_camera {
    const char *name;
    dio_camera camera; // Its parent is its node, so it follows the file's animation.
} dio_model_camera;

typedef struct dio_model_clip {
    const char *name;
    dio_clip clip;
    dio_key playback; // The key that it is being played under, or zero.
    double duration;  // In seconds.
} dio_model_clip;

// What a file put in the scene. Removing `root` takes all of it out again.
typedef struct dio_model {
    dio_key root;       // An instance that carries the rest, and is yours to move.
    const char *format; // Such as "glTF".
    uint32_t node_count;
    const dio_model_node *nodes;
    uint32_t camera_count;
    const dio_model_camera *cameras;
    uint32_t clip_count;
    const dio_model_clip *clips;
    uint32_t variant_count;
    const char *const *variants;
    uint32_t light_count;
    uint32_t mesh_count;
    uint32_t material_count;
    uint32_t texture_count;
    uint64_t triangle_count; // Over all instances.
    uint32_t map_count;
    const char *const *maps; // Of the archive that it came from.
    uint32_t handle_count;   // With `keep_handles`: all of its resources, for dio_release.
    const uint64_t *handles;

    // The look that the file asks for, or NULL. dio_load applies it; they name no handles.
    const dio_environment *environment;
    const dio_effects *effects;

    struct dio_doom_map *doom; // With `keep_handles`, for a Doom map: see doom.h.

    uint64_t splat_count;
    uint32_t flame_count;
    const char *const *flames; // All that the file has.

    // For a Quake or Half-Life map; see level.h.
    uint32_t entity_count;
    const struct dio_entity *entities;
    dio_styles styles; // With `keep_handles`: its table of light styles.

    // For a shader or a plan: the other files that it was read from, to watch for changes.
    uint32_t file_count;
    const char *const *files;
    bool follows_time; // It has shaders, or ripples that move.
} dio_model;

// Adds a model to the scene. While the program has set no camera of its own, the file's first
// camera is used, or the scene is framed; and while neither it nor a file has brought a light or an
// environment, the studio lights it. Labels count on from the last model's. `options` may be NULL.
// Free the result with dio_model_free.
DIO_API dio_model *dio_load(dio_target *target, const char *path, const dio_load_options *options,
                            dio_error *error);

// Writes a model into a batch, and touches neither the camera nor the environment. On failure the
// batch is as it was.
DIO_API dio_model *dio_import(dio_batch *batch, const char *path, const dio_load_options *options,
                              dio_error *error);

// A shader's text for dio_shader_data.source, with each `#include "FILE"` replaced by that file.
// Those must lie in or below its own folder, or `allowed_folder`, which may be NULL. Free it with
// dio_free.
DIO_API char *dio_read_shader(const char *path, const char *allowed_folder, dio_error *error);

// The key of the first node of that name, or zero.
DIO_API dio_key dio_model_find(const dio_model *model, const char *name);

// Frees the description. The scene keeps the model.
DIO_API void dio_model_free(dio_model *model);
