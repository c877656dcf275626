// Captures that another process reads from shared memory.
#include <limits.h>
#include <string.h>
#include <sys/mman.h>

#include "base/error.h"
#include "base/os/file.h"
#include "diorama/capture.h"

static bool is_shared_name(const char *name) {
    return name && name[0] == '/' && name[1] && !strchr(name + 1, '/') && strlen(name) <= NAME_MAX;
}

bool dio_capture_shared(dio_target *target, const dio_capture_options *options, const char *name,
                        uint32_t size[2], dio_error *error) {
    if (!is_shared_name(name)) {
        return FAIL(error, DIO_BAD_ARGUMENT,
                    "\"%.64s\" cannot name shared memory: give a slash and 1 to %d other bytes",
                    name ? name : "", NAME_MAX - 1);
    }
    dio_capture_options color = {.real_time = options && options->real_time,
                                 .samples = options ? options->samples : 0,
                                 .no_denoise = options && options->no_denoise};
    dio_frame frame;
    if (!dio_capture(target, &color, &frame, error)) {
        return false;
    }
    const dio_image *image = &frame.color;
    bool written =
        file_write_shared(name, image->pixels, (size_t)4 * image->width * image->height, error);
    if (written && size) {
        size[0] = image->width;
        size[1] = image->height;
    }
    dio_frame_free(&frame);
    return written;
}

void dio_remove_shared(const char *name) {
    if (is_shared_name(name)) {
        shm_unlink(name);
    }
}
