// The depth picture as the passes in this folder read it.
#pragma once

#include "portable/frame.h"
#include "render/post/passes.h"

static inline DepthPicture depth_picture_of(const Camera *camera, address depths) {
    const Rays *rays = &camera->rays;
    bool orthographic = camera->view.orthographic;
    vec3 right = orthographic ? rays->origin_dx : rays->direction_dx;
    vec3 down = orthographic ? rays->origin_dy : rays->direction_dy;
    vec3 corner = orthographic ? rays->origin_corner : rays->direction_corner;
    return (DepthPicture){
        .depths = depths,
        .width = camera->view.width,
        .height = camera->view.height,
        .corner = {vec3_dot(corner, vec3_normalize(right)), vec3_dot(corner, vec3_normalize(down))},
        .step = {vec3_length(right), vec3_length(down)},
        .depth_scale = rays->depth_scale,
        .depth_offset = rays->depth_offset,
        .orthographic = orthographic,
    };
}
