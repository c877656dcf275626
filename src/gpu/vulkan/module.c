#include "gpu/vulkan/module.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/error.h"
#include "base/spirv.h"
#include "gpu/vulkan/prune.h"

// The word at which the first instruction with that opcode and that operand starts, or 0. Only the
// declarations are searched.
static size_t find(const uint32_t *code, size_t size, uint32_t opcode, size_t operand,
                   uint32_t value) {
    for (size_t i = HEADER_WORDS; i < size / sizeof *code && opcode_of(code + i) != OP_FUNCTION;
         i += length_of(code + i)) {
        if (opcode_of(code + i) == opcode && (operand == 0 || code[i + operand] == value)) {
            return i;
        }
    }
    return 0;
}

bool module_reads_textures(const gpu_shader *shader) {
    return find(shader->code, shader->size, OP_DECORATE, 2, DECORATION_DESCRIPTOR_SET);
}

static bool check_capabilities(gpu *device, const gpu_shader *shader) {
    const adapter *physical = &device->physical;
    const struct {
        uint32_t capability;
        bool is_offered;
        const char *name;
    } optional[] = {
        {CAPABILITY_DOUBLES, physical->has_doubles, "64-bit floats"},
        {CAPABILITY_LONG_ATOMICS, physical->has_long_atomics, "64-bit atomics"},
        {CAPABILITY_SHUFFLES, physical->has_shuffles, "subgroup shuffles"},
    };
    for (size_t i = 0; i < COUNT_OF(optional); i++) {
        if (!optional[i].is_offered &&
            find(shader->code, shader->size, OP_CAPABILITY, 1, optional[i].capability)) {
            return FAIL(&device->failure, DIO_UNSUPPORTED, "a shader uses %s, which %s lacks",
                        optional[i].name, device->traits.device.name);
        }
    }
    return true;
}

// Unless it is told otherwise, a driver may assume that no value is NaN or infinite, and drop the
// comparisons that keep those out of indices, rays and pictures. Takes over `code`; NULL if memory
// ran out.
static uint32_t *preserve_nans(uint32_t *code, size_t *size) {
    size_t entry = find(code, *size, OP_ENTRY_POINT, 0, 0);
    const uint32_t capability[] = {2 << 16 | OP_CAPABILITY, CAPABILITY_PRESERVE_NANS};
    const uint32_t mode[] = {4 << 16 | OP_EXECUTION_MODE, code[entry + 2], MODE_PRESERVE_NANS, 32};
    size_t modes = entry + length_of(code + entry);
    uint32_t *longer = malloc(*size + sizeof capability + sizeof mode);
    if (longer) {
        char *end = mempcpy(longer, code, HEADER_WORDS * sizeof *code);
        end = mempcpy(end, capability, sizeof capability);
        end = mempcpy(end, code + HEADER_WORDS, (modes - HEADER_WORDS) * sizeof *code);
        end = mempcpy(end, mode, sizeof mode);
        memcpy(end, code + modes, *size - modes * sizeof *code);
        *size += sizeof capability + sizeof mode;
    }
    free(code);
    return longer;
}

VkResult module_create(gpu *device, const gpu_shader *shader, const uint32_t *constants,
                       VkShaderModule *module) {
    if (!check_capabilities(device, shader)) {
        return VK_ERROR_FEATURE_NOT_PRESENT;
    }
    VkShaderModuleCreateInfo info = {TYPE(SHADER_MODULE_CREATE_INFO)};
    uint32_t *code =
        prune_shader(shader->code, shader->size, constants, GPU_MAX_CONSTANTS + 2, &info.codeSize);
    // lavapipe keeps those comparisons anyway.
    if (code && device->like_card && device->physical.can_preserve_nans) {
        code = preserve_nans(code, &info.codeSize);
    }
    info.pCode = code;
    VkResult result = code ? device->vk.CreateShaderModule(device->handle, &info, NULL, module)
                           : VK_ERROR_OUT_OF_HOST_MEMORY;
    free(code);
    return result;
}
