#include "import/gltf/draco.h"

#include "base/limits.h"
#include "base/os/companion.h"
#include "base/os/library.h"
#include "import/gltf/buffers.h"
#include "import/gltf/draco_module.h"

#define DRACO_FUNCTIONS(X)                                                                         \
    X(dio_draco_decode)                                                                            \
    X(dio_draco_free)                                                                              \
    X(dio_draco_indices)                                                                           \
    X(dio_draco_layout)                                                                            \
    X(dio_draco_values)
LIBRARY_DEFINE(module, DRACO_FUNCTIONS)

enum {
    DRACO_WORKING_ROOM = 2 // While it decodes, Draco may hold so many times the allowance.
};

static bool load_module(dio_error *error) {
    char path[PATH_MAX];
    if (!companion_find(DRACO_MODULE_FILE, path)) {
        return FAIL(error, DIO_UNSUPPORTED,
                    "KHR_draco_mesh_compression needs the Draco library, and this diorama was "
                    "built without it");
    }
    return library_load(&module_library, path, "KHR_draco_mesh_compression", error);
}

bool draco_open(gltf_document *file, draco_primitive *draco) {
    uint32_t view = 0;
    byte_span bytes = {0};
    if (!gltf_index(file, gltf_find(draco->extension, "bufferView"), GLTF_VIEWS, &view) ||
        !view_read(file, view, &bytes) || !importer_spend(file->job, bytes.size, 1) ||
        !load_module(file->error)) {
        return false;
    }
    // What comes out is paid for as it is copied.
    draco_outcome made =
        module.dio_draco_decode(bytes.at, bytes.size, DRACO_WORKING_ROOM * file->job->allowance);
    draco->geometry = made.geometry;
    draco->vertex_count = made.vertex_count;
    draco->index_count = made.index_count;
    if (made.code == DIO_PAST_LIMIT) {
        return FAIL(file->error, made.code,
                    "the Draco data in buffer view %u would unpack to more than %d times the size "
                    "of the model's files",
                    view, LIMIT_MODEL_EXPANSION);
    }
    return made.code == DIO_OUT_OF_MEMORY
               ? FAIL_MEMORY(file->error)
               : made.geometry ||
                     FAIL_FILE(file, "the Draco data in buffer view %u is damaged", view);
}

void draco_close(draco_primitive *draco) {
    module.dio_draco_free(draco->geometry);
    draco->geometry = NULL;
}

bool draco_replace_attribute(gltf_document *file, const draco_primitive *draco, const char *name,
                             accessor *values) {
    uint32_t id = GLTF_NONE;
    if (!gltf_size(file, gltf_find(draco->extension, "attributes"), name, &id)) {
        return false;
    }
    if (id == GLTF_NONE) {
        return true;
    }
    draco_layout layout;
    if (!module.dio_draco_layout(draco->geometry, id, &layout)) {
        return FAIL_FILE(file, "the Draco data has no attribute %u", id);
    }
    uint8_t *bytes =
        importer_allocate(file->job, draco->memory, draco->vertex_count, layout.stride);
    *values = (accessor){.index = values->index,
                         .count = draco->vertex_count,
                         .width = layout.width,
                         .type = (component_type)layout.component_type,
                         .normalized = values->normalized,
                         .bytes = bytes,
                         .stride = layout.stride};
    return bytes && (module.dio_draco_values(draco->geometry, id, bytes) ||
                     FAIL_FILE(file, "attribute %u of the Draco data is damaged", id));
}

bool draco_replace_indices(const draco_primitive *draco, accessor *indices) {
    if (draco->index_count == 0) {
        return false;
    }
    *indices = (accessor){.index = indices->index,
                          .count = draco->index_count,
                          .width = 1,
                          .type = COMPONENT_U32,
                          .bytes = (const uint8_t *)module.dio_draco_indices(draco->geometry),
                          .stride = sizeof(uint32_t)};
    return true;
}
