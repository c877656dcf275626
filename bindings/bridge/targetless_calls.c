// The calls that need no target: devices, image files and placing cameras.
#include <string.h>

#include "calls.h"

enum {
    MOST_DEVICES = 64
};

typedef struct devices_call {
    dio_device devices[MOST_DEVICES];
    uint32_t count;
} devices_call;

static bool list_devices(UNUSED dio_target *target, void *data, dio_error *error) {
    devices_call *self = data;
    size_t count = dio_list_devices(self->devices, MOST_DEVICES, NULL, error);
    self->count = count < MOST_DEVICES ? (uint32_t)count : MOST_DEVICES;
    return count > 0;
}

typedef struct image_call {
    const char *path;
    dio_image image;
    byte_span pixels;
    byte_span file;
} image_call;

static bool attach_pixels(image_call *self, dio_error *error) {
    dio_image *image = &self->image;
    uint64_t area = (uint64_t)image->width * image->height;
    if (area > self->pixels.size || image->channels > 4 ||
        image_byte_count(image) != self->pixels.size) {
        return refuse(error, DIO_BAD_ARGUMENT, "%zu bytes are not %ux%u pixels of %u channels",
                      self->pixels.size, image->width, image->height, image->channels);
    }
    image->pixels = (void *)self->pixels.at;
    return true;
}

static bool save_image(UNUSED dio_target *target, void *data, dio_error *error) {
    image_call *self = data;
    return attach_pixels(self, error) && dio_image_save(&self->image, self->path, error);
}

static bool encode_image(UNUSED dio_target *target, void *data, dio_error *error) {
    image_call *self = data;
    if (attach_pixels(self, error)) {
        self->file.at = dio_image_encode(&self->image, self->path, &self->file.size, error);
    }
    return self->file.at;
}

static void finish_encoding(void *data) {
    dio_free((void *)((image_call *)data)->file.at);
}

static bool load_image(UNUSED dio_target *target, void *data, dio_error *error) {
    image_call *self = data;
    return dio_image_load(self->path, &self->image, error);
}

static void finish_loading(void *data) {
    dio_image_free(&((image_call *)data)->image);
}

typedef struct placing_call {
    double eye[3];
    double target[3];
    double up[3];
    double pose[16];
    double position[3];
    float rotation[4];
} placing_call;

static bool give_place(placing_call *self, const dio_camera *camera) {
    memcpy(self->position, camera->position, sizeof self->position);
    memcpy(self->rotation, camera->rotation, sizeof self->rotation);
    return true;
}

static bool look_at(UNUSED dio_target *target, void *data, UNUSED dio_error *error) {
    placing_call *self = data;
    dio_camera camera = {0};
    dio_camera_look_at(&camera, self->eye, self->target, self->up);
    return give_place(self, &camera);
}

static bool from_opencv(UNUSED dio_target *target, void *data, UNUSED dio_error *error) {
    placing_call *self = data;
    dio_camera camera = {0};
    dio_camera_from_opencv(&camera, self->pose);
    return give_place(self, &camera);
}

static const slot picture_request[] = {
    VALUE(image_call, path),
    STRUCT(image_call, image, image_shape),
    VALUE(image_call, pixels),
    {0},
};

static const slot place_reply[] = {
    VECTOR(placing_call, position),
    VECTOR(placing_call, rotation),
    {0},
};

const call targetless_calls[] = {
    {"devices", sizeof(devices_call), list_devices, NOTHING,
     SHAPE(LIST(devices_call, devices, count, FORM_IN_PLACE, device_shape))},
    {"save_image", sizeof(image_call), save_image, picture_request, NOTHING},
    {"encode_image", sizeof(image_call), encode_image, picture_request,
     SHAPE(VALUE(image_call, file)), finish_encoding},
    {"load_image", sizeof(image_call), load_image, SHAPE(VALUE(image_call, path)),
     SHAPE(VALUE(image_call, image)), finish_loading},
    {"look_at", sizeof(placing_call), look_at,
     SHAPE(VECTOR(placing_call, eye), VECTOR(placing_call, target), VECTOR(placing_call, up)),
     place_reply},
    {"from_opencv", sizeof(placing_call), from_opencv, SHAPE(VECTOR(placing_call, pose)),
     place_reply},
    {0},
};
