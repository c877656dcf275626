// Choosing a window's format, and writing pixels for it. No display here has P3 or HDR, so what
// surfaces offer is made up.
#include <math.h>
#include <string.h>

#include "gpu/vulkan/surface.h"
#include "render/screen.h"
#include "support/test.h"

static void a_wish_is_granted_where_it_is_offered_and_otherwise_it_is_srgb(void **state) {
    (void)state;
    const VkSurfaceFormatKHR offered[] = {
        {VK_FORMAT_R5G6B5_UNORM_PACK16, VK_COLOR_SPACE_SRGB_NONLINEAR_KHR},
        {VK_FORMAT_B8G8R8A8_SRGB, VK_COLOR_SPACE_SRGB_NONLINEAR_KHR},
        {VK_FORMAT_R8G8B8A8_UNORM, VK_COLOR_SPACE_DISPLAY_P3_NONLINEAR_EXT},
        {VK_FORMAT_A2B10G10R10_UNORM_PACK32, VK_COLOR_SPACE_HDR10_ST2084_EXT},
        {VK_FORMAT_R16G16B16A16_SFLOAT, VK_COLOR_SPACE_EXTENDED_SRGB_LINEAR_EXT}};
    const struct {
        size_t count, chosen;
        dio_color_space wanted, granted;
        gpu_pixel_layout layout;
    } cases[] = {{5, 1, DIO_COLOR_SRGB, DIO_COLOR_SRGB, GPU_PIXELS_BGRA8},
                 {5, 2, DIO_COLOR_DISPLAY_P3, DIO_COLOR_DISPLAY_P3, GPU_PIXELS_RGBA8},
                 {5, 4, DIO_COLOR_HDR, DIO_COLOR_HDR, GPU_PIXELS_RGBA16F},
                 {4, 3, DIO_COLOR_HDR, DIO_COLOR_HDR, GPU_PIXELS_RGB10},
                 {3, 1, DIO_COLOR_HDR, DIO_COLOR_SRGB, GPU_PIXELS_BGRA8},
                 {2, 1, DIO_COLOR_DISPLAY_P3, DIO_COLOR_SRGB, GPU_PIXELS_BGRA8}};
    gpu_swapchain_traits traits;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_memory_equal(
            surface_choose_format(offered, cases[i].count, cases[i].wanted, &traits),
            &offered[cases[i].chosen], sizeof *offered);
        assert_int_equal(traits.color_space, cases[i].granted);
        assert_int_equal(traits.layout, cases[i].layout);
    }
    assert_null(surface_choose_format(offered, 1, DIO_COLOR_SRGB, &traits));
}

static void the_vsync_choice_never_tears_more_than_was_asked(void **state) {
    (void)state;
    const VkPresentModeKHR modes[] = {VK_PRESENT_MODE_IMMEDIATE_KHR, VK_PRESENT_MODE_FIFO_KHR,
                                      VK_PRESENT_MODE_MAILBOX_KHR};
    gpu_swapchain_traits traits;
    assert_int_equal(surface_choose_mode(modes, 3, DIO_VSYNC_OFF, &traits), modes[0]);
    assert_int_equal(surface_choose_mode(modes + 1, 2, DIO_VSYNC_OFF, &traits), modes[2]);
    assert_int_equal(traits.vsync, DIO_VSYNC_MAILBOX);
    assert_int_equal(surface_choose_mode(modes, 2, DIO_VSYNC_MAILBOX, &traits), modes[1]);
    assert_int_equal(traits.vsync, DIO_VSYNC_ON);
}

static int open_device(void **state) {
    *state = gpu_open(NULL, NULL, NULL);
    return *state == NULL;
}

static int close_device(void **state) {
    gpu_close(*state);
    return 0;
}

// Three pixels: red, white, and a white that was four times as bright before the tone map.
static void encode(gpu *device, gpu_swapchain_traits traits, void *pixels, size_t size) {
    const uint8_t colors[] = {255, 0, 0, 255, 255, 255, 255, 255, 255, 255, 255, 255};
    const float light[] = {1, 0, 0, 1, 1, 1, 1, 1, 4, 4, 4, 1};
    screen_picture picture = {gpu_scratch_copy(device, colors, sizeof colors),
                              gpu_scratch_copy(device, light, sizeof light), 3, 1};
    gpu_scratch encoded = gpu_scratch_new(device, size);
    screen_encode(device, &picture, &traits, encoded.address);
    dio_error error;
    assert_ok(gpu_wait(device, &error), error);
    memcpy(pixels, encoded.data, size);
    gpu_end_frame(device);
}

static void colours_keep_their_look_in_display_p3(void **state) {
    uint8_t pixels[12];
    encode(*state, (gpu_swapchain_traits){GPU_PIXELS_BGRA8, DIO_COLOR_DISPLAY_P3}, pixels, 12);
    // sRGB's red is color(display-p3 0.9175 0.2003 0.1386).
    assert_memory_equal(pixels, ((uint8_t[]){35, 51, 234, 255, 255, 255, 255, 255}), 8);
}

static double from_half(uint16_t bits) {
    return ldexp(1024 + (bits & 1023), (bits >> 10) - 25);
}

static void in_hdr_white_is_203_nits_and_highlights_are_brighter(void **state) {
    uint16_t halves[12];
    encode(*state, (gpu_swapchain_traits){GPU_PIXELS_RGBA16F, DIO_COLOR_HDR}, halves, 24);
    assert_near(80 * from_half(halves[0]), 203, 0.3);
    assert_int_equal(halves[1], 0);
    assert_near(80 * from_half(halves[5]), 203, 0.3);
    assert_near(80 * from_half(halves[9]), 2.5 * 203, 0.6);

    uint32_t words[3];
    encode(*state, (gpu_swapchain_traits){GPU_PIXELS_RGB10, DIO_COLOR_HDR}, words, 12);
    for (int shift = 0; shift < 30; shift += 10) {
        assert_near((words[1] >> shift & 1023) / 1023.0, 0.58, 0.002); // By BT.2408.
    }
    assert_true((words[0] >> 10 & 1023) > (words[0] >> 20 & 1023)); // Red is inside BT.2020.
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wish_is_granted_where_it_is_offered_and_otherwise_it_is_srgb),
        cmocka_unit_test(the_vsync_choice_never_tears_more_than_was_asked),
        cmocka_unit_test(colours_keep_their_look_in_display_p3),
        cmocka_unit_test(in_hdr_white_is_203_nits_and_highlights_are_brighter),
    };
    return cmocka_run_group_tests(tests, open_device, close_device);
}
