#include "import/studio/studio.h"

#include <stdio.h>

#include "base/error.h"
#include "import/game/look.h"
#include "import/studio/document.h"

enum {
    VERSION = 10
};

bool studio_recognise(const importer *job) {
    return has_signature(importer_input(job), "IDST") || has_signature(importer_input(job), "IDSQ");
}

static bool check_header(importer *job, reader file) {
    if (has_signature(file, "IDSQ")) {
        return FAIL(job->error, DIO_BAD_FILE,
                    "it holds only a model's sequences; open the file without the number");
    }
    read_u32(&file);
    uint32_t version = read_u32(&file);
    return file.failed || version == VERSION ||
           FAIL(job->error, DIO_UNSUPPORTED,
                "it is a studio model of version %u, and only Half-Life's version %d is read",
                version, VERSION);
}

// Each of the names between the commas must be one of the model's.
static bool check_variants(importer *job) {
    const dio_model *model = job->model;
    const char *at = model->variant_count > 0 ? job->options.variant : NULL;
    for (size_t length = 0; at && *at; at += length + (at[length] == ',')) {
        length = strcspn(at, ",");
        char name[128];
        snprintf(name, sizeof name, "%.*s", (int)length, at);
        uint32_t chosen = 0;
        if (!strchr(name, '=')) {
            return FAIL(job->error, DIO_BAD_ARGUMENT, "the variant \"%s\" must look like \"%s\"",
                        name, model->variants[1]);
        }
        if (!importer_choose(job, "variant", name, model->variants, sizeof *model->variants,
                             model->variant_count, &chosen)) {
            return false;
        }
    }
    return true;
}

static bool list_variants(const studio_document *document) {
    importer *job = document->job;
    dio_model *model = job->model;
    model->variant_count = (uint32_t)document->variants.count;
    model->variants = (const char *const *)importer_keep(
        job, (const void *)document->variants.at, model->variant_count, sizeof *model->variants);
    return model->variants != NULL;
}

bool studio_import(importer *job) {
    job->model->format = "Half-Life studio model";
    studio_document document = {.job = job, .file = importer_input(job)};
    bool done = check_header(job, document.file) && studio_add_bones(&document) &&
                studio_add_looks(&document) && studio_add_body(&document) &&
                studio_add_attachments(&document) && studio_add_sequences(&document) &&
                list_variants(&document) && check_variants(job);
    job->clips_are_alternatives = true;
    game_stage_thing(job);
    ARRAY_FREE(document.variants);
    arena_free(&document.memory);
    return done;
}
