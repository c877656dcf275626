#include "render/plan/picture.h"

#include "convert.comp.h"

pass_picture picture_at(gpu_address texels, uint32_t form, const uint32_t size[3]) {
    uint32_t words = size[0] * size[1] * size[2] * dio_texel_words(form);
    return (pass_picture){{texels, size[0], size[1], size[2], words}, form};
}

bool picture_has_shape(const owned_picture *owned, uint32_t form, const uint32_t size[3]) {
    const Dio_Picture *place = &owned->picture.place;
    return owned->picture.form == form && place->width == size[0] && place->height == size[1] &&
           place->depth == size[2];
}

bool picture_fit(gpu *device, owned_picture *owned, uint32_t form, const uint32_t size[3]) {
    pass_picture wanted = picture_at(0, form, size);
    owned->picture = (pass_picture){0};
    if (!gpu_buffer_fit(device, &owned->buffer, picture_bytes(&wanted), GPU_MEMORY_DEVICE)) {
        return false;
    }
    owned->picture = picture_at(gpu_buffer_address(owned->buffer), form, size);
    return true;
}

void picture_free(gpu *device, owned_picture *owned) {
    gpu_buffer_free(device, owned->buffer);
    *owned = (owned_picture){0};
}

void picture_clear(gpu *device, const owned_picture *owned) {
    gpu_barrier(device);
    gpu_buffer_fill(device, owned->buffer, 0, picture_bytes(&owned->picture), 0);
}

void picture_convert(gpu *device, const pass_picture *from, const pass_picture *to, uint32_t way) {
    Dio_Picture arguments[] = {from->place, to->place};
    gpu_barrier(device);
    gpu_dispatch(device, GPU_SHADER(convert_comp, from->form, to->form, way), arguments,
                 sizeof arguments, divide_up(to->place.width, 64), to->place.height);
}
