// Images that another process reaches too. It owns one between turns, in the agreed layout.
#include <inttypes.h>
#include <stdlib.h>

#include "base/error.h"
#include "gpu/vulkan/buffers.h"
#include "gpu/vulkan/external_memory.h"
#include "gpu/vulkan/image.h"

struct gpu_external_image {
    device_image image; // It has no view, and its memory is no block's.
    VkImageLayout at_rest;
};

static const struct {
    VkFormat plain, srgb;
    uint32_t texel_bytes; // In the first plane.
} FORMATS[] = {
    [DIO_SHARED_RGBA] = {VK_FORMAT_R8G8B8A8_UNORM, VK_FORMAT_R8G8B8A8_SRGB, 4},
    [DIO_SHARED_BGRA] = {VK_FORMAT_B8G8R8A8_UNORM, VK_FORMAT_B8G8R8A8_SRGB, 4},
    [DIO_SHARED_GREY] = {VK_FORMAT_R8_UNORM, VK_FORMAT_R8_SRGB, 1},
    [DIO_SHARED_NV12] = {VK_FORMAT_G8_B8R8_2PLANE_420_UNORM, VK_FORMAT_G8_B8R8_2PLANE_420_UNORM, 1},
};

enum {
    COPIED = VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT,
    KNOWN_USAGE = COPIED | VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_STORAGE_BIT |
                  VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_INPUT_ATTACHMENT_BIT,
    KNOWN_FLAGS = VK_IMAGE_CREATE_MUTABLE_FORMAT_BIT | VK_IMAGE_CREATE_EXTENDED_USAGE_BIT |
                  VK_IMAGE_CREATE_ALIAS_BIT,
};

static bool usage_allows_layout(const dio_shared_image *form) {
    const VkImageUsageFlags needed[] = {
        [VK_IMAGE_LAYOUT_GENERAL] = KNOWN_USAGE,
        [VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL] = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT,
        [VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL] = VK_IMAGE_USAGE_SAMPLED_BIT,
        [VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL] = VK_IMAGE_USAGE_TRANSFER_SRC_BIT,
        [VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL] = VK_IMAGE_USAGE_TRANSFER_DST_BIT};
    return form->layout < COUNT_OF(needed) && form->usage & needed[form->layout];
}

static bool check_field(bool is_right, const char *field, uint32_t value, const char *right,
                        dio_error *error) {
    return is_right ||
           FAIL(error, DIO_BAD_VALUE, "the image's %s is %u, and must be %s", field, value, right);
}

static bool settle(const dio_shared_layout *layout, dio_shared_image *form, dio_error *error) {
    VkFormat plain = FORMATS[layout->format].plain;
    form->format = form->format ? form->format : plain;
    form->usage = form->usage ? form->usage : COPIED | VK_IMAGE_USAGE_SAMPLED_BIT;
    form->layout = form->layout ? form->layout : VK_IMAGE_LAYOUT_GENERAL;
    return check_field(form->format == plain || form->format == FORMATS[layout->format].srgb,
                       "format", form->format, "the layout's format in UNORM or SRGB", error) &&
           check_field(form->tiling <= VK_IMAGE_TILING_LINEAR, "tiling", form->tiling,
                       "OPTIMAL or LINEAR", error) &&
           check_field(form->usage & COPIED && !(form->usage & ~KNOWN_USAGE), "usage", form->usage,
                       "TRANSFER_SRC or TRANSFER_DST, with any of SAMPLED, STORAGE, "
                       "COLOR_ATTACHMENT and INPUT_ATTACHMENT",
                       error) &&
           check_field(!(form->flags & ~KNOWN_FLAGS), "flags", form->flags,
                       "any of MUTABLE_FORMAT, EXTENDED_USAGE and ALIAS", error) &&
           check_field(usage_allows_layout(form), "layout", form->layout,
                       "GENERAL, or the optimal one for one of its usages", error) &&
           check_field(form->dedicated <= 1, "dedicated", form->dedicated, "0 or 1", error);
}

// Fails if the driver cannot share such an image, and says whether it needs memory to itself.
static bool ask_driver(const gpu *device, const VkImageCreateInfo *info, bool *must_be_dedicated,
                       dio_error *error) {
    const adapter *physical = &device->physical;
    VkPhysicalDeviceExternalImageFormatInfo handle = {
        TYPE(PHYSICAL_DEVICE_EXTERNAL_IMAGE_FORMAT_INFO), .handleType = EXTERNAL_HANDLE_TYPE};
    VkPhysicalDeviceImageFormatInfo2 wanted = {TYPE(PHYSICAL_DEVICE_IMAGE_FORMAT_INFO_2),
                                               .pNext = &handle,
                                               .format = info->format,
                                               .type = info->imageType,
                                               .tiling = info->tiling,
                                               .usage = info->usage,
                                               .flags = info->flags};
    VkExternalImageFormatProperties external = {TYPE(EXTERNAL_IMAGE_FORMAT_PROPERTIES)};
    VkImageFormatProperties2 offered = {TYPE(IMAGE_FORMAT_PROPERTIES_2), .pNext = &external};
    if (physical->vulkan->vk.GetPhysicalDeviceImageFormatProperties2(physical->handle, &wanted,
                                                                     &offered) != VK_SUCCESS ||
        !external_is_offered(device, &external.externalMemoryProperties)) {
        return FAIL(
            error, DIO_UNSUPPORTED,
            "%s (%s) cannot share images of format %u, tiling %u and usage %u by file descriptor",
            physical->description.name, physical->description.driver, info->format, info->tiling,
            info->usage);
    }
    *must_be_dedicated = external.externalMemoryProperties.externalMemoryFeatures &
                         VK_EXTERNAL_MEMORY_FEATURE_DEDICATED_ONLY_BIT;
    VkExtent3D most = offered.imageFormatProperties.maxExtent;
    return (info->extent.width <= most.width && info->extent.height <= most.height) ||
           FAIL(error, DIO_PAST_LIMIT, "the image is %ux%u, and %s allows at most %ux%u",
                info->extent.width, info->extent.height, physical->description.name, most.width,
                most.height);
}

static bool create(gpu *device, device_image *image, const dio_shared_image *form,
                   VkMemoryRequirements *needs, bool *must_be_dedicated, dio_error *error) {
    VkExternalMemoryImageCreateInfo external = {TYPE(EXTERNAL_MEMORY_IMAGE_CREATE_INFO),
                                                .handleTypes = EXTERNAL_HANDLE_TYPE};
    VkImageCreateInfo info = device_image_describe(image);
    info.pNext = &external;
    info.flags = form->flags;
    info.tiling = form->tiling;
    if (!ask_driver(device, &info, must_be_dedicated, error) ||
        !external_check(device, device->vk.CreateImage(device->handle, &info, NULL, &image->handle),
                        error)) {
        return false;
    }
    device->vk.GetImageMemoryRequirements(device->handle, image->handle, needs);
    return true;
}

static bool check_place(uint64_t offset, const dio_shared_image *form, bool must_be_dedicated,
                        uint64_t alignment, dio_error *error) {
    if (must_be_dedicated && !form->dedicated) {
        return FAIL(error, DIO_BAD_VALUE,
                    "this driver shares such an image only in dedicated memory");
    }
    if (form->dedicated && offset > 0) {
        return FAIL(error, DIO_BAD_VALUE,
                    "offset is %" PRIu64 ", and must be 0 in dedicated memory", offset);
    }
    return offset % alignment == 0 ||
           FAIL(error, DIO_BAD_VALUE, "offset is %" PRIu64 ", and must be a multiple of %" PRIu64,
                offset, alignment);
}

static bool create_and_bind(gpu *device, device_image *image, uint64_t offset,
                            dio_shared_image *form, dio_shared_memory *memory, dio_error *error) {
    bool leases = memory->descriptor < 0;
    bool must_be_dedicated = false;
    external_needs needs = {0};
    if (!create(device, image, form, &needs.memory, &must_be_dedicated, error)) {
        return false;
    }
    form->dedicated |= leases && must_be_dedicated;
    if (!check_place(offset, form, must_be_dedicated, needs.memory.alignment, error)) {
        return false;
    }
    VkMemoryDedicatedAllocateInfo alone = {TYPE(MEMORY_DEDICATED_ALLOCATE_INFO),
                                           .image = image->handle};
    needs.memory.size += offset;
    needs.chain = form->dedicated ? &alone : NULL;
    VkDeviceMemory held = leases ? external_allocate(device, needs, memory, error)
                                 : external_import(device, needs, memory, error);
    image->memory.memory = held;
    return held &&
           external_check(device,
                          device->vk.BindImageMemory(device->handle, image->handle, held, offset),
                          error);
}

static void release(gpu *device, VkCommandBuffer recording, const gpu_external_image *shared,
                    VkImageLayout used) {
    device_image_transition(device, recording, &shared->image, 0, used, shared->at_rest);
    device_image_hand_over(device, recording, &shared->image, shared->at_rest,
                           device->physical.queue_family, VK_QUEUE_FAMILY_EXTERNAL);
}

// Gives the number of planes.
static uint32_t describe_planes(const gpu_buffer *buffer, const dio_shared_layout *rows,
                                VkBufferImageCopy planes[2]) {
    bool is_nv12 = rows->format == DIO_SHARED_NV12;
    planes[0] = (VkBufferImageCopy){
        .bufferOffset = buffer_offset(buffer, rows->offset),
        .bufferRowLength = (uint32_t)rows->stride / FORMATS[rows->format].texel_bytes,
        .imageSubresource = {is_nv12 ? VK_IMAGE_ASPECT_PLANE_0_BIT : VK_IMAGE_ASPECT_COLOR_BIT, 0,
                             0, 1},
        .imageExtent = {rows->width, rows->height, 1}};
    planes[1] = (VkBufferImageCopy){.bufferOffset = buffer_offset(buffer, rows->chroma_offset),
                                    .bufferRowLength = (uint32_t)rows->stride / 2,
                                    .imageSubresource = {VK_IMAGE_ASPECT_PLANE_1_BIT, 0, 0, 1},
                                    .imageExtent = {rows->width / 2, rows->height / 2, 1}};
    return is_nv12 ? 2 : 1;
}

bool gpu_external_image_allows(const gpu_external_image *image, bool writing, dio_error *error) {
    VkImageUsageFlags needed =
        writing ? VK_IMAGE_USAGE_TRANSFER_DST_BIT : VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
    return !image || image->image.usage & needed ||
           FAIL(error, DIO_BAD_VALUE, "the image's usage lacks %s",
                writing ? "TRANSFER_DST, which leasing and publishing need"
                        : "TRANSFER_SRC, which taking needs");
}

void gpu_external_image_read(gpu *device, const gpu_external_image *image, const gpu_buffer *to,
                             const dio_shared_layout *rows) {
    gpu_barrier(device);
    VkCommandBuffer recording = commands_record(device);
    if (recording) {
        VkImageLayout read = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
        VkBufferImageCopy planes[2];
        uint32_t count = describe_planes(to, rows, planes);
        device_image_hand_over(device, recording, &image->image, image->at_rest,
                               VK_QUEUE_FAMILY_EXTERNAL, device->physical.queue_family);
        device_image_transition(device, recording, &image->image, 0, image->at_rest, read);
        device->vk.CmdCopyImageToBuffer(recording, image->image.handle, read, to->memory.buffer,
                                        count, planes);
        release(device, recording, image, read);
    }
}

// All that it held is dropped, so it need not be acquired, nor ever have had a layout.
void gpu_external_image_write(gpu *device, const gpu_external_image *image, const gpu_buffer *from,
                              const dio_shared_layout *rows) {
    gpu_barrier(device);
    VkCommandBuffer recording = commands_record(device);
    if (recording) {
        VkImageLayout written = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
        VkBufferImageCopy planes[2];
        uint32_t count = describe_planes(from, rows, planes);
        device_image_transition(device, recording, &image->image, 0, VK_IMAGE_LAYOUT_UNDEFINED,
                                written);
        device->vk.CmdCopyBufferToImage(recording, from->memory.buffer, image->image.handle,
                                        written, count, planes);
        release(device, recording, image, written);
    }
}

static void destroy(gpu *device, retired *thing) {
    gpu_external_image *shared = (gpu_external_image *)thing;
    device->vk.DestroyImage(device->handle, shared->image.handle, NULL);
    device->vk.FreeMemory(device->handle, shared->image.memory.memory, NULL);
    free(shared);
}

void gpu_external_image_free(gpu *device, gpu_external_image *image) {
    if (image) {
        commands_retire(device, &image->image.retirement, destroy);
    }
}

gpu_external_image *gpu_external_image_open(gpu *device, const dio_shared_layout *layout,
                                            dio_shared_image *form, dio_shared_memory *memory,
                                            dio_error *error) {
    if (!settle(layout, form, error)) {
        return NULL;
    }
    gpu_external_image *shared = malloc(sizeof *shared);
    if (!shared) {
        (void)FAIL_MEMORY(error);
        return NULL;
    }
    *shared = (gpu_external_image){{.width = layout->width,
                                    .height = layout->height,
                                    .levels = 1,
                                    .format = form->format,
                                    .aspect = VK_IMAGE_ASPECT_COLOR_BIT,
                                    .usage = form->usage},
                                   form->layout};
    if (!create_and_bind(device, &shared->image, layout->offset, form, memory, error) ||
        (memory->descriptor < 0 &&
         !external_export(device, shared->image.memory.memory, &memory->descriptor, error))) {
        gpu_external_image_free(device, shared);
        return NULL;
    }
    return shared;
}
