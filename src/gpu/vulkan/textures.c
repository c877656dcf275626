// Textures that shaders sample by index.
#include "base/vector.h"
#include "gpu/vulkan/bindings.h"
#include "gpu/vulkan/buffers.h"
#include "gpu/vulkan/image.h"

struct gpu_texture {
    device_image image;
    uint32_t index;
};

gpu_texture *gpu_texture_new(gpu *device, uint32_t width, uint32_t height, uint32_t levels,
                             bool srgb) {
    gpu_texture *texture = device_calloc(device, sizeof *texture);
    if (!texture) {
        return NULL;
    }
    texture->image =
        (device_image){.width = width,
                       .height = height,
                       .levels = levels,
                       .format = srgb ? VK_FORMAT_R8G8B8A8_SRGB : VK_FORMAT_R8G8B8A8_UNORM,
                       .aspect = VK_IMAGE_ASPECT_COLOR_BIT,
                       .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT};
    if (!device_image_create(device, &texture->image) ||
        !bindings_add_texture(device, texture->image.view, &texture->index)) {
        device_image_destroy(device, &texture->image);
        free(texture);
        return NULL;
    }
    return texture;
}

static void destroy_texture(gpu *device, retired *thing) {
    gpu_texture *texture = (gpu_texture *)thing;
    bindings_remove_texture(device, texture->index);
    device_image_destroy(device, &texture->image);
    free(texture);
}

void gpu_texture_free(gpu *device, gpu_texture *texture) {
    if (texture) {
        commands_retire(device, &texture->image.retirement, destroy_texture);
    }
}

uint32_t gpu_texture_index(const gpu_texture *texture) {
    return texture ? texture->index : 0;
}

// With no part, it is all of the level, whose contents are dropped first.
static void copy_to_level(gpu *device, gpu_texture *texture, uint32_t level,
                          const gpu_rectangle *part, const gpu_buffer *from, size_t offset,
                          uint32_t row_texels) {
    VkCommandBuffer recording = texture && from ? commands_record(device) : NULL;
    if (!recording) {
        return;
    }
    const device_image *image = &texture->image;
    VkBufferImageCopy region = {
        .bufferOffset = buffer_offset(from, offset),
        .bufferRowLength = row_texels,
        .imageSubresource = {image->aspect, level, 0, 1},
        .imageExtent = {MAX(image->width >> level, 1), MAX(image->height >> level, 1), 1}};
    VkImageLayout written = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    VkImageLayout before = VK_IMAGE_LAYOUT_UNDEFINED;
    if (part) {
        region.imageOffset = (VkOffset3D){(int32_t)part->x, (int32_t)part->y, 0};
        region.imageExtent = (VkExtent3D){part->width, part->height, 1};
        before = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
    }
    device_image_transition(device, recording, image, level, before, written);
    device->vk.CmdCopyBufferToImage(recording, from->memory.buffer, image->handle, written, 1,
                                    &region);
    device_image_transition(device, recording, image, level, written,
                            VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
}

void gpu_texture_copy_level(gpu *device, gpu_texture *texture, uint32_t level,
                            const gpu_buffer *from, size_t offset, uint32_t row_texels) {
    copy_to_level(device, texture, level, NULL, from, offset, row_texels);
}

void gpu_texture_update(gpu *device, gpu_texture *texture, uint32_t level, gpu_rectangle part,
                        const gpu_buffer *from, size_t offset, uint32_t row_texels) {
    copy_to_level(device, texture, level, &part, from, offset, row_texels);
}
