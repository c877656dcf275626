#include "render/material/styles.h"

#include <string.h>

static vec4 style_at(const dio_light_style *style, double time) {
    double length = style->pattern ? (double)strlen(style->pattern) : 0;
    double step = floor(time * style->rate);
    float level = 1;
    if (length > 0 && isfinite(step)) {
        double place = fmod(step, length);
        char letter = style->pattern[(size_t)(place < 0 ? place + length : place)];
        level = (float)CLAMP(letter - 'a', 0, 25) / ('m' - 'a');
    }
    return (vec4){style->color[0] * level, style->color[1] * level, style->color[2] * level, 0};
}

bool light_styles_sync(light_styles *state, const scene *source) {
    uint32_t slots = scene_slot_count(source, SCENE_STYLES);
    if (slots == 0) {
        return true;
    }
    state->is_stale = true;
    bool ok = ARRAY_RESIZE(state->values, (size_t)slots + 1);
    for (uint32_t index = 0; ok && index <= slots; index++) {
        const dio_styles_data *data = index > 0 ? scene_styles_at(source, index - 1) : NULL;
        StyleTable table = {(uint32_t)state->values.count, data ? data->count : 0};
        memcpy(&state->values.at[index], &table, sizeof table);
        for (uint32_t i = 0; ok && i < table.count; i++) {
            ok = ARRAY_PUSH(state->values, style_at(&data->styles[i], scene_time(source)));
        }
        ok = ok && ARRAY_PUSH(state->values, (vec4){1, 1, 1, 0});
    }
    return ok;
}

bool light_styles_prepare(light_styles *state, gpu *device) {
    bool was_stale = state->is_stale;
    state->is_stale = false;
    return !was_stale || gpu_buffer_replace(device, &state->buffer, state->values.at,
                                            state->values.count * sizeof(vec4));
}

void light_styles_free(light_styles *state, gpu *device) {
    ARRAY_FREE(state->values);
    gpu_buffer_free(device, state->buffer);
}
