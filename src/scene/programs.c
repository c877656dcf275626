#include "scene/programs.h"

#include <inttypes.h>

#include "base/blob.h"
#include "base/error.h"
#include "scene/lifetime.h"
#include "scene/plans.h"

typedef struct made_note {
    entry_ref ref;
    const void *made; // NULL if the entry is gone.
} made_note;

static const entry_kind MADE_KINDS[] = {KIND_SHADER, KIND_BUFFER};

static made_state *made_at(const scene *state, entry_ref ref) {
    return derived_at(state, ref);
}

// ---- Checks

// NULL unless the handle names a shader.
static const dio_shader_data *find_shader(const scene *state, uint64_t id) {
    return find_record(state, id, KIND_SHADER);
}

bool programs_check_shader(const scene *state, const operation *change, dio_error *error) {
    const dio_shader_data *before = find_shader(state, change->id);
    const dio_shader_data *after = change->record;
    return !before || before->kind == after->kind ||
           FAIL(error, DIO_BAD_VALUE, "kind is %s, and must stay %s",
                shader_kind_enum.names[after->kind], shader_kind_enum.names[before->kind]);
}

bool programs_check_sdf(const scene *state, dio_shader shader, dio_error *error) {
    dio_shader_kind kind = find_shader(state, shader.id)->kind;
    return kind == DIO_SHADER_KIND_SDF ||
           FAIL(error, DIO_BAD_KEY, "sdf names a shader of the kind %s, which must be sdf",
                shader_kind_enum.names[kind]);
}

bool programs_check_update(scene *state, const operation *change, dio_error *error) {
    entry_ref ref = require_held(state, change->id, KIND_BUFFER, error);
    if (!ref) {
        return false;
    }
    const dio_buffer_update *update = change->record;
    uint64_t end = (uint64_t)update->offset + update->byte_count;
    uint64_t size = (uint64_t)shape_bytes(buffer_shape(entry_at(state, ref)->record));
    return end <= size ||
           FAIL(error, DIO_BAD_INDEX,
                "it ends at byte %" PRIu64 ", past the buffer's %" PRIu64 " bytes", end, size);
}

bool scene_schedule_plan(const scene *state, const dio_render_plan *plan, plan_schedule *schedule,
                         dio_error *error) {
    bool computes[LIMIT_PLAN_PASSES];
    for (uint32_t i = 0; i < plan->pass_count; i++) {
        const dio_shader_data *shader = find_shader(state, plan->passes[i].shader.id);
        if (shader && shader->kind == DIO_SHADER_KIND_SDF) {
            return FAIL(error, DIO_BAD_KEY,
                        "pass \"%.60s\": its shader is an sdf, which only an instance can show",
                        plan->passes[i].name);
        }
        computes[i] = shader && shader->kind == DIO_SHADER_KIND_COMPUTE;
    }
    return plan_make_schedule(plan, computes, schedule, error);
}

static bool check_planned(const dio_render_plan *plan, const planned_pass *planned,
                          dio_error *error) {
    const dio_plan_pass *pass = planned->pass;
    if ((double)MAX(pass->threads[0], 1) * MAX(pass->threads[1], 1) * MAX(pass->threads[2], 1) >
        LIMIT_BUFFER_BYTES) {
        return FAIL(error, DIO_PAST_LIMIT, "it has more than the limit of %d threads",
                    LIMIT_BUFFER_BYTES);
    }
    if (planned->output < PLAN_COLOR) {
        const uint32_t *size = plan->targets[planned->output].size;
        if (MAX(size[0], size[1]) > LIMIT_PICTURE_SIDE || size[2] > 1) {
            return FAIL(error, DIO_PAST_LIMIT, "its output must be flat, and at most %d across",
                        LIMIT_PICTURE_SIDE);
        }
    }
    for (uint32_t i = 0; i < plan->target_count; i++) {
        if (plan->targets[i].texture.id && planned->point != DIO_PASS_POINT_BEFORE_SCENE &&
            planned_pass_writes(planned, i)) {
            return FAIL(
                error, DIO_BAD_VALUE,
                "it writes \"%.60s\", which has a texture, so its point must be before_scene",
                plan->targets[i].name);
        }
    }
    return true;
}

bool programs_check_plan(const scene *state, const dio_render_plan *plan, dio_error *error) {
    plan_schedule schedule;
    if (!scene_schedule_plan(state, plan, &schedule, error)) {
        return false;
    }
    for (uint32_t i = 0; i < plan->pass_count; i++) {
        if (!check_planned(plan, &schedule.passes[i], error)) {
            return FAIL_AT(error, "pass \"%.60s\"", schedule.passes[i].pass->name);
        }
    }
    return true;
}

// ---- Making

static const void *make_program(scene *state, const dio_shader_data *data, dio_error *error) {
    shader_source source = {(program_kind)data->kind, data->language == DIO_SHADER_LANGUAGE_HLSL,
                            *data->name ? data->name : "shader", data->source,
                            data->language == DIO_SHADER_LANGUAGE_HLSL_NAMES};
    return shader_compile(&state->compiler, &source, error);
}

// Bytes of the same size are used again.
static const void *make_room(const made_state *kept, const dio_buffer_data *data,
                             dio_error *error) {
    size_t size = (size_t)shape_bytes(buffer_shape(data));
    const void *bytes = blob_size(kept->made) == size ? blob_retain(kept->made) : blob_new(size);
    (void)(bytes || FAIL_MEMORY(error));
    return bytes;
}

static bool prepare_entry(scene *state, entry_ref ref, program_journal *journal, dio_error *error) {
    const void *record = entry_at(state, ref)->record;
    const made_state *kept = made_at(state, ref);
    if (record == kept->record) {
        return true;
    }
    if (!ARRAY_PUSH(*journal, (made_note){ref})) {
        return FAIL_MEMORY(error);
    }
    const void **made = &journal->at[journal->count - 1].made;
    if (record) {
        *made = ref_kind(ref) == KIND_SHADER ? make_program(state, record, error)
                                             : make_room(kept, record, error);
    }
    return *made || !record;
}

bool programs_prepare(scene *state, program_journal *journal, dio_error *error) {
    for (size_t i = 0; i < COUNT_OF(MADE_KINDS); i++) {
        const slot_list *touched = &state->tables[MADE_KINDS[i]].lists[LIST_SAVED];
        for (uint32_t j = 0; j < touched->count; j++) {
            if (!prepare_entry(state, ref_of(MADE_KINDS[i], touched->at[j]), journal, error)) {
                return false;
            }
        }
    }
    return true;
}

// What is for a buffer that the batch went on to replace may not fit, and is written over anyway.
static void write_buffer(scene *state, uint64_t id, size_t offset, const void *bytes, size_t size) {
    entry_ref ref = find_entry(state, id);
    made_state *kept = ref_kind(ref) == KIND_BUFFER ? made_at(state, ref) : NULL;
    if (!kept || offset + size > blob_size(kept->made)) {
        return;
    }
    uint8_t *all = (uint8_t *)kept->made;
    if (bytes && kept->is_blank && size < blob_size(all)) {
        memset(all, 0, blob_size(all));
    }
    if (bytes) {
        memcpy(all + offset, bytes, size);
    }
    kept->is_blank = !bytes;
    kept->changed_from = kept->changed_to ? MIN(kept->changed_from, offset) : offset;
    kept->changed_to = MIN(MAX(kept->changed_to, offset + size), blob_size(kept->made));
    make_pending(state, ref, true);
}

static void write_buffers(scene *state, const dio_batch *batch) {
    size_t count = 0;
    const operation *changes = batch_operations(batch, &count);
    for (size_t i = 0; i < count; i++) {
        if (changes[i].code == OP_SET_BUFFER) {
            const dio_buffer_data *data = changes[i].record;
            write_buffer(state, changes[i].id, 0, data->bytes,
                         (size_t)shape_bytes(buffer_shape(data)));
        } else if (changes[i].code == OP_UPDATE_BUFFER) {
            const dio_buffer_update *update = changes[i].record;
            write_buffer(state, changes[i].id, update->offset, update->bytes, update->byte_count);
        }
    }
}

void programs_commit(scene *state, program_journal *journal, const dio_batch *batch) {
    for (size_t i = 0; i < journal->count; i++) {
        made_state *kept = made_at(state, journal->at[i].ref);
        blob_release(kept->record);
        blob_release(kept->made);
        kept->record = blob_retain(entry_at(state, journal->at[i].ref)->record);
        kept->made = journal->at[i].made;
    }
    ARRAY_FREE(*journal);
    if (state->tables[KIND_BUFFER].count.live > 0) {
        write_buffers(state, batch);
    }
}

void programs_abandon(program_journal *journal) {
    for (size_t i = 0; i < journal->count; i++) {
        blob_release(journal->at[i].made);
    }
    ARRAY_FREE(*journal);
}

void programs_forget_changes(scene *state) {
    scene_changes changes = scene_changed(state, SCENE_BUFFERS);
    for (size_t i = 0; i < changes.count; i++) {
        made_state *kept = made_at(state, ref_of(KIND_BUFFER, changes.slots[i]));
        kept->changed_from = kept->changed_to = 0;
    }
}

void programs_free_all(scene *state) {
    for (size_t i = 0; i < COUNT_OF(MADE_KINDS); i++) {
        for (uint32_t slot = 0; slot < state->tables[MADE_KINDS[i]].count.slots; slot++) {
            blob_release(made_at(state, ref_of(MADE_KINDS[i], slot))->record);
            blob_release(made_at(state, ref_of(MADE_KINDS[i], slot))->made);
        }
    }
    shader_compiler_free(state->compiler);
}

// ---- Reading

const shader_program *scene_program_at(const scene *state, uint32_t slot) {
    return made_at(state, ref_of(KIND_SHADER, slot))->made;
}

scene_buffer scene_buffer_at(const scene *state, uint32_t slot) {
    const made_state *kept = made_at(state, ref_of(KIND_BUFFER, slot));
    if (!kept->record) {
        return (scene_buffer){0};
    }
    dio_buffer_data data = *(const dio_buffer_data *)kept->record;
    data.bytes = kept->is_blank ? NULL : kept->made;
    data.byte_count = (uint32_t)blob_size(kept->made);
    return (scene_buffer){data, kept->changed_from, kept->changed_to};
}

scene_plan scene_plan_at(const scene *state, uint32_t slot) {
    const entry *stored = entry_at(state, ref_of(KIND_PLAN, slot));
    return (scene_plan){stored->record, stored->serial};
}

const dio_cursor *scene_cursor(const scene *state) {
    return &state->settings.cursor;
}
