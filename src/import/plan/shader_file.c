#include <string.h>

#include "base/blob.h"
#include "base/error.h"
#include "base/limits.h"
#include "base/os/file.h"
#include "import/plan/plan.h"
#include "import/plan/source.h"

bool shader_file_recognise(const importer *job) {
    static const char *const EXTENSIONS[] = {".glsl", ".hlsl", ".frag", ".fs", ".shadertoy"};
    for (size_t i = 0; i < COUNT_OF(EXTENSIONS); i++) {
        if (path_has_extension(job->name, EXTENSIONS[i])) {
            return true;
        }
    }
    return path_has_extension(job->name, ".txt") &&
           source_has_function((const char *)job->bytes, job->size, "mainImage");
}

bool shader_file_import(importer *job) {
    dio_shader_kind kind = DIO_SHADER_KIND_IMAGE;
    dio_shader shader = source_add_shader(job, NULL, &kind);
    if (!shader.id) {
        return false;
    }
    job->model->format = "shader";
    if (kind == DIO_SHADER_KIND_SDF) {
        dio_instance shown = instance_defaults;
        shown.sdf = shader;
        return importer_add_node(job, "sdf", 0, shown);
    }
    if (kind != DIO_SHADER_KIND_IMAGE) {
        return FAIL(job->error, DIO_BAD_FILE,
                    "a %s shader needs a plan; alone, a file must define mainImage or sdfDistance",
                    shader_kind_enum.names[kind]);
    }
    dio_plan_pass pass = {.name = "image", .shader = shader, .blend = DIO_PASS_BLEND_OPAQUE};
    dio_set_plan(job->batch, batch_new_ids(job->batch, 1),
                 &(dio_render_plan){.pass_count = 1, .passes = &pass, .parent = job->base});
    return true;
}

char *dio_read_shader(const char *path, const char *allowed_folder, dio_error *error) {
    dio_error problem = {0};
    dio_model unused = {0};
    arena memory = {0};
    const void *file = path ? file_read(path, &problem) : NULL;
    importer job = {path,
                    file,
                    blob_size(file),
                    .error = &problem,
                    .model = &unused,
                    .description = &memory,
                    .allowance = LIMIT_SMALL_MODEL_BYTES};
    bool is_open = (path || FAIL(&problem, DIO_BAD_ARGUMENT, "the shader's path is NULL")) &&
                   file && folder_init(&job.folder, path, allowed_folder, &problem);
    char *text = is_open ? source_of_model(&job) : NULL;
    id_map_free(&job.files_read);
    arena_free(&memory);
    blob_release(file);
    if (!text && error) {
        *error = problem;
    }
    return text;
}
