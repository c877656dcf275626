#include "gpu/vulkan/pipelines.h"

#include <string.h>
#include <xxhash.h>

#include "base/id_map.h"
#include "gpu/vulkan/bindings.h"
#include "gpu/vulkan/buffers.h"
#include "gpu/vulkan/cache.h"
#include "gpu/vulkan/module.h"

enum {
    MOST_STAGES = 3,
    RAY_GROUPS = 2,       // The one that generates rays, and the one for hits.
    RAY_GROUP_BYTES = 64, // The strictest alignment that Vulkan lets a device ask of them.
};

// All that a pipeline is made from. It has no padding, so its bytes can be hashed.
typedef struct recipe {
    // A compute shader; a vertex shader and perhaps a fragment shader; or gpu_ray_shaders.
    gpu_shader shaders[MOST_STAGES];
    VkFormat depth_format; // Undefined unless it draws.
    uint16_t cull_back_faces;
    uint16_t write_depth;
} recipe;

typedef struct pipeline {
    VkPipeline handle;
    bool textured;
    const uint32_t *code; // Of its first shader.
    uint64_t key;
    gpu_buffer *ray_groups; // The shader binding table.
} pipeline;

typedef struct pipelines {
    ARRAY(pipeline) made;
    id_map by_recipe;
    VkPipelineCache cache;
    VkFormat depth_format;
} pipelines;

static VkResult create_graphics(gpu *device, const recipe *wanted, VkPipelineLayout layout,
                                const VkPipelineShaderStageCreateInfo *stages, VkPipeline *made) {
    const VkDynamicState dynamic[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
    VkPipelineRenderingCreateInfo attachments = {TYPE(PIPELINE_RENDERING_CREATE_INFO),
                                                 .depthAttachmentFormat = wanted->depth_format};
    VkPipelineVertexInputStateCreateInfo input = {TYPE(PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO)};
    VkPipelineInputAssemblyStateCreateInfo assembly = {
        TYPE(PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO),
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    VkPipelineViewportStateCreateInfo viewport = {TYPE(PIPELINE_VIEWPORT_STATE_CREATE_INFO),
                                                  .viewportCount = 1, .scissorCount = 1};
    VkPipelineRasterizationStateCreateInfo raster = {
        TYPE(PIPELINE_RASTERIZATION_STATE_CREATE_INFO),
        .cullMode = wanted->cull_back_faces ? VK_CULL_MODE_BACK_BIT : VK_CULL_MODE_NONE,
        .frontFace = VK_FRONT_FACE_COUNTER_CLOCKWISE, .lineWidth = 1};
    VkPipelineMultisampleStateCreateInfo samples = {TYPE(PIPELINE_MULTISAMPLE_STATE_CREATE_INFO),
                                                    .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
    VkPipelineDepthStencilStateCreateInfo depth = {
        TYPE(PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO), .depthTestEnable = true,
        .depthWriteEnable = wanted->write_depth, .depthCompareOp = VK_COMPARE_OP_GREATER_OR_EQUAL};
    VkPipelineDynamicStateCreateInfo dynamics = {TYPE(PIPELINE_DYNAMIC_STATE_CREATE_INFO),
                                                 .dynamicStateCount = COUNT_OF(dynamic),
                                                 .pDynamicStates = dynamic};
    VkGraphicsPipelineCreateInfo info = {TYPE(GRAPHICS_PIPELINE_CREATE_INFO),
                                         .pNext = &attachments,
                                         .stageCount = wanted->shaders[1].code ? 2 : 1,
                                         .pStages = stages,
                                         .pVertexInputState = &input,
                                         .pInputAssemblyState = &assembly,
                                         .pViewportState = &viewport,
                                         .pRasterizationState = &raster,
                                         .pMultisampleState = &samples,
                                         .pDepthStencilState = &depth,
                                         .pDynamicState = &dynamics,
                                         .layout = layout};
    return device->vk.CreateGraphicsPipelines(device->handle, device->pipelines->cache, 1, &info,
                                              NULL, made);
}

static VkPipelineBindPoint bind_point_of(const recipe *wanted) {
    if (wanted->depth_format != VK_FORMAT_UNDEFINED) {
        return VK_PIPELINE_BIND_POINT_GRAPHICS;
    }
    return wanted->shaders[1].code ? VK_PIPELINE_BIND_POINT_RAY_TRACING_KHR
                                   : VK_PIPELINE_BIND_POINT_COMPUTE;
}

static VkResult create_for_rays(gpu *device, VkPipelineLayout layout,
                                VkPipelineShaderStageCreateInfo *stages, pipeline *made) {
    stages[0].stage = VK_SHADER_STAGE_RAYGEN_BIT_KHR;
    stages[1].stage = VK_SHADER_STAGE_ANY_HIT_BIT_KHR;
    stages[2].stage = VK_SHADER_STAGE_CLOSEST_HIT_BIT_KHR;
    const uint32_t none = VK_SHADER_UNUSED_KHR;
    const VkRayTracingShaderGroupCreateInfoKHR groups[RAY_GROUPS] = {
        {TYPE(RAY_TRACING_SHADER_GROUP_CREATE_INFO_KHR), NULL,
         VK_RAY_TRACING_SHADER_GROUP_TYPE_GENERAL_KHR, 0, none, none, none},
        {TYPE(RAY_TRACING_SHADER_GROUP_CREATE_INFO_KHR), NULL,
         VK_RAY_TRACING_SHADER_GROUP_TYPE_TRIANGLES_HIT_GROUP_KHR, none, 2, 1, none},
    };
    VkRayTracingPipelineCreateInfoKHR info = {TYPE(RAY_TRACING_PIPELINE_CREATE_INFO_KHR),
                                              .stageCount = MOST_STAGES,
                                              .pStages = stages,
                                              .groupCount = RAY_GROUPS,
                                              .pGroups = groups,
                                              .maxPipelineRayRecursionDepth = 1,
                                              .layout = layout};
    // A last, zeroed group stands for the miss shader.
    const size_t table_bytes = (size_t)(RAY_GROUPS + 1) * RAY_GROUP_BYTES;
    made->ray_groups = buffer_new(device, table_bytes, MEMORY_SHARED);
    char *table = gpu_buffer_mapped(made->ray_groups);
    if (!table) {
        return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    }
    memset(table, 0, table_bytes);
    VkResult result = device->vk.CreateRayTracingPipelinesKHR(
        device->handle, VK_NULL_HANDLE, device->pipelines->cache, 1, &info, NULL, &made->handle);
    for (uint32_t i = 0; i < RAY_GROUPS && result == VK_SUCCESS; i++) {
        result = device->vk.GetRayTracingShaderGroupHandlesKHR(device->handle, made->handle, i, 1,
                                                               device->physical.ray_handle_bytes,
                                                               table + (size_t)i * RAY_GROUP_BYTES);
    }
    return result;
}

static VkResult create_from_stages(gpu *device, const recipe *wanted, VkPipelineLayout layout,
                                   VkPipelineShaderStageCreateInfo *stages, pipeline *made) {
    if (bind_point_of(wanted) == VK_PIPELINE_BIND_POINT_RAY_TRACING_KHR) {
        return create_for_rays(device, layout, stages, made);
    }
    if (bind_point_of(wanted) == VK_PIPELINE_BIND_POINT_GRAPHICS) {
        stages[0].stage = VK_SHADER_STAGE_VERTEX_BIT;
        stages[1].stage = VK_SHADER_STAGE_FRAGMENT_BIT;
        return create_graphics(device, wanted, layout, stages, &made->handle);
    }
    stages[0].stage = VK_SHADER_STAGE_COMPUTE_BIT;
    VkComputePipelineCreateInfo info = {TYPE(COMPUTE_PIPELINE_CREATE_INFO), .stage = stages[0],
                                        .layout = layout};
    return device->vk.CreateComputePipelines(device->handle, device->pipelines->cache, 1, &info,
                                             NULL, &made->handle);
}

static VkResult create(gpu *device, const recipe *wanted, VkPipelineLayout layout, pipeline *made) {
    VkSpecializationMapEntry entries[GPU_MAX_CONSTANTS + 2];
    for (uint32_t i = 0; i < COUNT_OF(entries); i++) {
        entries[i] = (VkSpecializationMapEntry){i, i * sizeof(uint32_t), sizeof(uint32_t)};
    }
    bool computes = bind_point_of(wanted) == VK_PIPELINE_BIND_POINT_COMPUTE;
    uint32_t values[MOST_STAGES][COUNT_OF(entries)];
    VkSpecializationInfo constants[MOST_STAGES];
    VkPipelineShaderStageCreateInfo stages[MOST_STAGES] = {0};
    VkResult result = VK_SUCCESS;
    for (int i = 0; i < MOST_STAGES && wanted->shaders[i].code && result == VK_SUCCESS; i++) {
        const gpu_shader *shader = &wanted->shaders[i];
        memcpy(values[i], shader->constants, sizeof shader->constants);
        values[i][GPU_MAX_CONSTANTS] = device->traits.like_cpu;
        values[i][GPU_MAX_CONSTANTS + 1] =
            computes && device->traits.like_cpu ? device->physical.scalar_lanes : 0;
        constants[i] =
            (VkSpecializationInfo){COUNT_OF(entries), entries, sizeof values[i], values[i]};
        stages[i] = (VkPipelineShaderStageCreateInfo){TYPE(PIPELINE_SHADER_STAGE_CREATE_INFO),
                                                      .pName = "main",
                                                      .pSpecializationInfo = &constants[i]};
        result = module_create(device, shader, values[i], &stages[i].module);
    }
    if (result == VK_SUCCESS) {
        result = create_from_stages(device, wanted, layout, stages, made);
    }
    for (int i = 0; i < MOST_STAGES; i++) {
        device->vk.DestroyShaderModule(device->handle, stages[i].module, NULL);
    }
    return result;
}

static void destroy(gpu *device, const pipeline *made) {
    device->vk.DestroyPipeline(device->handle, made->handle, NULL);
    gpu_buffer_free(device, made->ray_groups);
}

static const pipeline *find_or_create(gpu *device, const recipe *wanted) {
    pipelines *state = device->pipelines;
    uint64_t key = XXH3_64bits(wanted, sizeof *wanted) | 1;
    uint32_t index = id_map_get(&state->by_recipe, key);
    if (index != ID_MAP_ABSENT) {
        return &state->made.at[index];
    }
    index = (uint32_t)state->made.count;
    if (!device_grew(device, ARRAY_RESERVE(state->made, index + 1) &&
                                 id_map_reserve(&state->by_recipe, index + 1))) {
        return NULL;
    }
    pipeline *made = &state->made.at[index];
    *made = (pipeline){.textured = module_reads_textures(&wanted->shaders[0]) ||
                                   module_reads_textures(&wanted->shaders[1])};
    VkPipelineLayout layout = bindings_layout(device, made->textured);
    if (!layout ||
        !device_check(device, create(device, wanted, layout, made), "compiling a shader")) {
        destroy(device, made);
        return NULL;
    }
    made->code = wanted->shaders[0].code;
    made->key = key;
    state->made.count++;
    id_map_put(&state->by_recipe, key, index);
    return made;
}

// The command buffer, with the pipeline and its arguments bound; NULL after a failure.
static VkCommandBuffer bind(gpu *device, const recipe *wanted, const void *arguments,
                            size_t argument_size) {
    VkCommandBuffer recording = commands_record(device);
    const pipeline *found = recording ? find_or_create(device, wanted) : NULL;
    if (!found) {
        return NULL;
    }
    VkPipelineBindPoint point = bind_point_of(wanted);
    device->vk.CmdBindPipeline(recording, point, found->handle);
    bindings_record(device, recording, point, found->textured, arguments, argument_size);
    return recording;
}

void gpu_dispatch(gpu *device, gpu_shader shader, const void *arguments, size_t argument_size,
                  uint32_t groups_x, uint32_t groups_y) {
    const uint32_t *most = device->physical.properties.limits.maxComputeWorkGroupCount;
    if (groups_x == 0 || groups_y == 0 || !device_allows(device, groups_x, most[0], "workgroups") ||
        !device_allows(device, groups_y, most[1], "rows of workgroups")) {
        return;
    }
    VkCommandBuffer recording = bind(device, &(recipe){{shader}}, arguments, argument_size);
    if (recording) {
        device->vk.CmdDispatch(recording, groups_x, groups_y, 1);
    }
}

void gpu_dispatch_indirect(gpu *device, gpu_shader shader, const void *arguments,
                           size_t argument_size, const gpu_buffer *groups, size_t offset) {
    VkCommandBuffer recording = bind(device, &(recipe){{shader}}, arguments, argument_size);
    if (recording) {
        device->vk.CmdDispatchIndirect(recording, groups->memory.buffer,
                                       buffer_offset(groups, offset));
    }
}

void gpu_trace(gpu *device, const gpu_ray_shaders *shaders, const void *arguments,
               size_t argument_size, uint32_t count) {
    recipe wanted = {{shaders->generate, shaders->any_hit, shaders->closest_hit}};
    VkCommandBuffer recording = device_allows(device, count, device->physical.most_rays, "rays")
                                    ? bind(device, &wanted, arguments, argument_size)
                                    : NULL;
    if (!recording) {
        return;
    }
    gpu_address table = gpu_buffer_address(find_or_create(device, &wanted)->ray_groups);
    VkStridedDeviceAddressRegionKHR groups[RAY_GROUPS + 1];
    for (size_t i = 0; i <= RAY_GROUPS; i++) {
        groups[i] = (VkStridedDeviceAddressRegionKHR){table + i * RAY_GROUP_BYTES, RAY_GROUP_BYTES,
                                                      RAY_GROUP_BYTES};
    }
    device->vk.CmdTraceRaysKHR(recording, &groups[0], &groups[RAY_GROUPS], &groups[1],
                               &(VkStridedDeviceAddressRegionKHR){0}, count, 1, 1);
}

void gpu_forget_shader(gpu *device, const uint32_t *code) {
    pipelines *state = device->pipelines;
    for (size_t i = state->made.count; i-- > 0;) {
        pipeline *made = &state->made.at[i];
        if (made->code == code) {
            device->vk.DestroyPipeline(device->handle, made->handle, NULL);
            uint64_t key = made->key;
            *made = state->made.at[--state->made.count];
            id_map_put(&state->by_recipe, made->key, (uint32_t)i);
            id_map_remove(&state->by_recipe, key);
        }
    }
}

void pipelines_draw_into(gpu *device, VkFormat depth_format) {
    device->pipelines->depth_format = depth_format;
}

void gpu_draw_indirect(gpu *device, const gpu_draw *draw, const void *arguments,
                       size_t argument_size, const gpu_buffer *counts, size_t offset) {
    recipe wanted = {.shaders = {draw->vertex, draw->fragment},
                     .depth_format = device->pipelines->depth_format,
                     .cull_back_faces = draw->cull_back_faces,
                     .write_depth = draw->write_depth};
    VkCommandBuffer recording = bind(device, &wanted, arguments, argument_size);
    if (recording) {
        device->vk.CmdDrawIndirect(recording, counts->memory.buffer, buffer_offset(counts, offset),
                                   1, 0);
    }
}

bool pipelines_start(gpu *device) {
    pipelines *state = device->pipelines = device_calloc(device, sizeof *state);
    // lavapipe gains nothing from a pipeline cache: Mesa keeps its machine code on disk itself.
    if (state && device->like_card) {
        state->cache = cache_open(device);
    }
    return state != NULL;
}

void pipelines_stop(gpu *device) {
    pipelines *state = device->pipelines;
    if (!state) {
        return;
    }
    if (state->cache && state->made.count > 0) {
        cache_save(device, state->cache);
    }
    device->vk.DestroyPipelineCache(device->handle, state->cache, NULL);
    for (size_t i = 0; i < state->made.count; i++) {
        destroy(device, &state->made.at[i]);
    }
    ARRAY_FREE(state->made);
    id_map_free(&state->by_recipe);
    free(state);
}
