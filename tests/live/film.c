#include "live/film.h"

#include <string.h>
#include <unistd.h>

#include "gpu/vulkan/device.h"
#include "target/live.h"

static void keep_frame(void *user, const dio_image *frame) {
    film *reel = user;
    reel->width = frame->width;
    if (frame->width == FILM_WIDTH && frame->height == FILM_HEIGHT) {
        memcpy(reel->pixels, frame->pixels, sizeof reel->pixels);
    }
    reel->frames++;
}

dio_camera film_camera(double left) {
    return (dio_camera){.position = {left + FILM_WIDTH / 2.0, 0, 10},
                        .projection = DIO_PROJECTION_ORTHOGRAPHIC,
                        .height = FILM_HEIGHT};
}

void film_submit(film *reel, dio_batch *batch) {
    dio_error error;
    assert_ok(dio_submit(reel->target, batch, &error), error);
}

void film_open(film *reel, dio_options options) {
    const float half = SQUARE_SIDE / 2.0f;
    const float corners[] = {-half, -half, 0, half, -half, 0, half, half, 0, -half, half, 0};
    const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    *reel = (film){0};
    options.width = FILM_WIDTH;
    options.height = FILM_HEIGHT;
    options.sink = options.window ? (dio_frame_sink){0} : (dio_frame_sink){keep_frame, reel};
    dio_error error;
    reel->target = dio_open(&options, &error);
    assert_ok(reel->target, error);
    if (options.seekable_clock) {
        film_seek(reel, 0);
    }
    dio_batch *batch = dio_batch_new(reel->target);
    dio_mesh_data mesh = {
        .vertex_count = 4, .positions = corners, .index_count = 6, .indices = indices};
    dio_camera camera = film_camera(0);
    dio_set_instance(
        batch, SQUARE,
        &(dio_instance){.mesh = dio_add_mesh(batch, &mesh),
                        .material = dio_add_material(batch, &(dio_material_data){.unlit = true}),
                        .position = {10, 0, 0}});
    dio_set_camera(batch, &camera);
    dio_set_effects(batch, &(dio_effects){0});
    dio_set_environment(batch,
                        &(dio_environment){.background_color = {DIO_ZERO, DIO_ZERO, DIO_ZERO}});
    film_submit(reel, batch);
}

void film_move(film *reel, double x, double time) {
    dio_batch *batch = dio_batch_new(reel->target);
    dio_move(batch, SQUARE, &(dio_transform){.position = {x, 0, 0}});
    if (time >= 0) {
        dio_tick(batch, time);
    }
    film_submit(reel, batch);
}

void film_seek(film *reel, double seconds) {
    dio_error error;
    assert_ok(dio_seek_clock(reel->target, seconds, &error), error);
}

dio_stats film_stats(const film *reel) {
    dio_stats stats;
    dio_get_stats(reel->target, &stats);
    return stats;
}

void film_wait_for_rest(film *reel) {
    for (int tries = 0; !film_stats(reel).at_rest; tries++) {
        assert_true(tries < 6000);
        usleep(5000);
    }
}

double centre_of(const uint8_t *pixels) {
    double sum = 0;
    double light = 0;
    for (size_t i = 0; i < (size_t)FILM_WIDTH * FILM_HEIGHT; i++) {
        sum += pixels[4 * i] * ((double)(i % FILM_WIDTH) + 0.5);
        light += pixels[4 * i];
    }
    assert_true(light > 0);
    return sum / light;
}

static VkResult refuse_to_submit(VkQueue queue, uint32_t count, const VkSubmitInfo *submits,
                                 VkFence fence) {
    (void)queue, (void)count, (void)submits, (void)fence;
    return VK_ERROR_DEVICE_LOST;
}

static bool break_device(renderer *drawing, void *context, dio_error *error) {
    (void)context;
    (void)error;
    renderer_device(drawing)->vk.QueueSubmit = refuse_to_submit;
    return true;
}

void film_break_device(film *reel) {
    const live *inside = reel->target->state;
    assert_true(render_thread_run(inside->local.thread, break_device, NULL, NULL));
}
