// diorama render: pictures, videos and measurements.
#include <unistd.h>

#include "commands.h"
#include "outputs.h"
#include "paths.h"
#include "progress.h"
#include "stage.h"
#include "supervisor.h"
#include "text.h"

#define DEFAULT_SECONDS_A_FRAME 600

static bool check(const settings *chosen, dio_error *error) {
    if (chosen->turntable.given && !chosen->frames.given) {
        return FAIL(error, "--turntable needs --frames");
    }
    return outputs_check(chosen, error) && stage_check(chosen, error);
}

// The path tracer keeps its samples, so a still can be drawn in steps that a bar can follow.
static bool trace_in_steps(stage *set, const dio_capture_options *options, dio_error *error) {
    enum {
        STEPS = 16
    };
    uint32_t total = options->samples ? options->samples : DIO_PATH_SAMPLES;
    progress bar = progress_start(total, "samples");
    bool traced = true;
    for (uint32_t step = 1; traced && bar.shown && step <= STEPS; step++) {
        dio_capture_options part = {.samples = (total * step + STEPS - 1) / STEPS,
                                    .no_denoise = true};
        dio_frame frame = {0};
        traced = dio_capture(set->target, &part, &frame, error);
        dio_frame_free(&frame);
        progress_show(&bar, part.samples);
    }
    progress_erase(&bar);
    return traced;
}

static bool capture(stage *set, long number, const dio_capture_options *options, dio_frame *frame,
                    dio_error *error) {
    const settings *chosen = set->chosen;
    double time = chosen->time.number + (double)number / chosen->fps.number;
    bool is_slow_still = chosen->path_trace.given && !options->no_color &&
                         chosen->frames.number == 1 && !path_has_name(chosen->output.text);
    return stage_advance(set, time, (double)number / chosen->frames.number, error) &&
           (!is_slow_still || trace_in_steps(set, options, error)) &&
           dio_capture(set->target, options, frame, error);
}

static bool draw_frames(stage *set, outputs *files, const progress *bar, dio_error *error) {
    dio_capture_options options = outputs_capture_options(set->chosen);
    dio_frame frame = {0};
    bool drawn = true;
    if (options.motion) { // The first frame needs one before it to have moved from.
        dio_capture_options unseen = {.motion = true, .no_color = true};
        drawn = capture(set, -1, &unseen, &frame, error);
        dio_frame_free(&frame);
    }
    for (long number = 0; drawn && number < (long)set->chosen->frames.number; number++) {
        drawn = capture(set, number, &options, &frame, error) &&
                outputs_write(files, &frame, number, error);
        dio_frame_free(&frame);
        progress_show(bar, (size_t)number + 1);
    }
    progress_erase(bar);
    return drawn;
}

// Draws one input, or all of them as one scene.
static bool draw_scene(stage *set, size_t index, const progress *bar, dio_error *error) {
    const settings *chosen = set->chosen;
    size_t count = outputs_are_per_input(chosen) ? chosen->input_count > 0 : chosen->input_count;
    outputs files;
    set->home.target = set->target;
    if (!stage_fill(set, chosen->inputs + index, count, error) ||
        !outputs_start(&files, chosen, index, error)) {
        return false;
    }
    bool drawn = (outputs_are_pages(chosen) ? outputs_write_page(&files, set->target, error)
                                            : draw_frames(set, &files, bar, error)) &&
                 dio_record_stop(set->target, error);
    return outputs_finish(&files, drawn, error);
}

// What each worker has a copy of.
typedef struct workbench {
    settings chosen;
    stage set;
} workbench;

static bool open_in_worker(void *context, uint32_t threads, dio_log log, dio_error *error) {
    workbench *own = context;
    if (threads < chosen_threads(&own->chosen)) {
        own->chosen.threads.number = threads;
        size_lavapipe(threads, true);
    }
    return stage_open(&own->set, &own->chosen, DIO_START_NOW, log, error);
}

static bool draw_in_worker(void *context, size_t index, dio_error *error) {
    return draw_scene(&((workbench *)context)->set, index, &(progress){0}, error);
}

static void close_in_worker(void *context) {
    stage_close(&((workbench *)context)->set);
}

static bool run_supervised(const settings *chosen, dio_error *error) {
    double machine_bytes = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    size_t count = outputs_scene_count(chosen);
    job_list jobs = {
        .count = count,
        .names = count == chosen->input_count ? chosen->inputs : (const char *const[]){"the scene"},
        .time_limit = chosen->time_limit.given ? chosen->time_limit.number
                                               : DEFAULT_SECONDS_A_FRAME * chosen->frames.number,
        .memory_limit =
            chosen->memory_limit.given ? chosen->memory_limit.number * 1e6 : machine_bytes / 2,
        .threads = chosen_threads(chosen),
        .calls = {&(workbench){*chosen}, open_in_worker, draw_in_worker, close_in_worker},
    };
    return supervise(&jobs, error);
}

static bool run(const settings *chosen, dio_error *error) {
    if (!outputs_check_writable(chosen, error)) {
        return false;
    }
    if (outputs_are_per_input(chosen) || chosen->time_limit.given || chosen->memory_limit.given) {
        return run_supervised(chosen, error);
    }
    stage set;
    progress bar = progress_start((size_t)chosen->frames.number, "frames");
    bool drawn = stage_open(&set, chosen, DIO_START_BACKGROUND, (dio_log){0}, error) &&
                 draw_scene(&set, 0, &bar, error);
    stage_close(&set);
    return drawn;
}

const command render_command = {
    .name = "render",
    .operands = "[INPUT...] -o OUT",
    .summary = "Draws models to a picture or a video",
    .details = "Several inputs make one scene, and none makes the showcase. With {name} in OUT,\n"
               "each input makes its own picture, and one that fails does not stop the rest.\n\n"
               "  diorama render robot.glb -o robot.png\n"
               "  diorama render robot.glb --turntable --frames 120 -o robot.mp4\n"
               "  diorama render *.glb --size 256x256 -o 'thumbnails/{name}.webp'\n",
    .option_groups = OPTIONS_OUTPUT | OPTIONS_INPUT | OPTIONS_CAMERA | OPTIONS_LOOK |
                     OPTIONS_DEVICE | OPTIONS_RECORD,
    .check = check,
    .run = run,
};
