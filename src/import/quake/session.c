#include "import/quake/session.h"

#include <stdio.h>

void name_list_add(name_list *list, const char *name) {
    static const char more[] = " and more";
    size_t length = strlen(list->text);
    if (strstr(list->text, name) || strstr(list->text, more)) {
        return;
    }
    bool fits = length + strlen(name) + 2 + sizeof more <= sizeof list->text;
    snprintf(list->text + length, sizeof list->text - length, "%s%s", fits && length ? ", " : "",
             fits ? name : more);
    list->count++;
}

dio_key quake_add_node(quake_session *session, const char *name, dio_instance instance) {
    importer *job = session->job;
    instance.parent = job->base;
    instance.label = job->options.first_label + (uint32_t)session->nodes.count;
    dio_model_node node = {importer_keep_name(job, name), batch_new_ids(job->batch, 1),
                           instance.label};
    batch_add(job->batch, OP_SET_INSTANCE, node.key, &instance);
    bool added = node.name && importer_spend(job, 1, sizeof instance) &&
                 batch_is_sound(job->batch, job->error) &&
                 (ARRAY_PUSH(session->nodes, node) || FAIL_MEMORY(job->error));
    return added ? node.key : 0;
}

dio_material quake_add_material(quake_session *session, const dio_material_data *material) {
    if (!importer_spend(session->job, 1, sizeof *material)) {
        return (dio_material){0};
    }
    session->job->model->material_count++;
    return (dio_material){importer_add_resource(session->job, OP_SET_MATERIAL, material)};
}

dio_mesh quake_add_mesh(quake_session *session, const dio_mesh_data *mesh) {
    session->job->model->mesh_count++;
    return (dio_mesh){importer_add_resource(session->job, OP_SET_MESH, mesh)};
}

bool quake_finish(quake_session *session, bool read) {
    importer *job = session->job;
    dio_model_node *nodes =
        read ? IMPORTER_NEW(job, job->description, dio_model_node, session->nodes.count + 1) : NULL;
    for (size_t i = 0; nodes && i < session->nodes.count; i++) {
        nodes[job->model->node_count++] = session->nodes.at[i];
    }
    job->model->nodes = nodes;
    ARRAY_FREE(session->nodes);
    arena_free(&session->memory);
    return nodes != NULL;
}
