// Frames go to ffmpeg's standard input, and it writes into a file in memory. So it never sees the
// caller's path, and an encoding that fails or is killed leaves nothing on the disk.
#include "diorama/video.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/array.h"
#include "base/blob.h"
#include "base/error.h"
#include "base/limits.h"
#include "base/os/file.h"
#include "base/os/process.h"

typedef struct video_format {
    const char *extension;
    double highest_rate;
    const char *filter;
    const char *odd_size_filter;
    const char *arguments[20];
} video_format;

struct dio_video {
    process encoder;
    bool running;
    int encoded; // The file in memory.
    char encoded_path[64];
    char *path;
    dio_video_options options;
    uint64_t frame_count;
};

#define OVER_BLACK_IN_BT709 "format=gbrap,premultiply=inplace=1,scale=out_color_matrix=bt709,"

// One palette is made from all frames, so that still parts do not shimmer, and the ordered dither
// does not crawl as error diffusion would.
#define WITH_PALETTE                                                                               \
    "split[frames][census];[census]palettegen[palette];"                                           \
    "[frames][palette]paletteuse=dither=bayer:bayer_scale=4:diff_mode=rectangle"

// Every player reads H.264 with halved chroma, but that needs even sides.
static const video_format formats[] = {
    {".mp4",
     1000,
     OVER_BLACK_IN_BT709 "format=yuv420p",
     OVER_BLACK_IN_BT709 "format=yuv444p",
     {"-c:v", "libx264", "-crf", "18", "-colorspace", "bt709", "-color_primaries", "bt709",
      "-color_trc", "iec61966-2-1", "-movflags", "+faststart", "-f", "mp4"}},
    {".gif", 50, WITH_PALETTE, WITH_PALETTE, {"-loop", "0", "-f", "gif"}},
};

static const video_format *format_of(const char *path) {
    for (size_t i = 0; path && i < COUNT_OF(formats); i++) {
        if (path_has_extension(path, formats[i].extension)) {
            return &formats[i];
        }
    }
    return NULL;
}

bool dio_is_video_path(const char *path) {
    return format_of(path) != NULL;
}

static bool check_options(const dio_video_options *options, const video_format *format,
                          dio_error *error) {
    if (options->width - 1 >= LIMIT_PICTURE_SIDE || options->height - 1 >= LIMIT_PICTURE_SIDE) {
        return FAIL(error, DIO_BAD_VALUE, "the size is %ux%u, and each side must be from 1 to %d",
                    options->width, options->height, LIMIT_PICTURE_SIDE);
    }
    double rate = options->frames_per_second;
    if (!(rate >= 0.01 && rate <= format->highest_rate)) {
        return FAIL(error, DIO_BAD_VALUE, "%s holds from 0.01 to %g frames a second, not %g",
                    format->extension, format->highest_rate, rate);
    }
    return true;
}

static bool start_encoder(dio_video *video, const video_format *format, dio_error *error) {
    video->encoded = memfd_create("diorama-video", MFD_CLOEXEC);
    if (video->encoded < 0) {
        return FAIL(error, DIO_IO, "%s", strerror(errno));
    }
    snprintf(video->encoded_path, sizeof video->encoded_path, "/proc/%d/fd/%d", getpid(),
             video->encoded);

    const dio_video_options *options = &video->options;
    char size[32];
    char rate[32]; // As a fraction, which no locale spells differently.
    snprintf(size, sizeof size, "%ux%u", options->width, options->height);
    snprintf(rate, sizeof rate, "%.0f/1000", options->frames_per_second * 1000);
    bool odd = (options->width | options->height) & 1;
    const char *filter = odd ? format->odd_size_filter : format->filter;
    // clang-format off
    const char *arguments[48] = {
        "ffmpeg", "-loglevel", "error", "-y",
        "-f", "rawvideo", "-pixel_format", "rgba", "-video_size", size, "-framerate", rate,
        "-i", "pipe:0", "-filter_complex", filter};
    // clang-format on
    size_t count = 0;
    while (arguments[count]) {
        count++;
    }
    for (const char *const *argument = format->arguments; *argument; argument++) {
        arguments[count++] = *argument;
    }
    arguments[count] = video->encoded_path;
    video->running = process_start(&video->encoder, arguments, error);
    video->encoder.is_quiet = true;
    return video->running;
}

dio_video *dio_video_start(const char *path, const dio_video_options *options, dio_error *error) {
    const video_format *format = format_of(path);
    if (!format || !options) {
        error_set(error, DIO_BAD_ARGUMENT,
                  "a video needs a size and a path ending in .mp4 or .gif");
        return NULL;
    }
    dio_video *video = malloc(sizeof *video);
    char *copy = strdup(path);
    if (!video || !copy) {
        free(video);
        free(copy);
        (void)FAIL_MEMORY(error);
        return NULL;
    }
    *video = (dio_video){.encoded = -1, .path = copy, .options = *options};
    if (options->frames_per_second == 0) {
        video->options.frames_per_second = 30;
    }
    if (!check_options(&video->options, format, error) || !start_encoder(video, format, error)) {
        error_prefix(error, "%s", path);
        dio_video_cancel(video);
        return NULL;
    }
    return video;
}

static bool finish_encoder(dio_video *video, dio_error *error) {
    video->running = false;
    return process_finish(&video->encoder, error) || FAIL_AT(error, "%s", video->path);
}

static bool check_running(const dio_video *video, dio_error *error) {
    if (!video) {
        return FAIL(error, DIO_BAD_ARGUMENT, "the video is NULL");
    }
    return video->running || FAIL(error, DIO_IO, "%s: ffmpeg stopped early", video->path);
}

bool dio_video_add(dio_video *video, const dio_image *frame, dio_error *error) {
    if (!check_running(video, error)) {
        return false;
    }
    uint32_t width = video->options.width;
    uint32_t height = video->options.height;
    if (!frame || !frame->pixels || frame->width != width || frame->height != height ||
        frame->channels != 4 || frame->type != DIO_SAMPLE_U8) {
        return FAIL(error, DIO_BAD_ARGUMENT, "%s: a frame must be %ux%u, with four 8-bit channels",
                    video->path, width, height);
    }
    if (!process_write(&video->encoder, frame->pixels, (size_t)width * height * 4)) {
        return finish_encoder(video, error) && check_running(video, error);
    }
    video->frame_count++;
    return true;
}

static bool write_encoded(dio_video *video, dio_error *error) {
    if (video->frame_count == 0) {
        return FAIL(error, DIO_BAD_ARGUMENT, "%s: a video needs at least one frame", video->path);
    }
    if (!finish_encoder(video, error)) {
        return false;
    }
    const void *bytes = file_read(video->encoded_path, error);
    if (!bytes) {
        return FAIL_AT(error, "%s", video->path);
    }
    bool written = file_write(video->path, bytes, blob_size(bytes), error);
    blob_release(bytes);
    return written;
}

bool dio_video_finish(dio_video *video, dio_error *error) {
    bool written = check_running(video, error) && write_encoded(video, error);
    dio_video_cancel(video);
    return written;
}

void dio_video_cancel(dio_video *video) {
    if (!video) {
        return;
    }
    if (video->running) {
        process_kill(&video->encoder);
    }
    if (video->encoded >= 0) {
        close(video->encoded);
    }
    free(video->path);
    free(video);
}
