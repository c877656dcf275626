#include "render/environment/panorama.h"

#include <stdlib.h>

#include "base/error.h"
#include "base/srgb.h"
#include "image/image.h"

enum {
    MOST_ROWS = 2048,
};

bool panorama_allocate(panorama *picture, dio_error *error) {
    picture->texels = malloc(sizeof(vec3) * picture->width * picture->height);
    return picture->texels || FAIL_MEMORY(error);
}

typedef struct resampling {
    const dio_image *source;
    panorama *picture;
    float byte_light[256];
} resampling;

// An infinity is most likely a sun that overflowed a half float.
static float usable_light(float light) {
    const float brightest = 1e9f;
    return light > 0 ? (isinf(light) ? 65504 : MIN(light, brightest)) : 0;
}

static vec3 source_light(const resampling *job, uint32_t x, uint32_t y) {
    const dio_image *source = job->source;
    size_t index = ((size_t)y * source->width + x) * source->channels;
    if (source->type == DIO_SAMPLE_U8) {
        const uint8_t *bytes = (const uint8_t *)source->pixels + index;
        return (vec3){job->byte_light[bytes[0]], job->byte_light[bytes[1]],
                      job->byte_light[bytes[2]]};
    }
    const float *light = (const float *)source->pixels + index;
    return (vec3){usable_light(light[0]), usable_light(light[1]), usable_light(light[2])};
}

// Walks both rows in units that divide the texels of each, and adds the pieces where they overlap.
static void add_source_row(const resampling *job, uint32_t source_y, float weight, vec3 *row) {
    uint32_t source_width = job->source->width;
    uint32_t width = job->picture->width;
    float unit_weight = weight / (float)source_width;
    uint32_t start = 0;
    for (uint32_t x = 0, source_x = 0; x < width;) {
        uint32_t end = (x + 1) * source_width;
        uint32_t source_end = (source_x + 1) * width;
        float piece = (float)(MIN(end, source_end) - start) * unit_weight;
        row[x] = vec3_add(row[x], vec3_scale(source_light(job, source_x, source_y), piece));
        start = MIN(end, source_end);
        x += end == start;
        source_x += source_end == start;
    }
}

static void resample_row(void *context, size_t y, uint32_t worker) {
    (void)worker;
    const resampling *job = context;
    const panorama *picture = job->picture;
    vec3 *row = picture->texels + y * picture->width;
    for (uint32_t x = 0; x < picture->width; x++) {
        row[x] = (vec3){0};
    }
    uint32_t rows = job->source->height;
    double top = (double)y / picture->height;
    double bottom = (double)(y + 1) / picture->height;
    uint32_t end = divide_up(((uint32_t)y + 1) * rows, picture->height);
    for (uint32_t source_y = (uint32_t)y * rows / picture->height; source_y < end; source_y++) {
        double overlap = band_solid_angle(fmax(top, (double)source_y / rows),
                                          fmin(bottom, (source_y + 1.0) / rows));
        add_source_row(job, source_y, (float)(overlap / band_solid_angle(top, bottom)), row);
    }
}

void panorama_resample(const dio_image *source, pool *workers, panorama *picture) {
    resampling job = {source, picture};
    for (int byte = 0; byte < 256; byte++) {
        job.byte_light[byte] = srgb_to_linear((float)byte / 255);
    }
    pool_for(workers, picture->height, resample_row, &job);
}

bool panorama_from_texture(const dio_texture_data *texture, pool *workers, panorama *picture,
                           dio_error *error) {
    bool is_file = texture->format == DIO_TEXTURE_FORMAT_FILE;
    bool is_float = texture->format == DIO_TEXTURE_FORMAT_RGBA32F;
    dio_image source = {texture->width, texture->height, 4,
                        is_float ? DIO_SAMPLE_F32 : DIO_SAMPLE_U8, (void *)texture->bytes};
    uint32_t transparent = 0;
    if (texture->format == DIO_TEXTURE_FORMAT_CANVAS) {
        source = (dio_image){1, 1, 4, DIO_SAMPLE_U8, &transparent};
    }
    if (is_file && !dio_image_decode(texture->bytes, texture->byte_count, &source, error)) {
        return false;
    }
    *picture = (panorama){MIN(source.width, 2U * MOST_ROWS), MIN(source.height, 1U * MOST_ROWS)};
    bool allocated = panorama_allocate(picture, error);
    if (allocated) {
        panorama_resample(&source, workers, picture);
    }
    if (is_file) {
        dio_image_free(&source);
    }
    return allocated;
}

// The angle of a point from +X in half turns, from -1 to 1. The polynomial is within 1e-5 radians
// (Abramowitz and Stegun, 4.4.47), and several times as quick as atan2f.
static float half_turns(float y, float x) {
    float ratio = MIN(fabsf(x), fabsf(y)) / (MAX(fabsf(x), fabsf(y)) + 1e-30f);
    float square = ratio * ratio;
    float series = ((0.0208351f * square - 0.0851330f) * square + 0.1801410f) * square - 0.3302995f;
    float angle = (series * square + 0.9998660f) * ratio * (float)(1 / PI);
    angle = fabsf(y) > fabsf(x) ? 0.5f - angle : angle;
    return copysignf(x < 0 ? 1 - angle : angle, y);
}

vec3 panorama_sample(const panorama *picture, vec3 direction) {
    float level = sqrtf(direction.x * direction.x + direction.z * direction.z);
    // Texels are counted from 1, so that truncating rounds down.
    float x = (half_turns(direction.z, direction.x) + 1) / 2 * (float)picture->width + 0.5f;
    float y = half_turns(level, direction.y) * (float)picture->height + 0.5f;
    uint32_t column = (uint32_t)x;
    uint32_t row = (uint32_t)y;
    uint32_t left = (column > 0 ? column : picture->width) - 1;
    uint32_t right = column < picture->width ? column : 0;
    const vec3 *top = picture->texels + (size_t)(MAX(row, 1) - 1) * picture->width;
    const vec3 *bottom = picture->texels + (size_t)MIN(row, picture->height - 1) * picture->width;
    return vec3_mix(vec3_mix(top[left], top[right], x - (float)column),
                    vec3_mix(bottom[left], bottom[right], x - (float)column), y - (float)row);
}

void panorama_directions(uint32_t width, uint32_t height, vec3 *directions) {
    for (uint32_t x = 0; x < width; x++) {
        double longitude = 2 * PI * ((x + 0.5) / width - 0.5);
        directions[x] = (vec3){(float)cos(longitude), 0, (float)sin(longitude)};
    }
    // From the bottom up, so that the first row holds the bearings until it is the last one left.
    for (uint32_t y = height; y-- > 0;) {
        float level = (float)sin(PI * (y + 0.5) / height);
        float up = (float)cos(PI * (y + 0.5) / height);
        for (uint32_t x = 0; x < width; x++) {
            directions[(size_t)y * width + x] =
                (vec3){directions[x].x * level, up, directions[x].z * level};
        }
    }
}

vec3 panorama_mean(const panorama *picture) {
    vec3 mean = {0};
    for (uint32_t y = 0; y < picture->height; y++) {
        double band = band_solid_angle((double)y / picture->height, (y + 1.0) / picture->height);
        float share = (float)(band / (4 * PI * picture->width));
        vec3 row = {0};
        for (uint32_t x = 0; x < picture->width; x++) {
            row = vec3_add(row, vec3_scale(picture->texels[(size_t)y * picture->width + x], share));
        }
        mean = vec3_add(mean, row);
    }
    return mean;
}
