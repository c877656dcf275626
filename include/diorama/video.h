// Video files, encoded by the ffmpeg program, which must be on the PATH.
#pragma once

#include "diorama/image.h"

typedef struct dio_video dio_video;

typedef struct dio_video_options {
    uint32_t width;
    uint32_t height;
    double frames_per_second; // 30 by default. A GIF can show at most 50.
} dio_video_options;

// Whether the path's extension names a video: .mp4 (H.264) or .gif.
DIO_API bool dio_is_video_path(const char *path);

// Starts a video, which dio_video_finish or dio_video_cancel must end. An MP4 has no alpha, so its
// frames are shown over black; a GIF's pixels are either opaque or absent.
DIO_API dio_video *dio_video_start(const char *path, const dio_video_options *options,
                                   dio_error *error);

// Adds a frame of the video's size, with four 8-bit channels.
DIO_API bool dio_video_add(dio_video *video, const dio_image *frame, dio_error *error);

// Writes the file, which appears whole or not at all, and frees the video either way.
DIO_API bool dio_video_finish(dio_video *video, dio_error *error);

// Frees the video and writes nothing.
DIO_API void dio_video_cancel(dio_video *video);
