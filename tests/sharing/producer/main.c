// A producer that knows diorama only from docs/shared-textures.md. Its standard input is a socket,
// on which each round goes like this:
//
// 1. An offer comes. If no memory is attached, it makes such an image and offers that in return.
// 2. It sends what a lent image holds, as planes with no padding.
// 3. Pixels come. It copies them into the image and signals.
// 4. A signal comes, and it sends what the image holds then.
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "device.h"

enum {
    GREY = 2,
    NV12 = 3
};

typedef struct offer {
    char tag[8];
    uint32_t pixels, yuv, width, height;
    uint64_t stride, offset, chroma_offset;
    uint64_t size;
    uint32_t type;
    int32_t descriptor;
    uint8_t device_uuid[16], driver_uuid[16];
    uint32_t format, tiling, usage, flags, layout, dedicated;
} offer;

typedef struct picture {
    offer agreed;
    VkImage image;
    VkDeviceMemory memory;
    bool has_layout;
} picture;

typedef union attachment {
    struct cmsghdr header;
    char bytes[CMSG_SPACE(sizeof(int))];
} attachment;

// It closes the descriptor.
static void send_with(void *bytes, size_t size, int descriptor) {
    attachment extra = {
        {.cmsg_len = CMSG_LEN(sizeof(int)), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS}};
    memcpy(CMSG_DATA(&extra.header), &descriptor, sizeof descriptor);
    struct msghdr message = {.msg_iov = &(struct iovec){bytes, size},
                             .msg_iovlen = 1,
                             .msg_control = &extra,
                             .msg_controllen = descriptor < 0 ? 0 : sizeof extra};
    must(sendmsg(0, &message, 0) == (ssize_t)size, "sending");
    if (descriptor >= 0) {
        close(descriptor);
    }
}

static bool receive_offer(offer *given) {
    attachment extra;
    struct msghdr message = {.msg_iov = &(struct iovec){given, sizeof *given},
                             .msg_iovlen = 1,
                             .msg_control = &extra,
                             .msg_controllen = sizeof extra};
    if (recvmsg(0, &message, MSG_WAITALL) != sizeof *given) {
        return false;
    }
    must(memcmp(given->tag, "DIOIMG01", 8) == 0, "reading the offer");
    given->descriptor = -1;
    if (message.msg_controllen > 0) {
        memcpy(&given->descriptor, CMSG_DATA(&extra.header), sizeof(int));
    }
    return true;
}

static void make_image(const device *own, picture *shared) {
    const VkExternalMemoryHandleTypeFlagBits opaque = VK_EXTERNAL_MEMORY_HANDLE_TYPE_OPAQUE_FD_BIT;
    offer *agreed = &shared->agreed;
    VkExternalMemoryImageCreateInfo external = {TYPE(EXTERNAL_MEMORY_IMAGE_CREATE_INFO),
                                                .handleTypes = opaque};
    VkImageCreateInfo image = {TYPE(IMAGE_CREATE_INFO),
                               &external,
                               agreed->flags,
                               VK_IMAGE_TYPE_2D,
                               agreed->format,
                               {agreed->width, agreed->height, 1},
                               1,
                               1,
                               VK_SAMPLE_COUNT_1_BIT,
                               agreed->tiling,
                               agreed->usage};
    MUST(vkCreateImage(own->handle, &image, NULL, &shared->image));

    VkMemoryDedicatedAllocateInfo alone = {TYPE(MEMORY_DEDICATED_ALLOCATE_INFO),
                                           .image = shared->image};
    const void *last = agreed->dedicated ? &alone : NULL;
    VkImportMemoryFdInfoKHR imported = {TYPE(IMPORT_MEMORY_FD_INFO_KHR), last, opaque,
                                        agreed->descriptor};
    VkExportMemoryAllocateInfo exported = {TYPE(EXPORT_MEMORY_ALLOCATE_INFO), last, opaque};
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(own->handle, shared->image, &needs);
    shared->has_layout = agreed->descriptor >= 0;
    if (!shared->has_layout) {
        agreed->size = agreed->offset + needs.size;
        agreed->type = device_memory_type(own, needs.memoryTypeBits, 0);
    }
    VkMemoryAllocateInfo memory = {TYPE(MEMORY_ALLOCATE_INFO),
                                   shared->has_layout ? (void *)&imported : &exported, agreed->size,
                                   agreed->type};
    MUST(vkAllocateMemory(own->handle, &memory, NULL, &shared->memory));
    MUST(vkBindImageMemory(own->handle, shared->image, shared->memory, agreed->offset));
    if (!shared->has_layout) {
        VkMemoryGetFdInfoKHR info = {TYPE(MEMORY_GET_FD_INFO_KHR), NULL, shared->memory, opaque};
        MUST(EXTENSION(own, vkGetMemoryFdKHR)(own->handle, &info, &agreed->descriptor));
        send_with(agreed, sizeof *agreed, agreed->descriptor);
    }
}

static void change(const device *own, const picture *shared, VkImageLayout from, VkImageLayout to,
                   uint32_t giver, uint32_t taker) {
    const VkAccessFlags any = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT;
    VkImageMemoryBarrier barrier = {TYPE(IMAGE_MEMORY_BARRIER),
                                    NULL,
                                    any,
                                    any,
                                    from,
                                    to,
                                    giver,
                                    taker,
                                    shared->image,
                                    {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}};
    vkCmdPipelineBarrier(own->commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, NULL, 0, NULL, 1, &barrier);
}

// Gives the fence of the copy, or -1.
static int copy(const device *own, picture *shared, bool is_in) {
    const offer *agreed = &shared->agreed;
    VkImageLayout rest = agreed->layout;
    VkImageLayout used = VK_IMAGE_LAYOUT_GENERAL;
    uint32_t count = agreed->pixels == NV12 ? 2 : 1;
    VkBufferImageCopy planes[] = {
        {.imageSubresource = {count == 2 ? VK_IMAGE_ASPECT_PLANE_0_BIT : VK_IMAGE_ASPECT_COLOR_BIT,
                              0, 0, 1},
         .imageExtent = {agreed->width, agreed->height, 1}},
        {.bufferOffset = (VkDeviceSize)agreed->width * agreed->height,
         .imageSubresource = {VK_IMAGE_ASPECT_PLANE_1_BIT, 0, 0, 1},
         .imageExtent = {agreed->width / 2, agreed->height / 2, 1}}};
    device_begin(own);
    if (shared->has_layout) {
        change(own, shared, rest, rest, VK_QUEUE_FAMILY_EXTERNAL, 0);
    }
    change(own, shared, shared->has_layout ? rest : VK_IMAGE_LAYOUT_UNDEFINED, used, 0, 0);
    if (is_in) {
        vkCmdCopyBufferToImage(own->commands, own->staging, shared->image, used, count, planes);
    } else {
        vkCmdCopyImageToBuffer(own->commands, shared->image, used, own->staging, count, planes);
        VkMemoryBarrier read = {TYPE(MEMORY_BARRIER), NULL, VK_ACCESS_TRANSFER_WRITE_BIT,
                                VK_ACCESS_HOST_READ_BIT};
        vkCmdPipelineBarrier(own->commands, VK_PIPELINE_STAGE_TRANSFER_BIT,
                             VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &read, 0, NULL, 0, NULL);
    }
    change(own, shared, used, rest, 0, 0);
    change(own, shared, rest, rest, 0, VK_QUEUE_FAMILY_EXTERNAL);
    shared->has_layout = true;
    return device_submit(own);
}

static void send_contents(const device *own, picture *shared, size_t size) {
    int fence = copy(own, shared, false);
    MUST(vkDeviceWaitIdle(own->handle));
    if (fence >= 0) {
        close(fence);
    }
    send_with(own->staged, size, -1);
}

static void play_round(const device *own, picture *shared) {
    size_t size = (size_t)shared->agreed.width * shared->agreed.height;
    size = shared->agreed.pixels == NV12 ? size * 3 / 2 : size;
    size = shared->agreed.pixels < GREY ? size * 4 : size;
    make_image(own, shared);
    if (shared->has_layout) {
        send_contents(own, shared, size);
    }
    must(size <= STAGING_BYTES && recv(0, own->staged, size, MSG_WAITALL) == (ssize_t)size,
         "reading pixels");
    char signal[] = "DIOSIG01";
    send_with(signal, 8, copy(own, shared, true));
    must(recv(0, signal, 8, MSG_WAITALL) == 8 && strcmp(signal, "DIOSIG01") == 0, "waiting");
    send_contents(own, shared, size);
    vkDestroyImage(own->handle, shared->image, NULL);
    vkFreeMemory(own->handle, shared->memory, NULL);
}

int main(void) {
    device own = {0};
    for (picture shared = {0}; receive_offer(&shared.agreed);) {
        if (!own.handle) {
            device_open(&own, shared.agreed.device_uuid, shared.agreed.driver_uuid);
        }
        play_round(&own, &shared);
    }
    if (own.handle) {
        device_close(&own);
    }
    return 0;
}
