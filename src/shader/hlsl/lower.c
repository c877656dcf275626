#include "shader/hlsl/lower.h"

#include <string.h>

#include "base/blob.h"
#include "shader/hlsl/lowering.h"

enum {
    DECORATION_BUFFER_BLOCK = 3,
    DECORATION_BINDING = 33,
    STORAGE_HANDLE = 0,
};

// Whether the instruction can be kept. The only pointers that it may make are ones that
// shader_harden can follow.
static bool is_native(const lowering *work, const uint32_t *at) {
    uint32_t opcode = opcode_of(at);
    bool native = spirv_is_plain(at);
    for (uint32_t word = 1; native && word < length_of(at); word++) {
        native = spirv_role(at, word) != ROLE_ID || !work->ids[at[word]].is_foreign;
    }
    if (opcode == OP_TYPE_INT || opcode == OP_TYPE_FLOAT) {
        return at[2] == 32;
    }
    if (opcode == OP_TYPE_POINTER) {
        return native && (at[2] == STORAGE_FUNCTION || at[2] == STORAGE_PRIVATE);
    }
    bool makes_pointer = native && spirv_role(at, 2) == ROLE_RESULT &&
                         opcode_of(work->module->definitions[at[1]]) == OP_TYPE_POINTER;
    return native && (!makes_pointer || opcode == OP_VARIABLE || opcode == OP_ACCESS_CHAIN);
}

// ---- Globals

// There is one function, so its statics can be variables of its own.
static void keep_global(lowering *work, const uint32_t *at) {
    uint32_t opcode = opcode_of(at);
    if (opcode == OP_TYPE_POINTER) {
        SPIRV_WRITE(&work->globals, opcode, at[1], STORAGE_FUNCTION, at[3]);
    } else if (opcode == OP_UNDEF) {
        SPIRV_WRITE(&work->globals, OP_CONSTANT_NULL, at[1], at[2]);
    } else if (opcode == OP_VARIABLE) {
        spirv_write(&work->body, opcode,
                    (uint32_t[]){at[1], at[2], STORAGE_FUNCTION, at[length_of(at) - 1]},
                    length_of(at) - 1);
    } else {
        spirv_copy(&work->globals, at);
    }
}

static void lower_global(lowering *work, const uint32_t *at) {
    uint32_t opcode = opcode_of(at);
    uint32_t result = spirv_result(at);
    if (opcode == OP_DECORATE && at[2] == DECORATION_BINDING) {
        work->ids[at[1]].binding = at[3];
    } else if (opcode == OP_DECORATE && at[2] == DECORATION_BUFFER_BLOCK) {
        work->ids[at[1]].is_storage = true;
    } else if (opcode == OP_EXTENDED_SET) {
        work->ids[result].is_foreign = strcmp((const char *)(at + 2), "GLSL.std.450") != 0;
    } else if (result && is_native(work, at)) {
        keep_global(work, at);
    } else if (result) {
        work->ids[result].is_foreign = true;
        bool is_resource =
            opcode == OP_VARIABLE &&
            (at[3] == STORAGE_HANDLE || at[3] == STORAGE_UNIFORM || at[3] == STORAGE_BUFFER);
        work->ids[result].resource = is_resource ? result : 0;
    }
}

// ---- The function

// glslang gives % and fmod the sign of the divisor, and HLSL gives them that of the dividend.
static void keep_instruction(lowering *work, const uint32_t *at) {
    uint32_t opcode = opcode_of(at);
    if (opcode == OP_UNDEF) {
        keep_global(work, at);
    } else if (opcode == OP_MODULO || opcode == OP_FLOAT_MODULO) {
        spirv_write(&work->body, opcode == OP_MODULO ? OP_REMAINDER : OP_FLOAT_REMAINDER, at + 1,
                    4);
    } else if (opcode == OP_EXTENDED) {
        spirv_append(&work->body, (uint32_t[]){at[0], at[1], at[2], 0}, 4);
        spirv_append(&work->body, at + 4, length_of(at) - 4);
    } else {
        spirv_copy(&work->body, at);
    }
}

static bool lower_derivative(lowering *work, const uint32_t *at) {
    static const char *const NAMES[] = {"dFdx", "dFdy", "fwidth"};
    import_call call = {0};
    import_add_text(&call, "%s", NAMES[(opcode_of(at) - OP_DERIVATIVE_X) % COUNT_OF(NAMES)]);
    import_add_value(&call, NULL, at[3]);
    return import_emit(work, &call, at[1], at[2]);
}

// The variable of the resource that the instruction uses, or NULL.
static const uint32_t *resource_of(const lowering *work, const uint32_t *at) {
    uint32_t opcode = opcode_of(at);
    bool has_subject = opcode == OP_STORE || opcode == OP_IMAGE_WRITE ||
                       (length_of(at) > 3 && spirv_role(at, 2) == ROLE_RESULT &&
                        spirv_role(at, 3) == ROLE_ID && opcode != OP_PHI);
    const lowered_id *subject = has_subject ? &work->ids[subject_of(at)] : NULL;
    return subject && subject->is_foreign ? work->module->definitions[subject->resource] : NULL;
}

// A line of the frame is no use to the client, so the one before it stands.
static void follow_line(lowering *work, const uint32_t *at) {
    static const char FRAMES[] = "shader/runtime/";
    const char *file = (const char *)(work->module->definitions[at[1]] + 2);
    if (strncmp(file, FRAMES, strlen(FRAMES)) != 0) {
        work->file = file;
        work->line = at[2];
    }
}

static bool lower_instruction(lowering *work, const uint32_t *at) {
    uint32_t opcode = opcode_of(at);
    const uint32_t *resource = resource_of(work, at);
    bool is_atomic = opcode >= OP_ATOMIC_EXCHANGE && opcode <= OP_ATOMIC_XOR;
    if (resource) {
        return resource[3] == STORAGE_HANDLE && !is_atomic ? lower_texture_use(work, at)
                                                           : lower_buffer_use(work, at);
    }
    if (opcode >= OP_DERIVATIVE_X && opcode <= OP_COARSE_WIDTH) {
        return lower_derivative(work, at);
    }
    if (opcode == OP_LINE) {
        follow_line(work, at);
    } else if (opcode == OP_KILL) {
        spirv_write(&work->body, OP_RETURN, NULL, 0);
    } else if (is_native(work, at)) {
        keep_instruction(work, at);
    } else if (opcode != OP_NO_LINE && opcode != OP_FUNCTION_END) {
        return lowering_fail(work, "there are no doubles, wave operations or group memory, and "
                                   "textures and buffers cannot be chosen while the shader runs");
    }
    return true;
}

static bool lower_module(lowering *work) {
    const spirv_module *module = work->module;
    const uint32_t *label = module->functions;
    while (opcode_of(label) != OP_LABEL) {
        label += length_of(label);
    }
    SPIRV_WRITE(&work->globals, OP_TYPE_VOID, work->void_type);
    SPIRV_WRITE(&work->globals, OP_TYPE_INT, work->word_type, 32, 0);
    spirv_copy(&work->body, module->functions);
    spirv_copy(&work->body, label);
    EACH_INSTRUCTION(at, module->start, module->functions) {
        lower_global(work, at);
    }
    EACH_INSTRUCTION(at, label + length_of(label), module->end) {
        if (!lower_instruction(work, at)) {
            return false;
        }
    }
    return true;
}

static bool close_text(FILE *text) {
    bool is_written = text && !ferror(text);
    return text && fclose(text) == 0 && is_written;
}

bool hlsl_lower(const spirv_module *module, const char *name, lowered_hlsl *lowered,
                dio_error *error) {
    *lowered = (lowered_hlsl){0};
    char *calls = NULL;
    size_t sizes[2] = {0};
    lowering work = {module,
                     calloc(module->bound, sizeof *work.ids),
                     module->bound + 2,
                     .void_type = module->bound,
                     .word_type = module->bound + 1,
                     .definitions = open_memstream(&lowered->imports, &sizes[0]),
                     .calls = open_memstream(&calls, &sizes[1]),
                     .file = name,
                     .line = 1,
                     .error = error};
    bool is_ready = (work.ids && work.definitions && work.calls) || FAIL_MEMORY(error);
    bool is_lowered = is_ready && lower_module(&work);
    bool is_written = close_text(work.calls) && is_lowered &&
                      fprintf(work.definitions, "void hlslMain() {\n%s}\n", calls) > 0;
    is_written &= close_text(work.definitions);
    lowered->words = spirv_finish(module, work.bound, &work.globals, &work.body);
    for (size_t i = 0; i < work.imports.count; i++) {
        free(work.imports.at[i]);
    }
    ARRAY_FREE(work.imports);
    free(work.ids);
    free(calls);
    return is_lowered && ((is_written && lowered->words) || FAIL_MEMORY(error));
}

void lowered_hlsl_free(lowered_hlsl *lowered) {
    blob_release(lowered->words);
    free(lowered->imports);
}
