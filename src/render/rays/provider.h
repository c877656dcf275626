// What each way of tracing rays implements. Shapes are the provider's own.
#pragma once

#include "render/rays/rays.h"

typedef struct ray_provider ray_provider;

typedef struct ray_instance {
    float transform[3][4];
    void *shape;
    uint32_t item;
    uint32_t first_primitive;
    uint32_t mask;
    uint32_t is_tested;
} ray_instance;

typedef struct ray_request {
    const visibility_scene *drawn;
    const ray_queue *queue;
    vec3 offset; // From eye space to the instances'.
    bool any_hit;
    bool cuts_limits; // Each ray that hits gets that distance as its limit.
} ray_request;

typedef struct provider_calls {
    ray_provider *(*create)(const render_context *context, dio_error *error);
    void (*destroy)(ray_provider *state);
    // Makes *shape from the item's triangles if it is NULL, and otherwise refits it.
    bool (*build_shape)(ray_provider *state, void **shape, const geometry *shapes, uint32_t item);
    void (*free_shape)(ray_provider *state, void *shape);
    bool (*place)(ray_provider *state, const ray_instance *instances, uint32_t count);
    bool (*trace)(ray_provider *state, const ray_request *request, dio_error *error);
} provider_calls;

extern const provider_calls device_rays; // Queries or a pipeline, as the context says.
extern const provider_calls host_rays;   // Only where EMBREE_SONAME is defined.
