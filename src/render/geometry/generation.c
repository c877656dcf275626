// Which of the geometry's meshes are generated, and keeping their instances in step with them.
#include "render/geometry/instances.h"

generated_mesh *geometry_generated(const geometry *state, uint32_t mesh) {
    for (size_t i = 0; i < state->generated.count; i++) {
        if (state->generated.at[i].slot == mesh) {
            return &state->generated.at[i];
        }
    }
    return NULL;
}

// Their vertices have changed, though the scene may not have changed them.
static bool renew_instances(geometry *state, uint32_t mesh) {
    for (uint32_t slot = 0; slot < state->instances.count; slot++) {
        instance *kept = &state->instances.at[slot];
        if (!kept->present || kept->mesh != mesh) {
            continue;
        }
        if (kept->changed_in != state->sync_count) {
            kept->changed_in = state->sync_count;
            kept->earlier_world = kept->world;
        }
        kept->earlier_vertices = 0;
        kept->mesh_identity = 0;
        if (!geometry_enqueue(state, slot)) {
            return false;
        }
    }
    return true;
}

bool geometry_set_generated(geometry *state, uint32_t mesh, bool is_generated) {
    generated_mesh *found = geometry_generated(state, mesh);
    if (is_generated == (found != NULL)) {
        return true;
    }
    mesh_table_withhold_levels(state->meshes, mesh, is_generated);
    if (found) {
        generated_free(found, state->context.device);
        *found = state->generated.at[--state->generated.count];
    }
    return (found || ARRAY_PUSH(state->generated, (generated_mesh){mesh})) &&
           renew_instances(state, mesh);
}

gpu_address geometry_begin_generating(geometry *state, uint32_t mesh) {
    return generated_begin(geometry_generated(state, mesh), state->context.device,
                           mesh_table_at(state->meshes, mesh)->built);
}

bool geometry_end_generating(geometry *state, uint32_t mesh) {
    generated_mesh *made = geometry_generated(state, mesh);
    generated_settle(made, state->context.device, mesh_table_at(state->meshes, mesh)->built,
                     state->sync_count);
    return renew_instances(state, mesh);
}

uint32_t geometry_emitted(const geometry *state, uint32_t mesh) {
    return generated_emitted(geometry_generated(state, mesh));
}

bool geometry_prepare_generated(geometry *state, bool *recorded) {
    for (size_t i = 0; i < state->generated.count; i++) {
        generated_mesh *made = &state->generated.at[i];
        const mesh_entry *mesh = mesh_table_at(state->meshes, made->slot);
        if (mesh && !generated_fit(made, &state->context, mesh)) {
            return false;
        }
        if (mesh && generated_shape(made, state->context.device, mesh->built)) {
            made->shown.generation = ++state->generations;
            *recorded = true;
        }
    }
    return true;
}
