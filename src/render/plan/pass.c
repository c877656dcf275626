#include "render/plan/pass.h"

#include <string.h>

enum {
    GROUP_THREADS = 64,
    MOST_GROUPS = 1 << 15, // Along one side of a dispatch.
    MOST_ACROSS = MOST_GROUPS * GROUP_THREADS,
};

typedef struct pass_job {
    plan_run *run;
    gpu *device;
    kept_plan *plan;
    const planned_pass *planned;
    kept_pass *kept;
    Dio_Pass given;
    gpu_shader shader;
} pass_job;

bool plan_run_fail(const plan_run *run) {
    return gpu_explain_failure(run->shown->context->device, run->error);
}

pass_picture plan_picture_of(const plan_run *run, const kept_plan *plan, uint32_t picture) {
    if (picture < PLAN_COLOR) {
        return plan->targets[picture].now.picture;
    }
    return picture == PLAN_COLOR ? run->color
                                 : run->shown->plans.measured[picture - PLAN_DEPTH].picture;
}

bool pass_covers_output(const kept_plan *plan, const planned_pass *planned) {
    const shader_program *program = kept_pass_of(plan, planned)->program;
    return !program ||
           (program->kind == PROGRAM_IMAGE && planned->pass->blend <= DIO_PASS_BLEND_OPAQUE);
}

static Dio_Camera describe_camera(const plan_run *run, const dio_camera *camera) {
    viewpoint place = camera_viewpoint(camera);
    lens optics = stage_lens(run->shown, camera, run->view->width, run->view->height);
    vec2 size = {(float)optics.width, (float)optics.height};
    return (Dio_Camera){vec3_narrow(place.eye),
                        place.right,
                        vec3_scale(place.down, -1),
                        place.forward,
                        {optics.focal.x / size.x, optics.focal.y / size.y},
                        {optics.centre.x / size.x, 1 - optics.centre.y / size.y},
                        optics.orthographic};
}

// As Shadertoy has it: the sign of z says whether the button is down.
static vec4 describe_mouse(const dio_cursor *cursor, const Dio_Picture *drawn) {
    if (!cursor_was_used(cursor)) {
        return (vec4){0};
    }
    vec2 size = {(float)drawn->width, (float)drawn->height};
    float sign = cursor->down ? 1 : -1;
    return (vec4){cursor->position[0] * size.x, (1 - cursor->position[1]) * size.y,
                  sign * cursor->pressed_at[0] * size.x, (cursor->pressed_at[1] - 1) * size.y};
}

static void describe_frame(pass_job *job) {
    const plan_run *run = job->run;
    const dio_plan_pass *pass = job->planned->pass;
    const dio_camera *camera = frame_view_camera(run->view);
    Dio_Pass *given = &job->given;
    given->frame = job->plan->frame;
    given->time = (float)job->plan->time;
    given->time_step = (float)job->plan->time_step;
    given->camera = describe_camera(run, camera);
    given->previous_camera = describe_camera(run, previous_camera_of(run));
    given->mouse = describe_mouse(&run->shown->plans.cursor, &given->drawn);
    given->low = vec3_min(vec3_from(pass->low), vec3_from(pass->high));
    given->high = vec3_max(vec3_from(pass->low), vec3_from(pass->high));
    for (uint32_t i = 0; i < pass->parameter_count; i++) {
        given->parameters[i] = pass->parameters[i];
    }
}

static bool find_channel(pass_job *job, uint32_t index, pass_picture *picture) {
    plan_run *run = job->run;
    render_plans *plans = &run->shown->plans;
    const dio_plan_channel *channel = &job->planned->pass->channels[index];
    uint32_t named = job->planned->channels[index];
    if (channel->texture.id) {
        return resources_texture(&plans->resources, run->shown->context, run->shown->layers,
                                 job->kept->sources[index], picture, run->error);
    }
    if (channel->buffer.id) {
        *picture = plans->resources.buffers.at[job->kept->sources[index]].picture;
    } else if (channel->previous) {
        *picture = job->plan->targets[named].before.picture;
    } else if (named == PLAN_COLOR && job->planned->output == PLAN_COLOR) {
        *picture = plans->spare.picture;
    } else if (named != PLAN_NOTHING) {
        *picture = plan_picture_of(run, job->plan, named);
    }
    return true;
}

// Only the levels of a texture that the host uploaded are kept from one pass to the next.
static bool bind_levels(pass_job *job, uint32_t index, pass_picture *picture) {
    pass_resources *resources = &job->run->shown->plans.resources;
    picture_levels *levels = &resources->levels[index];
    levels->made_of = (pass_picture){0};
    if (job->planned->pass->channels[index].texture.id) {
        read_texture *texture = &resources->textures.at[job->kept->sources[index]];
        if (texture->copy.picture.place.texels == picture->place.texels) {
            levels = picture->form & DIO_CUBE ? &texture->cube_levels : &texture->levels;
        }
    }
    if (!levels_update(job->device, levels, picture)) {
        return plan_run_fail(job->run);
    }
    picture->form |= DIO_MIPMAP;
    job->given.levels[index] = gpu_buffer_address(levels->block);
    return true;
}

static bool bind_channels(pass_job *job) {
    const dio_plan_pass *pass = job->planned->pass;
    gpu_address nothing = gpu_scratch_copy(job->device, &(uint64_t){0}, sizeof(uint64_t));
    for (uint32_t i = 0; i < DIO_CHANNELS; i++) {
        pass_picture picture = {{.texels = nothing}, DIO_ABSENT};
        if (i < pass->channel_count) {
            const dio_plan_channel *channel = &pass->channels[i];
            if (!find_channel(job, i, &picture)) {
                return false;
            }
            bool is_there = picture.form != DIO_ABSENT;
            picture = is_there && channel->cube ? picture_as_cube(picture) : picture;
            if (is_there && channel->mipmap && !bind_levels(job, i, &picture)) {
                return false;
            }
            uint32_t wrap = picture.form & DIO_PANORAMA ? DIO_PLAN_WRAP_REPEAT : channel->wrap;
            bool nearest = channel->nearest || (picture.form & DIO_LAYOUT_BITS) == DIO_WORD;
            picture.form |= wrap << DIO_WRAP_SHIFT | (nearest ? DIO_NEAREST : 0) |
                            (channel->writes ? DIO_WRITABLE : 0);
        }
        job->given.channels[i] = picture.place;
        job->shader.constants[i / 4] |= (picture.form & 255) << 8 * (i % 4);
        job->shader.constants[4] |= picture.form >> 8 << 4 * i;
    }
    return true;
}

static void dispatch(const pass_job *job, uint32_t groups_x, uint32_t groups_y) {
    gpu_address given = gpu_scratch_copy(job->device, &job->given, sizeof job->given);
    gpu_dispatch(job->device, job->shader, &given, sizeof given, groups_x, groups_y);
}

// ---- Pixels

// In shares of the picture from its bottom left corner, and in depth.
static box proxy_in_picture(const Dio_Pass *given) {
    const Dio_Camera *camera = &given->camera;
    box bounds = {dvec3_widen(given->low), dvec3_widen(given->high)};
    box seen = BOX_EMPTY;
    for (int i = 0; i < 8; i++) {
        vec3 offset = vec3_sub(vec3_narrow(box_corner(bounds, i)), camera->eye);
        float depth = vec3_dot(offset, camera->forward);
        float scale = camera->orthographic ? 1 : 1 / MAX(depth, 1e-9f);
        seen = box_include(
            seen,
            (dvec3){camera->centre.x + camera->scale.x * scale * vec3_dot(offset, camera->right),
                    camera->centre.y + camera->scale.y * scale * vec3_dot(offset, camera->up),
                    depth});
    }
    if (seen.high.z <= 0) {
        return (box){0};
    }
    return seen.low.z > 0 ? seen : (box){{0}, {1, 1}};
}

static void draw_pixels(pass_job *job) {
    Dio_Pass *given = &job->given;
    box area = {{0}, {1, 1}};
    if (job->kept->program->kind == PROGRAM_PROXY) {
        area = proxy_in_picture(given);
        given->depths = plan_picture_of(job->run, job->plan, PLAN_DEPTH).place;
    }
    given->first[0] = (uint32_t)(fmin(fmax(area.low.x, 0), 1) * given->drawn.width);
    given->first[1] = (uint32_t)(fmin(fmax(area.low.y, 0), 1) * given->drawn.height);
    given->end[0] = (uint32_t)ceil(fmin(fmax(area.high.x, 0), 1) * given->drawn.width);
    given->end[1] = (uint32_t)ceil(fmin(fmax(area.high.y, 0), 1) * given->drawn.height);
    if (given->first[0] < given->end[0] && given->first[1] < given->end[1]) {
        dispatch(job, divide_up(given->end[0] - given->first[0], DIO_GROUP_SIDE),
                 divide_up(given->end[1] - given->first[1], DIO_GROUP_SIDE));
    }
}

// ---- Threads

static void count_threads(pass_job *job) {
    const dio_plan_pass *pass = job->planned->pass;
    uint32_t *count = job->given.end;
    memcpy(count, pass->threads, sizeof pass->threads);
    for (uint32_t i = 0; !(count[0] | count[1] | count[2]) && i < pass->channel_count; i++) {
        const Dio_Picture *written = &job->given.channels[i];
        if (pass->channels[i].writes) {
            memcpy(count, (uint32_t[]){written->width, written->height, written->depth},
                   sizeof pass->threads);
        }
    }
    count[0] = count[0] | count[1] | count[2] ? count[0] : job->given.vertex_count;
    for (int axis = 0; axis < 3; axis++) {
        count[axis] = MAX(count[axis], 1);
    }
}

static bool compute(pass_job *job) {
    Dio_Pass *given = &job->given;
    kept_pass *kept = job->kept;
    geometry *shapes = job->run->shown->geometry;
    given->vertex_count = kept->vertex_count;
    given->vertices = kept->mesh == SCENE_NONE
                          ? gpu_scratch_copy(job->device, &(Dio_Tally){0}, sizeof(Dio_Tally))
                          : geometry_begin_generating(shapes, kept->mesh);
    count_threads(job);
    uint32_t rows = given->end[1] * given->end[2];
    for (given->first[1] = 0; given->first[1] < rows; given->first[1] += MOST_GROUPS) {
        for (given->first[0] = 0; given->first[0] < given->end[0]; given->first[0] += MOST_ACROSS) {
            uint32_t across = MIN(given->end[0] - given->first[0], MOST_ACROSS);
            dispatch(job, divide_up(across, GROUP_THREADS),
                     MIN(rows - given->first[1], MOST_GROUPS));
        }
    }
    job->run->stage_is_stale |= kept->mesh != SCENE_NONE;
    return kept->mesh == SCENE_NONE || geometry_end_generating(shapes, kept->mesh);
}

// A pass that draws over `color` reads a copy, since other pixels are being written meanwhile.
static bool copy_color(const pass_job *job) {
    const pass_picture *color = &job->run->color;
    owned_picture *spare = &job->run->shown->plans.spare;
    if (job->planned->output != PLAN_COLOR || !planned_pass_reads(job->planned, PLAN_COLOR)) {
        return true;
    }
    uint32_t size[3] = {color->place.width, color->place.height, 1};
    if (!picture_fit(job->device, spare, color->form, size)) {
        return false;
    }
    picture_convert(job->device, color, &spare->picture, CONVERT_COPY);
    return true;
}

bool pass_record(plan_run *run, kept_plan *plan, const planned_pass *planned) {
    kept_pass *kept = (kept_pass *)kept_pass_of(plan, planned);
    pass_job job = {run,  run->shown->context->device,
                    plan, planned,
                    kept, .shader = program_shader(kept->program)};
    pass_picture drawn =
        planned->output == PLAN_NOTHING
            ? picture_at(0, DIO_ABSENT, (uint32_t[]){run->view->width, run->view->height, 1})
            : plan_picture_of(run, plan, planned->output);
    job.given.drawn = drawn.place;
    job.shader.constants[2] = drawn.form;
    job.shader.constants[3] = planned->pass->blend;
    if (!copy_color(&job) ||
        !guard_watch(run->shown->context->guard, kept->program, &job.given.guard)) {
        return plan_run_fail(run);
    }
    if (!bind_channels(&job)) {
        return false;
    }
    describe_frame(&job);
    gpu_barrier(job.device);
    if (kept->program->kind == PROGRAM_COMPUTE) {
        return compute(&job) || plan_run_fail(run);
    }
    draw_pixels(&job);
    return true;
}
