#include "import/field/field.h"

#include <string.h>

#include "base/error.h"
#include "base/os/file.h"
#include "import/field/grid.h"
#include "import/field/outline.h"

enum {
    RAMP_STEPS = 1024
};

bool field_file_recognise(const importer *job) {
    return path_has_extension(job->name, ".field");
}

static dio_brush brush_of(const field_stamp *stamp) {
    const field_domain *domain = &stamp->domain;
    double position[2] = {domain->origin.x, domain->origin.z};
    dvec3 east = {1, 0, 0};
    if (domain->sphere > 0) {
        position[0] = atan2(domain->up.x, domain->up.z);
        position[1] = atan2(domain->up.y, hypot(domain->up.x, domain->up.z));
        east = (dvec3){cos(position[0]), 0, -sin(position[0])};
    }
    dvec3 north = dvec3_cross(domain->up, east);
    return (dio_brush){
        .position = {(float)position[0], (float)position[1]},
        .radius = (float)(stamp->radius * domain->scale),
        .cross_radius = (float)(stamp->cross_radius * domain->scale),
        .rotation = (float)atan2(dvec3_dot(domain->along, north), dvec3_dot(domain->along, east)),
        .amplitude = (float)stamp->amplitude,
        .falloff = (float)stamp->falloff,
        .waves = (float)stamp->waves,
        .frequency = (float)stamp->frequency};
}

// For two colours or more.
static void sample_colors(const field_outline *outline, vec3 *steps, dio_height_data *data) {
    const field_color *below = outline->colors.at;
    const field_color *last = below + outline->colors.count - 1;
    double lowest = below->height;
    for (int i = 0; i < RAMP_STEPS; i++) {
        double height = lowest + (last->height - lowest) * i / (RAMP_STEPS - 1);
        while (below + 1 < last && below[1].height < height) {
            below++;
        }
        double share = (height - below->height) / (below[1].height - below->height);
        vec3 color = vec3_mix(below->color, below[1].color, (float)share);
        steps[i] = vec3_min(vec3_max(color, (vec3){0}), (vec3){1, 1, 1});
    }
    data->ramp = (dio_ramp){RAMP_STEPS, (const float *)steps};
    data->ramp_range[0] = (float)lowest;
    data->ramp_range[1] = (float)last->height;
}

static bool add_ground(importer *job, const field_outline *outline) {
    dio_brush *brushes = calloc(outline->heights.count + 1, sizeof *brushes);
    if (!brushes) {
        return FAIL_MEMORY(job->error);
    }
    for (size_t i = 0; i < outline->heights.count; i++) {
        brushes[i] = brush_of(&outline->heights.at[i]);
        job->model->follows_time |= brushes[i].frequency != 0;
    }
    dio_height_data data = height_data_defaults;
    data.size[0] = (float)outline->size[0];
    data.size[1] = (float)outline->size[1];
    data.radius = (float)outline->sphere;
    data.brush_count = (uint32_t)outline->heights.count;
    data.brushes = brushes;
    dio_material_data material = material_data_defaults;
    material.roughness = (float)outline->roughness;
    vec3 steps[RAMP_STEPS];
    if (outline->colors.count > 1) {
        sample_colors(outline, steps, &data);
    } else {
        vec3 color = outline->colors.count ? outline->colors.at->color : (vec3){0.5f, 0.5f, 0.5f};
        memcpy(material.base_color, &color, sizeof color);
    }
    dio_instance shown = instance_defaults;
    shown.height_field.id = importer_add_resource(job, OP_SET_HEIGHT_FIELD, &data);
    shown.material.id = importer_add_resource(job, OP_SET_MATERIAL, &material);
    free(brushes);
    return shown.height_field.id && shown.material.id && importer_add_node(job, "ground", 0, shown);
}

static bool add_cloud(importer *job, const field_outline *outline) {
    density_grid grid;
    if (!grid_paint(&grid, &outline->densities, outline->cells, job->error)) {
        return false;
    }
    dio_volume_data data = volume_data_defaults;
    dio_instance shown = instance_defaults;
    dvec3_store(grid.corner, shown.position);
    for (int axis = 0; axis < 3; axis++) {
        data.resolution[axis] = grid.counts[axis];
        data.size[axis] = (float)(grid.counts[axis] * grid.step);
        shown.position[axis] += grid.counts[axis] * grid.step / 2;
    }
    data.count = grid.counts[0] * grid.counts[1] * grid.counts[2];
    data.densities = grid.values;
    memcpy(data.albedo, &outline->cloud_color, sizeof data.albedo);
    shown.volume.id = importer_add_resource(job, OP_SET_VOLUME, &data);
    free(grid.values);
    return shown.volume.id && importer_add_node(job, "cloud", 0, shown);
}

bool field_file_import(importer *job) {
    field_outline outline = {0};
    job->model->format = "field";
    bool done = outline_read(&outline, (const char *)job->bytes, job->size, job->error) &&
                (!outline.has_ground || add_ground(job, &outline)) &&
                (outline.densities.count == 0 || add_cloud(job, &outline));
    outline_free(&outline);
    return done;
}
