// Shared textures: pictures in device memory that two processes on one device both reach, so that
// frames pass between them with no copy through the CPU.
//
// Either side leases the memory and the other imports it. Then they take turns: one writes and
// signals, the other takes the picture into a texture and signals back.
//
// They need a target that draws in this process. They are no part of the scene, so snapshots and
// recordings hold neither them nor their pictures.
#pragma once

#include "diorama/capture.h"
#include "diorama/stream.h"

typedef struct dio_shared dio_shared;

// A byte for each channel, sRGB, top row first, with straight alpha.
typedef enum dio_shared_format {
    DIO_SHARED_RGBA,
    DIO_SHARED_BGRA,
    DIO_SHARED_GREY,
    DIO_SHARED_NV12, // A plane of luma, and one with Cb and Cr for each two by two pixels.
} dio_shared_format;

// How NV12 encodes colours. Luma runs from 16 to 235 unless the range is full.
typedef enum dio_yuv {
    DIO_YUV_BT709,
    DIO_YUV_BT601,
    DIO_YUV_BT709_FULL,
    DIO_YUV_BT601_FULL,
} dio_yuv;

// Where a picture lies in its memory. Strides and offsets are in bytes, and multiples of 4.
typedef struct dio_shared_layout {
    dio_shared_format format;
    dio_yuv yuv;
    uint32_t width;
    uint32_t height;
    uint64_t stride;        // From row to row, in both planes. By default, the least.
    uint64_t offset;        // Of the first row.
    uint64_t chroma_offset; // Of NV12's second plane. By default it follows the first.
} dio_shared_layout;

// A VkImage in place of a VkBuffer, in Vulkan's own values. Both processes must make it alike: 2D,
// with one level, layer and sample, at the layout's size and offset. Its strides are the driver's.
typedef struct dio_shared_image {
    uint32_t format; // VkFormat: the layout's in UNORM, which is the default, or in SRGB.
    uint32_t tiling; // VkImageTiling: optimal, which is the default, or linear.
    // VkImageUsageFlags. Taking needs TRANSFER_SRC and publishing TRANSFER_DST. By default it has
    // both, and SAMPLED.
    uint32_t usage;
    uint32_t flags;     // VkImageCreateFlags: any of MUTABLE_FORMAT, EXTENDED_USAGE and ALIAS.
    uint32_t layout;    // The VkImageLayout in which it changes hands. By default, GENERAL.
    uint32_t dedicated; // 1 if its memory is a dedicated allocation. A lease's may have to be.
} dio_shared_image;

// What Vulkan needs to import memory from an opaque file descriptor.
typedef struct dio_shared_memory {
    uint64_t size;           // VkMemoryAllocateInfo.allocationSize
    uint32_t type;           // VkMemoryAllocateInfo.memoryTypeIndex
    int32_t descriptor;      // From vkGetMemoryFdKHR.
    uint8_t device_uuid[16]; // VkPhysicalDeviceIDProperties.deviceUUID
    uint8_t driver_uuid[16]; // VkPhysicalDeviceIDProperties.driverUUID
} dio_shared_memory;

// Makes zeroed memory for such a picture, which another process can import.
DIO_API dio_shared *dio_shared_lease(dio_target *target, const dio_shared_layout *layout,
                                     dio_error *error);

// Opens memory that was made elsewhere. The descriptor stays the caller's.
DIO_API dio_shared *dio_shared_import(dio_target *target, const dio_shared_layout *layout,
                                      const dio_shared_memory *memory, dio_error *error);

// The same two for a VkImage. NULL for `image` is all its defaults.
DIO_API dio_shared *dio_shared_lease_image(dio_target *target, const dio_shared_layout *layout,
                                           const dio_shared_image *image, dio_error *error);
DIO_API dio_shared *dio_shared_import_image(dio_target *target, const dio_shared_layout *layout,
                                            const dio_shared_image *image,
                                            const dio_shared_memory *memory, dio_error *error);

// Call it before dio_close. Textures keep what they took, and the other process keeps the memory.
DIO_API void dio_shared_free(dio_shared *shared);

// These last as long as it does, the descriptor too. Defaults are filled in.
DIO_API const dio_shared_layout *dio_shared_get_layout(const dio_shared *shared);
DIO_API const dio_shared_memory *dio_shared_get_memory(const dio_shared *shared);
DIO_API const dio_shared_image *dio_shared_get_image(
    const dio_shared *shared); // NULL for a buffer.

// Converts the picture, on the device, into a texture of the scene that has the format `canvas` and
// the same size. When it returns, the other process may write again.
DIO_API bool dio_shared_take(dio_shared *shared, dio_texture texture, dio_error *error);

// Draws the scene at the picture's size, as dio_capture would its colour, and converts that into
// it. When it returns, the other process may read. `options` may be NULL.
DIO_API bool dio_shared_publish(dio_shared *shared, const dio_capture_options *options,
                                dio_error *error);

// ---- Taking turns. A `socket` is a connected Unix socket. Negative seconds are for ever.

typedef enum dio_waited {
    DIO_WAIT_FAILED, // The error says why, as when the other process has gone.
    DIO_WAIT_READY,
    DIO_WAIT_PENDING, // The time ran out and nothing was lost, so it can be tried again.
} dio_waited;

// Gives the other process the layout, the memory and, if it is one, the image.
DIO_API bool dio_shared_send(int socket, const dio_shared *shared, dio_error *error);

// Waits for those, and imports them. Unless it is ready, *shared is NULL.
DIO_API dio_waited dio_shared_receive(int socket, double seconds, dio_target *target,
                                      dio_shared **shared, dio_error *error);

// Gives the other process its turn. `fence` is a sync file that it must wait for first, which stays
// the caller's; or -1 if the work is done, as it is after dio_shared_take and dio_shared_publish.
DIO_API bool dio_shared_signal(int socket, int fence, dio_error *error);

// Waits for a signal, and for its fence.
DIO_API dio_waited dio_shared_wait(int socket, double seconds, dio_error *error);

// Waits for a fence that came another way. One of -1 has been signalled already, as in Vulkan.
DIO_API dio_waited dio_shared_wait_fence(int fence, double seconds, dio_error *error);
