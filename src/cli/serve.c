// diorama serve: shows the inputs in browsers until it is interrupted.
#include <signal.h>

#include "commands.h"
#include "content.h"
#include "paths.h"
#include "progress.h"
#include "stage.h"
#include "text.h"

// In nanoseconds. Pages fill in the frames between ticks.
static const long TICK_PERIOD = 1000000000 / 30;

static void take_events(dio_target *target, module *program) {
    dio_event event;
    while (dio_poll_event(target, &event)) {
        module_handle(program, &event);
        if (event.kind == DIO_EVENT_VIEWER) {
            fprintf(stderr, "viewer %u %s\n", event.viewer, event.down ? "joined" : "left");
        }
    }
}

static bool tick(dio_target *target, module *program, double time, dio_error *error) {
    dio_error refusal;
    if (!module_tick(program, time, &refusal)) {
        report(refusal.message);
    }
    dio_batch *batch = dio_batch_new(target);
    dio_tick(batch, time);
    return dio_submit(target, batch, error);
}

static bool play(dio_target *target, const content *loaded, const sigset_t *endings,
                 dio_error *error) {
    double started = seconds_now();
    while (sigtimedwait(endings, NULL, &(struct timespec){0, TICK_PERIOD}) < 0) {
        take_events(target, loaded->program);
        if ((loaded->is_animated || module_is_awake(loaded->program)) &&
            !tick(target, loaded->program, loaded->time + seconds_now() - started, error)) {
            return false;
        }
    }
    return true;
}

static bool run(const settings *chosen, dio_error *error) {
    content loaded = {0};
    dio_options options = target_options(chosen);
    options.serve = chosen->port.number > 0 ? (uint32_t)chosen->port.number : DIO_ANY_PORT;
    options.bind = chosen->bind.text;
    options.free_camera = true;
    options.title = chosen->input_count ? path_file_name(chosen->inputs[0]) : NULL;

    // Threads inherit the mask. It is lifted while the files load, so that Ctrl-C ends that too.
    sigset_t endings;
    sigemptyset(&endings);
    sigaddset(&endings, SIGINT);
    sigaddset(&endings, SIGTERM);
    sigprocmask(SIG_BLOCK, &endings, NULL);
    dio_target *target = dio_open(&options, error);
    sigprocmask(SIG_UNBLOCK, &endings, NULL);
    dio_batch *scene =
        target ? content_load(&loaded, chosen, (module_home){target}, options.log, error) : NULL;
    sigprocmask(SIG_BLOCK, &endings, NULL);

    bool served = scene && dio_submit(target, scene, error);
    if (served) {
        puts(dio_get_url(target));
        fflush(stdout);
        served = play(target, &loaded, &endings, error) && dio_record_stop(target, error);
    }
    content_free(&loaded);
    dio_close(target);
    return served;
}

const command serve_command = {
    .name = "serve",
    .operands = "[INPUT...]",
    .summary = "Shows models in browsers",
    .details = "It prints the address to open, and runs until it is interrupted.\n\n"
               "  diorama serve robot.glb\n"
               "  ssh -L 8080:127.0.0.1:8080 workstation diorama serve robot.glb\n",
    .option_groups = OPTIONS_SERVE | OPTIONS_INPUT | OPTIONS_CAMERA | OPTIONS_LOOK |
                     OPTIONS_DEVICE | OPTIONS_RECORD,
    .check = stage_check,
    .run = run,
};
