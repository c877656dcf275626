#include "render/plan/programs.h"

#include "base/blob.h"

static void forget(const shader_program *const *programs, size_t count,
                   const render_context *context) {
    for (size_t i = 0; i < count; i++) {
        if (programs[i]) {
            gpu_forget_shader(context->device, programs[i]->words);
            guard_forget(context->guard, programs[i]);
            blob_release(programs[i]);
        }
    }
}

void client_programs_free(client_programs *programs, const render_context *context) {
    if (programs->by_slot.count > 0) {
        gpu_wait(context->device, NULL);
    }
    forget(programs->by_slot.at, programs->by_slot.count, context);
    forget(programs->retired.at, programs->retired.count, context);
    ARRAY_FREE(programs->by_slot);
    ARRAY_FREE(programs->retired);
}

bool client_programs_sync(client_programs *programs, const scene *source) {
    scene_changes changes = scene_changed(source, SCENE_SHADERS);
    if (!ARRAY_RESIZE(programs->by_slot, scene_slot_count(source, SCENE_SHADERS))) {
        return false;
    }
    for (size_t i = 0; i < changes.count; i++) {
        const shader_program **kept = &programs->by_slot.at[changes.slots[i]];
        const shader_program *given = scene_program_at(source, changes.slots[i]);
        if (given != *kept) {
            if (*kept && !ARRAY_PUSH(programs->retired, *kept)) {
                return false;
            }
            *kept = blob_retain(given);
        }
    }
    return true;
}

bool client_programs_prepare(client_programs *programs, const render_context *context,
                             dio_error *error) {
    if (programs->retired.count > 0 && !gpu_wait(context->device, error)) {
        return false;
    }
    forget(programs->retired.at, programs->retired.count, context);
    programs->retired.count = 0;
    return true;
}
