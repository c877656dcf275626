#include "render/temporal/temporal.h"

#include <stdlib.h>

#include "render/dispatch.h"
#include "render/halton.h"
#include "render/post/enlarge.h"
#include "render/shade/shade.h"
#include "render/temporal/passes.h"

#include "claim.comp.h"
#include "find_flow.comp.h"
#include "generate.comp.h"
#include "upscale.comp.h"

// Up to this scale, three samples each way surround a block of output pixels with room to spare.
static const float NARROW_WINDOW_SCALE = 0.7f;

// What is known of a frame that was drawn.
typedef struct drawn_frame {
    Flow flow;
    View view; // At the output's size, and without jitter.
    float exposure;
    uint64_t revision;
    uint64_t cuts;
    bool is_upscaled;
    bool is_kept;
} drawn_frame;

// The buffers of one of the last two frames.
typedef struct frame_room {
    gpu_buffer *flow;
    gpu_buffer *history;
    gpu_buffer *color;
} frame_room;

struct temporal {
    const render_context *context;
    pass_timer *timer;
    drawn_frame earlier; // Zeroed, if the last frame followed none.
    drawn_frame last;
    frame_room rooms[2];
    uint32_t count; // Of the frames since it started afresh.
    gpu_buffer *small;
    gpu_buffer *claims;
};

temporal *temporal_new(const render_context *context, pass_timer *timer) {
    temporal *state = calloc(1, sizeof *state);
    if (state) {
        *state = (temporal){context, timer};
    }
    return state;
}

void temporal_free(temporal *state) {
    if (!state) {
        return;
    }
    gpu *device = state->context->device;
    for (size_t i = 0; i < COUNT_OF(state->rooms); i++) {
        gpu_buffer_free(device, state->rooms[i].flow);
        gpu_buffer_free(device, state->rooms[i].history);
        gpu_buffer_free(device, state->rooms[i].color);
    }
    gpu_buffer_free(device, state->small);
    gpu_buffer_free(device, state->claims);
    free(state);
}

void temporal_forget(temporal *state) {
    if (state) {
        state->earlier = state->last = (drawn_frame){0};
        state->count = 0;
    }
}

void temporal_drawn_size(const temporal *state, uint32_t size[2]) {
    size[0] = state->last.flow.width;
    size[1] = state->last.flow.height;
}

// The last frame's for an age of 0, and the earlier one's for 1.
static frame_room *room_of(temporal *state, uint32_t age) {
    return &state->rooms[(state->count + age) % 2];
}

static uint32_t drawn_side(uint32_t side, float scale, uint32_t most) {
    uint32_t scaled = MAX((uint32_t)lrintf(scale * (float)side), 1);
    return most > 0 ? MIN(scaled, most) : scaled;
}

static drawn_frame plan_frame(const stage *shown, const temporal_request *request) {
    const frame_view *view = &request->view;
    const stage_settings *settings = &shown->settings;
    float scale = request->upscales ? settings->effects.render_scale : 1;
    uint32_t width = drawn_side(view->width, scale, request->drawn_width);
    uint32_t height = drawn_side(view->height, scale, request->drawn_height);
    viewpoint place = camera_viewpoint(view->camera);
    lens optics = stage_lens(shown, view->camera, view->width, view->height);
    return (drawn_frame){
        .flow = {0, width, height,
                 .scale = {(float)width / (float)view->width, (float)height / (float)view->height}},
        .view = view_through(&place, &optics, 0),
        .exposure = settings->effects.exposure,
        .revision = shown->revision,
        .cuts = settings->cuts,
        .is_upscaled = request->upscales,
        .is_kept = request->keeps_frames,
    };
}

static bool has_same_output(const drawn_frame *a, const drawn_frame *b) {
    return a->view.width == b->view.width && a->view.height == b->view.height &&
           a->is_upscaled == b->is_upscaled;
}

static bool is_cut(const drawn_frame *before, const drawn_frame *frame) {
    return !has_same_output(before, frame) || before->cuts != frame->cuts ||
           before->view.orthographic != frame->view.orthographic;
}

static size_t color_bytes(const drawn_frame *frame) {
    return sizeof(uint32_t) * frame->view.width * frame->view.height;
}

static bool make_room(temporal *state, const drawn_frame *frame, bool is_direct) {
    gpu *device = state->context->device;
    frame_room *room = room_of(state, 0);
    size_t drawn_bytes = sizeof(uint32_t) * frame->flow.width * frame->flow.height;
    size_t bytes = color_bytes(frame);
    return gpu_buffer_fit(device, &room->flow, 2 * drawn_bytes, GPU_MEMORY_DEVICE) &&
           (is_direct || gpu_buffer_fit(device, &state->small, drawn_bytes, GPU_MEMORY_DEVICE)) &&
           (!frame->is_upscaled ||
            gpu_buffer_fit(device, &room->history, 2 * bytes, GPU_MEMORY_DEVICE)) &&
           (!frame->is_kept ||
            (gpu_buffer_fit(device, &room->color, bytes, GPU_MEMORY_DEVICE) &&
             gpu_buffer_fit(device, &state->claims, drawn_bytes, GPU_MEMORY_DEVICE)));
}

// For shaders that start from shaders/frame.glsl but read only their own pass.
static void run_in_rows(gpu *device, gpu_shader shader, gpu_address pass, uint32_t columns,
                        uint32_t rows) {
    gpu_address arguments[] = {0, pass};
    dispatch_rows(device, shader, arguments, sizeof arguments, columns, rows);
}

static void run_on_blocks(gpu *device, gpu_shader shader, gpu_address pass, const View *output) {
    run_in_rows(device, shader, pass, divide_up(output->width, 2), divide_up(output->height, 2));
}

static bool find_flow(temporal *state, const stage *shown, const moving_picture *drawn) {
    gpu *device = state->context->device;
    const drawn_frame *frame = &state->last;
    const drawn_frame *before = state->earlier.flow.pixels ? &state->earlier : frame;
    bool has_moved = before->revision != frame->revision && shown->drawn.items->count > 0;
    timer_pass(state->timer, "motion");
    FlowPass pass = {frame->flow,
                     before->flow,
                     drawn->depths,
                     has_moved ? geometry_history(shown->geometry) : 0,
                     before->view,
                     before->revision != frame->revision,
                     !frame->is_kept && drawn->shading.backdrop <= BACKDROP_TRANSPARENT};
    if (before == frame) {
        // With nothing to be hidden by, any readable picture serves: the first frame is all new.
        pass.earlier = (Flow){drawn->shading.samples, 1, 1};
    }
    uint32_t lines = stage_material_features(shown) & USES_LINES;
    uint32_t features = drawn->features & (HAS_ORTHOGRAPHIC_CAMERA | HAS_READY_SURFACES | HAS_HAZE);
    shade_run(device, GPU_SHADER(find_flow_comp, lines, features), &drawn->shading,
              gpu_scratch_copy(device, &pass, sizeof pass));
    return !has_moved || pass.item_history != 0;
}

static void upscale(temporal *state, uint32_t backdrop, gpu_address output) {
    gpu *device = state->context->device;
    const drawn_frame *frame = &state->last;
    bool resets = !state->earlier.flow.pixels;
    gpu_address next_history = gpu_buffer_address(room_of(state, 0)->history);
    UpscalePass pass = {
        .color = gpu_buffer_address(state->small),
        .flow = frame->flow,
        .output_color = output,
        .width = frame->view.width,
        .height = frame->view.height,
        .exposure_change = exp2f(CLAMP(frame->exposure - state->earlier.exposure, -16, 16)),
        .is_at_rest = frame->revision == state->earlier.revision,
        .history = resets ? next_history : gpu_buffer_address(room_of(state, 1)->history),
        .next_history = next_history,
        .resets = resets,
    };
    uint32_t window = MAX(frame->flow.scale.x, frame->flow.scale.y) > NARROW_WINDOW_SCALE ? 4 : 3;
    timer_pass(state->timer, "upscale");
    run_on_blocks(device, GPU_SHADER(upscale_comp, 0, 0, window, backdrop == BACKDROP_TRANSPARENT),
                  gpu_scratch_copy(device, &pass, sizeof pass), &frame->view);
}

static void take_turn(temporal *state, const drawn_frame *frame) {
    if (is_cut(&state->last, frame)) {
        temporal_forget(state);
    }
    state->earlier = state->last;
    state->last = *frame;
    uint32_t index = state->count++ % JITTER_CYCLE + 1;
    if (frame->is_upscaled) {
        state->last.flow.jitter = (vec2){halton(index, 2) - 0.5f, halton(index, 3) - 0.5f};
    }
}

static bool draw_real(temporal *state, frame_passes *passes, stage *shown,
                      const temporal_request *request, dio_error *error) {
    gpu *device = state->context->device;
    drawn_frame *frame = &state->last;
    Flow *flow = &frame->flow;
    bool is_direct = !frame->is_upscaled && flow->scale.x == 1 && flow->scale.y == 1;
    if (!make_room(state, frame, is_direct)) {
        return gpu_explain_failure(device, error);
    }
    const frame_room *room = room_of(state, 0);
    flow->pixels = gpu_buffer_address(room->flow);
    color_picture full = {gpu_buffer_address(frame->is_kept ? room->color : request->color),
                          frame->view.width, frame->view.height};
    color_picture small = {is_direct ? full.color : gpu_buffer_address(state->small), flow->width,
                           flow->height};
    dio_camera camera = camera_for_small_picture(request->view.camera, &full, &small);
    moving_picture drawn = {frame->is_upscaled, flow->jitter, flow->scale.y};
    color_request color = {.real_time = true, .color = small.color, .moving = &drawn};
    if (!frame_draw_color(passes, shown, &(frame_view){&camera, small.width, small.height}, &color,
                          error)) {
        return false;
    }
    if (!find_flow(state, shown, &drawn)) {
        return gpu_explain_failure(device, error);
    }
    if (frame->is_upscaled) {
        upscale(state, drawn.shading.backdrop, full.color);
    } else if (!is_direct) {
        timer_pass(state->timer, "enlarge");
        enlarge_record(device, &small, &full);
    }
    return true;
}

static void generate(temporal *state, gpu_address output) {
    gpu *device = state->context->device;
    const drawn_frame *frame = &state->last;
    GeneratePass pass = {
        .earlier_color = gpu_buffer_address(room_of(state, 1)->color),
        .later_color = gpu_buffer_address(room_of(state, 0)->color),
        .output_color = output,
        .claims = gpu_buffer_address(state->claims),
        .earlier = state->earlier.flow,
        .later = frame->flow,
        .width = frame->view.width,
        .height = frame->view.height,
    };
    gpu_address arguments = gpu_scratch_copy(device, &pass, sizeof pass);
    timer_pass(state->timer, "generate");
    gpu_barrier(device);
    gpu_buffer_fill(device, state->claims, 0,
                    sizeof(uint32_t) * frame->flow.width * frame->flow.height, 0);
    run_in_rows(device, GPU_SHADER(claim_comp, 0), arguments, frame->flow.width,
                frame->flow.height);
    run_on_blocks(device, GPU_SHADER(generate_comp, 0), arguments, &frame->view);
}

// Whether the last frame is the one that is asked for.
static bool is_drawn(const drawn_frame *last, const drawn_frame *frame,
                     const temporal_request *request) {
    bool is_same = last->revision == frame->revision && last->flow.width == frame->flow.width;
    return last->is_kept && frame->is_kept && has_same_output(last, frame) &&
           (request->repeats || (request->generates && is_same));
}

bool temporal_draw(temporal *state, frame_passes *passes, stage *shown,
                   const temporal_request *request, dio_error *error) {
    gpu *device = state->context->device;
    drawn_frame frame = plan_frame(shown, request);
    if (!is_drawn(&state->last, &frame, request)) {
        take_turn(state, &frame);
        if (!draw_real(state, passes, shown, request, error)) {
            temporal_forget(state);
            return false;
        }
    }
    if (request->generates && state->earlier.is_kept) {
        generate(state, gpu_buffer_address(request->color));
    } else if (frame.is_kept) {
        gpu_barrier(device);
        gpu_buffer_copy(device, request->color, 0, room_of(state, 0)->color, 0,
                        color_bytes(&frame));
    }
    return true;
}
