#include "render/environment/built_in.h"

#include <stdlib.h>

// Bearings are in degrees from +Z towards +X, and heights in degrees above the horizon.
static vec3 towards(float bearing, float height) {
    const float radians = (float)(PI / 180);
    float level = cosf(height * radians);
    return (vec3){level * sinf(bearing * radians), sinf(height * radians),
                  level * cosf(bearing * radians)};
}

static float smooth_step(float from, float to, float value) {
    float share = (value - from) / (to - from);
    share = CLAMP(share, 0.0f, 1.0f);
    return share * share * (3 - 2 * share);
}

// ---- The studio. It has no tint, so a material shows its own colour.

typedef struct soft_box {
    float bearing;
    float height;
    float half_width; // As tangents.
    float half_height;
    float radiance;
} soft_box;

// For a viewer in front, a little to the right and above. Every other side gets some form too.
static const soft_box SOFT_BOXES[] = {
    {-22, 44, 0.42f, 0.34f, 5.2f},  // The key.
    {88, 14, 0.26f, 0.42f, 1.7f},   // The fill.
    {168, 36, 0.50f, 0.13f, 4.6f},  // The rim.
    {-108, 12, 0.11f, 0.50f, 3.0f}, // A strip, for a long highlight on the far side.
};

static void add_soft_box(const soft_box *box, const vec3 *directions, size_t count, vec3 *light) {
    vec3 axis = towards(box->bearing, box->height);
    vec3 across = vec3_scale(towards(box->bearing + 90, 0), 1 / box->half_width);
    vec3 up = vec3_scale(towards(box->bearing, box->height + 90), 1 / box->half_height);
    const float edge = 0.035f;
    for (size_t i = 0; i < count; i++) {
        float along = vec3_dot(directions[i], axis);
        if (along < 0.7f) {
            continue;
        }
        float x = fabsf(vec3_dot(directions[i], across)) / along;
        float y = fabsf(vec3_dot(directions[i], up)) / along;
        float inside = smooth_step(edge, -edge, (x - 1) * box->half_width) *
                       smooth_step(edge, -edge, (y - 1) * box->half_height);
        // Like a real one, it is brightest in front of its lamp.
        float radiance = box->radiance * inside * (1 - 0.2f * (x * x + y * y));
        light[i] = vec3_add(light[i], (vec3){radiance, radiance, radiance});
    }
}

// A pale floor that darkens into the distance, and walls that brighten towards the ceiling.
static float studio_room(float up) {
    float ground = 0.13f + 0.15f * smooth_step(0, -0.8f, up);
    float walls = 0.24f + 0.12f * smooth_step(0, 0.9f, up);
    return ground + (walls - ground) * smooth_step(-0.06f, 0.06f, up);
}

static void draw_studio(const vec3 *directions, size_t count, vec3 *light) {
    for (size_t i = 0; i < count; i++) {
        float radiance = studio_room(directions[i].y);
        light[i] = (vec3){radiance, radiance, radiance};
    }
    for (size_t i = 0; i < sizeof SOFT_BOXES / sizeof *SOFT_BOXES; i++) {
        add_soft_box(&SOFT_BOXES[i], directions, count, light);
    }
}

// ---- The gradient and the sky

static vec3 gradient_light(vec3 zenith, vec3 horizon, vec3 ground, float up) {
    if (up < 0) {
        return vec3_mix(horizon, ground, smooth_step(0, -0.1f, up));
    }
    float haze = (1 - up) * (1 - up);
    return vec3_mix(zenith, horizon, haze * haze);
}

// 1 at the centre and a quarter at about `radius` radians from it, with a long tail.
static float glow(float cosine, float radius) {
    float spread = 1 + 2 * (1 - cosine) / (radius * radius);
    return 1 / (spread * spread);
}

static vec3 sky_light(vec3 sun, vec3 direction) {
    const vec3 zenith = {0.13f, 0.25f, 0.52f};
    const vec3 horizon = {0.62f, 0.72f, 0.84f};
    const vec3 ground = {0.25f, 0.24f, 0.21f};
    const vec3 sunlight = {1, 0.88f, 0.66f};
    float cosine = vec3_dot(direction, sun);
    float sunshine = 880 * glow(cosine, 0.03f) + 0.3f * glow(cosine, 0.6f);
    sunshine *= smooth_step(-0.1f, 0, direction.y);
    return vec3_add(gradient_light(zenith, horizon, ground, direction.y),
                    vec3_scale(sunlight, sunshine));
}

bool built_in_panorama(const dio_environment *wanted, panorama *picture, dio_error *error) {
    uint32_t rows = wanted->surroundings == DIO_SURROUNDINGS_SKY ? 256 : 128;
    *picture = (panorama){2 * rows, rows};
    panorama directions = *picture;
    if (!panorama_allocate(picture, error) || !panorama_allocate(&directions, error)) {
        return false;
    }
    size_t count = (size_t)picture->width * picture->height;
    panorama_directions(directions.width, directions.height, directions.texels);
    if (wanted->surroundings == DIO_SURROUNDINGS_GRADIENT) {
        for (size_t i = 0; i < count; i++) {
            picture->texels[i] =
                gradient_light(vec3_from(wanted->zenith_color), vec3_from(wanted->horizon_color),
                               vec3_from(wanted->ground_color), directions.texels[i].y);
        }
    } else if (wanted->surroundings == DIO_SURROUNDINGS_SKY) {
        vec3 sun = towards(-22, 44);
        for (size_t i = 0; i < count; i++) {
            picture->texels[i] = sky_light(sun, directions.texels[i]);
        }
    } else {
        draw_studio(directions.texels, count, picture->texels);
    }
    free(directions.texels);
    return true;
}
