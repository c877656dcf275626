#include "trace/tracer.h"

#include <stdio.h>
#include <string.h>

#include "base/array.h"
#include "base/error.h"
#include "base/os/library.h"

#ifdef EMBREE_SONAME

#include <embree4/rtcore.h>

// clang-format off
#define EMBREE_FUNCTIONS(X)                                                                        \
    X(rtcAttachGeometry) X(rtcCommitGeometry) X(rtcCommitScene) X(rtcGetDeviceError)               \
    X(rtcGetGeometry) X(rtcIntersect8) X(rtcNewDevice) X(rtcNewGeometry) X(rtcNewScene)            \
    X(rtcOccluded8) X(rtcReleaseDevice) X(rtcReleaseGeometry) X(rtcReleaseScene)                   \
    X(rtcSetGeometryBuildQuality) X(rtcSetGeometryInstancedScene) X(rtcSetGeometryMask)            \
    X(rtcSetGeometryTransform) X(rtcSetSceneBuildQuality) X(rtcSetSceneFlags)                      \
    X(rtcSetSharedGeometryBuffer)
// clang-format on
LIBRARY_DEFINE(embree, EMBREE_FUNCTIONS)

enum {
    PACKET = 8,
    RAYS_PER_STEP = 512,
};

// Without the robust flag, rays slip between neighbouring triangles.
static const enum RTCSceneFlags SCENE_FLAGS =
    RTC_SCENE_FLAG_ROBUST | RTC_SCENE_FLAG_FILTER_FUNCTION_IN_ARGUMENTS;

struct tracer {
    pool *workers;
    RTCDevice device;
    RTCScene scene;
    ARRAY(tracer_instance) instances; // By Embree's id.
    bool any_tested;
};

typedef struct running_job {
    struct RTCRayQueryContext query; // Embree hands this to the filter.
    const tracer *state;
    const tracer_job *job;
} running_job;

tracer *tracer_new(pool *workers, dio_error *error) {
    if (!library_load(&embree_library, EMBREE_SONAME, "tracing rays on the CPU", error)) {
        return NULL;
    }
    char settings[32];
    snprintf(settings, sizeof settings, "threads=%u", pool_size(workers));
    tracer *state = calloc(1, sizeof *state);
    if (!state) {
        (void)FAIL_MEMORY(error);
        return NULL;
    }
    RTCDevice device = embree.rtcNewDevice(settings);
    if (!device) {
        free(state);
        error_set(error, DIO_UNSUPPORTED, "Embree could not start");
        return NULL;
    }
    *state = (tracer){workers, device};
    return state;
}

void tracer_free(tracer *state) {
    if (state) {
        tracer_free_shape((tracer_shape *)state->scene);
        embree.rtcReleaseDevice(state->device);
        ARRAY_FREE(state->instances);
        free(state);
    }
}

static bool is_sound(const tracer *state) {
    return embree.rtcGetDeviceError(state->device) == RTC_ERROR_NONE;
}

static RTCScene shape_new(const tracer *state, const tracer_triangles *triangles) {
    RTCScene shape = embree.rtcNewScene(state->device);
    RTCGeometry mesh = embree.rtcNewGeometry(state->device, RTC_GEOMETRY_TYPE_TRIANGLE);
    if (shape && mesh) {
        embree.rtcSetSceneFlags(shape,
                                SCENE_FLAGS | (triangles->deforms ? RTC_SCENE_FLAG_DYNAMIC : 0));
        if (triangles->deforms) {
            embree.rtcSetSceneBuildQuality(shape, RTC_BUILD_QUALITY_LOW);
            embree.rtcSetGeometryBuildQuality(mesh, RTC_BUILD_QUALITY_REFIT);
        }
        embree.rtcSetSharedGeometryBuffer(mesh, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                                          triangles->indices, 0, 3 * sizeof(uint32_t),
                                          triangles->count);
        embree.rtcSetGeometryMask(mesh, ~0U);
        embree.rtcAttachGeometry(shape, mesh);
    }
    if (mesh) {
        embree.rtcReleaseGeometry(mesh);
    }
    return shape;
}

bool tracer_build_shape(tracer *state, tracer_shape **shape, const tracer_triangles *triangles) {
    *shape = *shape ? *shape : (tracer_shape *)shape_new(state, triangles);
    if (!is_sound(state)) {
        return false;
    }
    RTCGeometry mesh = embree.rtcGetGeometry((RTCScene)*shape, 0);
    embree.rtcSetSharedGeometryBuffer(mesh, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                      triangles->vertices, 0, sizeof(Vertex),
                                      triangles->vertex_count);
    embree.rtcCommitGeometry(mesh);
    embree.rtcCommitScene((RTCScene)*shape);
    return is_sound(state);
}

void tracer_free_shape(tracer_shape *shape) {
    if (shape) {
        embree.rtcReleaseScene((RTCScene)shape);
    }
}

bool tracer_begin_scene(tracer *state) {
    tracer_free_shape((tracer_shape *)state->scene);
    state->scene = embree.rtcNewScene(state->device);
    state->instances.count = 0;
    state->any_tested = false;
    if (state->scene) {
        embree.rtcSetSceneFlags(state->scene, SCENE_FLAGS);
    }
    return is_sound(state);
}

bool tracer_add_instance(tracer *state, const tracer_instance *instance) {
    RTCGeometry placed = embree.rtcNewGeometry(state->device, RTC_GEOMETRY_TYPE_INSTANCE);
    if (!placed) {
        return false;
    }
    embree.rtcSetGeometryInstancedScene(placed, (RTCScene)instance->shape);
    embree.rtcSetGeometryTransform(placed, 0, RTC_FORMAT_FLOAT3X4_ROW_MAJOR, instance->transform);
    embree.rtcSetGeometryMask(placed, instance->mask);
    embree.rtcCommitGeometry(placed);
    embree.rtcAttachGeometry(state->scene, placed);
    embree.rtcReleaseGeometry(placed);
    state->any_tested |= instance->is_tested;
    return ARRAY_PUSH(state->instances, *instance);
}

bool tracer_end_scene(tracer *state) {
    embree.rtcCommitScene(state->scene);
    return is_sound(state);
}

static Sample sample_of(const tracer *state, uint32_t instance, uint32_t triangle) {
    const tracer_instance *placed = &state->instances.at[instance];
    return (Sample){placed->item + 1, placed->first_primitive + triangle};
}

// A packet of hits holds each field of an RTCHit for all its lanes in turn.
static void read_lane(const struct RTCFilterFunctionNArguments *packet, uint32_t lane,
                      struct RTCHit *hit) {
    for (size_t field = 0; field < offsetof(struct RTCHit, instID) + 4; field += 4) {
        memcpy((char *)hit + field,
               (const char *)packet->hit + field * packet->N + 4 * (size_t)lane, 4);
    }
}

static void filter_hits(const struct RTCFilterFunctionNArguments *packet) {
    const running_job *running = (const running_job *)packet->context;
    for (uint32_t lane = 0; lane < packet->N; lane++) {
        struct RTCHit hit = {0};
        read_lane(packet, lane, &hit);
        if (packet->valid[lane] != 0 && running->state->instances.at[hit.instID[0]].is_tested &&
            !running->job->test(running->job->test_context,
                                sample_of(running->state, hit.instID[0], hit.primID),
                                (vec2){hit.u, hit.v})) {
            packet->valid[lane] = 0;
        }
    }
}

// Embree asks for finite rays of a bounded size.
static bool can_trace(const TracedRay *ray) {
    return ray->limit > 0 && vec3_dot(ray->origin, ray->origin) < 1e34f &&
           vec3_dot(ray->direction, ray->direction) < 1e34f;
}

static void fill_packet(const tracer_job *job, uint32_t first, struct RTCRayHit8 *packet,
                        int valid[PACKET]) {
    for (uint32_t i = 0; i < PACKET; i++) {
        const TracedRay *ray = &job->rays[MIN(first + i, job->count - 1)];
        valid[i] = first + i < job->count && can_trace(ray) ? -1 : 0;
        packet->ray.org_x[i] = ray->origin.x + job->offset.x;
        packet->ray.org_y[i] = ray->origin.y + job->offset.y;
        packet->ray.org_z[i] = ray->origin.z + job->offset.z;
        packet->ray.dir_x[i] = ray->direction.x;
        packet->ray.dir_y[i] = ray->direction.y;
        packet->ray.dir_z[i] = ray->direction.z;
        packet->ray.tfar[i] = valid[i] ? ray->limit : 0;
        packet->ray.mask[i] = ray->mask;
        packet->hit.geomID[i] = RTC_INVALID_GEOMETRY_ID;
    }
}

static void trace_step(void *context, size_t step, uint32_t worker) {
    (void)worker;
    running_job running = *(const running_job *)context;
    const tracer_job *job = running.job;
    bool tests = running.state->any_tested;
    struct RTCIntersectArguments nearest = {
        .flags = tests ? RTC_RAY_QUERY_FLAG_INVOKE_ARGUMENT_FILTER : RTC_RAY_QUERY_FLAG_NONE,
        .feature_mask = RTC_FEATURE_FLAG_ALL,
        .context = &running.query,
        .filter = tests ? filter_hits : NULL};
    struct RTCOccludedArguments any = {nearest.flags, nearest.feature_mask, nearest.context,
                                       nearest.filter};
    struct RTCRayHit8 packet = {0};
    _Alignas(32) int valid[PACKET];
    uint32_t end = MIN((uint32_t)(step + 1) * RAYS_PER_STEP, job->count);
    for (uint32_t first = (uint32_t)step * RAYS_PER_STEP; first < end; first += PACKET) {
        fill_packet(job, first, &packet, valid);
        if (job->any_hit) {
            embree.rtcOccluded8(valid, running.state->scene, &packet.ray, &any);
        } else {
            embree.rtcIntersect8(valid, running.state->scene, &packet, &nearest);
        }
        for (uint32_t i = 0; i < MIN(PACKET, end - first); i++) {
            job->hits[first + i] =
                packet.hit.geomID[i] == RTC_INVALID_GEOMETRY_ID
                    ? (Sample){.item = packet.ray.tfar[i] < 0}
                    : sample_of(running.state, packet.hit.instID[0][i], packet.hit.primID[i]);
        }
        for (uint32_t i = 0; job->cuts_limits && i < MIN(PACKET, end - first); i++) {
            job->rays[first + i].limit = packet.ray.tfar[i];
        }
    }
}

void tracer_trace(tracer *state, const tracer_job *job) {
    running_job running = {.state = state, .job = job};
    rtcInitRayQueryContext(&running.query);
    pool_for(state->workers, divide_up(job->count, RAYS_PER_STEP), trace_step, &running);
}

#endif
