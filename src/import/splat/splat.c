#include "import/splat/splat.h"

#include "base/error.h"
#include "base/os/file.h"
#include "base/reader.h"
#include "base/text.h"
#include "import/splat/draft.h"

enum {
    RECORD_BYTES = 32
};

// A .splat file has no header. A record is a position, a scale, RGBA and a rotation with w first.
static bool read_records(importer *job, splat_draft *draft) {
    if (job->size % RECORD_BYTES != 0) {
        return FAIL(job->error, DIO_BAD_FILE,
                    "it has %s bytes, which must be a multiple of %d: it is cut short or damaged",
                    text_of_count(job->size).text, RECORD_BYTES);
    }
    if (!splat_draft_start(draft, job, job->size / RECORD_BYTES, 0)) {
        return false;
    }
    for (size_t i = 0; i < draft->count; i++) {
        const uint8_t *record = job->bytes + i * RECORD_BYTES;
        memcpy(draft->positions[i], record, sizeof *draft->positions);
        memcpy(draft->scales[i], record + 12, sizeof *draft->scales);
        for (int k = 0; k < 4; k++) {
            draft->colors[i][k] = (float)record[24 + k] / 255;
            draft->rotations[i][(k + 3) % 4] = (float)record[28 + k] / 128 - 1;
        }
    }
    return true;
}

bool splat_recognise(const importer *job) {
    return path_has_extension(job->name, ".splat") || path_has_extension(job->name, ".spz") ||
           ply_has_splats(job);
}

typedef struct splat_format {
    const char *name;
    bool (*read)(importer *job, splat_draft *draft);
    bool has_y_down; // Training keeps the axes of its cameras, with y down and z forward.
} splat_format;

static splat_format format_of(const importer *job) {
    if (ply_has_splats(job)) {
        return (splat_format){"PLY splats", ply_read_splats, true};
    }
    return path_has_extension(job->name, ".spz") ? (splat_format){"SPZ", spz_read_splats, false}
                                                 : (splat_format){"splat", read_records, true};
}

bool splat_import(importer *job) {
    splat_format format = format_of(job);
    job->model->format = format.name;
    splat_draft draft = {0};
    dio_instance shown = instance_defaults;
    if (format.read(job, &draft)) {
        shown.splats = splat_draft_add(&draft, job);
    }
    arena_free(&draft.memory);
    if (format.has_y_down && job->options.up_axis == DIO_UP_AUTO) {
        memcpy(shown.rotation, (float[]){1, 0, 0, 0}, sizeof shown.rotation);
    }
    return shown.splats.id && importer_add_node(job, "splats", 0, shown);
}
