// The graphics layer: buffers by address, textures by index, compute dispatches and indirect draws.
// Nothing above it names Vulkan.
//
// One thread at a time uses a device. Commands are recorded as they are called and run in order
// after gpu_submit, with no ordering of their memory accesses other than by gpu_barrier.
//
// The first failure is remembered: what allocates gives NULL, commands do nothing, and the next
// gpu_submit or gpu_wait drops what was recorded and reports it. After running out of memory the
// device can be used again.
//
// With DIORAMA_VALIDATE=1 in the environment, every message of the driver's validation layer is
// such a failure, and one that is still unreported at gpu_close aborts the process.
#pragma once

#include <string.h>

#include "diorama/target.h"

typedef struct gpu gpu;
typedef struct gpu_buffer gpu_buffer;
typedef struct gpu_texture gpu_texture;
typedef struct gpu_attachment gpu_attachment;
typedef uint64_t gpu_address;

typedef struct gpu_traits {
    dio_device device;
    bool samplers; // Bindless textures, and all that the hardware rasteriser needs, are there.
    bool like_cpu; // Work is to be shaped for a CPU. False on one that stands in for a card.
} gpu_traits;

// `wanted` is as dio_options.device. dio_list_devices is also defined in this layer.
gpu *gpu_open(const char *wanted, const dio_log *log, dio_error *error);
void gpu_close(gpu *device);
const gpu_traits *gpu_traits_of(const gpu *device);
uint64_t gpu_allocated_bytes(const gpu *device);

// Starts what was recorded and returns. It waits only if two earlier submissions are unfinished.
bool gpu_submit(gpu *device, dio_error *error);

// The same, but a failure is kept for later. A card's watchdog times whole submissions, so long
// work is cut up with this.
void gpu_flush(gpu *device);

// Submits, and waits until everything is done and the host can read what it wrote.
bool gpu_wait(gpu *device, dio_error *error);

// For work that has failed: the device says why, unless it was the host that ran out of memory.
// Always false.
bool gpu_explain_failure(gpu *device, dio_error *error);

// Everything before it, in this submission or an earlier one, is done and visible to everything
// after it. One is implied at the start of each submission.
void gpu_barrier(gpu *device);

// ---- Buffers. On a CPU device both kinds of memory are the same, and both are mapped.

typedef enum gpu_memory {
    GPU_MEMORY_DEVICE, // Fastest for shaders.
    GPU_MEMORY_SHARED, // Mapped and coherent, and quick for the host to read.
} gpu_memory;

// Uninitialised, aligned to 64 bytes, and with 64 more after its end that may be read.
gpu_buffer *gpu_buffer_new(gpu *device, size_t size, gpu_memory memory);

// The memory is kept until the commands recorded so far are done. Accepts NULL.
void gpu_buffer_free(gpu *device, gpu_buffer *buffer);

// Makes *buffer, which may be NULL, at least that large. If it has to grow, its contents are lost.
bool gpu_buffer_fit(gpu *device, gpu_buffer **buffer, size_t size, gpu_memory memory);

// For NULL these give 0 or NULL.
gpu_address gpu_buffer_address(const gpu_buffer *buffer);
size_t gpu_buffer_size(const gpu_buffer *buffer);
void *gpu_buffer_mapped(const gpu_buffer *buffer); // NULL if it is not mapped.

// gpu_buffer_fit in the device's memory, which gives the address, or 0 on failure.
static inline gpu_address gpu_buffer_room(gpu *device, gpu_buffer **buffer, size_t size) {
    return gpu_buffer_fit(device, buffer, size, GPU_MEMORY_DEVICE) ? gpu_buffer_address(*buffer)
                                                                   : 0;
}

// Where to write new contents for a range, from any thread, before the next submission. For a
// mapped buffer this is the buffer itself, once submitted work is done; otherwise it is staging
// memory, whose copy is recorded now and needs a gpu_barrier before it is read.
void *gpu_buffer_upload(gpu *device, gpu_buffer *buffer, size_t offset, size_t size);

// Gives *buffer, which may be NULL, these contents in the device's memory, by gpu_buffer_upload.
static inline bool gpu_buffer_replace(gpu *device, gpu_buffer **buffer, const void *contents,
                                      size_t size) {
    void *upload = gpu_buffer_fit(device, buffer, size, GPU_MEMORY_DEVICE)
                       ? gpu_buffer_upload(device, *buffer, 0, size)
                       : NULL;
    return upload && memcpy(upload, contents, size);
}

// Offsets and sizes are multiples of 4.
void gpu_buffer_fill(gpu *device, gpu_buffer *buffer, size_t offset, size_t size, uint32_t word);
void gpu_buffer_copy(gpu *device, gpu_buffer *to, size_t to_offset, const gpu_buffer *from,
                     size_t from_offset, size_t size);

// Memory that the host writes and shaders read, which lasts until gpu_end_frame and the commands
// recorded before that are done. It is aligned to 64 bytes.
typedef struct gpu_scratch {
    void *data;
    gpu_address address;
} gpu_scratch;

gpu_scratch gpu_scratch_new(gpu *device, size_t size);
gpu_address gpu_scratch_copy(gpu *device, const void *data, size_t size);
void gpu_end_frame(gpu *device);

// ---- Bindless textures, where gpu_traits.samplers is true. Shaders declare
//     layout(set = 0, binding = 0) uniform texture2D textures[];
//     layout(set = 0, binding = 1) uniform sampler samplers[];

// RGBA8, read as sRGB or as it is.
gpu_texture *gpu_texture_new(gpu *device, uint32_t width, uint32_t height, uint32_t levels,
                             bool srgb);
void gpu_texture_free(gpu *device, gpu_texture *texture);
uint32_t gpu_texture_index(const gpu_texture *texture);

// Records a copy of one whole level from a buffer whose rows are `row_texels` apart.
void gpu_texture_copy_level(gpu *device, gpu_texture *texture, uint32_t level,
                            const gpu_buffer *from, size_t offset, uint32_t row_texels);

typedef struct gpu_rectangle {
    uint32_t x, y, width, height;
} gpu_rectangle;

// The same for a part of a level that has been copied whole. `offset` is that of its first texel.
void gpu_texture_update(gpu *device, gpu_texture *texture, uint32_t level, gpu_rectangle part,
                        const gpu_buffer *from, size_t offset, uint32_t row_texels);

typedef enum gpu_wrap {
    GPU_WRAP_REPEAT,
    GPU_WRAP_CLAMP,
    GPU_WRAP_MIRROR,
} gpu_wrap;

typedef struct gpu_sampler {
    gpu_wrap wrap_u, wrap_v;
    bool nearest_magnified;
    bool nearest_minified;
    bool mipmaps;
    uint32_t anisotropy; // 1 for none.
} gpu_sampler;

// The index of such a sampler, which is made on first use.
uint32_t gpu_sampler_index(gpu *device, gpu_sampler sampler);

// ---- Shaders. Pipelines are made on first use and kept, by code and constants.
//
// The layer sets two constants after the caller's. Number 8 says whether the device is a CPU.
// Number 9, in compute shaders, is the subgroup's size on a CPU whose driver runs what all lanes
// agree on as scalar code, and otherwise 0.

enum {
    GPU_MAX_CONSTANTS = 8,
    GPU_MAX_ARGUMENT_BYTES = 128,
};

typedef struct gpu_shader {
    const uint32_t *code;                  // SPIR-V that outlives the device.
    size_t size;                           // In bytes.
    uint32_t constants[GPU_MAX_CONSTANTS]; // Specialisation constants, by constant_id.
} gpu_shader;

// GPU_SHADER(shade_comp, features) for an embedded shader and its constants.
#define GPU_SHADER(words, ...) ((gpu_shader){words, sizeof(words), {__VA_ARGS__}})

// For code that does not outlive the device: call this after gpu_wait, before freeing it.
void gpu_forget_shader(gpu *device, const uint32_t *code);

// `arguments` become the push constants. Each count is at most 65,535; with a zero, nothing runs.
void gpu_dispatch(gpu *device, gpu_shader shader, const void *arguments, size_t argument_size,
                  uint32_t groups_x, uint32_t groups_y);
void gpu_dispatch_indirect(gpu *device, gpu_shader shader, const void *arguments,
                           size_t argument_size, const gpu_buffer *groups, size_t offset);

// ---- Rasterising, where gpu_traits.samplers is true. A pass has only a depth attachment, and
// fragment shaders write to buffers. Depth is reversed: it is cleared to 0, and a fragment passes
// if it is at least as great. Front faces run counter-clockwise as they are seen, with y down.

typedef enum gpu_depth_format {
    GPU_DEPTH_16, // A fraction of 65,535.
    GPU_DEPTH_32, // A float.
} gpu_depth_format;

// Makes *attachment, which may be NULL, at least that large, as gpu_buffer_fit does. It keeps the
// format that it was first given.
bool gpu_attachment_fit(gpu *device, gpu_attachment **attachment, uint32_t width, uint32_t height,
                        gpu_depth_format format);
void gpu_attachment_free(gpu *device, gpu_attachment *attachment);

typedef struct gpu_pass {
    gpu_attachment *depth;
    uint32_t width, height; // Of the picture that clip space covers.
    gpu_rectangle area;     // The part of it that is drawn.
    bool keep;              // Go on from the last pass, instead of clearing.
} gpu_pass;

typedef struct gpu_draw {
    gpu_shader vertex;
    gpu_shader fragment; // Zeroed for none.
    bool cull_back_faces;
    bool write_depth;
} gpu_draw;

// Only draws are recorded between these two.
void gpu_begin_pass(gpu *device, const gpu_pass *pass);
void gpu_end_pass(gpu *device);

// Draws a list of triangles. `counts` has four words: the vertices, the instances and two zeros.
void gpu_draw_indirect(gpu *device, const gpu_draw *draw, const void *arguments,
                       size_t argument_size, const gpu_buffer *counts, size_t offset);

// Copies what a pass drew to its place in a picture of `pass->width` by `pass->height` texels that
// starts at `offset`. That place must start at a multiple of 4 bytes.
void gpu_copy_depth(gpu *device, const gpu_pass *pass, gpu_buffer *to, size_t offset);

// ---- Tracing rays, where gpu_traits.device has ray queries or ray pipelines. Shaders make an
// accelerationStructureEXT from an address. A build needs a gpu_barrier before it is used.

typedef struct gpu_accelerator gpu_accelerator;

typedef struct gpu_triangles {
    gpu_address vertices; // Each starts with three floats.
    uint32_t vertex_stride;
    uint32_t vertex_count;
    gpu_address indices; // Three words for each triangle.
    uint32_t count;
    bool deforms; // It may be refitted.
} gpu_triangles;

typedef struct gpu_ray_instance {
    float transform[3][4]; // By rows.
    const gpu_accelerator *shape;
    uint32_t label; // Of 24 bits.
    uint8_t mask;
    bool is_tested; // Shaders decide whether each hit counts.
} gpu_ray_instance;

// Makes *accelerator if it is NULL, and otherwise refits it to the same triangles' new vertices.
bool gpu_build_triangles(gpu *device, gpu_accelerator **accelerator,
                         const gpu_triangles *triangles);
gpu_accelerator *gpu_build_instances(gpu *device, const gpu_ray_instance *instances,
                                     uint32_t count);
void gpu_accelerator_free(gpu *device, gpu_accelerator *accelerator);
gpu_address gpu_accelerator_address(const gpu_accelerator *accelerator);

// A pipeline with one group for hits, and nothing to do on a miss.
typedef struct gpu_ray_shaders {
    gpu_shader generate;
    gpu_shader any_hit;
    gpu_shader closest_hit;
} gpu_ray_shaders;

void gpu_trace(gpu *device, const gpu_ray_shaders *shaders, const void *arguments,
               size_t argument_size, uint32_t count);

// ---- Timing

// Times the commands from here to the next mark or submission under a name that is a literal.
void gpu_mark(gpu *device, const char *name);

// The device's milliseconds under that name in finished submissions since this was last asked.
double gpu_take_time(gpu *device, const char *name);
