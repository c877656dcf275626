#include "render/flat/layers.h"

#include "base/blob.h"
#include "base/error.h"
#include "base/id_map.h"
#include "render/flat/cell_grid.h"
#include "render/flat/sprites.h"
#include "scene/layers.h"

typedef struct kept_layer {
    const dio_layer *layer;
    const dio_layer_list *list; // Retained.
    uint32_t canvas;
    size_t first_pin;
} kept_layer;

// Where a label is in the world.
typedef struct pin {
    dvec3 position;
    bool visible;
} pin;

struct flat_layers {
    const render_context *context;
    pictures *images;
    ARRAY(kept_layer) layers;
    size_t first_under, first_over;
    ARRAY(pin) pins;
    ARRAY(const dio_font_data *) fonts; // Retained.
    id_map inputs;                      // To a texture's slot, or to an index of `fonts`.
    compositor stamps;
    typesetter *glyphs; // NULL until there is text.
    bool has_warned;
};

flat_layers *flat_layers_new(const render_context *context, textures *in_materials) {
    flat_layers *state = calloc(1, sizeof *state);
    if (state) {
        *state = (flat_layers){context, pictures_new(context, in_materials)};
    }
    if (state && !state->images) {
        free(state);
        return NULL;
    }
    return state;
}

static void forget_layers(flat_layers *state) {
    for (size_t i = 0; i < state->layers.count; i++) {
        blob_release(state->layers.at[i].list);
    }
    for (size_t i = 0; i < state->fonts.count; i++) {
        blob_release(state->fonts.at[i]);
    }
    state->layers.count = state->fonts.count = state->pins.count = 0;
    state->first_under = state->first_over = 0;
    id_map_free(&state->inputs);
}

void flat_layers_free(flat_layers *state) {
    if (!state) {
        return;
    }
    forget_layers(state);
    ARRAY_FREE(state->layers);
    ARRAY_FREE(state->pins);
    ARRAY_FREE(state->fonts);
    compositor_free(&state->stamps);
    pictures_free(state->images);
    typesetter_free(state->glyphs);
    free(state);
}

static bool is_pinned(const dio_text *text) {
    return text->pinned || text->pin_parent;
}

static pin find_pin(const scene *source, const dio_text *text) {
    dvec3 position = dvec3_from(text->pin_position);
    if (!text->pin_parent) {
        return (pin){position, true};
    }
    affine world = AFFINE_IDENTITY;
    bool visible = scene_visible_place(source, text->pin_parent, &world);
    return (pin){affine_point(&world, position), visible};
}

static bool keep_input(flat_layers *state, const scene *source, uint64_t id) {
    if (id_map_get(&state->inputs, id) != ID_MAP_ABSENT) {
        return true;
    }
    const dio_font_data *data = scene_font_of(source, id);
    if (!data) {
        return id_map_put(&state->inputs, id, scene_slot_of(source, id));
    }
    return ARRAY_PUSH(state->fonts, data) && blob_retain(data) &&
           id_map_put(&state->inputs, id, (uint32_t)state->fonts.count - 1);
}

bool flat_layers_sync(flat_layers *state, const scene *source) {
    scene_layers planned = scene_layers_of(source);
    forget_layers(state);
    bool kept = pictures_sync(state->images, source) && ARRAY_RESERVE(state->layers, planned.count);
    for (size_t i = 0; kept && i < planned.count; i++) {
        const scene_layer *next = &planned.at[i];
        const dio_layer *layer = next->layer;
        state->layers.at[state->layers.count++] =
            (kept_layer){layer, blob_retain(next->list), next->canvas, state->pins.count};
        if (layer->canvas.id) {
            pictures_mark_canvas(state->images, next->canvas);
            state->first_under = i + 1;
        }
        state->first_over = layer->canvas.id || layer->under ? i + 1 : state->first_over;
        for (size_t j = 0; kept && j < next->input_count; j++) {
            kept = keep_input(state, source, planned.inputs[next->first_input + j]);
        }
        for (size_t j = 0; kept && j < layer->text_count; j++) {
            const dio_text *text = &layer->texts[j];
            kept = !is_pinned(text) || ARRAY_PUSH(state->pins, find_pin(source, text));
        }
    }
    return kept;
}

bool flat_layers_have_canvas(const flat_layers *state) {
    return state->first_under > 0;
}

bool flat_layers_show(const flat_layers *state) {
    return state->layers.count > state->first_under;
}

bool flat_layers_lie_under(const flat_layers *state) {
    return state->first_over > state->first_under;
}

static bool find_sheet(flat_layers *state, dio_texture texture, bool is_premultiplied,
                       sheet *found) {
    return !texture.id || pictures_sheet(state->images, id_map_get(&state->inputs, texture.id),
                                         is_premultiplied, found);
}

static bool add_sprites(flat_layers *state, const port *place, const dio_layer *layer) {
    sheet source;
    if (layer->columns.count > 0) {
        if (!find_sheet(state, layer->columns.source, false, &source)) {
            return false;
        }
        stamp_columns(place, &layer->columns, &source);
    }
    for (uint32_t i = 0; i < layer->sprite_count; i++) {
        const dio_sprite *sprite = &layer->sprites[i];
        if (!find_sheet(state, sprite->texture, false, &source)) {
            return false;
        }
        stamp_sprite(place, sprite, sprite->texture.id ? &source : NULL, layer->sprite_count);
    }
    dio_texture shared = layer->packed.shared.texture;
    if (!find_sheet(state, shared, false, &source)) {
        return false;
    }
    stamp_sprite_arrays(place, &layer->packed, shared.id ? &source : NULL);
    return true;
}

static bool choose_lettering(flat_layers *state, dio_font chosen, bool monospace, lettering *type,
                             dio_error *error) {
    state->glyphs = state->glyphs ? state->glyphs : typesetter_new(error);
    if (!state->glyphs) {
        return false;
    }
    *type = (lettering){.glyphs = state->glyphs,
                        .fallback = typesetter_default_face(state->glyphs, false, NULL)};
    if (chosen.id) {
        const dio_font_data *data = state->fonts.at[id_map_get(&state->inputs, chosen.id)];
        type->face = typesetter_face(state->glyphs, data, data->bytes, data->byte_count, error);
    } else {
        type->face = typesetter_default_face(state->glyphs, monospace, error);
    }
    return type->face;
}

// False if the camera cannot see it.
static bool project_pin(const pin *label, const flat_view *view, double pixel[2]) {
    if (!label->visible || !view->place) {
        return false;
    }
    const lens *optics = view->optics;
    dvec3 seen = viewpoint_coordinates(view->place, label->position);
    double depth = optics->orthographic ? 1 : seen.z;
    pixel[0] = optics->centre.x + optics->focal.x * seen.x / depth;
    pixel[1] = optics->centre.y + optics->focal.y * seen.y / depth;
    return seen.z > 0;
}

static bool add_lettering(flat_layers *state, const port *place, const kept_layer *kept,
                          const flat_view *view, dio_error *error) {
    const dio_layer *layer = kept->layer;
    lettering type;
    bool added =
        layer->grid.count == 0 || (choose_lettering(state, layer->grid.font, true, &type, error) &&
                                   stamp_grid(place, &layer->grid, &type, error));
    for (size_t i = 0, next_pin = kept->first_pin; added && i < layer->text_count; i++) {
        const dio_text *text = &layer->texts[i];
        double pixel[2];
        if (!is_pinned(text) || project_pin(&state->pins.at[next_pin++], view, pixel)) {
            added = choose_lettering(state, text->font, text->monospace, &type, error) &&
                    stamp_text(place, text, is_pinned(text) ? pixel : NULL, &type, error);
        }
    }
    return added;
}

// False if memory ran out. Text that cannot be drawn gives one warning, and spoils nothing else.
static bool add_layer(flat_layers *state, const kept_layer *kept, const flat_surface *target,
                      const flat_view *view) {
    const dio_layer *layer = kept->layer;
    port place = port_of(layer, target, &state->stamps);
    if (area_is_empty(place.clip)) {
        return true;
    }
    if (layer->clear) {
        compositor_fill(&state->stamps, place.clip, color_of_floats(layer->clear_color),
                        STAMP_REPLACE);
    }
    sheet overlay;
    if (!add_sprites(state, &place, layer) ||
        !find_sheet(state, layer->overlay, layer->premultiplied, &overlay)) {
        return false;
    }
    dio_error problem;
    if (!add_lettering(state, &place, kept, view, &problem)) {
        if (problem.code == DIO_OUT_OF_MEMORY) {
            return false;
        }
        if (!state->has_warned) {
            log_warning(&state->context->log, "%s; text is left out", problem.message);
        }
        state->has_warned = true;
    }
    if (layer->overlay.id) {
        stamp_overlay(&place, &overlay);
    }
    compositor_fill(&state->stamps, place.clip, color_of_floats(layer->tint), STAMP_OVER);
    return true;
}

static bool draw_layers(flat_layers *state, size_t first, size_t end, const flat_surface *target,
                        const flat_view *view) {
    for (size_t i = first; i < end; i++) {
        if (!add_layer(state, &state->layers.at[i], target, view)) {
            return false;
        }
    }
    return compositor_draw(&state->stamps, state->context->workers, target);
}

bool flat_layers_prepare(flat_layers *state, dio_error *error) {
    if (state->glyphs) {
        typesetter_start_frame(state->glyphs);
    }
    bool drawn = pictures_prepare(state->images);
    for (size_t first = 0, end = 0; drawn && first < state->first_under; first = end) {
        uint32_t slot = state->layers.at[first].canvas;
        while (end < state->first_under && state->layers.at[end].canvas == slot) {
            end++;
        }
        flat_surface canvas;
        drawn = pictures_start_canvas(state->images, slot, &canvas) &&
                (!canvas.pixels || (draw_layers(state, first, end, &canvas, &(flat_view){0}) &&
                                    pictures_finish_canvas(state->images, slot)));
    }
    return drawn || FAIL_MEMORY(error);
}

const dio_texture_data *flat_layers_texels(const flat_layers *state, uint32_t slot,
                                           uint64_t *revision) {
    return pictures_changed_texels(state->images, slot, revision);
}

bool flat_layers_draw(flat_layers *state, const flat_view *view, dio_error *error) {
    flat_surface picture = {view->pixels, view->width, view->height};
    size_t first = state->first_under;
    if (!view->has_3d || flat_layers_lie_under(state)) {
        const float *color = view->environment->background_color;
        float alpha = view->environment->backdrop != DIO_BACKDROP_TRANSPARENT;
        compositor_fill(&state->stamps, area_of_size(picture.width, picture.height),
                        color_of_floats((float[4]){color[0], color[1], color[2], alpha}),
                        STAMP_REPLACE);
    }
    if (view->has_3d) {
        flat_surface behind = picture;
        behind.draws_behind = true;
        if (!draw_layers(state, first, state->first_over, &behind, view)) {
            return FAIL_MEMORY(error);
        }
        first = state->first_over;
    }
    return draw_layers(state, first, state->layers.count, &picture, view) || FAIL_MEMORY(error);
}
