// Shows the pictures of a WAD2 or WAD3 side by side, in rows from the top left.
#include "base/vector.h"
#include "import/quake/quake.h"
#include "import/quake/wad.h"

bool quake_pictures_recognise(const importer *job) {
    return texture_wad_recognise(importer_input(job));
}

// It fills most of a cell one metre wide.
static bool show_picture(quake_session *session, const wad_entry *entry,
                         const indexed_picture *picture, dio_mesh quad, uint32_t columns) {
    bool has_holes = entry->name[0] == '{' || entry->kind == WAD_KIND_PICTURE;
    dio_texture_frame frame;
    if (!quake_add_picture(session, picture, (picture_use){has_holes ? USUAL_HOLE : NO_HOLE},
                           entry->name, &frame)) {
        return false;
    }
    dio_material_data material = game_material(frame.base_color);
    material.blend = has_holes ? DIO_BLEND_MASK : DIO_BLEND_OPAQUE;
    float scale = 0.9F / (float)MAX(picture->width, picture->height);
    size_t row = session->job->nodes.count / columns;
    dio_instance instance = instance_defaults;
    instance.mesh = quad;
    instance.material = game_add_material(session->job, &material);
    instance.position[0] = (double)(session->job->nodes.count % columns);
    instance.position[1] = -(double)row;
    instance.scale[0] = scale * (float)picture->width;
    instance.scale[1] = scale * (float)picture->height;
    session->job->model->triangle_count += 2;
    return instance.material.id && importer_add_node(session->job, entry->name, 0, instance);
}

static bool add_camera(importer *job, uint32_t columns) {
    dio_camera *front = importer_add_only_camera(job, "front");
    if (!front) {
        return false;
    }
    size_t rows = (job->nodes.count + columns - 1) / columns;
    front->projection = DIO_PROJECTION_ORTHOGRAPHIC;
    front->height = MAX((float)rows, 0.75F * (float)columns);
    front->position[0] = 0.5 * (columns - 1);
    front->position[1] = 0.5 - 0.5 * (double)rows;
    front->position[2] = 1;
    game_stage_thing(job);
    return true;
}

static bool show_pictures(quake_session *session, const texture_wad *wad) {
    dio_mesh quad = game_add_quad(session->job, (float[]){-0.5F, -0.5F}, (float[]){0.5F, 0.5F});
    uint32_t columns = MAX((uint32_t)ceil(sqrt(wad->count * 4.0 / 3)), 1);
    bool shown = quad.id;
    for (uint32_t i = 0; shown && i < wad->count; i++) {
        wad_entry entry = texture_wad_entry(wad, i);
        indexed_picture picture;
        shown = texture_wad_picture(wad, &entry, &picture, session->job->error) &&
                (!picture.indices || show_picture(session, &entry, &picture, quad, columns));
    }
    return shown && (session->job->nodes.count > 0 || QUAKE_FAIL(session, "it holds no picture")) &&
           add_camera(session->job, columns);
}

bool quake_pictures_import(importer *job) {
    quake_session session = {.job = job};
    texture_wad wad;
    if (!texture_wad_open(&wad, importer_input(job), job->error)) {
        return false;
    }
    job->model->format = wad.has_palettes ? "WAD3" : "WAD2";
    bool shown = show_pictures(&session, &wad);
    arena_free(&session.memory);
    return shown;
}
