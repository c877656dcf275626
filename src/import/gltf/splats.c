#include "import/gltf/splats.h"

#include <stdio.h>
#include <string.h>

#include "base/vector.h"
#include "import/gltf/accessors.h"
#include "import/splat/draft.h"

#define EXTENSION "KHR_gaussian_splatting"

typedef struct attribute_name {
    char text[64];
} attribute_name;

// The part of the draft that one primitive fills.
typedef struct splat_run {
    gltf_document *file;
    const json_t *attributes;
    uint32_t first;
    uint32_t count;
} splat_run;

bool primitive_has_splats(const json_t *object) {
    return gltf_find(object, "extensions/" EXTENSION);
}

static attribute_name harmonic_name(uint32_t degree, uint32_t index) {
    attribute_name name;
    snprintf(name.text, sizeof name.text, EXTENSION ":SH_DEGREE_%u_COEF_%u", degree, index);
    return name;
}

static uint32_t degree_of(const json_t *attributes) {
    uint32_t degree = 0;
    while (degree < 3 && json_object_get(attributes, harmonic_name(degree + 1, 0).text)) {
        degree++;
    }
    return degree;
}

static bool open_attribute(const splat_run *run, const char *name, uint32_t width,
                           accessor *source) {
    const json_t *reference = json_object_get(run->attributes, name);
    if (!reference) {
        return FAIL_FILE(run->file, "it has no attribute %s, which splats need", name);
    }
    return (accessor_open(run->file, reference, source) &&
            accessor_expect(run->file, source, width, width)) ||
           FAIL_AT(run->file->error, "%s", name);
}

// `rows` are the whole draft's, `stride` floats apart.
static bool copy_attribute(const splat_run *run, const char *name, uint32_t width, float *rows,
                           uint32_t stride) {
    accessor source;
    if (!open_attribute(run, name, width, &source)) {
        return false;
    }
    if (source.count != run->count) {
        return FAIL_FILE(run->file, "%s has %u elements, and POSITION has %u", name, source.count,
                         run->count);
    }
    if (!accessor_copy_floats(&source, 0, run->count, rows + (size_t)run->first * stride, stride)) {
        importer_warn(run->file->job, "%s holds numbers that are not finite, taken as 0", name);
    }
    return true;
}

static bool copy_run(const splat_run *run, splat_draft *draft) {
    bool copied = copy_attribute(run, "POSITION", 3, *draft->positions, 3) &&
                  copy_attribute(run, EXTENSION ":SCALE", 3, *draft->scales, 3) &&
                  copy_attribute(run, EXTENSION ":ROTATION", 4, *draft->rotations, 4) &&
                  copy_attribute(run, harmonic_name(0, 0).text, 3, *draft->colors, 4) &&
                  copy_attribute(run, EXTENSION ":OPACITY", 1, *draft->colors + 3, 4);
    for (uint32_t degree = 1, next = 0; degree <= degree_of(run->attributes); degree++) {
        for (uint32_t index = 0; copied && index <= 2 * degree; index++) {
            copied = copy_attribute(run, harmonic_name(degree, index).text, 3,
                                    draft->harmonics[next++], 3 * draft->harmonic_count);
        }
    }
    for (size_t i = run->first; i < run->first + run->count; i++) {
        for (int k = 0; k < 3; k++) {
            draft->colors[i][k] = splat_color_of(draft->colors[i][k]);
        }
    }
    return copied;
}

// Counts the splats, and copies them too once the draft has been started.
static bool visit_primitives(gltf_document *file, const json_t *primitives, splat_draft *draft,
                             uint64_t *count, uint32_t *degree) {
    *count = 0;
    for (size_t i = 0; i < json_array_size(primitives); i++) {
        const json_t *object = json_array_get(primitives, i);
        if (!primitive_has_splats(object)) {
            continue;
        }
        splat_run run = {file, gltf_find(object, "attributes"), (uint32_t)*count};
        accessor positions = {0};
        bool opened = open_attribute(&run, "POSITION", 3, &positions);
        run.count = positions.count;
        if (!opened || (draft->count > 0 && !copy_run(&run, draft))) {
            return FAIL_AT(file->error, "primitive %zu", i);
        }
        *count += run.count;
        *degree = MAX(*degree, degree_of(run.attributes));
        draft->is_linear |=
            gltf_is(object, "extensions/" EXTENSION "/colorSpace", "lin_rec709_display");
    }
    return true;
}

bool splats_read(gltf_document *file, const json_t *primitives, dio_splats *handle) {
    splat_draft draft = {0};
    uint64_t count = 0;
    uint32_t degree = 0;
    bool read = visit_primitives(file, primitives, &draft, &count, &degree);
    if (read && count > 0) {
        if (splat_draft_start(&draft, file->job, count, degree) &&
            visit_primitives(file, primitives, &draft, &count, &degree)) {
            *handle = splat_draft_add(&draft, file->job);
        }
        read = handle->id != 0;
    }
    arena_free(&draft.memory);
    return read;
}
