#include "support/studio.h"

#include <math.h>
#include <stdlib.h>

int studio_open(void **state, dio_options options) {
    dio_error error = {0};
    dio_device best;
    if (dio_list_devices(&best, 1, NULL, &error) == 0) {
        print_error("%s\n", error.message);
        return -1;
    }
    studio *room = *state = calloc(1, sizeof *room);
    if (!room || (options.raster == DIO_RASTER_HARDWARE && !best.hardware_raster)) {
        return room ? 0 : -1;
    }
    room->target = dio_open(&options, &error);
    if (!room->target) {
        print_error("%s\n", error.message);
    }
    return room->target ? 0 : -1;
}

int studio_open_on_host(void **state) {
    return studio_open(state, (dio_options){.raster = DIO_RASTER_HOST});
}

int studio_open_on_hardware(void **state) {
    return studio_open(state, (dio_options){.raster = DIO_RASTER_HARDWARE});
}

void studio_empty(studio *room) {
    dio_frame_free(&room->frame);
    dio_batch_free(room->batch);
    dio_close(room->target);
}

int studio_close(void **state) {
    if (*state) {
        studio_empty(*state);
        free(*state);
    }
    return 0;
}

void studio_need_rays(const studio *room) {
    dio_capabilities capabilities;
    dio_get_capabilities(room->target, &capabilities);
    if (capabilities.rays == DIO_RAYS_NONE) {
        print_message("skipped: nothing here traces rays\n");
        skip();
    }
}

static dio_mesh add_quad(dio_batch *batch) {
    return dio_add_mesh(batch, &(dio_mesh_data){
                                   .vertex_count = 4,
                                   .positions = (float[]){-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0},
                                   .uvs = (float[]){0, 1, 1, 1, 1, 0, 0, 0},
                                   .index_count = 6,
                                   .indices = (uint32_t[]){0, 1, 2, 0, 2, 3},
                               });
}

static dio_mesh add_ball(dio_batch *batch) {
    enum {
        AROUND = 48,
        DOWN = 24,
        VERTICES = (AROUND + 1) * (DOWN + 1)
    };
    static float positions[VERTICES][3];
    static float uvs[VERTICES][2];
    static uint32_t indices[AROUND * DOWN * 6];
    uint32_t count = 0;
    for (uint32_t i = 0; i < VERTICES; i++) {
        uint32_t column = i % (AROUND + 1);
        uint32_t row = i / (AROUND + 1);
        double u = uvs[i][0] = (float)column / AROUND;
        double v = uvs[i][1] = (float)row / DOWN;
        positions[i][0] = (float)(sin(M_PI * v) * sin(2 * M_PI * u));
        positions[i][1] = (float)cos(M_PI * v);
        positions[i][2] = (float)(sin(M_PI * v) * cos(2 * M_PI * u));
        const uint32_t corners[] = {0, AROUND + 1, AROUND + 2, 0, AROUND + 2, 1};
        for (int corner = 0; corner < 6 && column < AROUND && row < DOWN; corner++) {
            indices[count++] = i + corners[corner];
        }
    }
    return dio_add_mesh(batch, &(dio_mesh_data){.vertex_count = VERTICES,
                                                .positions = positions[0],
                                                .normals = positions[0],
                                                .uvs = uvs[0],
                                                .index_count = count,
                                                .indices = indices});
}

studio *studio_begin(void **state) {
    studio *room = *state;
    if (!room->target) {
        print_message("skipped: the device cannot run the hardware rasteriser\n");
        skip();
    }
    dio_error error;
    assert_ok(dio_resize(room->target, STUDIO_SIDE, STUDIO_SIDE, &error), error);
    dio_batch_free(room->batch);
    dio_batch *batch = room->batch = dio_batch_new(room->target);
    dio_clear(batch);
    dio_set_effects(batch, &(dio_effects){.tone_map = DIO_TONE_MAP_CLAMP, .anisotropy = 1});
    dio_set_environment(batch, &(dio_environment){.background_color = {DIO_ZERO}});
    dio_set_camera(
        batch, &(dio_camera){.position = {0, 0, 10}, .projection = DIO_PROJECTION_ORTHOGRAPHIC});
    room->quad = add_quad(batch);
    room->ball = add_ball(batch);
    room->last_key = 0;
    return room;
}

void studio_set_even_light(studio *room) {
    dio_set_environment(room->batch, &(dio_environment){.surroundings = DIO_SURROUNDINGS_GRADIENT,
                                                        .zenith_color = {1, 1, 1},
                                                        .horizon_color = {1, 1, 1},
                                                        .ground_color = {1, 1, 1},
                                                        .backdrop = DIO_BACKDROP_SURROUNDINGS});
}

dio_key studio_add(studio *room, dio_mesh mesh, const dio_material_data *material,
                   dio_instance instance) {
    instance.mesh = mesh;
    instance.material = dio_add_material(room->batch, material);
    dio_set_instance(room->batch, ++room->last_key, &instance);
    return room->last_key;
}

dio_key studio_add_light(studio *room, dio_light light) {
    dio_set_light(room->batch, ++room->last_key, &light);
    return room->last_key;
}

dio_texture studio_add_texture(studio *room, uint32_t width, uint32_t height, const uint8_t *rgba) {
    return dio_add_texture(room->batch, &(dio_texture_data){.width = width,
                                                            .height = height,
                                                            .byte_count = 4 * width * height,
                                                            .bytes = rgba});
}

const dio_frame *studio_draw(studio *room, const dio_capture_options *options) {
    dio_error error;
    dio_batch *batch = room->batch;
    room->batch = dio_batch_new(room->target);
    assert_ok(dio_submit(room->target, batch, &error), error);
    dio_frame_free(&room->frame);
    assert_ok(dio_capture(room->target, options, &room->frame, &error), error);
    return &room->frame;
}

const uint8_t *studio_color(const studio *room, uint32_t x, uint32_t y) {
    const dio_image *color = &room->frame.color;
    return (const uint8_t *)color->pixels + 4 * ((size_t)y * color->width + x);
}

const float *floats_at(const dio_image *image, uint32_t x, uint32_t y) {
    return (const float *)image->pixels + image->channels * ((size_t)y * image->width + x);
}

double level_of(double light) {
    return 255 * (light <= 0.0031308 ? 12.92 * light : 1.055 * pow(light, 1 / 2.4) - 0.055);
}

double mean_difference(const dio_image *a, const dio_image *b) {
    assert_int_equal(a->width * a->height, b->width * b->height);
    const uint8_t *first = a->pixels;
    const uint8_t *second = b->pixels;
    double sum = 0;
    double count = 0;
    for (size_t i = 0; i < 4 * (size_t)a->width * a->height; i += 4) {
        for (size_t channel = 0; channel < 3 && (first[i + 3] || second[i + 3]); channel++) {
            sum += abs(first[i + channel] - second[i + channel]);
            count++;
        }
    }
    assert_true(count > 0);
    return sum / count;
}
