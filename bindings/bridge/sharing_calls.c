// The calls for shared textures. The target keeps them, and frees those that are left as it closes.
#include <stdlib.h>

#include "calls.h"

typedef struct listed_texture {
    struct listed_texture *next;
    uint64_t number;
    dio_shared *shared;
} listed_texture;

typedef struct sharing_call {
    uint64_t number;
    dio_shared_layout layout;
    dio_shared_image image;
    bool is_image;
    int32_t socket;
    int32_t fence;
    bool has_fence;
    double seconds;
    bool ready;
    dio_texture texture;
    dio_capture_options options;
} sharing_call;

static void remove_at(listed_texture **place) {
    listed_texture *listed = *place;
    *place = listed->next;
    dio_shared_free(listed->shared);
    free(listed);
}

void texture_list_empty(texture_list *textures) {
    while (textures->newest) {
        remove_at(&textures->newest);
    }
}

// What points to it, or else the list's end.
static listed_texture **place_of(shared_target *owner, const sharing_call *self) {
    listed_texture **place = &owner->textures.newest;
    while (*place && (*place)->number != self->number) {
        place = &(*place)->next;
    }
    return place;
}

static dio_shared *find(shared_target *owner, const sharing_call *self, dio_error *error) {
    const listed_texture *listed = *place_of(owner, self);
    if (!listed) {
        refuse(error, DIO_BAD_ARGUMENT, "the shared texture is closed");
    }
    return listed ? listed->shared : NULL;
}

static bool keep(shared_target *owner, dio_shared *shared, sharing_call *self, dio_error *error) {
    listed_texture *listed = malloc(sizeof *listed);
    if (!listed) {
        dio_shared_free(shared);
        return refuse(error, DIO_OUT_OF_MEMORY, "memory ran out");
    }
    self->number = ++owner->textures.last_number;
    self->layout = *dio_shared_get_layout(shared);
    *listed = (listed_texture){owner->textures.newest, self->number, shared};
    owner->textures.newest = listed;
    return true;
}

static bool lease(shared_target *owner, void *data, dio_error *error) {
    sharing_call *self = data;
    dio_shared *shared =
        self->is_image ? dio_shared_lease_image(owner->target, &self->layout, &self->image, error)
                       : dio_shared_lease(owner->target, &self->layout, error);
    return shared && keep(owner, shared, self, error);
}

// It does not wait, since the textures are locked. With no offer yet, the number is 0.
static bool receive(shared_target *owner, void *data, dio_error *error) {
    sharing_call *self = data;
    dio_shared *shared = NULL;
    dio_waited waited = dio_shared_receive(self->socket, 0, owner->target, &shared, error);
    return shared ? keep(owner, shared, self, error) : waited == DIO_WAIT_PENDING;
}

static bool send_offer(shared_target *owner, void *data, dio_error *error) {
    const dio_shared *shared = find(owner, data, error);
    return shared && dio_shared_send(((sharing_call *)data)->socket, shared, error);
}

static bool take(shared_target *owner, void *data, dio_error *error) {
    dio_shared *shared = find(owner, data, error);
    return shared && dio_shared_take(shared, ((sharing_call *)data)->texture, error);
}

static bool publish(shared_target *owner, void *data, dio_error *error) {
    dio_shared *shared = find(owner, data, error);
    return shared && dio_shared_publish(shared, &((sharing_call *)data)->options, error);
}

static bool close_texture(shared_target *owner, void *data, UNUSED dio_error *error) {
    listed_texture **place = place_of(owner, data);
    if (*place) {
        remove_at(place);
    }
    return true;
}

static bool give_turn(UNUSED dio_target *target, void *data, dio_error *error) {
    const sharing_call *self = data;
    return dio_shared_signal(self->socket, self->has_fence ? self->fence : -1, error);
}

static bool wait_for_turn(UNUSED dio_target *target, void *data, dio_error *error) {
    sharing_call *self = data;
    dio_waited waited = dio_shared_wait(self->socket, self->seconds > 0 ? self->seconds : 0, error);
    self->ready = waited == DIO_WAIT_READY;
    return waited != DIO_WAIT_FAILED;
}

static const slot layout_shape[] = {
    ENUM(dio_shared_layout, format, "rgba", "bgra", "grey", "nv12"),
    ENUM(dio_shared_layout, yuv, "bt709", "bt601", "bt709_full", "bt601_full"),
    VALUE(dio_shared_layout, width),
    VALUE(dio_shared_layout, height),
    VALUE(dio_shared_layout, stride),
    VALUE(dio_shared_layout, offset),
    VALUE(dio_shared_layout, chroma_offset),
    {0},
};

static const slot shared_image_shape[] = {
    VALUE(dio_shared_image, format),
    VALUE(dio_shared_image, tiling),
    VALUE(dio_shared_image, usage),
    VALUE(dio_shared_image, flags),
    VALUE(dio_shared_image, layout),
    VALUE(dio_shared_image, dedicated),
    {0},
};

#define NUMBER VALUE(sharing_call, number)
#define SOCKET VALUE(sharing_call, socket)
#define LAYOUT STRUCT(sharing_call, layout, layout_shape)

const call sharing_calls[] = {
    {"lease_shared", sizeof(sharing_call), NULL,
     SHAPE(LAYOUT, STRUCT(sharing_call, image, shared_image_shape), VALUE(sharing_call, is_image)),
     SHAPE(NUMBER, LAYOUT), NULL, lease},
    {"receive_shared", sizeof(sharing_call), NULL, SHAPE(SOCKET), SHAPE(NUMBER, LAYOUT), NULL,
     receive},
    {"send_shared", sizeof(sharing_call), NULL, SHAPE(NUMBER, SOCKET), NOTHING, NULL, send_offer},
    {"take_shared", sizeof(sharing_call), NULL, SHAPE(NUMBER, HANDLE(sharing_call, texture)),
     NOTHING, NULL, take},
    {"publish_shared", sizeof(sharing_call), NULL,
     SHAPE(NUMBER, STRUCT(sharing_call, options, capture_options_shape)), NOTHING, NULL, publish},
    {"close_shared", sizeof(sharing_call), NULL, SHAPE(NUMBER), NOTHING, NULL, close_texture},
    {"signal_shared", sizeof(sharing_call), give_turn,
     SHAPE(SOCKET, VALUE(sharing_call, fence), VALUE(sharing_call, has_fence)), NOTHING},
    {"wait_shared", sizeof(sharing_call), wait_for_turn,
     SHAPE(SOCKET, VALUE(sharing_call, seconds)), SHAPE(VALUE(sharing_call, ready))},
    {0},
};
