#include "render/plan/plans.h"

#include <string.h>

#include "base/blob.h"
#include "base/error.h"
#include "render/frame/frame.h"
#include "scene/texels.h"

static const double FIRST_TIME_STEP = 1.0 / 60;

static void free_target(kept_target *target, gpu *device) {
    picture_free(device, &target->now);
    picture_free(device, &target->before);
    blob_release(target->record);
    *target = (kept_target){0};
}

static void free_plan(kept_plan *plan, gpu *device) {
    for (size_t i = 0; i < LIMIT_PLAN_PASSES; i++) {
        free_target(&plan->targets[i], device);
        frame_passes_free(plan->passes[i].history);
    }
    blob_release(plan->record);
    free(plan);
}

static void free_pictures(render_plans *plans, gpu *device) {
    for (size_t i = 0; i < COUNT_OF(plans->measured); i++) {
        picture_free(device, &plans->measured[i]);
    }
    picture_free(device, &plans->light);
    picture_free(device, &plans->spare);
}

void plans_free(render_plans *plans, gpu *device) {
    for (size_t i = 0; i < plans->all.count; i++) {
        free_plan(plans->all.at[i], device);
    }
    ARRAY_FREE(plans->all);
    ARRAY_FREE(plans->meshes);
    resources_free(&plans->resources, device);
    free_pictures(plans, device);
}

// ---- Taking the scene's changes

// Targets go on under their names.
static void replace_record(kept_plan *plan, const dio_render_plan *record, gpu *device) {
    kept_target old[LIMIT_PLAN_PASSES];
    memcpy(old, plan->targets, sizeof old);
    memset(plan->targets, 0, sizeof plan->targets);
    for (uint32_t i = 0; plan->record && i < plan->record->target_count; i++) {
        for (uint32_t j = 0; j < record->target_count; j++) {
            if (strcmp(plan->record->targets[i].name, record->targets[j].name) == 0 &&
                plan->record->targets[i].texture.id == record->targets[j].texture.id) {
                plan->targets[j] = old[i];
                plan->targets[j].has_previous = false;
                old[i] = (kept_target){0};
            }
        }
        free_target(&old[i], device);
    }
    blob_release(plan->record);
    plan->record = blob_retain(record);
}

static void link_mesh(kept_pass *kept, const scene *source, dio_mesh mesh) {
    kept->mesh = scene_slot_of(source, mesh.id);
    const dio_mesh_data *data = scene_mesh_at(source, kept->mesh);
    uint32_t count = data ? data->vertex_count : 0;
    kept->has_overflowed &= count == kept->vertex_count;
    kept->vertex_count = count;
}

static bool link_pass(render_plans *plans, kept_plan *plan, const planned_pass *planned,
                      const scene *source, const client_programs *programs) {
    const dio_plan_pass *pass = planned->pass;
    kept_pass *kept = &plan->passes[pass - plan->record->passes];
    kept->program =
        pass->shader.id ? programs->by_slot.at[scene_slot_of(source, pass->shader.id)] : NULL;
    kept->camera = pass->camera;
    scene_resolve_camera(source, &kept->camera);
    link_mesh(kept, source, pass->mesh);
    for (uint32_t i = 0; i < pass->channel_count; i++) {
        const dio_plan_channel *channel = &pass->channels[i];
        kept->sources[i] = scene_slot_of(source, channel->texture.id | channel->buffer.id);
        if (channel->previous) {
            plan->targets[planned->channels[i]].has_previous = true;
        }
        if (channel->texture.id &&
            !resources_want_texture(&plans->resources, source, kept->sources[i])) {
            return false;
        }
    }
    return true;
}

static void link_target(kept_target *target, const scene *source, dio_texture texture) {
    target->texture = scene_slot_of(source, texture.id);
    const dio_texture_data *record = scene_texture_at(source, target->texture);
    blob_retain(record);
    blob_release(target->record);
    target->record = record;
}

static kept_plan *find_or_add(render_plans *plans, uint64_t serial) {
    size_t place = 0;
    while (place < plans->all.count && plans->all.at[place]->serial < serial) {
        place++;
    }
    if (place < plans->all.count && plans->all.at[place]->serial == serial) {
        return plans->all.at[place];
    }
    kept_plan *plan = calloc(1, sizeof *plan);
    if (!plan || !ARRAY_PUSH(plans->all, plan)) {
        free(plan);
        return NULL;
    }
    for (size_t i = plans->all.count - 1; i > place; i--) {
        plans->all.at[i] = plans->all.at[i - 1];
    }
    plans->all.at[place] = plan;
    plan->serial = serial;
    return plan;
}

static bool sync_plan(render_plans *plans, gpu *device, const scene *source, scene_plan given,
                      const client_programs *programs) {
    kept_plan *plan = find_or_add(plans, given.serial);
    if (!plan) {
        return false;
    }
    if (!plan->record || plan->record != given.plan) {
        replace_record(plan, given.plan, device);
        scene_schedule_plan(source, plan->record, &plan->schedule, NULL);
    }
    for (uint32_t i = 0; i < plan->record->target_count; i++) {
        link_target(&plan->targets[i], source, plan->record->targets[i].texture);
    }
    bool linked = true;
    for (uint32_t i = 0; linked && i < plan->record->pass_count; i++) {
        linked = link_pass(plans, plan, &plan->schedule.passes[i], source, programs);
    }
    return linked;
}

static bool is_in_scene(const scene *source, uint64_t serial) {
    for (uint32_t slot = 0; slot < scene_slot_count(source, SCENE_PLANS); slot++) {
        if (scene_plan_at(source, slot).plan && scene_plan_at(source, slot).serial == serial) {
            return true;
        }
    }
    return false;
}

static void drop_old_plans(render_plans *plans, gpu *device, const scene *source) {
    size_t count = 0;
    for (size_t i = 0; i < plans->all.count; i++) {
        kept_plan *plan = plans->all.at[i];
        if (is_in_scene(source, plan->serial)) {
            plans->all.at[count++] = plan;
        } else {
            free_plan(plan, device);
            free_pictures(plans, device);
        }
    }
    plans->all.count = count;
}

static bool any_pass_generates(const render_plans *plans, uint32_t mesh) {
    bool any = false;
    for (size_t i = 0; i < plans->all.count; i++) {
        for (uint32_t j = 0; j < plans->all.at[i]->record->pass_count; j++) {
            any |= plans->all.at[i]->passes[j].mesh == mesh;
        }
    }
    return any;
}

// A mesh that no pass names any more gets its own vertices back.
static bool sync_meshes(render_plans *plans, geometry *shapes) {
    bool synced = true;
    for (size_t i = 0; synced && i < plans->meshes.count; i++) {
        uint32_t mesh = plans->meshes.at[i];
        synced = geometry_set_generated(shapes, mesh, any_pass_generates(plans, mesh));
    }
    plans->meshes.count = 0;
    for (size_t i = 0; i < plans->all.count; i++) {
        for (uint32_t j = 0; synced && j < plans->all.at[i]->record->pass_count; j++) {
            uint32_t mesh = plans->all.at[i]->passes[j].mesh;
            synced = mesh == SCENE_NONE || (ARRAY_PUSH(plans->meshes, mesh) &&
                                            geometry_set_generated(shapes, mesh, true));
        }
    }
    return synced;
}

bool plans_sync(render_plans *plans, gpu *device, const scene *source,
                const client_programs *programs, geometry *shapes) {
    plans->cursor = *scene_cursor(source);
    drop_old_plans(plans, device, source);
    bool synced = resources_sync(&plans->resources, device, source);
    for (uint32_t slot = 0; synced && slot < scene_slot_count(source, SCENE_PLANS); slot++) {
        scene_plan given = scene_plan_at(source, slot);
        synced = !given.plan || sync_plan(plans, device, source, given, programs);
    }
    return synced && sync_meshes(plans, shapes);
}

void plans_report(render_plans *plans, const geometry *shapes, const dio_log *log) {
    for (size_t i = 0; i < plans->all.count; i++) {
        kept_plan *plan = plans->all.at[i];
        for (uint32_t j = 0; j < plan->record->pass_count; j++) {
            kept_pass *kept = &plan->passes[j];
            uint32_t emitted = kept->mesh == SCENE_NONE ? 0 : geometry_emitted(shapes, kept->mesh);
            if (emitted > kept->vertex_count / 3 && !kept->has_overflowed) {
                log_warning(log,
                            "pass \"%.60s\" emitted %u triangles, and its mesh holds %u; the "
                            "rest are not drawn",
                            plan->record->passes[j].name, emitted, kept->vertex_count / 3);
                kept->has_overflowed = true;
            }
        }
    }
}

// ---- Targets

// The previous frame is stretched to follow the picture's size, as when a window is resized.
static bool fit_previous(kept_target *target, gpu *device, uint32_t form, const uint32_t size[3],
                         bool stretches) {
    if (picture_has_shape(&target->before, form, size)) {
        return true;
    }
    owned_picture old = target->before;
    target->before = (owned_picture){0};
    bool fitted = picture_fit(device, &target->before, form, size);
    if (fitted && stretches && old.picture.form == form) {
        picture_convert(device, &old.picture, &target->before.picture, CONVERT_COPY);
    } else if (fitted) {
        picture_clear(device, &target->before);
    }
    picture_free(device, &old);
    return fitted;
}

static bool fit_target(kept_target *target, const dio_plan_target *record, gpu *device,
                       uint32_t width, uint32_t height, dio_error *error) {
    data_shape shape = target_shape(record, width, height);
    uint32_t form = shape.format;
    if (target->record) {
        dio_image header;
        if (!texels_header(target->record, &header, error)) {
            return false;
        }
        shape = (data_shape){header.type == DIO_SAMPLE_F32 ? DIO_DATA_FORMAT_RGBA32F
                                                           : DIO_DATA_FORMAT_RGBA8,
                             {header.width, header.height, 1}};
        form = shape.format | DIO_TOP_FIRST;
    }
    if (shape_bytes(shape) > LIMIT_BUFFER_BYTES) {
        return FAIL(error, DIO_PAST_LIMIT, "target \"%.60s\" would be past the limit of %d bytes",
                    record->name, LIMIT_BUFFER_BYTES);
    }
    bool is_fresh = !picture_has_shape(&target->now, form, shape.size);
    bool stretches = !target->record && !(record->size[0] | record->size[1] | record->size[2]);
    if (!picture_fit(device, &target->now, form, shape.size) ||
        (target->has_previous && !fit_previous(target, device, form, shape.size, stretches))) {
        return FAIL_MEMORY(error);
    }
    if (is_fresh) {
        picture_clear(device, &target->now);
    }
    return true;
}

bool plan_start_frame(kept_plan *plan, gpu *device, double time, uint32_t width, uint32_t height,
                      dio_error *error) {
    bool restarts = !plan->has_run || time < plan->time;
    bool advances = !restarts && time > plan->time;
    plan->frame = restarts ? 0 : plan->frame + advances;
    if (restarts || advances) {
        plan->time_step = restarts ? FIRST_TIME_STEP : time - plan->time;
    }
    plan->time = time;
    plan->has_run = true;
    for (uint32_t i = 0; i < plan->record->target_count; i++) {
        kept_target *target = &plan->targets[i];
        if (restarts || !target->has_previous) {
            picture_free(device, &target->before);
        } else if (advances) {
            owned_picture last = target->now;
            target->now = target->before;
            target->before = last;
        }
        if (!fit_target(target, &plan->record->targets[i], device, width, height, error)) {
            return false;
        }
    }
    return true;
}
