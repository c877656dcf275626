// Textures and typed buffers become channels. So do the ports of runtime/frame.hlsl, which says how
// it uses them.
#include <string.h>

#include "shader/hlsl/lowering.h"

// From the SPIR-V specification.
enum {
    DIMENSIONS_1D = 0,

    HAS_BIAS = 1,
    HAS_LEVEL = 2,
    HAS_GRADIENTS = 4,
    HAS_OFFSET = 8 | 16,
    HAS_SIGNEDNESS = 0x1000 | 0x2000,
};

// ---- Ports

static const char *after(const char *text, const char *start) {
    return text && strncmp(text, start, strlen(start)) == 0 ? text + strlen(start) : NULL;
}

static bool give(lowering *work, const char *type, uint32_t value) {
    import_call *given = &work->given;
    import_add_text(given, "%s", *given->text ? ", " : "");
    if (strcmp(type, "channel") != 0) {
        import_add_value(given, type, value);
        return true;
    }
    uint32_t channel = 0;
    bool is_found = lowering_find_channel(work, work->ids[value].resource, &channel);
    import_add_text(given, "iChannel%u", channel);
    return is_found;
}

static bool use_port(lowering *work, const char *port, const uint32_t *at) {
    if (opcode_of(at) == OP_IMAGE_READ) {
        SPIRV_WRITE(&work->body, OP_COPY, at[1], at[2], work->answer);
        return true;
    }
    if (after(port, "give_")) {
        return give(work, after(port, "give_"), at[3]);
    }
    import_call call = work->given;
    const char *list = work->given.text;
    const char *asked = after(port, "get_");
    snprintf(call.text, sizeof call.text, "%s(%.40s%s%.400s%s)", asked ? "dio_bits" : "",
             asked ? asked : port + strlen("do_"), *list ? "(" : "", list, *list ? ")" : "");
    work->given = (import_call){0};
    work->answer = work->bound++;
    return import_emit(work, &call, asked ? work->module->definitions[at[3]][1] : 0, work->answer);
}

// ---- Channels

static void add_texel(const lowering *work, import_call *call, uint32_t id) {
    static const char *const TYPES[] = {"int", "ivec2", "ivec3"};
    uint32_t count = work->module->numbers[work->module->definitions[id][1]];
    import_add_text(call, "dio_texel(");
    import_add_value(call, TYPES[count < 3 ? count - 1 : 2], id);
    import_add_text(call, ")");
}

void import_add_texel(lowering *work, import_call *call, uint32_t channel,
                      const uint32_t *pointer) {
    import_add_text(call, "dio_word_at(iChannel%u, ", channel);
    add_texel(work, call, pointer[4]);
    import_add_text(call, ")");
}

// The ids that follow an instruction's mask. Those that it lacks are 0.
typedef struct lookup {
    uint32_t extras[2]; // A bias, a level or two gradients.
    uint32_t offset;
    uint32_t mask;
} lookup;

static lookup lookup_of(const uint32_t *at, uint32_t mask_word) {
    lookup found = {.mask = mask_word < length_of(at) ? at[mask_word] : 0};
    uint32_t next = mask_word + 1;
    found.extras[0] = found.mask & (HAS_BIAS | HAS_LEVEL | HAS_GRADIENTS) ? at[next++] : 0;
    found.extras[1] = found.mask & HAS_GRADIENTS ? at[next++] : 0;
    found.offset = found.mask & HAS_OFFSET ? at[next] : 0;
    return found;
}

static void describe_sample(import_call *call, uint32_t channel, const uint32_t *at, lookup how) {
    const char *name = how.mask & HAS_LEVEL ? "textureLod" : "texture";
    name = how.mask & HAS_GRADIENTS ? "textureGrad" : name;
    if (opcode_of(at) == OP_GATHER) {
        name = "textureGather";
        how.extras[0] = at[5];
    }
    import_add_text(call, "%s(iChannel%u, ", name, channel);
    import_add_value(call, NULL, at[4]);
    if (how.offset) {
        import_add_text(call, " + dio_shift(iChannel%u, ", channel);
        import_add_value(call, NULL, how.offset);
        if (how.mask & HAS_LEVEL) {
            import_add_text(call, ", ");
            import_add_value(call, NULL, how.extras[0]);
        }
        import_add_text(call, ")");
    }
    for (size_t i = 0; i < COUNT_OF(how.extras) && how.extras[i]; i++) {
        import_add_text(call, ", ");
        import_add_value(call, opcode_of(at) == OP_GATHER ? "int" : NULL, how.extras[i]);
    }
    import_add_text(call, ")");
}

static void describe_fetch(const lowering *work, import_call *call, uint32_t channel,
                           const uint32_t *at, lookup how, bool has_words) {
    import_add_text(call, "%s(iChannel%u, ", has_words ? "dio_fetch_word" : "texelFetch", channel);
    add_texel(work, call, at[4]);
    if (how.offset) {
        import_add_text(call, " + ");
        add_texel(work, call, how.offset);
    }
    import_add_text(call, ", ");
    if (how.extras[0]) {
        import_add_value(call, "int", how.extras[0]);
    }
    import_add_text(call, how.extras[0] ? ")" : "0)");
}

static void describe_write(const lowering *work, import_call *call, uint32_t channel,
                           const uint32_t *at, bool has_words) {
    import_add_text(call, "%s(iChannel%u, ", has_words ? "dio_store_word" : "imageStore", channel);
    add_texel(work, call, at[2]);
    import_add_text(call, has_words ? ", (" : ", dio_widen(");
    import_add_value(call, has_words ? "uint" : NULL, at[3]);
    import_add_text(call, "))");
}

static bool use_channel(lowering *work, uint32_t channel, const uint32_t *image,
                        const uint32_t *at) {
    uint32_t opcode = opcode_of(at);
    bool has_words = opcode_of(work->module->definitions[image[2]]) == OP_TYPE_INT;
    import_call call = {0};
    if (opcode == OP_IMAGE_WRITE) {
        describe_write(work, &call, channel, at, has_words);
        return import_emit(work, &call, 0, 0);
    }
    lookup how = lookup_of(at, opcode == OP_GATHER ? 6 : 5);
    if (how.mask & ~(HAS_BIAS | HAS_LEVEL | HAS_GRADIENTS | HAS_OFFSET | HAS_SIGNEDNESS)) {
        return lowering_fail(work,
                             "a lookup can have a bias, a level or gradients, and one offset");
    }
    if (opcode == OP_SAMPLE || opcode == OP_SAMPLE_EXPLICIT || opcode == OP_GATHER) {
        describe_sample(&call, channel, at, how);
    } else if (opcode == OP_FETCH || opcode == OP_IMAGE_READ) {
        describe_fetch(work, &call, channel, at, how, has_words);
    } else if (opcode == OP_LEVEL_SIZE) {
        import_add_text(&call, "dio_channel_size(iChannel%u, ", channel);
        import_add_value(&call, "int", at[4]);
        import_add_text(&call, ")");
    } else if (opcode == OP_IMAGE_SIZE) {
        import_add_text(&call, "dio_channel_size(iChannel%u, 0)", channel);
    } else if (opcode == OP_LEVEL_COUNT) {
        import_add_text(&call, "textureQueryLevels(iChannel%u)", channel);
    } else {
        return lowering_fail(work, "a texture has Sample, SampleBias, SampleLevel, SampleGrad, "
                                   "Gather, Load, GetDimensions and []");
    }
    return import_emit(work, &call, at[1], at[2]);
}

bool lower_texture_use(lowering *work, const uint32_t *at) {
    const spirv_module *module = work->module;
    uint32_t variable = work->ids[subject_of(at)].resource;
    uint32_t opcode = opcode_of(at);
    if (opcode != OP_IMAGE_WRITE) {
        work->ids[at[2]].resource = variable;
    }
    if (opcode == OP_LOAD || opcode == OP_SAMPLED_IMAGE || opcode == OP_IMAGE ||
        opcode == OP_COPY || opcode == OP_TEXEL_POINTER) {
        work->ids[at[2]].is_foreign = true;
        return true;
    }
    const char *port = after(module->names[variable], "dio_");
    if (port) {
        return use_port(work, port, at);
    }
    const uint32_t *image = module->definitions[spirv_type_of(module, variable)[3]];
    if (opcode_of(image) != OP_TYPE_IMAGE || image[3] == DIMENSIONS_1D || image[5] || image[6]) {
        return lowering_fail(work,
                             "'%s' : a channel is one Texture2D, Texture3D, TextureCube or "
                             "buffer, and not an array",
                             module->names[variable]);
    }
    uint32_t channel = 0;
    return lowering_find_channel(work, variable, &channel) && use_channel(work, channel, image, at);
}
