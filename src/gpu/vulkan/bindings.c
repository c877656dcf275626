#include "gpu/vulkan/bindings.h"

#include "base/array.h"
#include "base/error.h"
#include "base/id_map.h"
#include "base/vector.h"

enum {
    TEXTURE_BINDING,
    SAMPLER_BINDING,
};

enum {
    MAX_TEXTURES = 1 << 16,
    MAX_SAMPLERS = 2048, // Above the number of different ones that can be asked for.
};

typedef struct bindings {
    VkPipelineLayout layouts[2]; // Without textures, and with them.
    VkDescriptorSetLayout set_layout;
    VkDescriptorPool pool;
    VkDescriptorSet set;
    uint32_t texture_slots; // Ever used.
    ARRAY(uint32_t) vacant_slots;
    ARRAY(VkSampler) samplers;
    id_map sampler_indices;
} bindings;

static uint32_t texture_capacity(const gpu *device) {
    return MIN(device->physical.texture_limit, MAX_TEXTURES);
}

static VkResult create_set_layout(gpu *device, const VkDescriptorPoolSize sizes[2]) {
    VkDescriptorSetLayoutBinding arrays[2];
    VkDescriptorBindingFlags flags[2];
    for (uint32_t i = 0; i < 2; i++) {
        arrays[i] = (VkDescriptorSetLayoutBinding){i, sizes[i].type, sizes[i].descriptorCount,
                                                   VK_SHADER_STAGE_ALL};
        flags[i] = VK_DESCRIPTOR_BINDING_PARTIALLY_BOUND_BIT |
                   VK_DESCRIPTOR_BINDING_UPDATE_AFTER_BIND_BIT |
                   VK_DESCRIPTOR_BINDING_UPDATE_UNUSED_WHILE_PENDING_BIT;
    }
    VkDescriptorSetLayoutBindingFlagsCreateInfo flag_list = {
        TYPE(DESCRIPTOR_SET_LAYOUT_BINDING_FLAGS_CREATE_INFO), .bindingCount = 2,
        .pBindingFlags = flags};
    VkDescriptorSetLayoutCreateInfo info = {
        TYPE(DESCRIPTOR_SET_LAYOUT_CREATE_INFO), .pNext = &flag_list,
        .flags = VK_DESCRIPTOR_SET_LAYOUT_CREATE_UPDATE_AFTER_BIND_POOL_BIT, .bindingCount = 2,
        .pBindings = arrays};
    return device->vk.CreateDescriptorSetLayout(device->handle, &info, NULL,
                                                &device->bindings->set_layout);
}

static bool need_set(gpu *device) {
    bindings *state = device->bindings;
    if (device_failed(device) || state->set) {
        return !device_failed(device);
    }
    if (!device->traits.samplers) {
        return FAIL(&device->failure, DIO_UNSUPPORTED, "%s has no bindless textures",
                    device->traits.device.name);
    }
    VkDescriptorPoolSize sizes[] = {
        [TEXTURE_BINDING] = {VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, texture_capacity(device)},
        [SAMPLER_BINDING] = {VK_DESCRIPTOR_TYPE_SAMPLER, MAX_SAMPLERS}};
    VkResult result = state->set_layout ? VK_SUCCESS : create_set_layout(device, sizes);
    if (result == VK_SUCCESS && !state->pool) {
        VkDescriptorPoolCreateInfo info = {TYPE(DESCRIPTOR_POOL_CREATE_INFO),
                                           .flags = VK_DESCRIPTOR_POOL_CREATE_UPDATE_AFTER_BIND_BIT,
                                           .maxSets = 1, .poolSizeCount = 2, .pPoolSizes = sizes};
        result = device->vk.CreateDescriptorPool(device->handle, &info, NULL, &state->pool);
    }
    if (result == VK_SUCCESS) {
        VkDescriptorSetAllocateInfo info = {TYPE(DESCRIPTOR_SET_ALLOCATE_INFO),
                                            .descriptorPool = state->pool, .descriptorSetCount = 1,
                                            .pSetLayouts = &state->set_layout};
        result = device->vk.AllocateDescriptorSets(device->handle, &info, &state->set);
    }
    return device_check(device, result, "making its table of textures");
}

VkPipelineLayout bindings_layout(gpu *device, bool textured) {
    bindings *state = device->bindings;
    if (!state->layouts[textured] && (!textured || need_set(device))) {
        VkPushConstantRange arguments = {VK_SHADER_STAGE_ALL, 0, GPU_MAX_ARGUMENT_BYTES};
        VkPipelineLayoutCreateInfo info = {
            TYPE(PIPELINE_LAYOUT_CREATE_INFO), .setLayoutCount = textured,
            .pSetLayouts = &state->set_layout, .pushConstantRangeCount = 1,
            .pPushConstantRanges = &arguments};
        device_check(
            device,
            device->vk.CreatePipelineLayout(device->handle, &info, NULL, &state->layouts[textured]),
            "making a pipeline");
    }
    return state->layouts[textured];
}

void bindings_record(gpu *device, VkCommandBuffer recording, VkPipelineBindPoint point,
                     bool textured, const void *arguments, size_t argument_size) {
    const bindings *state = device->bindings;
    VkPipelineLayout layout = state->layouts[textured];
    if (textured) {
        device->vk.CmdBindDescriptorSets(recording, point, layout, 0, 1, &state->set, 0, NULL);
    }
    if (argument_size > 0) {
        device->vk.CmdPushConstants(recording, layout, VK_SHADER_STAGE_ALL, 0,
                                    (uint32_t)argument_size, arguments);
    }
}

static void write_slot(gpu *device, uint32_t binding, uint32_t index, VkDescriptorImageInfo what) {
    VkWriteDescriptorSet write = {TYPE(WRITE_DESCRIPTOR_SET),
                                  .dstSet = device->bindings->set,
                                  .dstBinding = binding,
                                  .dstArrayElement = index,
                                  .descriptorCount = 1,
                                  .descriptorType = binding == TEXTURE_BINDING
                                                        ? VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE
                                                        : VK_DESCRIPTOR_TYPE_SAMPLER,
                                  .pImageInfo = &what};
    device->vk.UpdateDescriptorSets(device->handle, 1, &write, 0, NULL);
}

bool bindings_add_texture(gpu *device, VkImageView view, uint32_t *index) {
    bindings *state = device->bindings;
    // With room for every slot to be vacant, removing one cannot fail.
    if (!need_set(device) ||
        !device_grew(device, ARRAY_RESERVE(state->vacant_slots, state->texture_slots + 1))) {
        return false;
    }
    if (state->vacant_slots.count > 0) {
        *index = state->vacant_slots.at[--state->vacant_slots.count];
    } else if (state->texture_slots < texture_capacity(device)) {
        *index = state->texture_slots++;
    } else {
        return FAIL(&device->failure, DIO_PAST_LIMIT, "%s can hold only %u textures at once",
                    device->traits.device.name, texture_capacity(device));
    }
    write_slot(device, TEXTURE_BINDING, *index,
               (VkDescriptorImageInfo){.imageView = view,
                                       .imageLayout = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL});
    return true;
}

void bindings_remove_texture(gpu *device, uint32_t index) {
    bindings *state = device->bindings;
    state->vacant_slots.at[state->vacant_slots.count++] = index;
}

static VkResult create_sampler(gpu *device, gpu_sampler sampler, VkSampler *made) {
    const VkSamplerAddressMode modes[] = {[GPU_WRAP_REPEAT] = VK_SAMPLER_ADDRESS_MODE_REPEAT,
                                          [GPU_WRAP_CLAMP] = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                                          [GPU_WRAP_MIRROR] =
                                              VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT};
    VkSamplerCreateInfo info = {
        TYPE(SAMPLER_CREATE_INFO),
        .magFilter = sampler.nearest_magnified ? VK_FILTER_NEAREST : VK_FILTER_LINEAR,
        .minFilter = sampler.nearest_minified ? VK_FILTER_NEAREST : VK_FILTER_LINEAR,
        .mipmapMode =
            sampler.mipmaps ? VK_SAMPLER_MIPMAP_MODE_LINEAR : VK_SAMPLER_MIPMAP_MODE_NEAREST,
        .addressModeU = modes[sampler.wrap_u], .addressModeV = modes[sampler.wrap_v],
        .anisotropyEnable = sampler.anisotropy > 1, .maxAnisotropy = (float)sampler.anisotropy,
        // A quarter of a level keeps to level 0, and still tells minifying from magnifying.
        .maxLod = sampler.mipmaps ? VK_LOD_CLAMP_NONE : 0.25f};
    return device->vk.CreateSampler(device->handle, &info, NULL, made);
}

uint32_t gpu_sampler_index(gpu *device, gpu_sampler sampler) {
    bindings *state = device->bindings;
    // Drivers differ in what anisotropy does to a nearest filter; some blur it.
    bool smooth = !sampler.nearest_magnified && !sampler.nearest_minified;
    // lavapipe's anisotropic filter goes wrong in compute shaders wherever neighbouring invocations
    // sample unrelated places, whatever gradients it is given.
    smooth = smooth && device->traits.device.kind != DIO_DEVICE_CPU;
    float most = smooth ? MIN(device->physical.properties.limits.maxSamplerAnisotropy, 16) : 1;
    sampler.anisotropy = CLAMP(sampler.anisotropy, 1, (uint32_t)most);
    uint32_t key = sampler.anisotropy << 7 | sampler.wrap_u << 5 | sampler.wrap_v << 3 |
                   sampler.nearest_magnified << 2 | sampler.nearest_minified << 1 | sampler.mipmaps;
    uint32_t index = id_map_get(&state->sampler_indices, key);
    if (index != ID_MAP_ABSENT) {
        return index;
    }
    index = (uint32_t)state->samplers.count;
    if (!need_set(device) ||
        !device_grew(device, ARRAY_RESERVE(state->samplers, index + 1) &&
                                 id_map_reserve(&state->sampler_indices, index + 1)) ||
        !device_check(device, create_sampler(device, sampler, &state->samplers.at[index]),
                      "making a sampler")) {
        return 0;
    }
    state->samplers.count++;
    id_map_put(&state->sampler_indices, key, index);
    write_slot(device, SAMPLER_BINDING, index,
               (VkDescriptorImageInfo){.sampler = state->samplers.at[index]});
    return index;
}

bool bindings_start(gpu *device) {
    device->bindings = device_calloc(device, sizeof *device->bindings);
    return device->bindings != NULL;
}

void bindings_stop(gpu *device) {
    bindings *state = device->bindings;
    if (!state) {
        return;
    }
    for (size_t i = 0; i < COUNT_OF(state->layouts); i++) {
        device->vk.DestroyPipelineLayout(device->handle, state->layouts[i], NULL);
    }
    device->vk.DestroyDescriptorPool(device->handle, state->pool, NULL);
    device->vk.DestroyDescriptorSetLayout(device->handle, state->set_layout, NULL);
    for (size_t i = 0; i < state->samplers.count; i++) {
        device->vk.DestroySampler(device->handle, state->samplers.at[i], NULL);
    }
    ARRAY_FREE(state->samplers);
    ARRAY_FREE(state->vacant_slots);
    id_map_free(&state->sampler_indices);
    free(state);
}
