// The scene's compiled shaders, held for as long as the device has pipelines made from them.
#pragma once

#include "base/array.h"
#include "render/context.h"
#include "render/plan/guard.h"
#include "scene/plans.h"

// A zeroed one is empty.
typedef struct client_programs {
    ARRAY(const shader_program *) by_slot;
    ARRAY(const shader_program *) retired;
} client_programs;

void client_programs_free(client_programs *programs, const render_context *context);
bool client_programs_sync(client_programs *programs, const scene *source);

// Lets go of the ones that were replaced.
bool client_programs_prepare(client_programs *programs, const render_context *context,
                             dio_error *error);

static inline gpu_shader program_shader(const shader_program *program) {
    return (gpu_shader){program->words,
                        program->word_count * sizeof *program->words,
                        {[DIO_CAN_STOP_ID] = program->can_stop}};
}
