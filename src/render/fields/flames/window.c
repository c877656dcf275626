#include "render/fields/flames/window.h"

static bool faces_squarely(const flame_view *view) {
    return view->optics->orthographic &&
           vec3_dot(vec3_normalize(view->world->x), view->place->right) > 0.999999f &&
           vec3_dot(vec3_normalize(view->world->y), view->place->down) < -0.999999f;
}

flame_window flame_window_for(const dio_flame_data *data, const flame_view *view) {
    const lens *optics = view->optics;
    vec2 stretch = {vec3_length(view->world->x), vec3_length(view->world->y)};
    if (data->unbounded && faces_squarely(view)) {
        affine to_instance = affine_inverse(view->world);
        dvec3 corner =
            affine_point(&to_instance, lens_unproject(view->place, optics, (vec2){0}, 0));
        return (flame_window){
            {(float)corner.x, (float)corner.y},
            {1 / (optics->focal.x * stretch.x), 1 / (optics->focal.y * stretch.y)},
            optics->width,
            optics->height};
    }
    double distance = dvec3_length(dvec3_sub(view->world->origin, view->place->eye));
    double longest = MAX(data->size[0], data->size[1]);
    double side = longest * MAX(stretch.x, stretch.y) * optics->focal.y /
                  (optics->orthographic ? 1 : distance);
    // In steps, since each change starts the picture again.
    side = exp2(round(2 * log2(side)) / 2);
    side = fmin(fmax(side, 16), MAX(optics->width, optics->height));
    uint32_t width = (uint32_t)ceil(side * data->size[0] / longest);
    uint32_t height = (uint32_t)ceil(side * data->size[1] / longest);
    return (flame_window){{-data->size[0] / 2, data->size[1] / 2},
                          {data->size[0] / (float)width, data->size[1] / (float)height},
                          width,
                          height};
}

bool flame_windows_match(const flame_window *a, const flame_window *b) {
    return a->corner.x == b->corner.x && a->corner.y == b->corner.y && a->pixel.x == b->pixel.x &&
           a->pixel.y == b->pixel.y && a->width == b->width && a->height == b->height;
}
