#include "render/plan/levels.h"

#include "halve.comp.h"

enum {
    GROUP_THREADS = 64,
    GROUPS_IN_ROW = 1 << 12,
};

pass_picture picture_as_cube(pass_picture picture) {
    Dio_Picture *place = &picture.place;
    if (place->depth == 1 && place->height == 6 * (uint64_t)place->width) {
        place->height = place->width;
        place->depth = 6;
    }
    // A face's rows count in the order in which they are stored, as when OpenGL is given them.
    picture.form = place->depth == 6 ? (picture.form & ~DIO_TOP_FIRST) | DIO_CUBE
                                     : picture.form | DIO_PANORAMA;
    return picture;
}

bool levels_update(gpu *device, picture_levels *levels, const pass_picture *picture) {
    const Dio_Picture *first = &picture->place;
    uint32_t form = picture->form & (DIO_LAYOUT_BITS | DIO_TOP_FIRST | DIO_CUBE);
    if (levels->made_of.form == form && levels->made_of.place.texels == first->texels) {
        return true;
    }
    if (!gpu_buffer_fit(device, &levels->block, picture_bytes(picture), GPU_MEMORY_DEVICE)) {
        return false;
    }
    levels->made_of = (pass_picture){*first, form};
    uint32_t sides = first->width | first->height | (form & DIO_CUBE ? 1 : first->depth);
    Dio_Picture pair[2] = {[1] = *first};
    for (uint32_t level = 1; sides >> level; level++) {
        pair[0] = pair[1];
        pair[1] = dio_later_level(*first, gpu_buffer_address(levels->block), form, level);
        uint32_t groups = divide_up(pair[1].width * pair[1].height * pair[1].depth, GROUP_THREADS);
        gpu_barrier(device);
        gpu_dispatch(device, GPU_SHADER(halve_comp, form, first->depth > 1), pair, sizeof pair,
                     MIN(groups, GROUPS_IN_ROW), divide_up(groups, GROUPS_IN_ROW));
    }
    return true;
}

void levels_free(gpu *device, picture_levels *levels) {
    gpu_buffer_free(device, levels->block);
    *levels = (picture_levels){0};
}
