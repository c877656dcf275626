#include "import/splat/draft.h"

#include <string.h>

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"
#include "base/vector.h"

bool splat_draft_start(splat_draft *draft, importer *job, uint64_t count, uint32_t degree) {
    if (count == 0) {
        return FAIL(job->error, DIO_BAD_FILE, "it has no splats");
    }
    draft->harmonic_count = degree * (degree + 2);
    size_t floats = 14 + 3 * (size_t)draft->harmonic_count;
    size_t most = MIN(LIMIT_SPLATS, (LIMIT_FILE_BYTES - 1024) / (floats * sizeof(float)));
    if (count > most) {
        return FAIL(job->error, DIO_PAST_LIMIT,
                    "it has %s splats, and the limit with harmonics of degree %u is %s",
                    text_of_count(count).text, degree, text_of_count(most).text);
    }
    float *all = IMPORTER_NEW(job, &draft->memory, float, (count * floats));
    if (!all) {
        return false;
    }
    draft->count = (uint32_t)count;
    draft->positions = (void *)all;
    draft->scales = (void *)(all + 3 * count);
    draft->rotations = (void *)(all + 6 * count);
    draft->colors = (void *)(all + 10 * count);
    draft->harmonics = (void *)(all + 14 * count);
    return true;
}

void splat_complete_rotation(const float others[3], uint32_t largest, float rotation[4]) {
    vec3 known = vec3_from(others);
    for (uint32_t i = 0; i < 4; i++) {
        rotation[i] =
            i == largest ? sqrtf(MAX(1 - vec3_dot(known, known), 0)) : others[i - (i > largest)];
    }
}

static bool all_finite(const float *values, size_t count) {
    bool finite = true;
    for (size_t i = 0; i < count; i++) {
        finite &= isfinite(values[i]) != 0;
    }
    return finite;
}

// Training leaves a few such splats in many files.
static uint32_t drop_unsound(splat_draft *draft) {
    size_t each = draft->harmonic_count;
    uint32_t kept = 0;
    for (size_t i = 0; i < draft->count; i++) {
        bool sound = all_finite(draft->positions[i], 3) && all_finite(draft->scales[i], 3) &&
                     all_finite(draft->rotations[i], 4) && all_finite(draft->colors[i], 4) &&
                     all_finite((const float *)(draft->harmonics + i * each), 3 * each);
        if (sound && kept < i) {
            memcpy(draft->positions[kept], draft->positions[i], sizeof *draft->positions);
            memcpy(draft->scales[kept], draft->scales[i], sizeof *draft->scales);
            memcpy(draft->rotations[kept], draft->rotations[i], sizeof *draft->rotations);
            memcpy(draft->colors[kept], draft->colors[i], sizeof *draft->colors);
            memcpy(draft->harmonics + kept * each, draft->harmonics + i * each,
                   each * sizeof *draft->harmonics);
        }
        kept += sound;
    }
    return kept;
}

dio_splats splat_draft_add(splat_draft *draft, importer *job) {
    uint32_t count = drop_unsound(draft);
    if (count == 0) {
        error_set(job->error, DIO_BAD_FILE, "every splat holds a number that is not finite");
        return (dio_splats){0};
    }
    if (count < draft->count) {
        importer_warn(job, "left out %s splats that hold a number that is not finite",
                      text_of_count(draft->count - count).text);
    }
    dio_splat_data data = {
        .count = count,
        .positions = *draft->positions,
        .scales = *draft->scales,
        .rotations = *draft->rotations,
        .colors = *draft->colors,
        .harmonic_count = 3 * count * draft->harmonic_count,
        .harmonics = draft->harmonic_count ? *draft->harmonics : NULL,
        .linear = draft->is_linear,
    };
    job->model->splat_count += count;
    return (dio_splats){importer_add_resource(job, OP_SET_SPLATS, &data)};
}
