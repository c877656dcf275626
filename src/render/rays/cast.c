#include "render/rays/cast.h"

#include <string.h>

#include "base/error.h"
#include "portable/ready.h"
#include "render/rays/cast_pass.h"
#include "render/rays/device_trace.h"
#include "render/sdf/rays.h"

#include "describe_hits.comp.h"
#include "search.comp.h"
#include "search.comp.samplers.h"

enum {
    RAYS_AT_ONCE = 1 << 16,
    SEARCHED_AT_ONCE = 1 << 10, // Few enough for a card's watchdog.
};

static const double ENDLESS = 1e18;

// Rays come as near to an SDF object as they would for a picture through this.
static const lens FINE_LENS = {.focal = {4096, 4096}};

typedef struct caster {
    stage *shown;
    dvec3 eye; // Rays are floats relative to this.
    bool searches;
    ray_queue queue;
    gpu_buffer *found;
} caster;

// It is scaled first, so that neither a tiny nor a huge one overflows.
static dvec3 direction_of(const dio_ray *ray) {
    const double *given = ray->direction;
    double largest = MAX(MAX(fabs(given[0]), fabs(given[1])), fabs(given[2]));
    dvec3 scaled = {given[0] / largest, given[1] / largest, given[2] / largest};
    return dvec3_scale(scaled, 1 / dvec3_length(scaled));
}

static bool queue_rays(caster *self, const dio_ray *rays, uint32_t count) {
    const render_context *context = self->shown->context;
    size_t bytes = sizeof(RayQueueHeader) + count * sizeof(TracedRay);
    RayQueueHeader *header = ray_queue_fit(context, &self->queue, count) &&
                                     gpu_buffer_fit(context->device, &self->found,
                                                    count * sizeof(CastHit), GPU_MEMORY_SHARED)
                                 ? gpu_buffer_upload(context->device, self->queue.buffer, 0, bytes)
                                 : NULL;
    if (!header) {
        return false;
    }
    *header = (RayQueueHeader){count};
    TracedRay *queued = (TracedRay *)(header + 1);
    for (uint32_t i = 0; i < count; i++) {
        double limit = rays[i].max_distance > 0 ? MIN(rays[i].max_distance, ENDLESS) : ENDLESS;
        queued[i] = (TracedRay){vec3_narrow(dvec3_sub(dvec3_from(rays[i].origin), self->eye)),
                                (float)limit, vec3_narrow(direction_of(&rays[i])), STOPS_BOUNCES};
    }
    return true;
}

// False if memory ran out.
static bool search(const caster *self, const View *view) {
    const render_context *context = self->shown->context;
    const visibility_scene *drawn = &self->shown->drawn;
    SearchedScene searched = {view->eye_high, view->eye_low, drawn->items->count};
    DeviceTrace arguments = {gpu_scratch_copy(context->device, &searched, sizeof searched),
                             gpu_buffer_address(self->queue.buffer),
                             drawn->items->items,
                             drawn->items->extents,
                             drawn->materials,
                             .capacity = self->queue.capacity};
    gpu_barrier(context->device);
    gpu_dispatch(context->device,
                 TEXTURED_SHADER(context, search_comp, false, drawn->marched != NULL), &arguments,
                 sizeof arguments, arguments.capacity, 1);
    return !drawn->marched ||
           sdf_meet_rays(drawn->marched, &self->queue, self->queue.capacity, false);
}

static bool trace(const caster *self, dio_error *error) {
    const stage *shown = self->shown;
    gpu *device = shown->context->device;
    Shading frame = {.items = shown->drawn.items->items};
    frame.camera.view =
        view_through(&(viewpoint){self->eye}, &(lens){.focal = {1, 1}, .width = 1, .height = 1}, 0);
    sdf_objects *marched = shown->drawn.marched;
    if (marched && !sdf_fit_ray_surfaces(marched, self->queue.capacity, &frame)) {
        return gpu_explain_failure(device, error);
    }
    if (self->searches) {
        if (!search(self, &frame.camera.view)) {
            return FAIL_MEMORY(error);
        }
    } else if (!ray_scene_trace(shown->traced, &shown->drawn, &self->queue, false, error)) {
        return false;
    }
    CastPass pass = {gpu_buffer_address(self->queue.buffer), gpu_buffer_address(self->found),
                     self->queue.capacity};
    gpu_address arguments[] = {gpu_scratch_copy(device, &frame, sizeof frame),
                               gpu_scratch_copy(device, &pass, sizeof pass)};
    gpu_barrier(device);
    gpu_dispatch(device, GPU_SHADER(describe_hits_comp, 0, marched ? HAS_READY_SURFACES : 0),
                 arguments, sizeof arguments, divide_up(pass.count, 64), 1);
    return gpu_wait(device, error);
}

static dio_hit hit_of(const stage *shown, const dio_ray *ray, const CastHit *found) {
    item_source source = found->hit.item & READY_ITEM
                             ? sdf_source(&shown->sdfs, &found->hit)
                             : geometry_item_source(shown->geometry, found->hit.item - 1);
    dvec3 at = dvec3_add(dvec3_from(ray->origin), dvec3_scale(direction_of(ray), found->distance));
    return (dio_hit){source.instance,    source.label,
                     source.part,        found->hit.primitive - source.first_primitive,
                     {at.x, at.y, at.z}, {found->normal.x, found->normal.y, found->normal.z},
                     found->distance};
}

static bool cast_some(caster *self, const dio_ray *rays, uint32_t count, dio_hit *hits,
                      dio_error *error) {
    if (!queue_rays(self, rays, count)) {
        return gpu_explain_failure(self->shown->context->device, error);
    }
    if (!trace(self, error)) {
        return false;
    }
    const CastHit *found = gpu_buffer_mapped(self->found);
    for (uint32_t i = 0; i < count; i++) {
        hits[i] = found[i].hit.item ? hit_of(self->shown, &rays[i], &found[i]) : (dio_hit){0};
    }
    return true;
}

bool cast_rays(stage *shown, const dio_ray *rays, size_t count, dio_hit *hits, dio_error *error) {
    const render_context *context = shown->context;
    if (!(shown->drawn.items->flags & ITEM_VISIBLE)) {
        memset(hits, 0, count * sizeof *hits);
        return gpu_wait(context->device, error);
    }
    // Embree would need the whole stage moved to the host.
    bool searches =
        context->rays == DIO_RAYS_NONE || (context->rays == DIO_RAYS_EMBREE && !context->on_host);
    caster self = {shown, dvec3_from(rays[0].origin), searches};
    bool done =
        stage_prepare_rays(shown, self.eye, &FINE_LENS, searches ? NULL : &(ray_space){0}, error);
    size_t step = searches ? SEARCHED_AT_ONCE : RAYS_AT_ONCE;
    for (size_t first = 0; done && first < count; first += step) {
        done =
            cast_some(&self, rays + first, (uint32_t)MIN(step, count - first), hits + first, error);
    }
    gpu_buffer_free(context->device, self.queue.buffer);
    gpu_buffer_free(context->device, self.found);
    return done;
}
