// diorama info: the devices, or what a file holds.
#include "commands.h"
#include "listing.h"
#include "module/running.h"
#include "recordings.h"
#include "text.h"

static bool check(const settings *chosen, dio_error *error) {
    return chosen->input_count <= 1 ||
           FAIL(error, "info takes one input, and was given %zu", chosen->input_count);
}

static void list_device(listing *out, const dio_device *device, size_t index) {
    static const char *const kinds[] = {
        [DIO_DEVICE_CPU] = "cpu",
        [DIO_DEVICE_INTEGRATED] = "integrated",
        [DIO_DEVICE_DISCRETE] = "discrete",
        [DIO_DEVICE_OTHER] = "other",
    };
    listing_open_object(out, NULL);
    listing_number(out, "index", (double)index);
    listing_text(out, "name", device->name);
    listing_text(out, "driver", device->driver);
    listing_text(out, "kind", kinds[device->kind]);
    listing_number(out, "memory_mb", (double)(device->memory_bytes >> 20));
    listing_flag(out, "hardware_raster", device->hardware_raster);
    listing_flag(out, "ray_queries", device->ray_queries);
    listing_flag(out, "ray_pipelines", device->ray_pipelines);
    listing_close_object(out);
}

static void ignore_warning(void *user, const char *message) {
    (void)user;
    (void)message;
}

static bool describe_devices(const settings *chosen, dio_error *error) {
    dio_device devices[64];
    size_t count = dio_list_devices(devices, COUNT_OF(devices), NULL, error);
    dio_options options = target_options(chosen);
    options.log.write = ignore_warning; // Listing has given them once.
    dio_target *target = count ? dio_open(&options, error) : NULL;
    if (!target) {
        return false;
    }
    dio_capabilities capabilities;
    dio_get_capabilities(target, &capabilities);
    dio_close(target);

    listing out = listing_start(chosen->json.given);
    listing_text(&out, "version", dio_version());
    listing_text(&out, "device", capabilities.device.name);
    listing_text(&out, "raster", capabilities.raster == DIO_RASTER_HOST ? "host" : "hardware");
    span choice = choice_at(RAYS_CHOICES, capabilities.rays);
    char rays[16];
    snprintf(rays, sizeof rays, "%.*s", choice.length, choice.text);
    listing_text(&out, "rays", rays);
    listing_number(&out, "threads", capabilities.threads);
    listing_open_list(&out, "devices");
    for (size_t i = 0; i < count && i < COUNT_OF(devices); i++) {
        list_device(&out, &devices[i], i);
    }
    listing_close_list(&out);
    listing_finish(&out);
    return true;
}

static void open_named(listing *out, const char *number_key, uint32_t number, const char *name) {
    listing_open_object(out, NULL);
    listing_number(out, number_key, number);
    listing_text(out, "name", name);
}

// Few formats have these, so people are not told that a file has none.
static void list_names(listing *out, const char *key, const char *const *names, uint32_t count) {
    if (count == 0 && !out->json) {
        return;
    }
    listing_open_list(out, key);
    for (uint32_t i = 0; i < count; i++) {
        listing_text(out, NULL, names[i]);
    }
    listing_close_list(out);
}

static void list_named_things(listing *out, const dio_model *model) {
    listing_open_list(out, "cameras");
    for (uint32_t i = 0; i < model->camera_count; i++) {
        open_named(out, "index", i, model->cameras[i].name);
        listing_close_object(out);
    }
    listing_close_list(out);
    listing_open_list(out, "animations");
    for (uint32_t i = 0; i < model->clip_count; i++) {
        open_named(out, "index", i, model->clips[i].name);
        listing_number(out, "seconds", model->clips[i].duration);
        listing_close_object(out);
    }
    listing_close_list(out);
    list_names(out, "variants", model->variants, model->variant_count);
    list_names(out, "flames", model->flames, model->flame_count);
    list_names(out, "maps", model->maps, model->map_count);
}

static void list_labels(listing *out, const dio_model *model) {
    listing_open_list(out, "labels");
    for (uint32_t i = 0; i < model->node_count; i++) {
        open_named(out, "label", model->nodes[i].label, model->nodes[i].name);
        listing_close_object(out);
    }
    listing_close_list(out);
}

static void list_bounds(listing *out, dio_target *target) {
    double low[3];
    double high[3];
    if (dio_scene_bounds(target, low, high)) {
        listing_open_object(out, "bounds");
        listing_point(out, "low", low);
        listing_point(out, "high", high);
        listing_close_object(out);
    }
}

static void list_model(const settings *chosen, dio_target *target, const dio_model *model) {
    listing out = listing_start(chosen->json.given);
    listing_text(&out, "file", chosen->inputs[0]);
    listing_text(&out, "format", model->format);
    listing_number(&out, "nodes", model->node_count);
    listing_number(&out, "meshes", model->mesh_count);
    listing_number(&out, "triangles", (double)model->triangle_count);
    if (model->splat_count > 0) {
        listing_number(&out, "splats", (double)model->splat_count);
    }
    listing_number(&out, "materials", model->material_count);
    listing_number(&out, "textures", model->texture_count);
    listing_number(&out, "lights", model->light_count);
    list_bounds(&out, target);
    list_named_things(&out, model);
    if (out.json) { // There can be thousands.
        list_labels(&out, model);
    }
    listing_finish(&out);
}

static bool describe_recording(const settings *chosen, dio_target *target, dio_error *error) {
    dio_recording *recording = recordings_open(chosen, chosen->inputs[0], NULL, error);
    bool read = recording != NULL;
    double batch_count = 0;
    dio_step step = {DIO_STEP_BATCH};
    while (read && step.kind != DIO_STEP_END) {
        read = dio_recording_next(recording, target, &step, error) &&
               dio_recording_play(recording, target, &step, error);
        batch_count += step.kind == DIO_STEP_BATCH;
    }
    dio_recording_close(recording);
    if (!read) {
        return false;
    }
    uint32_t width = 0;
    uint32_t height = 0;
    dio_get_size(target, &width, &height);
    listing out = listing_start(chosen->json.given);
    listing_text(&out, "file", chosen->inputs[0]);
    listing_text(&out, "format", "recording");
    listing_number(&out, "batches", batch_count);
    listing_number(&out, "seconds", step.time);
    listing_number(&out, "scene_time", dio_scene_time(target));
    listing_number(&out, "width", width);
    listing_number(&out, "height", height);
    list_bounds(&out, target);
    listing_finish(&out);
    return true;
}

static bool describe_file(const settings *chosen, dio_error *error) {
    if (is_module(chosen->inputs[0])) {
        return refuse_module(chosen->inputs[0], error);
    }
    dio_target *target = dio_open(&(dio_options){.start = DIO_START_ON_DEMAND}, error);
    if (!target) {
        return false;
    }
    if (dio_is_recording(chosen->inputs[0])) {
        bool described = describe_recording(chosen, target, error);
        dio_close(target);
        return described;
    }
    dio_batch *batch = dio_batch_new(target);
    dio_tick(batch, chosen->time.number);
    dio_load_options options = load_options(chosen);
    dio_model *model = dio_submit(target, batch, error)
                           ? dio_load(target, chosen->inputs[0], &options, error)
                           : NULL;
    bool loaded = model != NULL;
    if (loaded) {
        list_model(chosen, target, model);
    }
    dio_model_free(model);
    dio_close(target);
    return loaded;
}

static bool run(const settings *chosen, dio_error *error) {
    return chosen->input_count ? describe_file(chosen, error) : describe_devices(chosen, error);
}

const command info_command = {
    .name = "info",
    .operands = "[INPUT]",
    .summary = "Lists the devices, or what a file holds",
    .details = "With --json it also gives each node's name and its label in the --ids picture.\n",
    .option_groups = OPTIONS_INPUT | OPTIONS_DEVICE | OPTIONS_REPORT,
    .check = check,
    .run = run,
};
