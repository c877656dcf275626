// dio_import: picks a file's format, and does what is the same for all of them.
#include <stdio.h>
#include <string.h>

#include "base/blob.h"
#include "base/error.h"
#include "base/limits.h"
#include "base/os/file.h"
#include "base/vector.h"
#include "import/assimp/assimp.h"
#include "import/doom/doom.h"
#include "import/field/field.h"
#include "import/flame/flame.h"
#include "import/game/files.h"
#include "import/gltf/gltf.h"
#include "import/importer.h"
#include "import/plan/plan.h"
#include "import/quake/quake.h"
#include "import/splat/splat.h"
#include "import/studio/studio.h"

typedef struct model_format {
    bool (*recognise)(const importer *job);
    bool (*read)(importer *job);
} model_format;

// The first that recognises a file reads it. What none recognises goes to assimp.
static const model_format formats[] = {
    {splat_recognise, splat_import},
    {flame_recognise, flame_import},
    {field_file_recognise, field_file_import},
    {plan_file_recognise, plan_file_import},
    {shader_file_recognise, shader_file_import},
    {gltf_recognise, gltf_import},
    {doom_recognise, doom_import},
    {studio_recognise, studio_import},
    {quake_shape_recognise, quake_shape_import},
    {quake_pictures_recognise, quake_pictures_import},
    {quake_level_recognise, quake_level_import},
};

typedef struct owned_model {
    dio_model model;
    arena memory;
} owned_model;

static bool read_in_its_format(importer *job, const char *inside) {
    if (job->size == 0) {
        return FAIL(job->error, DIO_BAD_FILE, "the file is empty");
    }
    if (job->size > LIMIT_FILE_BYTES) {
        return FAIL(job->error, DIO_PAST_LIMIT, "the model has %zu bytes, and the limit is %d",
                    job->size, LIMIT_FILE_BYTES);
    }
    job->allowance = LIMIT_SMALL_MODEL_BYTES + (uint64_t)job->size * LIMIT_MODEL_EXPANSION;
    if ((inside || pak_recognise(importer_input(job))) && !game_enter_archive(job, inside)) {
        return false;
    }
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (formats[i].recognise(job)) {
            return formats[i].read(job);
        }
    }
    return assimp_import(job);
}

// The root stays untransformed, since it is the user's to move.
static void add_root(importer *job) {
    job->base = job->model->root = batch_new_ids(job->batch, 1);
    batch_add(job->batch, OP_SET_INSTANCE, job->base, &instance_defaults);
    if (job->options.up_axis == DIO_UP_Z) {
        dio_instance upright = instance_defaults;
        upright.parent = job->model->root;
        upright.rotation[0] = (float)-M_SQRT1_2;
        upright.rotation[3] = (float)M_SQRT1_2;
        job->base = batch_new_ids(job->batch, 1);
        batch_add(job->batch, OP_SET_INSTANCE, job->base, &upright);
    }
}

static bool play_clips(importer *job) {
    const char *wanted = job->options.animation ? job->options.animation : "all";
    uint32_t count = job->model->clip_count;
    uint32_t first = 0;
    if (count == 0 || strcmp(wanted, "none") == 0) {
        return true;
    }
    bool wants_all = strcmp(wanted, "all") == 0;
    if (!wants_all && !importer_choose(job, "animation", wanted, &job->clips->name,
                                       sizeof *job->clips, count, &first)) {
        return false;
    }
    count = wants_all && !job->clips_are_alternatives ? count : 1;
    for (dio_model_clip *clip = job->clips + first; clip < job->clips + first + count; clip++) {
        dio_playback playback = playback_defaults;
        playback.clip = clip->clip;
        playback.loop = true;
        clip->playback = batch_new_ids(job->batch, 1);
        batch_add(job->batch, OP_PLAY, clip->playback, &playback);
    }
    return true;
}

static bool list_nodes(importer *job) {
    dio_model *model = job->model;
    if (model->nodes) {
        return true;
    }
    model->node_count = (uint32_t)job->nodes.count;
    model->nodes = importer_keep(job, job->nodes.at, job->nodes.count, sizeof *job->nodes.at);
    return model->nodes;
}

static bool hand_over_resources(importer *job) {
    if (!job->options.keep_handles) {
        for (size_t i = 0; i < job->handles.count; i++) {
            batch_add(job->batch, OP_RELEASE, job->handles.at[i], NULL);
        }
        return true;
    }
    dio_model *model = job->model;
    model->handle_count = (uint32_t)job->handles.count;
    model->handles = importer_keep(job, job->handles.at, job->handles.count, sizeof(uint64_t));
    return model->handles;
}

static bool write_model(importer *job, const char *path, const char *inside) {
    if (!folder_init(&job->folder, path, job->options.allowed_folder, job->error)) {
        return false;
    }
    add_root(job);
    return read_in_its_format(job, inside) && list_nodes(job) && play_clips(job) &&
           hand_over_resources(job) && batch_is_sound(job->batch, job->error);
}

// `job` has its input, and is given everything else here.
static dio_model *import_bytes(importer *job, dio_batch *batch, const char *path,
                               const char *inside) {
    owned_model *owned = calloc(1, sizeof *owned);
    job->batch = batch ? batch_new_beside(batch) : NULL;
    bool done = (owned && job->batch) || FAIL_MEMORY(job->error);
    if (done) {
        job->model = &owned->model;
        job->description = &owned->memory;
        done = write_model(job, path, inside);
    }
    game_files_free(job);
    ARRAY_FREE(job->nodes);
    ARRAY_FREE(job->handles);
    id_map_free(&job->files_read);
    if (!done) {
        error_prefix(job->error, "%s", job->name);
        dio_batch_free(job->batch);
        dio_model_free((dio_model *)owned);
        return NULL;
    }
    batch_append(batch, job->batch);
    return &owned->model;
}

dio_model *dio_import(dio_batch *batch, const char *path, const dio_load_options *options,
                      dio_error *error) {
    dio_error problem = {0};
    importer job = {.name = path ? path : "the model",
                    .options = options ? *options : (dio_load_options){0},
                    .error = &problem};
    job.options.first_label = MAX(job.options.first_label, 1);
    const char *colon = path ? game_archive_colon(path) : NULL;
    char archive[PATH_MAX];
    if (colon) {
        snprintf(archive, sizeof archive, "%.*s", (int)(colon - path), path);
        path = archive;
    }
    const void *file = NULL;
    if (job.options.bytes) {
        job.bytes = job.options.bytes;
        job.size = job.options.size;
    } else if (path) {
        job.bytes = file = file_read(path, &problem);
        job.size = blob_size(file);
    } else {
        error_set(&problem, DIO_BAD_ARGUMENT, "a model needs a path or bytes, and has neither");
    }
    dio_model *model = job.bytes ? import_bytes(&job, batch, path, colon ? colon + 1 : NULL) : NULL;
    blob_release(file);
    if (!model && error) {
        *error = problem;
    }
    return model;
}

dio_key dio_model_find(const dio_model *model, const char *name) {
    for (uint32_t i = 0; model && name && i < model->node_count; i++) {
        if (strcmp(model->nodes[i].name, name) == 0) {
            return model->nodes[i].key;
        }
    }
    return 0;
}

void dio_model_free(dio_model *model) {
    if (model) {
        doom_map_free(model->doom);
        arena_free(&((owned_model *)model)->memory);
        free(model);
    }
}
