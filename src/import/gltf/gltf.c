#include "import/gltf/gltf.h"

#include "base/blob.h"
#include "base/os/file.h"
#include "base/text.h"
#include "import/gltf/materials.h"
#include "import/gltf/meshes.h"
#include "import/gltf/nodes.h"

bool gltf_recognise(const importer *job) {
    // A binary STL file starts with any 80 bytes.
    bool is_json = text_begins_with(job->bytes, job->size, "{") &&
                   !memchr(job->bytes, 0, job->size < 256 ? job->size : 256);
    return (job->size >= 4 && memcmp(job->bytes, "glTF", 4) == 0) || is_json ||
           path_has_extension(job->name, ".gltf") || path_has_extension(job->name, ".glb");
}

static bool allocate_tables(gltf_document *file) {
    file->buffers = GLTF_NEW(file, byte_span, gltf_count(file, GLTF_BUFFERS));
    file->views = GLTF_NEW(file, byte_span, gltf_count(file, GLTF_VIEWS));
    file->images = GLTF_NEW(file, gltf_image, gltf_count(file, GLTF_IMAGES));
    file->materials = GLTF_NEW(file, gltf_material, gltf_count(file, GLTF_MATERIALS) + 1);
    file->meshes = GLTF_NEW(file, gltf_mesh, gltf_count(file, GLTF_MESHES));
    file->skins = GLTF_NEW(file, dio_skin, gltf_count(file, GLTF_SKINS));
    file->nodes = GLTF_NEW(file, gltf_node, gltf_count(file, GLTF_NODES));
    return file->buffers && file->views && file->images && file->materials && file->meshes &&
           file->skins && file->nodes;
}

static bool read_variants(gltf_document *file) {
    importer *job = file->job;
    uint32_t count = gltf_count(file, GLTF_VARIANTS);
    const char **names = IMPORTER_NEW(job, job->description, const char *, count);
    for (uint32_t i = 0; names && i < count; i++) {
        const json_t *name = gltf_find(gltf_at(file, GLTF_VARIANTS, i), "name");
        names[i] = importer_keep_name(job, json_string_value(name));
        if (!names[i]) {
            return false;
        }
    }
    job->model->variants = names;
    job->model->variant_count = count;
    return names && (count == 0 || !job->options.variant ||
                     importer_choose(job, "variant", job->options.variant, names, sizeof *names,
                                     count, &file->variant));
}

bool gltf_import(importer *job) {
    gltf_document file = {.job = job, .error = job->error, .variant = GLTF_NONE};
    job->model->format = "glTF";
    bool read = document_open(&file) && allocate_tables(&file) && read_variants(&file) &&
                nodes_read(&file) && lights_read(&file) && cameras_read(&file) &&
                animations_read(&file);
    for (size_t i = 0; i < file.blobs.count; i++) {
        blob_release(file.blobs.at[i]);
    }
    ARRAY_FREE(file.blobs);
    id_map_free(&file.meshes_by_shape);
    arena_free(&file.memory);
    json_decref(file.root);
    return read;
}
