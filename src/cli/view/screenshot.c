#include "screenshot.h"

#include <stdio.h>
#include <unistd.h>

bool screenshot_save(dio_target *target, const settings *chosen, char path[SCREENSHOT_PATH_BYTES],
                     dio_error *error) {
    unsigned number = 0;
    do {
        snprintf(path, SCREENSHOT_PATH_BYTES, "diorama-%04u.png", ++number);
    } while (access(path, F_OK) == 0);
    dio_frame frame = {0};
    dio_capture_options options = {.samples = (uint32_t)chosen->samples.number,
                                   .no_denoise = chosen->no_denoise.given};
    bool saved =
        dio_capture(target, &options, &frame, error) && dio_image_save(&frame.color, path, error);
    dio_frame_free(&frame);
    return saved;
}
