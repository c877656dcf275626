// Writes imports, and the calls to them.
#include <stdarg.h>
#include <string.h>

#include "shader/hlsl/lowering.h"

bool lowering_fail(const lowering *work, const char *format, ...) {
    char what[256];
    va_list values;
    va_start(values, format);
    vsnprintf(what, sizeof what, format, values);
    va_end(values);
    return FAIL(work->error, DIO_BAD_VALUE, "%s:%u: %s", work->file, work->line, what);
}

const char *glsl_type_name(const lowering *work, const uint32_t *type) {
    static const char *const NAMES[][4] = {{"uint", "uvec2", "uvec3", "uvec4"},
                                           {"int", "ivec2", "ivec3", "ivec4"},
                                           {"float", "vec2", "vec3", "vec4"}};
    bool is_vector = opcode_of(type) == OP_TYPE_VECTOR;
    const uint32_t *part = is_vector ? work->module->definitions[type[2]] : type;
    return NAMES[opcode_of(part) == OP_TYPE_INT ? part[3] : 2][is_vector ? type[3] - 1 : 0];
}

void import_add_text(import_call *call, const char *format, ...) {
    size_t length = strlen(call->text);
    va_list values;
    va_start(values, format);
    vsnprintf(call->text + length, sizeof call->text - length, format, values);
    va_end(values);
}

void import_add_value(import_call *call, const char *type, uint32_t id) {
    import_add_text(call, "%s(a%u)", type ? type : "", call->count);
    if (call->count < MOST_ARGUMENTS) {
        call->arguments[call->count++] = id;
    }
}

// The ids that lowering adds as arguments are all words.
static const char *type_name_of(const lowering *work, uint32_t id) {
    return id < work->module->bound ? glsl_type_name(work, spirv_type_of(work->module, id))
                                    : "uint";
}

// `const` makes glslang pass a value in place of a pointer. The result is for free().
static char *describe(const lowering *work, const import_call *call, const char *type) {
    import_call list = {0};
    for (uint32_t i = 0; i < call->count; i++) {
        import_add_text(&list, "%sconst %s a%u", i ? ", " : "",
                        type_name_of(work, call->arguments[i]), i);
    }
    char *text = NULL;
    int length = type ? asprintf(&text, "(%s) { return %s(%s); }", list.text, type, call->text)
                      : asprintf(&text, "(%s) { %s; }", list.text, call->text);
    return length < 0 ? NULL : text;
}

// What the frame lacks, such as channels in an sdf, is then reported at the client's line.
static void define(const lowering *work, const import_call *call, const char *type, size_t number) {
    fprintf(work->definitions, "#line %u \"%.*s\"\n%s dio_import_%zu%s\n", work->line,
            (int)strcspn(work->file, "\"\\\r\n"), work->file, type ? type : "void", number,
            work->imports.at[number]);
    fprintf(work->calls, "dio_import_%zu(", number);
    for (uint32_t i = 0; i < call->count; i++) {
        fprintf(work->calls, "%s%s(0)", i ? ", " : "", type_name_of(work, call->arguments[i]));
    }
    fputs(");\n", work->calls);
}

bool import_emit(lowering *work, const import_call *call, uint32_t type, uint32_t result) {
    bool is_foreign = work->ids[type].is_foreign;
    for (uint32_t i = 0; i < call->count; i++) {
        uint32_t id = call->arguments[i];
        is_foreign |= id < work->module->bound && work->ids[id].is_foreign;
    }
    if (is_foreign) {
        return lowering_fail(work, "numbers must have 32 bits");
    }
    const char *name = type ? glsl_type_name(work, work->module->definitions[type]) : NULL;
    char *text = describe(work, call, name);
    size_t number = 0;
    while (text && number < work->imports.count && strcmp(work->imports.at[number], text) != 0) {
        number++;
    }
    if (text && number < work->imports.count) {
        free(text);
    } else if (text && ARRAY_PUSH(work->imports, text)) {
        define(work, call, name, number);
    } else {
        free(text);
        return FAIL_MEMORY(work->error);
    }
    uint32_t operands[3 + MOST_ARGUMENTS] = {type ? type : work->void_type,
                                             type ? result : work->bound++, (uint32_t)number};
    memcpy(operands + 3, call->arguments, sizeof call->arguments);
    spirv_write(&work->body, OP_CALL, operands, 3 + call->count);
    return true;
}

bool lowering_find_channel(lowering *work, uint32_t variable, uint32_t *channel) {
    static const char PREFIX[] = "iChannel";
    const char *const *names = work->module->names;
    const char *name = names[variable] ? names[variable] : "";
    if (strlen(name) == sizeof PREFIX && strncmp(name, PREFIX, strlen(PREFIX)) == 0) {
        *channel = (uint32_t)(name[strlen(PREFIX)] - '0');
        if (*channel < LIMIT_PASS_CHANNELS) {
            return true;
        }
    }
    *channel = work->ids[variable].binding;
    if (*channel >= LIMIT_PASS_CHANNELS) {
        return lowering_fail(work, "'%s' : its register is its channel, which is from 0 to %d",
                             name, LIMIT_PASS_CHANNELS - 1);
    }
    uint32_t *owner = &work->channel_owners[*channel];
    *owner = *owner ? *owner : variable;
    return *owner == variable ||
           lowering_fail(work,
                         "'%s' : it and '%s' are both channel %u. Give each a register with a "
                         "number of its own, such as register(t0) and register(u1)",
                         name, names[*owner] ? names[*owner] : "", *channel);
}
