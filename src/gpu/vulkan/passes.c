// Depth attachments and the passes that draw into them. Between passes an attachment stays in the
// layout for drawing.
#include "base/vector.h"
#include "gpu/vulkan/buffers.h"
#include "gpu/vulkan/image.h"
#include "gpu/vulkan/pipelines.h"

struct gpu_attachment {
    device_image image;
};

static const VkImageLayout DRAWN = VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL;

static void destroy_attachment(gpu *device, retired *thing) {
    gpu_attachment *attachment = (gpu_attachment *)thing;
    device_image_destroy(device, &attachment->image);
    free(attachment);
}

void gpu_attachment_free(gpu *device, gpu_attachment *attachment) {
    if (attachment) {
        commands_retire(device, &attachment->image.retirement, destroy_attachment);
    }
}

bool gpu_attachment_fit(gpu *device, gpu_attachment **attachment, uint32_t width, uint32_t height,
                        gpu_depth_format format) {
    device_image held = *attachment ? (*attachment)->image : (device_image){0};
    if (held.width >= width && held.height >= height) {
        return true;
    }
    gpu_attachment_free(device, *attachment);
    gpu_attachment *made = *attachment = device_calloc(device, sizeof *made);
    if (!made) {
        return false;
    }
    made->image = (device_image){
        .width = MAX(width, held.width),
        .height = MAX(height, held.height),
        .levels = 1,
        .format = format == GPU_DEPTH_16 ? VK_FORMAT_D16_UNORM : VK_FORMAT_D32_SFLOAT,
        .aspect = VK_IMAGE_ASPECT_DEPTH_BIT,
        .usage = VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT};
    if (!device_image_create(device, &made->image)) {
        destroy_attachment(device, &made->image.retirement);
        *attachment = NULL;
    }
    return *attachment != NULL;
}

static VkRect2D area_of(const gpu_pass *pass) {
    return (VkRect2D){{(int32_t)pass->area.x, (int32_t)pass->area.y},
                      {pass->area.width, pass->area.height}};
}

void gpu_begin_pass(gpu *device, const gpu_pass *pass) {
    VkCommandBuffer recording = commands_record(device);
    if (!recording) {
        return;
    }
    const device_image *image = &pass->depth->image;
    device_image_transition(device, recording, image, 0,
                            pass->keep ? DRAWN : VK_IMAGE_LAYOUT_UNDEFINED, DRAWN);
    VkRenderingAttachmentInfo depth = {
        TYPE(RENDERING_ATTACHMENT_INFO), .imageView = image->view, .imageLayout = DRAWN,
        .loadOp = pass->keep ? VK_ATTACHMENT_LOAD_OP_LOAD : VK_ATTACHMENT_LOAD_OP_CLEAR,
        .storeOp = VK_ATTACHMENT_STORE_OP_STORE};
    VkRenderingInfo info = {TYPE(RENDERING_INFO), .renderArea = area_of(pass), .layerCount = 1,
                            .pDepthAttachment = &depth};
    VkViewport viewport = {0, 0, (float)pass->width, (float)pass->height, 0, 1};
    device->vk.CmdBeginRendering(recording, &info);
    device->vk.CmdSetViewport(recording, 0, 1, &viewport);
    device->vk.CmdSetScissor(recording, 0, 1, &info.renderArea);
    pipelines_draw_into(device, image->format);
}

void gpu_end_pass(gpu *device) {
    VkCommandBuffer recording = commands_record(device);
    if (recording) {
        device->vk.CmdEndRendering(recording);
    }
}

void gpu_copy_depth(gpu *device, const gpu_pass *pass, gpu_buffer *to, size_t offset) {
    VkCommandBuffer recording = commands_record(device);
    if (!recording) {
        return;
    }
    const device_image *image = &pass->depth->image;
    VkRect2D area = area_of(pass);
    size_t texel_size = image->format == VK_FORMAT_D16_UNORM ? sizeof(uint16_t) : sizeof(float);
    size_t first_texel = (size_t)pass->area.y * pass->width + pass->area.x;
    VkBufferImageCopy region = {.bufferOffset =
                                    buffer_offset(to, offset + first_texel * texel_size),
                                .bufferRowLength = pass->width,
                                .imageSubresource = {image->aspect, 0, 0, 1},
                                .imageOffset = {area.offset.x, area.offset.y, 0},
                                .imageExtent = {area.extent.width, area.extent.height, 1}};
    VkImageLayout read = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
    device_image_transition(device, recording, image, 0, DRAWN, read);
    device->vk.CmdCopyImageToBuffer(recording, image->handle, read, to->memory.buffer, 1, &region);
    device_image_transition(device, recording, image, 0, read, DRAWN);
}
