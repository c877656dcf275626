#include "stream/plan.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/array.h"
#include "base/error.h"
#include "base/vector.h"
#include "stream/schema.h"

static const char *const SCENE_PICTURES[] = {"color", "depth", "normals", "ids", "motion"};

static uint32_t texel_bytes(dio_data_format format) {
    if (format == DIO_DATA_FORMAT_RGBA32F) {
        return 16;
    }
    return format == DIO_DATA_FORMAT_RGBA16F ? 8 : 4;
}

static data_shape shape_of(dio_data_format format, const uint32_t size[3], uint32_t width,
                           uint32_t height) {
    return size[0] | size[1] | size[2]
               ? (data_shape){format, {MAX(size[0], 1), MAX(size[1], 1), MAX(size[2], 1)}}
               : (data_shape){format, {MAX(width, 1), MAX(height, 1), 1}};
}

data_shape buffer_shape(const dio_buffer_data *buffer) {
    dio_data_format format = buffer->format ? buffer->format : DIO_DATA_FORMAT_R32U;
    return shape_of(format, buffer->size, buffer->byte_count / texel_bytes(format), 1);
}

data_shape target_shape(const dio_plan_target *target, uint32_t width, uint32_t height) {
    return shape_of(target->format ? target->format : DIO_DATA_FORMAT_RGBA16F, target->size,
                    (uint32_t)lroundf((float)width * target->scale),
                    (uint32_t)lroundf((float)height * target->scale));
}

double shape_bytes(data_shape shape) {
    return (double)shape.size[0] * shape.size[1] * shape.size[2] * texel_bytes(shape.format);
}

// ---- Names

static uint32_t find_picture(const dio_render_plan *plan, const char *name) {
    for (size_t i = 0; i < COUNT_OF(SCENE_PICTURES); i++) {
        if (strcmp(SCENE_PICTURES[i], name) == 0) {
            return (uint32_t)(PLAN_COLOR + i);
        }
    }
    for (uint32_t i = 0; i < plan->target_count; i++) {
        if (strcmp(plan->targets[i].name, name) == 0) {
            return i;
        }
    }
    return PLAN_NOTHING;
}

static bool resolve(const dio_render_plan *plan, const char *name, uint32_t *picture,
                    dio_error *error) {
    *picture = find_picture(plan, name);
    if (*picture != PLAN_NOTHING || !*name) {
        return true;
    }
    char known[200] = "";
    for (uint32_t i = 0; i < plan->target_count; i++) {
        size_t used = strlen(known);
        snprintf(known + used, sizeof known - used, "%s, ", plan->targets[i].name);
    }
    return FAIL(error, DIO_BAD_KEY,
                "\"%.60s\" is unknown; there are %scolor, depth, normals, ids and motion", name,
                known);
}

static bool check_target(const dio_render_plan *plan, uint32_t index, dio_error *error) {
    const dio_plan_target *target = &plan->targets[index];
    if (find_picture(plan, target->name) != index) {
        return FAIL(error, DIO_BAD_VALUE, "the name is taken");
    }
    double bytes = shape_bytes(target_shape(target, 1, 1));
    return bytes <= LIMIT_BUFFER_BYTES ||
           FAIL(error, DIO_PAST_LIMIT, "size asks for %.0f bytes, and the limit is %d", bytes,
                LIMIT_BUFFER_BYTES);
}

static bool resolve_channel(const dio_render_plan *plan, const dio_plan_channel *channel,
                            uint32_t *picture, dio_error *error) {
    if ((*channel->name != 0) + (channel->texture.id != 0) + (channel->buffer.id != 0) > 1) {
        return FAIL(error, DIO_BAD_VALUE, "it may have only one of a name, a texture and a buffer");
    }
    if (!resolve(plan, channel->name, picture, error)) {
        return false;
    }
    if ((channel->previous || channel->writes) && *picture >= PLAN_COLOR) {
        return FAIL(error, DIO_BAD_VALUE, "%s is only for the plan's own targets",
                    channel->writes ? "writes" : "previous");
    }
    return !(channel->previous && channel->writes) ||
           FAIL(error, DIO_BAD_VALUE, "the previous frame cannot be written");
}

static bool check_output(const planned_pass *planned, dio_error *error) {
    uint32_t output = planned->output;
    if (output > PLAN_COLOR && output != PLAN_NOTHING) {
        return FAIL(error, DIO_BAD_VALUE, "output \"%s\" can only be read", planned->pass->output);
    }
    if (planned->point == DIO_PASS_POINT_BEFORE_SCENE &&
        (output == PLAN_COLOR || planned_pass_reads(planned, PLAN_COLOR))) {
        return FAIL(error, DIO_BAD_VALUE,
                    "it runs before the scene, when there is no color; give it a target");
    }
    return output >= PLAN_COLOR || !planned_pass_reads(planned, output) ||
           FAIL(error, DIO_CYCLE, "it reads its own output \"%.60s\"; read the previous frame's",
                planned->pass->output);
}

static bool resolve_pass(const dio_render_plan *plan, const dio_plan_pass *pass, bool computes,
                         planned_pass *planned, dio_error *error) {
    bool is_early = pass->mesh.id || !pass->shader.id;
    *planned = (planned_pass){pass, is_early ? DIO_PASS_POINT_BEFORE_SCENE : pass->point};
    if (computes ? *pass->output != 0 : pass->mesh.id != 0) {
        return FAIL(error, DIO_BAD_VALUE, "%s",
                    computes ? "a compute shader has no output, and writes through its channels"
                             : "only a compute shader makes a mesh");
    }
    for (uint32_t i = 0; i < pass->channel_count; i++) {
        if (!resolve_channel(plan, &pass->channels[i], &planned->channels[i], error)) {
            return FAIL_AT(error, "channels[%u]", i);
        }
    }
    if (!resolve(plan, *pass->output || computes ? pass->output : "color", &planned->output,
                 error)) {
        return FAIL_AT(error, "output");
    }
    return check_output(planned, error);
}

bool planned_pass_writes(const planned_pass *planned, uint32_t picture) {
    bool writes = planned->output == picture;
    for (uint32_t i = 0; i < planned->pass->channel_count; i++) {
        writes |= planned->channels[i] == picture && planned->pass->channels[i].writes;
    }
    return writes;
}

bool planned_pass_reads(const planned_pass *planned, uint32_t picture) {
    bool reads = false;
    for (uint32_t i = 0; i < planned->pass->channel_count; i++) {
        const dio_plan_channel *channel = &planned->pass->channels[i];
        reads |= planned->channels[i] == picture && !channel->previous && !channel->writes;
    }
    return reads;
}

// ---- Order

typedef struct sorter {
    const dio_render_plan *plan;
    planned_pass listed[LIMIT_PLAN_PASSES];
    bool is_open[LIMIT_PLAN_PASSES];
    bool is_placed[LIMIT_PLAN_PASSES];
    planned_pass *next;
    dio_error *error;
} sorter;

static bool place(sorter *work, uint32_t index);

// Places the passes that write a channel's target, and must come before that channel's own pass.
// NOLINTNEXTLINE(misc-no-recursion): it goes as deep as there are passes.
static bool place_writers(sorter *work, uint32_t user, uint32_t picture, bool only_earlier) {
    const planned_pass *planned = &work->listed[user];
    const char *target = work->plan->targets[picture].name;
    bool is_written = false;
    for (uint32_t i = 0; i < work->plan->pass_count; i++) {
        const planned_pass *writer = &work->listed[i];
        bool writes = planned_pass_writes(writer, picture);
        is_written |= writes;
        if (!writes || (only_earlier && (i >= user || writer->point != planned->point))) {
            continue;
        }
        if (writer->point < planned->point) {
            return FAIL(work->error, DIO_BAD_VALUE,
                        "pass \"%.60s\" reads \"%.60s\", which pass \"%.60s\" writes later, at %s",
                        planned->pass->name, target, writer->pass->name,
                        pass_point_enum.names[writer->point]);
        }
        if (work->is_open[i]) {
            return FAIL(work->error, DIO_CYCLE,
                        "pass \"%.60s\" needs \"%.60s\" from pass \"%.60s\", which needs it in "
                        "turn; let one read the previous frame",
                        planned->pass->name, target, writer->pass->name);
        }
        if (!place(work, i)) {
            return false;
        }
    }
    return is_written ||
           FAIL(work->error, DIO_BAD_VALUE, "pass \"%.60s\" reads \"%.60s\", which no pass writes",
                planned->pass->name, target);
}

// NOLINTNEXTLINE(misc-no-recursion): likewise.
static bool place(sorter *work, uint32_t index) {
    const planned_pass *planned = &work->listed[index];
    if (work->is_placed[index]) {
        return true;
    }
    work->is_open[index] = true;
    for (uint32_t target = 0; target < work->plan->target_count; target++) {
        bool writes = planned_pass_writes(planned, target);
        if ((writes || planned_pass_reads(planned, target)) &&
            !place_writers(work, index, target, writes)) {
            return false;
        }
    }
    work->is_open[index] = false;
    work->is_placed[index] = true;
    *work->next++ = *planned;
    return true;
}

bool plan_make_schedule(const dio_render_plan *plan, const bool *computes, plan_schedule *schedule,
                        dio_error *error) {
    sorter work = {plan, .next = schedule->passes, .error = error};
    for (uint32_t i = 0; i < plan->target_count; i++) {
        if (!check_target(plan, i, error)) {
            return FAIL_AT(error, "target \"%.60s\"", plan->targets[i].name);
        }
    }
    for (uint32_t i = 0; i < plan->pass_count; i++) {
        if (!resolve_pass(plan, &plan->passes[i], computes[i], &work.listed[i], error)) {
            return FAIL_AT(error, "pass \"%.60s\"", plan->passes[i].name);
        }
    }
    // The points are numbered from the last.
    for (int point = DIO_PASS_POINT_BEFORE_SCENE; point >= 0; point--) {
        for (uint32_t i = 0; i < plan->pass_count; i++) {
            if ((int)work.listed[i].point == point && !place(&work, i)) {
                return false;
            }
        }
    }
    return resolve(plan, plan->show, &schedule->shown, error) || FAIL_AT(error, "show");
}
