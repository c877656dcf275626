#include "target/options.h"

#include "base/error.h"
#include "base/limits.h"

bool options_check_size(uint32_t width, uint32_t height, dio_error *error) {
    bool too_large = width > LIMIT_PICTURE_SIDE || height > LIMIT_PICTURE_SIDE;
    if (too_large || width == 0 || height == 0) {
        return FAIL(error, too_large ? DIO_PAST_LIMIT : DIO_BAD_VALUE,
                    "the size is %ux%u, and each side must be from 1 to %d", width, height,
                    LIMIT_PICTURE_SIDE);
    }
    return true;
}

static bool check_choice(const char *field, unsigned value, unsigned last, dio_error *error) {
    return value <= last || FAIL(error, DIO_BAD_VALUE, "%s is %d, and must be from 0 to %u", field,
                                 (int)value, last);
}

bool options_check(const dio_options *options, dio_error *error) {
    if (options->threads > LIMIT_THREADS) {
        return FAIL(error, DIO_PAST_LIMIT, "%u threads were asked for, and the limit is %d",
                    options->threads, LIMIT_THREADS);
    }
    if (options->window + options->terminal + (options->sink.show != NULL) > 1) {
        return FAIL(error, DIO_BAD_VALUE, "only one of window, terminal and sink may be set");
    }
    if (!(options->max_fps == 0 || (options->max_fps >= 0.01f && options->max_fps <= 10000))) {
        return FAIL(error, DIO_BAD_VALUE, "max_fps is %g, and must be 0 or from 0.01 to 10,000",
                    (double)options->max_fps);
    }
    return check_choice("raster", options->raster, DIO_RASTER_HOST, error) &&
           check_choice("rays", options->rays, DIO_RAYS_NONE, error) &&
           check_choice("start", options->start, DIO_START_ON_DEMAND, error) &&
           check_choice("terminal_protocol", options->terminal_protocol, DIO_TERMINAL_BLOCKS,
                        error) &&
           check_choice("vsync", options->vsync, DIO_VSYNC_OFF, error) &&
           check_choice("color_space", options->color_space, DIO_COLOR_HDR, error) &&
           check_choice("resolution", options->resolution, DIO_RESOLUTION_ADAPTIVE, error) &&
           options_check_size(options->width, options->height, error);
}
