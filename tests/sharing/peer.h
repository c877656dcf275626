// The other side of a shared texture, with a device of its own and none of the renderer. A failure
// in any of these fails the test.
#pragma once

#include "support/studio.h"

#include "gpu/external.h"

typedef struct peer {
    gpu *device;
    gpu_buffer *buffer;
    dio_shared_memory memory; // With a descriptor only if it made the memory.
} peer;

// Each lets go of the memory that it had, and opens the device if it has none yet.
void peer_make(peer *other, size_t size);
void peer_import(peer *other, const dio_shared *shared);
void peer_close(peer *other);

// The whole buffer.
void peer_write(peer *other, const void *bytes);
void peer_read(peer *other, void *bytes);

// Shows a new canvas texel for texel, on a target of its size.
dio_texture show_canvas(studio *room, uint32_t width, uint32_t height, dio_filter filter);
