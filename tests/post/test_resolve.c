#include "post/rig.h"

#include "base/srgb.h"
#include "pack_light_probe.comp.h"
#include "render/post/bloom.h"
#include "render/post/resolve.h"

enum {
    SIDE = 128,
    PIXELS = SIDE * SIDE,
    MIDDLE = PIXELS / 2 + SIDE / 2,
};

typedef struct light_pixel {
    vec4 scene;
    vec4 display;
} light_pixel;

typedef struct resolved {
    const uint8_t (*color)[4];
    const vec4 *light;
} resolved;

// Resolves `frame_count` pictures that lie end to end.
static resolved resolve_frames(const render_context *context, gpu_scratch frames,
                               uint32_t frame_count, dio_tone_map curve, float bloom_strength) {
    gpu_scratch color = rig_memory(context, sizeof(uint32_t) * PIXELS);
    gpu_scratch light = rig_memory(context, sizeof(vec4) * PIXELS);
    gpu_address picture = rig_memory(context, sizeof(uint32_t[4]) * PIXELS).address;
    gpu_buffer *sums = NULL;
    gpu_buffer *pyramid = NULL;
    for (uint32_t frame = 0; frame < frame_count; frame++) {
        gpu_address arguments[2] = {frames.address + sizeof(light_pixel) * PIXELS * frame, picture};
        gpu_barrier(context->device);
        gpu_dispatch(context->device, GPU_SHADER(pack_light_probe_comp, 0), arguments,
                     sizeof arguments, PIXELS / 64, 1);
        Bloom glow = {0};
        if (bloom_strength > 0) {
            assert_true(bloom_record(context->device, &pyramid,
                                     &(bloom_request){SIDE, SIDE, picture, bloom_strength}, &glow));
        }
        resolve_request request = {SIDE,        SIDE,          curve,        frame,
                                   frame_count, color.address, light.address};
        assert_true(resolve_record(context->device, &sums, &request, picture, &glow));
    }
    rig_wait(context);
    gpu_buffer_free(context->device, pyramid);
    gpu_buffer_free(context->device, sums);
    return (resolved){color.data, light.data};
}

static gpu_scratch empty_frames(const render_context *context, size_t count) {
    return rig_memory(context, sizeof(light_pixel) * PIXELS * count);
}

static void assert_shows(const uint8_t color[4], vec3 linear, float alpha) {
    assert_near(color[0], 255 * linear_to_srgb(linear.x), 0.7);
    assert_near(color[1], 255 * linear_to_srgb(linear.y), 0.7);
    assert_near(color[2], 255 * linear_to_srgb(linear.z), 0.7);
    assert_near(color[3], 255 * alpha, 0.51);
}

static void every_display_byte_survives_every_tone_map(void **state) {
    gpu_scratch frame = empty_frames(*state, 1);
    light_pixel *pixels = frame.data;
    for (int byte = 0; byte < 256; byte++) {
        float value = srgb_to_linear((float)byte / 255);
        pixels[byte].display = (vec4){value, 0, 1, 1};
    }
    for (dio_tone_map curve = 0; curve <= DIO_TONE_MAP_CLAMP; curve++) {
        resolved result = resolve_frames(*state, frame, 1, curve, 0.04f);
        for (int byte = 0; byte < 256; byte++) {
            assert_memory_equal(result.color[byte], ((uint8_t[]){byte, 0, 255, 255}), 4);
        }
    }
}

static void tone_maps_follow_their_formulas(void **state) {
    gpu_scratch frame = empty_frames(*state, 1);
    light_pixel *pixels = frame.data;
    pixels[0].scene = (vec4){0.54f, 0.24f, 0.14f, 1};
    pixels[1].scene = (vec4){2.04f, 1.04f, 0.54f, 1};
    pixels[2].scene = (vec4){0.18f, 0.18f, 0.18f, 1};
    pixels[3].scene = (vec4){6e4f, 6e4f, 6e4f, 1};

    resolved neutral = resolve_frames(*state, frame, 1, DIO_TONE_MAP_NEUTRAL, 0);
    assert_shows(neutral.color[0], (vec3){0.5f, 0.2f, 0.1f}, 1);
    // The peak of 2 becomes 1 - 0.24^2 / 1.48, and 13.48% of white is mixed in.
    assert_shows(neutral.color[1], (vec3){0.9611f, 0.5453f, 0.3374f}, 1);

    resolved aces = resolve_frames(*state, frame, 1, DIO_TONE_MAP_ACES, 0);
    assert_shows(aces.color[2], (vec3){0.2131f, 0.2131f, 0.2131f}, 1);
    assert_shows(aces.color[3], (vec3){1, 1, 1}, 1);

    // AgX shows middle grey at half of the encoded range.
    resolved agx = resolve_frames(*state, frame, 1, DIO_TONE_MAP_AGX, 0);
    assert_near(agx.color[2][1], 127.5, 1.5);
    assert_shows(agx.color[3], (vec3){1, 1, 1}, 1);

    resolved clamp = resolve_frames(*state, frame, 1, DIO_TONE_MAP_CLAMP, 0);
    assert_shows(clamp.color[1], (vec3){1, 1, 0.54f}, 1);
}

static void added_light_shows_over_any_background(void **state) {
    gpu_scratch frame = empty_frames(*state, 1);
    light_pixel *pixels = frame.data;
    pixels[0] = (light_pixel){{0.25f, 0, 0, 0}, {0.125f, 0.125f, 0.125f, 1}};
    pixels[1].scene = (vec4){0.25f, 0.125f, 0, 0};
    resolved result = resolve_frames(*state, frame, 1, DIO_TONE_MAP_CLAMP, 0);
    assert_shows(result.color[0], (vec3){0.375f, 0.125f, 0.125f}, 1);
    assert_shows(result.color[1], (vec3){1, 0.5f, 0}, 0.25f);
}

static void frames_are_averaged_after_the_tone_map_with_no_dark_fringe(void **state) {
    gpu_scratch frames = empty_frames(*state, 4);
    light_pixel *pixels = frames.data;
    pixels[PIXELS].scene = (vec4){100, 100, 100, 1};
    resolved result = resolve_frames(*state, frames, 4, DIO_TONE_MAP_CLAMP, 0);
    assert_shows(result.color[0], (vec3){1, 1, 1}, 0.25f);
    assert_near(result.light[0].x, 25, 0);
    assert_near(result.light[0].w, 0.25, 0);
}

static resolved bloom_of_one_pixel(const render_context *context, int index, float light) {
    gpu_scratch frame = empty_frames(context, 1);
    ((light_pixel *)frame.data)[index].scene = (vec4){light, light, light, 1};
    return resolve_frames(context, frame, 1, DIO_TONE_MAP_CLAMP, 0.5f);
}

static void bloom_spreads_its_share_and_keeps_the_energy(void **state) {
    resolved result = bloom_of_one_pixel(*state, MIDDLE, 20);
    double total = 0;
    for (int i = 0; i < PIXELS; i++) {
        total += result.light[i].x;
    }
    assert_near(total, 20, 0.2);
    assert_near(result.light[MIDDLE].x, 10, 0.5);
    assert_true(result.light[MIDDLE + 12].x > 0);
    assert_true(result.light[MIDDLE + 3].x > result.light[MIDDLE + 12].x);
}

static void no_single_pixel_makes_bloom_flash(void **state) {
    const float lights[] = {6e4f, INFINITY, NAN};
    for (int i = 0; i < 3; i++) {
        resolved result = bloom_of_one_pixel(*state, MIDDLE, lights[i]);
        assert_near(result.light[MIDDLE + 12].x, 0, 0.005);
    }
    // As a light moves, its glow changes little.
    float glow = bloom_of_one_pixel(*state, MIDDLE, 6e4f).light[MIDDLE + 12].x;
    for (int shift = 1; shift < 8; shift++) {
        resolved moved = bloom_of_one_pixel(*state, MIDDLE + shift, 6e4f);
        assert_near(moved.light[MIDDLE + shift + 12].x, glow, 0.3 * glow);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_display_byte_survives_every_tone_map),
        cmocka_unit_test(tone_maps_follow_their_formulas),
        cmocka_unit_test(added_light_shows_over_any_background),
        cmocka_unit_test(frames_are_averaged_after_the_tone_map_with_no_dark_fringe),
        cmocka_unit_test(bloom_spreads_its_share_and_keeps_the_energy),
        cmocka_unit_test(no_single_pixel_makes_bloom_flash),
    };
    return cmocka_run_group_tests(tests, rig_open, rig_close);
}
