// What the makers of seeds share.
#pragma once

#include "import/quake_files.h"
#include "seeds.h"

typedef struct sowing {
    seed_visitor *visit;
    void *context;
} sowing;

// Bytes that grow, by quake_put and the functions below.
typedef quake_file seed;

// Each ' becomes ".
void put_text(seed *input, const char *text);
void put_contents(seed *input, const char *path);

// For a model's target: see run_model. The second frees the contents.
void start_file(seed *input, const char *name);
void put_file(seed *input, const char *name, seed contents);
void put_text_file(seed *input, const char *name, const char *text);

// A small image in the format that the extension names; empty if this build lacks it.
seed image_file(const char *extension);

// These free the seed. The second starts it with the byte that says what it is.
void sow(sowing to, const char *target, seed input);
void sow_text(sowing to, const char *target, char kind, const char *text);

// In each form of the stream. It frees the batch.
void sow_batch(sowing to, dio_batch *batch);

// The scene that a file makes is a seed too, in which the operations refer to each other.
void sow_with_scene(sowing to, const char *target, const char *name, seed contents);

void sow_games(sowing to);
void sow_models(sowing to);
void sow_messages(sowing to);
