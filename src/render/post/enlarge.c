#include "render/post/enlarge.h"

#include "enlarge.comp.h"
#include "render/dispatch.h"
#include "render/post/passes.h"

dio_camera camera_for_small_picture(const dio_camera *camera, const color_picture *full,
                                    const color_picture *small) {
    dio_camera shrunk = *camera;
    const float scales[] = {(float)small->width / (float)full->width,
                            (float)small->height / (float)full->height};
    for (int axis = 0; axis < 2; axis++) {
        shrunk.intrinsics[axis] *= scales[axis];
        shrunk.intrinsics[2 + axis] = (camera->intrinsics[2 + axis] + 0.5f) * scales[axis] - 0.5f;
    }
    if (camera->projection != DIO_PROJECTION_PINHOLE) {
        shrunk.pixel_aspect *= scales[1] / scales[0]; // The sides are rounded apart.
    }
    return shrunk;
}

void enlarge_record(gpu *device, const color_picture *from, const color_picture *to) {
    EnlargePass pass = {from->color, to->color, from->width, from->height, to->width, to->height};
    dispatch_rows(device, GPU_SHADER(enlarge_comp, 0), &pass, sizeof pass, to->width, to->height);
}
