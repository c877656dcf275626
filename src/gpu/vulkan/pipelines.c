#include "gpu/vulkan/pipelines.h"

#include <string.h>
#include <xxhash.h>

#include "base/id_map.h"
#include "gpu/vulkan/bindings.h"
#include "gpu/vulkan/buffers.h"
#include "gpu/vulkan/cache.h"

// All that a pipeline is made from. It has no padding, so its bytes can be hashed.
typedef struct recipe {
    gpu_shader shaders[2]; // A compute shader, or a vertex shader and perhaps a fragment shader.
    VkFormat depth_format; // Undefined for compute.
    uint16_t cull_back_faces;
    uint16_t write_depth;
} recipe;

typedef struct pipeline {
    VkPipeline handle;
    bool textured;
} pipeline;

typedef struct pipelines {
    ARRAY(pipeline) made;
    id_map by_recipe;
    VkPipelineCache cache;
    VkFormat depth_format;
} pipelines;

// Whether the module has an OpDecorate with DescriptorSet. Those come before its functions.
static bool reads_textures(const gpu_shader *shader) {
    enum {
        HEADER_WORDS = 5,
        OP_FUNCTION = 54,
        OP_DECORATE = 71,
        DESCRIPTOR_SET = 34,
    };
    const uint32_t *code = shader->code;
    for (size_t i = HEADER_WORDS; i + 2 < shader->size / 4 && (code[i] & 0xFFFF) != OP_FUNCTION;
         i += code[i] >> 16) {
        if ((code[i] & 0xFFFF) == OP_DECORATE && code[i + 2] == DESCRIPTOR_SET) {
            return true;
        }
    }
    return false;
}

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

static VkResult create(gpu *device, const recipe *wanted, VkPipelineLayout layout,
                       VkPipeline *made) {
    VkSpecializationMapEntry entries[GPU_MAX_CONSTANTS + 2];
    uint32_t values[2][GPU_MAX_CONSTANTS + 2];
    for (uint32_t i = 0; i < COUNT_OF(entries); i++) {
        entries[i] = (VkSpecializationMapEntry){i, i * sizeof(uint32_t), sizeof(uint32_t)};
    }
    VkSpecializationInfo constants[2];
    VkPipelineShaderStageCreateInfo stages[2] = {0};
    VkResult result = VK_SUCCESS;
    for (int i = 0; i < 2 && wanted->shaders[i].code && result == VK_SUCCESS; i++) {
        const gpu_shader *shader = &wanted->shaders[i];
        memcpy(values[i], shader->constants, sizeof shader->constants);
        values[i][GPU_MAX_CONSTANTS] = device->traits.device.kind == DIO_DEVICE_CPU;
        values[i][GPU_MAX_CONSTANTS + 1] = wanted->depth_format == VK_FORMAT_UNDEFINED ? device->physical.scalar_lanes : 0;
        constants[i] =
            (VkSpecializationInfo){COUNT_OF(entries), entries, sizeof values[i], values[i]};
        stages[i] = (VkPipelineShaderStageCreateInfo){
            TYPE(PIPELINE_SHADER_STAGE_CREATE_INFO),
            .stage = i == 0 ? VK_SHADER_STAGE_VERTEX_BIT : VK_SHADER_STAGE_FRAGMENT_BIT,
            .pName = "main", .pSpecializationInfo = &constants[i]};
        VkShaderModuleCreateInfo module = {TYPE(SHADER_MODULE_CREATE_INFO),
                                           .codeSize = shader->size, .pCode = shader->code};
        result = device->vk.CreateShaderModule(device->handle, &module, NULL, &stages[i].module);
    }
    if (result == VK_SUCCESS && wanted->depth_format != VK_FORMAT_UNDEFINED) {
        result = create_graphics(device, wanted, layout, stages, made);
    } else if (result == VK_SUCCESS) {
        stages[0].stage = VK_SHADER_STAGE_COMPUTE_BIT;
        VkComputePipelineCreateInfo info = {TYPE(COMPUTE_PIPELINE_CREATE_INFO), .stage = stages[0],
                                            .layout = layout};
        result = device->vk.CreateComputePipelines(device->handle, device->pipelines->cache, 1,
                                                   &info, NULL, made);
    }
    for (int i = 0; i < 2; i++) {
        device->vk.DestroyShaderModule(device->handle, stages[i].module, NULL);
    }
    return result;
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
    made->textured = reads_textures(&wanted->shaders[0]) || reads_textures(&wanted->shaders[1]);
    VkPipelineLayout layout = bindings_layout(device, made->textured);
    if (!layout || !device_check(device, create(device, wanted, layout, &made->handle),
                                 "compiling a shader")) {
        return NULL;
    }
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
    VkPipelineBindPoint point = wanted->depth_format == VK_FORMAT_UNDEFINED
                                    ? VK_PIPELINE_BIND_POINT_COMPUTE
                                    : VK_PIPELINE_BIND_POINT_GRAPHICS;
    device->vk.CmdBindPipeline(recording, point, found->handle);
    bindings_record(device, recording, point, found->textured, arguments, argument_size);
    return recording;
}

void gpu_dispatch(gpu *device, gpu_shader shader, const void *arguments, size_t argument_size,
                  uint32_t groups_x, uint32_t groups_y) {
    if (groups_x == 0 || groups_y == 0) {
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
        device->vk.DestroyPipeline(device->handle, state->made.at[i].handle, NULL);
    }
    ARRAY_FREE(state->made);
    id_map_free(&state->by_recipe);
    free(state);
}
