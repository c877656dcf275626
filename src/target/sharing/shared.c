// Shared textures. The descriptor keeps the memory, and the renderer imports it when it is first
// used, so one also outlives a lost device if the driver lets it.
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <unistd.h>

#include "base/blob.h"
#include "base/error.h"
#include "render/sharing/convert.h"
#include "render/sharing/feeds.h"
#include "render/sharing/imports.h"
#include "target/offscreen.h"
#include "target/sharing/layout.h"

struct dio_shared {
    dio_target *target;
    shared_picture picture;
};

typedef struct shared_job {
    dio_shared *shared;
    dio_texture texture;
    dio_capture_options options;
} shared_job;

static bool check_target(const dio_target *target, dio_error *error) {
    return target_check(target, error) &&
           (target->kind == &offscreen_kind || target->kind == &live_kind ||
            FAIL(error, DIO_UNSUPPORTED,
                 "shared textures need a target that draws in this process"));
}

static bool run(render_job *work, shared_job job, dio_error *error) {
    if (!job.shared) {
        return FAIL(error, DIO_BAD_ARGUMENT, "the shared texture is NULL");
    }
    const dio_target *target = job.shared->target;
    return target_check(target, error) &&
           render_thread_run(((const offscreen *)target->state)->thread, work, &job, error);
}

// It leases the memory if there is none yet.
static const import *import_of(renderer *drawing, dio_shared *shared, dio_error *error) {
    return imports_open(renderer_imports(drawing), renderer_device(drawing), &shared->picture,
                        error);
}

static bool open_memory(renderer *drawing, void *context, dio_error *error) {
    return import_of(drawing, ((shared_job *)context)->shared, error) != NULL;
}

static bool close_memory(renderer *drawing, void *context, dio_error *error) {
    (void)error;
    imports_drop(renderer_imports(drawing), renderer_device(drawing),
                 &((shared_job *)context)->shared->picture);
    return true;
}

static bool keep_memory(dio_shared_memory *kept, const dio_shared_memory *memory,
                        dio_error *error) {
    *kept = *memory;
    kept->descriptor = fcntl(memory->descriptor, F_DUPFD_CLOEXEC, 0);
    return kept->descriptor >= 0 || FAIL(error, DIO_IO, "the memory's descriptor %d: %s",
                                         memory->descriptor, strerror(errno));
}

// With no image it is a buffer, and with no memory it is leased.
static dio_shared *open_shared(dio_target *target, const dio_shared_layout *layout,
                               const dio_shared_image *image, const dio_shared_memory *memory,
                               dio_error *error) {
    shared_picture picture = {.layout = layout ? *layout : (dio_shared_layout){0},
                              .memory.descriptor = -1,
                              .image = image ? *image : (dio_shared_image){0},
                              .is_image = image != NULL};
    if (!check_target(target, error) || !layout_settle(&picture, error)) {
        return NULL;
    }
    dio_shared *shared = malloc(sizeof *shared);
    if (!shared) {
        (void)FAIL_MEMORY(error);
        return NULL;
    }
    *shared = (dio_shared){target, picture};
    if ((memory && !keep_memory(&shared->picture.memory, memory, error)) ||
        !run(open_memory, (shared_job){shared}, error)) {
        dio_shared_free(shared);
        return NULL;
    }
    return shared;
}

static bool check_memory(const dio_shared_memory *memory, dio_error *error) {
    return memory || FAIL(error, DIO_BAD_ARGUMENT, "the memory to import is NULL");
}

dio_shared *dio_shared_lease(dio_target *target, const dio_shared_layout *layout,
                             dio_error *error) {
    return open_shared(target, layout, NULL, NULL, error);
}

dio_shared *dio_shared_import(dio_target *target, const dio_shared_layout *layout,
                              const dio_shared_memory *memory, dio_error *error) {
    return check_memory(memory, error) ? open_shared(target, layout, NULL, memory, error) : NULL;
}

dio_shared *dio_shared_lease_image(dio_target *target, const dio_shared_layout *layout,
                                   const dio_shared_image *image, dio_error *error) {
    return open_shared(target, layout, image ? image : &(dio_shared_image){0}, NULL, error);
}

dio_shared *dio_shared_import_image(dio_target *target, const dio_shared_layout *layout,
                                    const dio_shared_image *image, const dio_shared_memory *memory,
                                    dio_error *error) {
    return check_memory(memory, error)
               ? open_shared(target, layout, image ? image : &(dio_shared_image){0}, memory, error)
               : NULL;
}

void dio_shared_free(dio_shared *shared) {
    if (shared && shared->picture.memory.descriptor >= 0) {
        run(close_memory, (shared_job){shared}, NULL);
        close(shared->picture.memory.descriptor);
    }
    free(shared);
}

const dio_shared_layout *dio_shared_get_layout(const dio_shared *shared) {
    return shared ? &shared->picture.layout : NULL;
}

const dio_shared_memory *dio_shared_get_memory(const dio_shared *shared) {
    return shared ? &shared->picture.memory : NULL;
}

const dio_shared_image *dio_shared_get_image(const dio_shared *shared) {
    return shared && shared->picture.is_image ? &shared->picture.image : NULL;
}

static bool check_canvas(const dio_texture_data *record, const dio_shared_layout *layout,
                         dio_error *error) {
    return (record->format == DIO_TEXTURE_FORMAT_CANVAS && record->width == layout->width &&
            record->height == layout->height) ||
           FAIL(error, DIO_BAD_VALUE, "the texture must be a canvas of %ux%u, as the picture is",
                layout->width, layout->height);
}

// Setting the texture to the record that it has tells whatever shows it that it has changed, and
// wakes a live target. Gives that record retained, or NULL.
static const dio_texture_data *renew_texture(const shared_job *job, uint32_t *slot,
                                             dio_error *error) {
    dio_target *target = job->shared->target;
    pthread_mutex_lock(&target->lock);
    *slot = scene_slot_of(target->scene, job->texture.id);
    const dio_texture_data *record = scene_texture_at(target->scene, *slot);
    dio_batch *batch = dio_batch_new(target);
    bool renewed = record ? check_canvas(record, &job->shared->picture.layout, error)
                          : FAIL(error, DIO_BAD_KEY, "%" PRIu64 " is no texture of the scene",
                                 job->texture.id);
    if (renewed) {
        batch_add_shared(batch, OP_SET_TEXTURE, job->texture.id, record);
        renewed = target_apply(target, batch, error);
    }
    record = renewed ? blob_retain(record) : NULL;
    target_unlock(target);
    dio_batch_free(batch);
    return record;
}

static bool take(renderer *drawing, void *context, dio_error *error) {
    const shared_job *job = context;
    gpu *device = renderer_device(drawing);
    uint32_t slot = 0;
    const import *opened = import_of(drawing, job->shared, error);
    bool is_readable = opened && gpu_external_image_allows(opened->image, false, error);
    const dio_texture_data *record = is_readable ? renew_texture(job, &slot, error) : NULL;
    if (!record) {
        return false;
    }
    gpu_address rgba = feeds_renew(renderer_feeds(drawing), slot, record);
    blob_release(record);
    return rgba ? shared_read(device, opened, rgba, error) : gpu_explain_failure(device, error);
}

bool dio_shared_take(dio_shared *shared, dio_texture texture, dio_error *error) {
    return run(take, (shared_job){shared, texture}, error);
}

static bool publish(renderer *drawing, void *context, dio_error *error) {
    const shared_job *job = context;
    dio_target *target = job->shared->target;
    const dio_shared_layout *layout = &job->shared->picture.layout;
    const import *opened = import_of(drawing, job->shared, error);
    if (!opened || !gpu_external_image_allows(opened->image, true, error) ||
        !target_lock_evaluated(target, error)) {
        return false;
    }
    bool synced = renderer_sync(drawing, target->scene, error);
    target_unlock(target);
    frame_request request = {layout->width, layout->height, job->options};
    gpu_address color = 0;
    return synced && renderer_draw(drawing, &request, &color, error) &&
           shared_write(renderer_device(drawing), opened, color, error);
}

bool dio_shared_publish(dio_shared *shared, const dio_capture_options *options, dio_error *error) {
    shared_job job = {shared};
    if (options) {
        job.options.real_time = options->real_time;
        job.options.samples = options->samples;
        job.options.no_denoise = options->no_denoise;
    }
    return capture_check_options(&job.options, error) && run(publish, job, error);
}
