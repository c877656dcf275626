#include "target/host/json_replies.h"

#include <inttypes.h>

#include "base/text.h"
#include "stream/jsonl.h"

static json_t *id_value(uint64_t id) {
    return id > JSONL_LARGEST_EXACT ? json_sprintf("%" PRIu64, id) : json_integer((json_int_t)id);
}

static json_t *point_value(double x, double y, double z) {
    return json_pack("[fff]", x, y, z);
}

// Like the fields of an operation, those of an event are left out where they are zero.
static void put_number(json_t *object, const char *name, double value) {
    if (value != 0) {
        bool is_whole = value > -1e15 && value < 1e15 && value == (double)(json_int_t)value;
        json_object_set_new(object, name,
                            is_whole ? json_integer((json_int_t)value) : json_real(value));
    }
}

json_t *describe_event(const dio_event *event) {
    char name[32];
    snprintf(name, sizeof name, "%s", dio_event_name(event->kind));
    for (char *letter = name; *letter; letter++) {
        *letter = (char)(*letter >= 'A' && *letter <= 'Z' ? *letter - 'A' + 'a' : *letter);
    }
    json_t *object = json_pack("{ss}", "event", name);
#define PUT(field) put_number(object, #field, event->field)
    PUT(viewer), PUT(key), PUT(scancode), PUT(modifiers), PUT(button), PUT(buttons), PUT(gamepad);
    PUT(axis), PUT(width), PUT(height), PUT(x), PUT(y), PUT(dx), PUT(dy), PUT(value);
#undef PUT
    if (event->down) {
        json_object_set_new(object, "down", json_true());
    }
    if (event->repeat) {
        json_object_set_new(object, "repeat", json_true());
    }
    if (*event->text) {
        char text[sizeof event->text];
        text_repair(text, (size_t)snprintf(text, sizeof text, "%s", event->text));
        json_object_set_new(object, "text", json_string(text));
    }
    return object;
}

json_t *describe_model(const dio_model *model) {
    json_t *nodes = json_object();
    for (const dio_model_node *node = model->nodes; node < model->nodes + model->node_count;
         node++) {
        if (*node->name && !json_object_get(nodes, node->name)) {
            json_object_set_new(nodes, node->name, id_value(node->key));
        }
    }
    json_t *clips = json_array();
    for (const dio_model_clip *clip = model->clips; clip < model->clips + model->clip_count;
         clip++) {
        json_array_append_new(
            clips, json_pack("{sssososf}", "name", clip->name, "clip", id_value(clip->clip.id),
                             "playback", id_value(clip->playback), "seconds", clip->duration));
    }
    return json_pack("{sososo}", "root", id_value(model->root), "nodes", nodes, "clips", clips);
}

json_t *describe_hit(const dio_hit *hit) {
    const double *at = hit->position;
    return json_pack("{sosIsIsIsososf}", "instance", id_value(hit->instance), "label",
                     (json_int_t)hit->label, "part", (json_int_t)hit->part, "primitive",
                     (json_int_t)hit->primitive, "position", point_value(at[0], at[1], at[2]),
                     "normal", point_value(hit->normal[0], hit->normal[1], hit->normal[2]),
                     "distance", hit->distance);
}

json_t *describe_stats(const dio_stats *stats) {
    json_t *passes = json_array();
    for (const dio_pass_time *pass = stats->passes; pass < stats->passes + stats->pass_count;
         pass++) {
        json_array_append_new(passes, json_pack("{sssfsf}", "name", pass->name, "host_ms",
                                                pass->host_ms, "device_ms", pass->device_ms));
    }
    return json_pack("{sIsIsIsIsIsfsbsIsIsIso}", "frames", (json_int_t)stats->frames,
                     "device_bytes", (json_int_t)stats->device_bytes, "shown_frames",
                     (json_int_t)stats->shown_frames, "late_frames", (json_int_t)stats->late_frames,
                     "generated_frames", (json_int_t)stats->generated_frames, "frame_ms",
                     stats->frame_ms, "at_rest", stats->at_rest, "tube_segments_asked",
                     (json_int_t)stats->tube_segments_asked, "tube_segments_drawn",
                     (json_int_t)stats->tube_segments_drawn, "tube_segments_cut",
                     (json_int_t)stats->tube_segments_cut, "passes", passes);
}

json_t *describe_capabilities(const dio_capabilities *capabilities) {
    return json_pack("{sssssssssisisiss}", "version", dio_version(), "device",
                     capabilities->device.name, "driver", capabilities->device.driver, "raster",
                     capabilities->raster == DIO_RASTER_HOST ? "host" : "hardware", "threads",
                     (int)capabilities->threads, "width", (int)capabilities->width, "height",
                     (int)capabilities->height, "display", capabilities->display);
}

json_t *describe_bounds(const double low[3], const double high[3]) {
    return json_pack("{soso}", "low", point_value(low[0], low[1], low[2]), "high",
                     point_value(high[0], high[1], high[2]));
}
