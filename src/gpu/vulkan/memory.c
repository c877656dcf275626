#include "gpu/vulkan/memory.h"

#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/os/pages.h"
#include "base/vector.h"

enum {
    CARD_BLOCK_BYTES = 64 << 20,
    // Small, so that what a CPU device frees goes back to the system.
    HOST_BLOCK_BYTES = 2 << 20,
    // What is larger than this part of a block gets a block to itself.
    SHARED_BLOCK_FRACTION = 8,
};

typedef struct memory_block {
    memory_use use;
    uint32_t type;
    uint64_t size;
    bool exclusive;
    VkDeviceMemory memory;
    VkBuffer buffer;
    gpu_address address;
    uint8_t *mapped;
    bool imported; // `mapped` is this process's own mapping.
    ranges space;
    size_t index; // In its list.
} memory_block;

typedef ARRAY(memory_block *) block_list;

typedef struct heaps {
    block_list shared[MEMORY_USES];
    block_list exclusive;
    uint64_t allocated_bytes;
} heaps;

static block_list *list_of(heaps *state, const memory_block *block) {
    return block->exclusive ? &state->exclusive : &state->shared[block->use];
}

static bool is_mapped(const gpu *device, memory_use use) {
    return use != MEMORY_IMAGES && (use != MEMORY_DEVICE || !device->like_card);
}

static bool stands_in_for_card(const gpu *device) {
    return device->like_card && device->traits.device.kind == DIO_DEVICE_CPU;
}

int memory_pick_type(const gpu *device, memory_use use, uint32_t allowed) {
    const VkPhysicalDeviceMemoryProperties *memory = &device->physical.memory;
    VkMemoryPropertyFlags coherent =
        VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    VkMemoryPropertyFlags required = is_mapped(device, use) ? coherent : 0;
    VkMemoryPropertyFlags preferred = use == MEMORY_SHARED ? VK_MEMORY_PROPERTY_HOST_CACHED_BIT
                                                           : VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
    // Any other flag marks memory that needs a feature or is for a special purpose.
    VkMemoryPropertyFlags ordinary =
        coherent | VK_MEMORY_PROPERTY_HOST_CACHED_BIT | VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
    int fallback = -1;
    for (int type = 0; type < (int)memory->memoryTypeCount; type++) {
        VkMemoryPropertyFlags flags = memory->memoryTypes[type].propertyFlags;
        if (!(allowed >> type & 1) || (flags & required) != required || (flags & ~ordinary)) {
            continue;
        }
        if (flags & preferred) {
            return type;
        }
        fallback = fallback < 0 ? type : fallback;
    }
    return fallback;
}

static VkResult create_buffer(gpu *device, memory_block *block, VkMemoryRequirements *needs) {
    VkExternalMemoryBufferCreateInfo external = {
        TYPE(EXTERNAL_MEMORY_BUFFER_CREATE_INFO),
        .handleTypes = VK_EXTERNAL_MEMORY_HANDLE_TYPE_HOST_ALLOCATION_BIT_EXT};
    VkBufferCreateInfo info = {
        TYPE(BUFFER_CREATE_INFO), .pNext = device->import_host_memory ? &external : NULL,
        .size = block->size,
        .usage = VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                 VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
                 VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    info.usage |= adapter_ray_usage(&device->physical);
    VkResult result = device->vk.CreateBuffer(device->handle, &info, NULL, &block->buffer);
    if (result == VK_SUCCESS) {
        device->vk.GetBufferMemoryRequirements(device->handle, block->buffer, needs);
    }
    return result;
}

// lavapipe's own memory is one shared file, whose pages are slower to fault in and are not given
// back when they are freed. Anonymous pages cost nothing until they are touched.
static VkResult map_host_pages(memory_block *block) {
    void *pages =
        mmap(NULL, block->size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED) {
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    }
    // Large blocks are pictures and textures, whose rows would each be a page of their own.
    pages_prefer_huge(pages, block->size);
    block->mapped = pages;
    block->imported = true;
    return VK_SUCCESS;
}

// Tries each suitable type in turn, since the best one's heap may be small or full.
static VkResult allocate(gpu *device, memory_block *block, VkMemoryRequirements needs) {
    VkImportMemoryHostPointerInfoEXT import = {
        TYPE(IMPORT_MEMORY_HOST_POINTER_INFO_EXT),
        .handleType = VK_EXTERNAL_MEMORY_HANDLE_TYPE_HOST_ALLOCATION_BIT_EXT,
        .pHostPointer = block->mapped};
    VkMemoryAllocateFlagsInfo flags = {TYPE(MEMORY_ALLOCATE_FLAGS_INFO),
                                       .pNext = block->imported ? &import : NULL,
                                       .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
    VkMemoryAllocateInfo info = {TYPE(MEMORY_ALLOCATE_INFO), .pNext = block->buffer ? &flags : NULL,
                                 .allocationSize = needs.size};
    const VkPhysicalDeviceMemoryProperties *memory = &device->physical.memory;
    VkResult result = VK_ERROR_OUT_OF_DEVICE_MEMORY;
    while (result == VK_ERROR_OUT_OF_DEVICE_MEMORY) {
        int type = memory_pick_type(device, block->use, needs.memoryTypeBits);
        if (type < 0) {
            break;
        }
        needs.memoryTypeBits &= ~(1U << type);
        info.memoryTypeIndex = block->type = (uint32_t)type;
        if (needs.size <= memory->memoryHeaps[memory->memoryTypes[type].heapIndex].size) {
            VkDeviceMemory made = VK_NULL_HANDLE;
            result = device->vk.AllocateMemory(device->handle, &info, NULL, &made);
            block->memory = result == VK_SUCCESS ? made : VK_NULL_HANDLE;
        }
    }
    return result;
}

static VkResult fill_buffer_block(gpu *device, memory_block *block) {
    VkMemoryRequirements needs;
    VkResult result = create_buffer(device, block, &needs);
    if (result == VK_SUCCESS && device->import_host_memory) {
        result = map_host_pages(block);
    }
    if (result == VK_SUCCESS) {
        result = allocate(device, block, needs);
    }
    if (result == VK_SUCCESS) {
        result = device->vk.BindBufferMemory(device->handle, block->buffer, block->memory, 0);
    }
    if (result == VK_SUCCESS && !block->imported &&
        (is_mapped(device, block->use) || stands_in_for_card(device))) {
        result = device->vk.MapMemory(device->handle, block->memory, 0, VK_WHOLE_SIZE, 0,
                                      (void **)&block->mapped);
    }
    if (result == VK_SUCCESS) {
        block->address = device->vk.GetBufferDeviceAddress(
            device->handle, &(VkBufferDeviceAddressInfo){TYPE(BUFFER_DEVICE_ADDRESS_INFO),
                                                         .buffer = block->buffer});
    }
    return result;
}

static void destroy_block(gpu *device, memory_block *block) {
    device->vk.DestroyBuffer(device->handle, block->buffer, NULL);
    device->vk.FreeMemory(device->handle, block->memory, NULL);
    if (block->imported) {
        munmap(block->mapped, block->size);
    }
    ranges_free(&block->space);
    free(block);
}

static VkResult fill_block(gpu *device, memory_block *block, uint32_t allowed_types) {
    block_list *list = list_of(device->heaps, block);
    if (!ARRAY_RESERVE(*list, list->count + 1) || !ranges_start(&block->space, block->size)) {
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    }
    if (block->use != MEMORY_IMAGES) {
        return fill_buffer_block(device, block);
    }
    return allocate(device, block,
                    (VkMemoryRequirements){.size = block->size, .memoryTypeBits = allowed_types});
}

static memory_block *add_block(gpu *device, memory_block wanted, uint32_t allowed_types) {
    memory_block *block = device_calloc(device, sizeof *block);
    if (!block) {
        return NULL;
    }
    *block = wanted;
    block->size = align_up(wanted.size, (uint64_t)getpagesize());
    char doing[64];
    snprintf(doing, sizeof doing, "allocating %.1f MB", (double)block->size / 1e6);
    if (!device_check(device, fill_block(device, block, allowed_types), doing)) {
        destroy_block(device, block);
        return NULL;
    }
    block_list *list = list_of(device->heaps, block);
    block->index = list->count++;
    list->at[block->index] = block;
    device->heaps->allocated_bytes += block->size;
    return block;
}

static void remove_block(gpu *device, memory_block *block) {
    block_list *list = list_of(device->heaps, block);
    list->at[block->index] = list->at[--list->count];
    list->at[block->index]->index = block->index;
    device->heaps->allocated_bytes -= block->size;
    destroy_block(device, block);
}

static bool take_from(const gpu *device, memory_block *block, VkMemoryRequirements needs,
                      allocation *made) {
    uint64_t offset = 0;
    if (!(needs.memoryTypeBits >> block->type & 1) ||
        !ranges_take(&block->space, needs.size, needs.alignment, &offset)) {
        return false;
    }
    *made = (allocation){.block = block,
                         .place = {offset, needs.size},
                         .memory = block->memory,
                         .buffer = block->buffer,
                         .address = block->address + offset,
                         .mapped = is_mapped(device, block->use) ? block->mapped + offset : NULL};
    if (block->mapped && stands_in_for_card(device)) {
        // lavapipe's pages come zeroed, and a card's need not. These bytes are NaN, or a wild
        // index.
        memset(block->mapped + offset, 0xFF, needs.size);
    }
    return true;
}

bool memory_allocate(gpu *device, memory_use use, VkMemoryRequirements needs, allocation *made) {
    if (needs.size > device->physical.largest_allocation) {
        char doing[128];
        snprintf(doing, sizeof doing, "allocating %.0f MB at once, where it allows %.0f MB",
                 (double)needs.size / 1e6, (double)device->physical.largest_allocation / 1e6);
        return device_check(device, VK_ERROR_OUT_OF_DEVICE_MEMORY, doing);
    }
    if (!device->like_card && use != MEMORY_IMAGES) {
        use = MEMORY_SHARED;
    }
    uint64_t block_size = device->like_card ? CARD_BLOCK_BYTES : HOST_BLOCK_BYTES;
    bool exclusive = needs.size > block_size / SHARED_BLOCK_FRACTION;
    const block_list *list = &device->heaps->shared[use];
    for (size_t i = exclusive ? 0 : list->count; i-- > 0;) {
        if (take_from(device, list->at[i], needs, made)) {
            return true;
        }
    }
    memory_block wanted = {
        .use = use, .size = exclusive ? needs.size : block_size, .exclusive = exclusive};
    memory_block *block = add_block(device, wanted, needs.memoryTypeBits);
    return block && device_grew(device, take_from(device, block, needs, made));
}

void memory_release(gpu *device, const allocation *released) {
    memory_block *block = released->block;
    if (!block) {
        return;
    }
    ranges_give_back(&block->space, released->place);
    if (block->space.taken > 0) {
        return;
    }
    // One empty block of each use is kept, so that what comes and goes in every frame is cheap.
    bool spare = block->exclusive;
    const block_list *list = list_of(device->heaps, block);
    for (size_t i = 0; i < list->count && !spare; i++) {
        spare = list->at[i] != block && list->at[i]->space.taken == 0;
    }
    if (spare) {
        remove_block(device, block);
    }
}

bool memory_start(gpu *device) {
    device->heaps = device_calloc(device, sizeof *device->heaps);
    return device->heaps != NULL;
}

static void destroy_list(gpu *device, block_list *list) {
    for (size_t i = 0; i < list->count; i++) {
        destroy_block(device, list->at[i]);
    }
    ARRAY_FREE(*list);
}

void memory_stop(gpu *device) {
    if (!device->heaps) {
        return;
    }
    for (int use = 0; use < MEMORY_USES; use++) {
        destroy_list(device, &device->heaps->shared[use]);
    }
    destroy_list(device, &device->heaps->exclusive);
    free(device->heaps);
}

uint64_t gpu_allocated_bytes(const gpu *device) {
    return device->heaps->allocated_bytes;
}
