// Shows the pictures of a WAD2 or WAD3 side by side, in rows from the top left.
#include "base/vector.h"
#include "import/quake/quake.h"
#include "import/quake/wad.h"

bool quake_pictures_recognise(const importer *job) {
    return texture_wad_recognise(reader_of(job->bytes, job->size));
}

// It fills most of a cell one metre wide.
static bool show_picture(quake_session *session, const wad_entry *entry,
                         const indexed_picture *picture, dio_mesh quad, uint32_t columns) {
    bool has_holes = entry->name[0] == '{' || entry->kind == 'B';
    dio_texture_frame frame;
    if (!quake_add_picture(session, picture, (picture_use){has_holes ? USUAL_HOLE : NO_HOLE},
                           entry->name, &frame)) {
        return false;
    }
    dio_material_data material = game_material(frame.base_color);
    material.blend = has_holes ? DIO_BLEND_MASK : DIO_BLEND_OPAQUE;
    float scale = 0.9F / (float)MAX(picture->width, picture->height);
    size_t row = session->nodes.count / columns;
    dio_instance instance = instance_defaults;
    instance.mesh = quad;
    instance.material = quake_add_material(session, &material);
    instance.position[0] = (double)(session->nodes.count % columns);
    instance.position[1] = -(double)row;
    instance.scale[0] = scale * (float)picture->width;
    instance.scale[1] = scale * (float)picture->height;
    session->job->model->triangle_count += 2;
    return instance.material.id && quake_add_node(session, entry->name, instance);
}

static bool face_sheet(quake_session *session, uint32_t columns) {
    importer *job = session->job;
    dio_model_camera *front = IMPORTER_NEW(job, job->description, dio_model_camera, 1);
    if (!front) {
        return false;
    }
    size_t rows = (session->nodes.count + columns - 1) / columns;
    *front = (dio_model_camera){"front", camera_defaults};
    front->camera.projection = DIO_PROJECTION_ORTHOGRAPHIC;
    front->camera.height = MAX((float)rows, 0.75F * (float)columns);
    front->camera.position[0] = 0.5 * (columns - 1);
    front->camera.position[1] = 0.5 - 0.5 * (double)rows;
    front->camera.position[2] = 1;
    front->camera.parent = job->base;
    job->model->cameras = front;
    job->model->camera_count = 1;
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
    return shown && (session->nodes.count > 0 || QUAKE_FAIL(session, "it holds no picture")) &&
           face_sheet(session, columns);
}

bool quake_pictures_import(importer *job) {
    quake_session session = {.job = job};
    texture_wad wad;
    if (!texture_wad_open(&wad, reader_of(job->bytes, job->size), job->error)) {
        return false;
    }
    job->model->format = wad.has_palettes ? "WAD3" : "WAD2";
    return quake_finish(&session, show_pictures(&session, &wad));
}
