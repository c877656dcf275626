// Host and device memory run out at each allocation in turn.
#include "faults/shortage.h"
#include "gpu/vulkan/device.h"
#include "support/studio.h"

static PFN_vkAllocateMemory allocate_memory;
static bool like_card;
static bool device_is_full;

static VkResult allocate_or_refuse(VkDevice device, const VkMemoryAllocateInfo *info,
                                   const VkAllocationCallbacks *callbacks, VkDeviceMemory *memory) {
    return device_is_full || shortage_strikes() ? VK_ERROR_OUT_OF_DEVICE_MEMORY
                                                : allocate_memory(device, info, callbacks, memory);
}

// NOLINTBEGIN(*-reserved-identifier, cert-dcl*, *-identifier-naming)
gpu *__real_gpu_open(const char *wanted, const dio_log *log, dio_error *error);
gpu *__wrap_gpu_open(const char *wanted, const dio_log *log, dio_error *error);
gpu *__wrap_gpu_open(const char *wanted, const dio_log *log, dio_error *error) {
    gpu *device = (like_card ? gpu_open_like_card : __real_gpu_open)(wanted, log, error);
    if (device) {
        allocate_memory = device->vk.AllocateMemory;
        device->vk.AllocateMemory = allocate_or_refuse;
    }
    return device;
}
// NOLINTEND(*-reserved-identifier, cert-dcl*, *-identifier-naming)

static int open_like_card(void **state) {
    like_card = true;
    return studio_open_on_hardware(state);
}

// Levels of detail, a texture, a see-through surface and a shadow.
static studio *draw_scene(void **state, const dio_capture_options *options) {
    studio *room = studio_begin(state);
    dio_set_effects(room->batch, &(dio_effects){.shadows = true, .shadow_size = 256});
    dio_texture texture = studio_add_texture(room, 2, 1, (uint8_t[]){255, 0, 0, 255, 0, 9, 9, 255});
    studio_add(room, room->ball, &(dio_material_data){.base_color_map = {texture}},
               (dio_instance){.scale = {0.7f, 0.7f, 0.7f}});
    studio_add(room, room->quad,
               &(dio_material_data){.base_color = {0, 1, 0, 0.5f}, .blend = DIO_BLEND_OVER},
               (dio_instance){.position = {1, 0, 2}});
    studio_add_light(room, (dio_light){.direction = {1, -1, -1}});
    studio_draw(room, options);
    return room;
}

// A capture gives the right picture or says that memory ran out.
static void capture_or_run_out(studio *room, const dio_capture_options *options, bool may_fail) {
    dio_error error = {0};
    dio_frame frame = {0};
    if (dio_capture(room->target, options, &frame, &error)) {
        assert_true(mean_difference(&frame.color, &room->frame.color) < 0.5);
    } else if (!may_fail || error.code != DIO_OUT_OF_MEMORY) {
        fail_msg("%s: %s", dio_code_name(error.code), error.message);
    }
    dio_frame_free(&frame);
}

static void after_any_failed_allocation_the_target_still_draws(void **state) {
    const dio_capture_options options = {.real_time = true, .ids = true};
    studio *room = draw_scene(state, &options);
    long allowed = 0;
    for (bool struck = true; struck; allowed += 1 + (soaking() ? 0 : allowed / 8)) {
        dio_error error = {0};
        dio_batch *again = dio_snapshot(room->target, &error);
        dio_batch *empty = dio_batch_new(room->target);
        dio_clear(empty);
        assert_ok(dio_submit(room->target, empty, &error), error);
        dio_frame nothing;
        assert_ok(dio_capture(room->target, &options, &nothing, &error), error);
        dio_frame_free(&nothing);
        assert_ok(dio_submit(room->target, again, &error), error);

        shortage_after(allowed);
        capture_or_run_out(room, &options, true);
        struck = shortage_end();
        capture_or_run_out(room, &options, false);
    }
    assert_true(allowed > 50);
}

static void rays_keep_nothing_of_a_frame_that_failed(void **state) {
    const dio_capture_options options = {.samples = 1};
    studio *room = studio_begin(state);
    studio_need_rays(room);
    studio_add(room, room->quad, &(dio_material_data){0}, (dio_instance){0});
    long allowed = 0;
    for (bool struck = true; struck; allowed++) {
        studio_set_even_light(room);
        dio_set_effects(room->batch, &(dio_effects){0});
        studio_draw(room, &options);
        dio_error error = {0};
        dio_batch *tracing = dio_batch_new(room->target);
        dio_set_effects(tracing, &(dio_effects){.rt_ao = true});
        dio_set_environment(tracing, &(dio_environment){.surroundings = DIO_SURROUNDINGS_GRADIENT,
                                                        .zenith_color = {1, 1, 1},
                                                        .horizon_color = {1, 1, 1},
                                                        .ground_color = {1, 1, 1},
                                                        .backdrop = DIO_BACKDROP_SURROUNDINGS,
                                                        .rotation = 1});
        assert_ok(dio_submit(room->target, tracing, &error), error);

        shortage_after(allowed);
        capture_or_run_out(room, &options, true);
        struck = shortage_end();
        capture_or_run_out(room, &options, false);
    }
    assert_true(allowed > 5);
}

static void a_full_device_is_an_error_until_it_has_room(void **state) {
    studio *room = draw_scene(state, NULL);
    dio_error error = {0};
    dio_frame frame = {0};
    assert_ok(dio_resize(room->target, 4096, 4096, &error), error);
    device_is_full = true;
    bool drawn = dio_capture(room->target, NULL, &frame, &error);
    device_is_full = false;
    assert_false(drawn);
    assert_int_equal(error.code, DIO_OUT_OF_MEMORY);
    assert_ok(dio_resize(room->target, STUDIO_SIDE, STUDIO_SIDE, &error), error);
    capture_or_run_out(room, NULL, false);
}

static void ignore_warning(void *user, const char *message) {
    (void)user, (void)message;
}

static void an_open_that_runs_out_of_memory_says_so(void **state) {
    (void)state;
    long allowed = 0;
    for (bool struck = true; struck; allowed += 1 + (soaking() ? 0 : allowed / 2)) {
        dio_error error = {0};
        shortage_after(allowed);
        dio_target *target =
            dio_open(&(dio_options){.threads = 2, .log = {ignore_warning}}, &error);
        struck = shortage_end();
        if (!target && error.code != DIO_OUT_OF_MEMORY) {
            fail_msg("after %ld, %s: %s", allowed, dio_code_name(error.code), error.message);
        }
        dio_close(target);
    }
    assert_true(allowed > 10);
}

int main(void) {
    const struct CMUnitTest opening[] = {cmocka_unit_test(an_open_that_runs_out_of_memory_says_so)};
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(after_any_failed_allocation_the_target_still_draws),
        cmocka_unit_test(rays_keep_nothing_of_a_frame_that_failed),
        cmocka_unit_test(a_full_device_is_an_error_until_it_has_room),
    };
    int failed = cmocka_run_group_tests(opening, NULL, NULL);
    failed += cmocka_run_group_tests_name("host", tests, studio_open_on_host, studio_close);
    return failed + cmocka_run_group_tests_name("card", tests, open_like_card, studio_close);
}
