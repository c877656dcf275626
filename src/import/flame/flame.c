#include "import/flame/flame.h"

#include <string.h>

#include "base/limits.h"
#include "base/os/file.h"
#include "base/vector.h"
#include "import/flame/reading.h"

// Files are often saved with the quality of a preview, or of a print that takes an hour.
static const float LEAST_QUALITY = 100;
static const float MOST_QUALITY = 1000;

// Other programs' settings, which change the picture unless they are zero.
static const char *const IGNORED[] = {"cam_pitch", "cam_yaw", "cam_persp",  "cam_perspective",
                                      "cam_zpos",  "cam_dof", "logscale_k2"};

bool flame_recognise(const importer *job) {
    return path_has_extension(job->name, ".flame") || path_has_extension(job->name, ".flam3");
}

// Reads a setting, and brings it into the range that is drawn, with a warning.
static bool read_setting(flame_reading *reading, const char *name, float *value, float low,
                         float high) {
    if (!flame_numbers(reading, reading->element, name, value, 1)) {
        return false;
    }
    float used = CLAMP(*value, low, high);
    if (used != *value) {
        importer_warn(reading->job, "%s is %g, and is taken as %g", name, *value, used);
    }
    *value = used;
    return true;
}

static bool read_frame(flame_reading *reading) {
    const xml_element *element = reading->element;
    dio_flame_data *data = &reading->data;
    float pixels[2] = {100, 100};
    float scale = 50;
    float zoom = 0;
    float degrees = 0;
    if (!flame_numbers(reading, element, "size", pixels, 2) ||
        !flame_numbers(reading, element, "center", data->center, 2) ||
        !flame_numbers(reading, element, "scale", &scale, 1) ||
        !flame_numbers(reading, element, "zoom", &zoom, 1) ||
        !flame_numbers(reading, element, "rotate", &degrees, 1)) {
        return false;
    }
    data->rotation = -degrees * (float)PI / 180;
    for (int axis = 0; axis < 2; axis++) {
        data->size[axis] = pixels[axis] / (scale * exp2f(zoom));
        if (!(data->size[axis] > 1e-8f && data->size[axis] < 1e12f)) {
            return FAIL_LINE(reading, element,
                             "its size, scale and zoom make a frame of %g units, and it must have "
                             "from 1e-8 to 1e12",
                             data->size[axis]);
        }
    }
    data->unbounded = true;
    return true;
}

static bool read_look(flame_reading *reading) {
    dio_flame_data *data = &reading->data;
    float cells = 1;
    float contrast = 1;
    data->blur_radius = 9;
    bool read = read_setting(reading, "quality", &data->quality, 0, MOST_QUALITY) &&
                read_setting(reading, "oversample", &cells, 1, 2) &&
                read_setting(reading, "supersample", &cells, 1, 2) &&
                read_setting(reading, "filter", &data->filter, 0, 4) &&
                read_setting(reading, "estimator_radius", &data->blur_radius, 0, 64) &&
                read_setting(reading, "estimator_minimum", &data->blur_minimum, 0, 64) &&
                read_setting(reading, "estimator_curve", &data->blur_curve, 0, 16) &&
                read_setting(reading, "brightness", &data->brightness, 0, 1e6f) &&
                read_setting(reading, "contrast", &contrast, 0, 1e6f) &&
                read_setting(reading, "gamma", &data->gamma, 0.02f, 1e6f) &&
                read_setting(reading, "gamma_threshold", &data->gamma_threshold, 0, 1e6f) &&
                read_setting(reading, "vibrancy", &data->vibrancy, 0, 1e6f) &&
                read_setting(reading, "highlight_power", &data->highlight_power, -1e6f, 1e6f);
    const char *mode = xml_attribute(reading->element, "palette_mode");
    data->smooth_palette = mode && strcmp(mode, "linear") == 0;
    data->quality = MAX(data->quality, LEAST_QUALITY);
    data->supersample = (uint32_t)cells;
    data->brightness *= contrast;
    return read;
}

static void report_ignored(flame_reading *reading) {
    for (size_t i = 0; i < COUNT_OF(IGNORED); i++) {
        const char *text = xml_attribute(reading->element, IGNORED[i]);
        float value = 0;
        if (text && (flame_parse_numbers(text, &value, 1) < 0 || value != 0)) {
            name_list_add(&reading->ignored, IGNORED[i]);
        }
    }
    const char *shape = xml_attribute(reading->element, "filter_shape");
    if (shape && strcmp(shape, "gaussian") != 0) {
        importer_warn(reading->job, "filter_shape is \"%.40s\", and is taken as gaussian", shape);
    }
    if (*reading->ignored.text) {
        importer_warn(reading->job, "left out what is not known: %s", reading->ignored.text);
    }
}

// Its own background, and a camera that shows the height of its frame.
static bool stage(flame_reading *reading) {
    importer *job = reading->job;
    dio_environment *around = IMPORTER_NEW(job, job->description, dio_environment, 1);
    dio_camera *own = importer_add_only_camera(job, "frame");
    float background[3] = {0};
    if (!around || !own || !flame_numbers(reading, reading->element, "background", background, 3)) {
        return false;
    }
    *around = environment_defaults;
    bool in_bytes = MAX(background[0], MAX(background[1], background[2])) > 1;
    for (int k = 0; k < 3; k++) {
        around->background_color[k] = CLAMP(background[k] / (in_bytes ? 255.0f : 1.0f), 0, 1);
    }
    own->projection = DIO_PROJECTION_ORTHOGRAPHIC;
    own->height = reading->data.size[1];
    own->position[2] = reading->data.size[1];
    job->model->environment = around;
    return true;
}

// Lists the file's flames in the model, and gives the one that is wanted; or NULL.
static const xml_element *choose(importer *job, const xml_element *top, const char **name) {
    uint32_t count = 0;
    for (const xml_element *each = top; (each = xml_next_named(each, "flame"));) {
        count++;
    }
    if (count == 0) {
        error_set(job->error, DIO_BAD_FILE, "it has no <flame> element");
        return NULL;
    }
    const char **names = IMPORTER_NEW(job, job->description, const char *, count);
    const xml_element *each = top;
    for (uint32_t i = 0; names && i < count; i++) {
        each = xml_next_named(each, "flame");
        names[i] = importer_keep_name(job, xml_attribute(each, "name"));
        names = names[i] ? names : NULL;
    }
    uint32_t chosen = 0;
    if (!names || (job->options.flame && !importer_choose(job, "flame", job->options.flame, names,
                                                          sizeof *names, count, &chosen))) {
        return NULL;
    }
    job->model->flames = names;
    job->model->flame_count = count;
    *name = names[chosen];
    for (uint32_t i = 0; i <= chosen; i++) {
        top = xml_next_named(top, "flame");
    }
    return top;
}

bool flame_import(importer *job) {
    arena memory = {0};
    const char *name = NULL;
    const xml_element *top = xml_parse(job, &memory, job->bytes, job->size);
    flame_reading reading = {job, &memory, top ? choose(job, top, &name) : NULL,
                             flame_data_defaults};
    dio_instance shown = instance_defaults;
    job->model->format = "flame";
    if (reading.element && read_frame(&reading) && read_look(&reading) &&
        flame_read_functions(&reading) && flame_read_palette(&reading) && stage(&reading)) {
        report_ignored(&reading);
        shown.flame.id = importer_add_resource(job, OP_SET_FLAME, &reading.data);
    }
    arena_free(&memory);
    return shown.flame.id && importer_add_node(job, name, 0, shown);
}
