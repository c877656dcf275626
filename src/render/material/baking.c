#include "render/material/baking.h"

#include "render/material/packing.h"

static void show_frame(dio_material_data *data, double time) {
    double length = 0;
    for (uint32_t i = 0; i < data->frame_count; i++) {
        length += data->frames[i].duration;
    }
    // The margin gives a time on the border, such as 3 times 0.2, to the later frame.
    double left = fmod(time + 1e-6, length);
    left += left < 0 ? length : 0;
    const dio_texture_frame *frame = data->frames;
    for (; frame + 1 < data->frames + data->frame_count && left >= frame->duration; frame++) {
        left -= frame->duration;
    }
    data->base_color_map.texture = frame->base_color;
    data->emissive_map.texture = frame->emissive;
}

// Every kind of wrapping but clamping repeats after 2.
static void scroll_map(dio_map *map, const float scroll[2], double time) {
    dio_wrap wraps[] = {map->wrap_u, map->wrap_v};
    for (int axis = 0; axis < 2; axis++) {
        double moved = scroll[axis] * time;
        map->offset[axis] += (float)(wraps[axis] == DIO_WRAP_CLAMP ? moved : fmod(moved, 2));
    }
}

static dio_map table_map(dio_texture texture) {
    dio_map map = map_defaults;
    map.texture = texture;
    map.wrap_u = map.wrap_v = DIO_WRAP_CLAMP;
    map.filter = DIO_FILTER_SMOOTH_UNMIPPED;
    return map;
}

static void take_baked_maps(dio_material_data *data) {
    const dio_texture tables[MAP_COUNT] = {
        [LIGHTMAP] = data->lightmap, [LIGHT_TABLE] = data->light_table, [PALETTE] = data->palette};
    for (uint32_t map = 0; map < MAP_COUNT; map++) {
        if (map != BASE_COLOR_MAP && map != EMISSIVE_MAP) {
            *(dio_map *)material_map(data, map) =
                table_map(data->sky ? (dio_texture){0} : tables[map]);
        }
    }
    if (data->palette.id && !data->sky) {
        data->base_color_map.filter = DIO_FILTER_NEAREST_UNMIPPED; // Indices cannot be averaged.
    }
}

dio_material_data material_at_time(const dio_material_data *data, double time) {
    dio_material_data now = *data;
    if (now.frame_count > 0 && now.frames) {
        show_frame(&now, time);
    }
    now.frames = NULL;
    for (uint32_t map = 0; (now.scroll[0] != 0 || now.scroll[1] != 0) && map < MAP_COUNT; map++) {
        bool is_front = now.sky == DIO_SKY_LAYERS && map == EMISSIVE_MAP;
        scroll_map((dio_map *)material_map(&now, map), now.scroll, is_front ? 2 * time : time);
    }
    if (now.sky) {
        now.baked = true;
        now.blend = DIO_BLEND_OPAQUE;
    }
    if (now.baked) {
        take_baked_maps(&now);
        now.transmission = 0;
    }
    return now;
}

Baking baking_of(const dio_material_data *data, const scene *source) {
    return (Baking){
        .lightmap_layers = data->lightmap_layers,
        .lightmap_scale = data->lightmap_scale,
        .styles = data->styles.id ? scene_slot_of(source, data->styles.id) + 1 : 0,
        .light_offset = data->light_offset,
        .rows_per_metre = 1 / data->light_table_depth,
        .sky = data->sky,
        .warp = {data->warp[0], data->warp[1]},
        .warp_waves = {data->warp_waves[0], data->warp_waves[1]},
        .phase = (float)fmod(scene_time(source), 2 * PI),
        .reflected_uvs = data->reflected_uvs,
    };
}

uint32_t baked_features(const dio_material_data *data, uint32_t map_mask) {
    uint32_t features = USES_BAKED;
    features |= data->sky ? USES_SKY : 0;
    features |= data->styles.id ? USES_STYLES : 0;
    features |= map_mask & 1U << EMISSIVE_MAP ? USES_GLOW : 0;
    features |= map_mask & (1U << LIGHT_TABLE | 1U << PALETTE) ? USES_LIGHT_TABLE : 0;
    if (map_mask & 1U << LIGHTMAP) {
        features |= USES_LIGHTMAP | (data->lightmap_layers > 1 ? USES_LIGHTMAP_LAYERS : 0);
    }
    static const uint32_t pictures[] = {BASE_COLOR_MAP, EMISSIVE_MAP};
    for (size_t i = 0; i < 2; i++) {
        dio_filter filter = material_map(data, pictures[i])->filter;
        bool smooth = filter == DIO_FILTER_SMOOTH || filter == DIO_FILTER_SMOOTH_UNMIPPED;
        features |= smooth && map_mask & 1U << pictures[i] ? USES_SMOOTH_BAKED : 0;
    }
    return features;
}
