// What a frame costs in a window by each way of getting it there. It needs a display.
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "diorama/diorama.h"
#include "timing.h"

enum {
    FRAMES = 120
};

// Only the backdrop is drawn, in another colour each time.
static bool show_frame(dio_target *target, int frame, dio_error *error) {
    dio_batch *batch = dio_batch_new(target);
    dio_set_environment(batch, &(dio_environment){.background_color = {(float)frame / FRAMES, 1}});
    if (!dio_submit(target, batch, error)) {
        return false;
    }
    dio_stats stats = {0};
    for (int step = 0; !stats.at_rest; step++) {
        if (!dio_seek_clock(target, 1e6 * frame + step, error)) {
            return false;
        }
        usleep(1000);
        dio_get_stats(target, &stats);
    }
    return true;
}

static bool measure(const char *way, dio_error *error) {
    setenv("DIORAMA_PRESENT", way, true);
    dio_options options = {.window = true,
                           .vsync = DIO_VSYNC_OFF,
                           .resolution = DIO_RESOLUTION_FULL,
                           .seekable_clock = true};
    dio_target *target = dio_open(&options, error);
    bool done = target && show_frame(target, 0, error);
    double start = cpu_milliseconds();
    for (int frame = 1; done && frame <= FRAMES; frame++) {
        done = show_frame(target, frame, error);
    }
    if (done) {
        double cost = (cpu_milliseconds() - start) / FRAMES;
        start = cpu_milliseconds();
        sleep(1);
        double resting = cpu_milliseconds() - start;
        dio_capabilities granted;
        dio_get_capabilities(target, &granted);
        printf("%-9s on %s, %ux%u: %.2f ms of CPU a frame, %.2f ms in a second at rest\n",
               granted.swapchain ? "swapchain" : "pixels", granted.display, granted.width,
               granted.height, cost, resting);
    }
    dio_close(target);
    return done;
}

int main(void) {
    dio_error error;
    if (!measure("pixels", &error) || !measure("swapchain", &error)) {
        printf("not measured: %s\n", error.message);
        return error.code == DIO_UNSUPPORTED ? EXIT_SUCCESS : EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
