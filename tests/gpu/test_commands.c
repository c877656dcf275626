// Buffers, scratch memory, dispatches and textures, both as on a CPU and as on a card.
#include "support/test.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/srgb.h"
#include "gpu/vulkan/device.h"
#include "odd_numbers.comp.h"
#include "sample_level.comp.h"
#include "scale_words.comp.h"

enum {
    WORDS = 256,
    BYTES = WORDS * 4,
};

static dio_error error;

static int open_as_it_is(void **state) {
    *state = gpu_open(NULL, NULL, &error);
    assert_ok(*state, error);
    return 0;
}

static int open_like_card(void **state) {
    unsetenv("HOME"); // Leaves the user's pipeline cache alone.
    unsetenv("XDG_CACHE_HOME");
    *state = gpu_open_like_card(NULL, NULL, &error);
    assert_ok(*state, error);
    return 0;
}

static int close_device(void **state) {
    gpu_close(*state);
    return 0;
}

static void scale(gpu *device, gpu_address from, gpu_address to, uint32_t factor) {
    gpu_address arguments[] = {from, to, WORDS};
    gpu_dispatch(device, GPU_SHADER(scale_words_comp, 0, factor), arguments, sizeof arguments,
                 WORDS / 64, 1);
}

static void uploads_reach_shaders_and_results_reach_the_host(void **state) {
    gpu *device = *state;
    gpu_buffer *input = gpu_buffer_new(device, BYTES, GPU_MEMORY_DEVICE);
    gpu_buffer *output = gpu_buffer_new(device, BYTES, GPU_MEMORY_SHARED);
    assert_int_equal(gpu_buffer_mapped(input) == NULL, device->like_card);
    uint32_t *words = gpu_buffer_upload(device, input, 0, BYTES);
    for (uint32_t i = 0; i < WORDS; i++) {
        words[i] = i;
    }
    gpu_mark(device, "scale");
    gpu_barrier(device);
    scale(device, gpu_buffer_address(input), gpu_buffer_address(input), 3);
    gpu_barrier(device);
    scale(device, gpu_buffer_address(input), gpu_buffer_address(output), 5);
    gpu_buffer_free(device, input);
    assert_ok(gpu_wait(device, &error), error);
    for (uint32_t i = 0; i < WORDS; i++) {
        assert_int_equal(((uint32_t *)gpu_buffer_mapped(output))[i], 15 * i);
    }
    assert_true(gpu_take_time(device, "scale") > 0);
    assert_true(gpu_take_time(device, "scale") == 0);
    gpu_buffer_free(device, output);
}

static void frames_in_flight_keep_their_scratch_and_memory_stays_flat(void **state) {
    enum {
        FRAMES = 60
    };
    gpu *device = *state;
    gpu_buffer *output = gpu_buffer_new(device, (size_t)FRAMES * BYTES, GPU_MEMORY_SHARED);
    uint64_t before = 0;
    for (uint32_t frame = 0; frame < FRAMES; frame++) {
        gpu_scratch scratch = gpu_scratch_new(device, BYTES);
        assert_int_equal(scratch.address % 64, 0);
        for (uint32_t i = 0; i < WORDS; i++) {
            ((uint32_t *)scratch.data)[i] = frame * WORDS + i;
        }
        scale(device, scratch.address, gpu_buffer_address(output) + (size_t)frame * BYTES, 3);
        gpu_buffer_free(device, gpu_buffer_new(device, 20 << 20, GPU_MEMORY_DEVICE));
        gpu_end_frame(device);
        assert_ok(gpu_submit(device, &error), error);
        before = frame == 0 ? gpu_allocated_bytes(device) : before;
        assert_true(gpu_allocated_bytes(device) <= before + (45 << 20));
    }
    assert_ok(gpu_wait(device, &error), error);
    for (uint32_t i = 0; i < FRAMES * WORDS; i++) {
        assert_int_equal(((uint32_t *)gpu_buffer_mapped(output))[i], 3 * i);
    }
    gpu_buffer_free(device, output);
}

static void many_small_buffers_share_blocks_that_are_given_back(void **state) {
    enum {
        COUNT = 6000
    };
    gpu *device = *state;
    gpu_buffer *buffers[COUNT];
    uint64_t before = gpu_allocated_bytes(device);
    for (int i = 0; i < COUNT; i++) {
        assert_non_null(buffers[i] = gpu_buffer_new(device, 30001, GPU_MEMORY_DEVICE));
        assert_int_equal(gpu_buffer_address(buffers[i]) % 64, 0);
    }
    assert_true(gpu_allocated_bytes(device) - before < COUNT * 30001 + (66 << 20));
    for (int i = 0; i < COUNT; i++) {
        gpu_buffer_free(device, buffers[i * 7 % COUNT]);
    }
    assert_true(gpu_allocated_bytes(device) <= before + (64 << 20));
}

static void running_out_of_memory_drops_the_commands_and_nothing_else(void **state) {
    gpu *device = *state;
    gpu_buffer *buffer = gpu_buffer_new(device, 4, GPU_MEMORY_SHARED);
    uint32_t *word = gpu_buffer_mapped(buffer);
    *word = 1;
    gpu_mark(device, "dropped");
    gpu_buffer_fill(device, buffer, 0, 4, 2);
    assert_null(gpu_buffer_new(device, SIZE_MAX, GPU_MEMORY_DEVICE));
    assert_null(gpu_scratch_new(device, 4).data);
    assert_false(gpu_wait(device, &error));
    assert_int_equal(error.code, DIO_OUT_OF_MEMORY);
    assert_int_equal(*word, 1);

    gpu_buffer_fill(device, buffer, 0, 4, 3);
    assert_ok(gpu_wait(device, &error), error);
    assert_int_equal(*word, 3);
    gpu_buffer_free(device, buffer);
}

static void each_level_of_a_texture_is_sampled_as_srgb(void **state) {
    gpu *device = *state;
    if (!gpu_traits_of(device)->samplers) {
        skip();
    }
    gpu_buffer *texels = gpu_buffer_new(device, 512, GPU_MEMORY_SHARED);
    gpu_buffer *output = gpu_buffer_new(device, 2 * sizeof(float[4]), GPU_MEMORY_SHARED);
    memset(gpu_buffer_mapped(texels), 200, 256);
    memset((char *)gpu_buffer_mapped(texels) + 256, 60, 256);
    gpu_texture *other = gpu_texture_new(device, 1, 1, 1, false);
    gpu_texture *texture = gpu_texture_new(device, 5, 3, 2, true);
    gpu_texture_copy_level(device, texture, 0, texels, 0, 8);
    gpu_texture_copy_level(device, texture, 1, texels, 256, 2);
    gpu_sampler sampler = {.mipmaps = true, .anisotropy = 1};
    struct {
        gpu_address to;
        uint32_t texture, sampler;
    } arguments = {gpu_buffer_address(output), gpu_texture_index(texture),
                   gpu_sampler_index(device, sampler)};
    assert_int_equal(gpu_sampler_index(device, sampler), arguments.sampler);
    assert_int_not_equal(gpu_sampler_index(device, (gpu_sampler){.anisotropy = 99}),
                         arguments.sampler);
    gpu_barrier(device);
    gpu_dispatch(device, GPU_SHADER(sample_level_comp, 0), &arguments, sizeof arguments, 2, 1);
    gpu_texture_free(device, texture);
    gpu_texture_free(device, other);
    assert_ok(gpu_wait(device, &error), error);
    const float *colors = gpu_buffer_mapped(output);
    assert_near(colors[0], srgb_to_linear(200 / 255.0f), 0.005);
    assert_near(colors[4], srgb_to_linear(60 / 255.0f), 0.005);
    assert_near(colors[7], 60 / 255.0, 0.005);
    gpu_buffer_free(device, texels);
    gpu_buffer_free(device, output);
}

static void a_card_keeps_nans_and_gets_no_shader_that_it_cannot_run(void **state) {
    gpu *device = *state;
    if (!device->physical.can_preserve_nans || !device->physical.has_doubles) {
        skip();
    }
    gpu_buffer *buffer = gpu_buffer_new(device, BYTES, GPU_MEMORY_SHARED);
    gpu_address address = gpu_buffer_address(buffer);
    float *numbers = memcpy(gpu_buffer_mapped(buffer), (float[]){INFINITY, 6}, 2 * sizeof(float));
    device->physical.has_doubles = false;
    gpu_dispatch(device, GPU_SHADER(odd_numbers_comp, 0), &address, sizeof address, 1, 1);
    gpu_flush(device);
    assert_false(gpu_wait(device, &error));
    assert_int_equal(error.code, DIO_UNSUPPORTED);
    assert_non_null(strstr(error.message, "64-bit floats"));

    device->physical.has_doubles = true;
    gpu_dispatch(device, GPU_SHADER(odd_numbers_comp, 0), &address, sizeof address, 1, 1);
    assert_ok(gpu_wait(device, &error), error);
    assert_true(isnan(numbers[0]));
    assert_near(numbers[1], 2, 0);
    gpu_buffer_free(device, buffer);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(uploads_reach_shaders_and_results_reach_the_host),
        cmocka_unit_test(frames_in_flight_keep_their_scratch_and_memory_stays_flat),
        cmocka_unit_test(many_small_buffers_share_blocks_that_are_given_back),
        cmocka_unit_test(running_out_of_memory_drops_the_commands_and_nothing_else),
        cmocka_unit_test(each_level_of_a_texture_is_sampled_as_srgb),
    };
    const struct CMUnitTest card_tests[] = {
        cmocka_unit_test(a_card_keeps_nans_and_gets_no_shader_that_it_cannot_run),
    };
    int failures = cmocka_run_group_tests_name("as it is", tests, open_as_it_is, close_device);
    failures +=
        cmocka_run_group_tests_name("only a card", card_tests, open_like_card, close_device);
    return failures +
           cmocka_run_group_tests_name("like a card", tests, open_like_card, close_device);
}
