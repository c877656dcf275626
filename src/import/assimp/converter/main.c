// The converter: reads one model with assimp, and answers with it as glTF. See protocol.h.
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "budget.h"
#include "convert.h"
#include "reply.h"
#include "source.h"
#include "tidy.h"

static void receive_file(model_source *source) {
    void *bytes = must_allocate(source->size, 1);
    if (fread(bytes, 1, source->size, stdin) != source->size) {
        reply_failure(DIO_IO, "the converter did not get the whole file");
    }
    source->bytes = bytes;
    if (tidy_is_needed(source->name, reader_of(bytes, source->size))) {
        dio_error error;
        source->bytes = tidy_text(reader_of(bytes, source->size), &source->size, &error);
        if (!source->bytes) {
            reply_failure(error.code, "%s", error.message);
        }
        free(bytes);
    }
}

int main(int count, char **arguments) {
    if (count != ARGUMENT_COUNT) {
        fputs("This program is run by the diorama library.\n", stderr);
        return 2;
    }
    replies_begin();
    model_source source = {.name = arguments[ARGUMENT_NAME],
                           .size = strtoull(arguments[ARGUMENT_SIZE], NULL, 10)};
    snprintf(source.folder.own, PATH_MAX, "%s", arguments[ARGUMENT_OWN_FOLDER]);
    snprintf(source.folder.allowed, PATH_MAX, "%s", arguments[ARGUMENT_ALLOWED_FOLDER]);
    source.resources = budget_begin(source.size);
    receive_file(&source);

    conversion work = {.scene = source_read(&source), .file = glb_begin()};
    if (work.scene->mNumMeshes == 0 && work.scene->mNumAnimations == 0) {
        reply_failure(DIO_BAD_FILE, "it holds no faces, lines or points");
    }
    work.nodes_by_name = json_object();
    work.images_by_path = json_object();
    convert_materials(&work);
    convert_meshes(&work);
    convert_nodes(&work, strcmp(arguments[ARGUMENT_AXES], "upright") == 0);
    convert_animations(&work);
    glb_send(&work.file);
    _exit(EXIT_SUCCESS);
}
