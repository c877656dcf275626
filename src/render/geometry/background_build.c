#include "render/geometry/background_build.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "base/os/thread.h"

struct background_build {
    mesh_builder *builder;
    uint32_t threads;
    pthread_t thread;
    bool has_thread;
    bool succeeded;
    atomic_bool ready;
};

static void *run(void *context) {
    background_build *build = context;
    render_context without_device = {.workers = pool_new(build->threads)};
    build->succeeded = mesh_builder_cluster(build->builder, &without_device);
    pool_free(without_device.workers);
    build->ready = true;
    return NULL;
}

background_build *background_build_start(const render_context *context, device_mesh *const *meshes,
                                         size_t count) {
    background_build *build = calloc(1, sizeof *build);
    mesh_builder *builder = build ? mesh_builder_new(meshes, count) : NULL;
    if (!builder) {
        free(build);
        return NULL;
    }
    build->builder = builder;
    build->threads = (pool_size(context->workers) + 1) / 2; // The rest keep drawing.
    build->has_thread = thread_start(&build->thread, "diorama levels", run, build);
    if (!build->has_thread) {
        run(build);
    }
    return build;
}

bool background_build_is_ready(const background_build *build) {
    return build->ready;
}

static void await(background_build *build) {
    if (build->has_thread) {
        pthread_join(build->thread, NULL);
    }
}

bool background_build_finish(background_build *build, const render_context *context) {
    await(build);
    bool finished = build->succeeded && mesh_builder_upload(build->builder, context);
    mesh_builder_free(build->builder);
    free(build);
    return finished;
}

void background_build_cancel(background_build *build) {
    if (build) {
        mesh_builder_stop(build->builder);
        await(build);
        mesh_builder_free(build->builder);
        free(build);
    }
}
