// Materials that are lit in display space by light that was worked out beforehand.
#ifndef BAKED_GLSL
#define BAKED_GLSL

#include "render/shaders/sky.glsl"

READ_ONLY(DressRef, Dress dress);
READ_ONLY(StyleTables, StyleTable at[]);
READ_ONLY(StyleColors, vec4 at[]);

Dress dress_of(uint index) {
    return DressRef(FRAME.dresses + uint64_t(index) * DRESS_BYTES).dress;
}

// Neighbouring pixels nearly always have one style, which then needs loading only once.
vec3 style_color(MaterialRef source, uint style) {
    StyleTable table = StyleTables(FRAME.styles).at[source.material.baking.styles];
    uint index = table.first + min(style, table.count);
    uint first;
    vec3 color;
    do {
        first = next_shared(index);
        color = StyleColors(FRAME.styles).at[first].rgb;
    } while (first != index);
    return color;
}

vec3 lightmap_layer(MaterialRef source, vec2 at) {
    vec4 texel = blended_texel(source.material.maps[LIGHTMAP], at);
    if (!MAY_USE(USES_STYLES)) {
        return texel.rgb;
    }
    uint style = round_to_int(texel.a * 255.0);
    return texel.rgb * style_color(source, style == 255 ? ~0u : style);
}

vec3 lightmap_light(MaterialRef source, vec2 at) {
    uint layers = source.material.baking.lightmap_layers;
    float height = 1.0 / float(layers);
    at = clamp(at, 0.0, 1.0) * vec2(1.0, height);
    vec3 sum = vec3(0.0);
    uint layer = 0;
    do {
        sum += lightmap_layer(source, at);
        at.y += height;
    } while (MAY_USE(USES_LIGHTMAP_LAYERS) && ++layer < layers);
    return sum * source.material.baking.lightmap_scale;
}

vec3 baked_light(MaterialRef source, Surface surface) {
    vec3 light = vec3(1.0);
    if (MAY_USE(USES_LIGHTMAP) && has_map(source, LIGHTMAP)) {
        light = lightmap_light(source, surface.second_uv.at);
    }
    if (MAY_USE(USES_DRESS) && surface.dress != 0) {
        uint first;
        Dress dress;
        do {
            first = next_shared(surface.dress);
            dress = dress_of(first);
        } while (first != surface.dress);
        light *=
            dress.fixed_light + dress.fixed_sun * max(dot(surface.normal, dress.fixed_toward), 0.0);
        if (MAY_USE(USES_STYLES) && dress.style != 0) {
            light *= style_color(source, dress.style);
        }
    }
    return light + source.material.baking.light_offset;
}

// What a baked material's maps give, in display space.
struct Baked {
    vec4 color;
    vec3 glow;
    vec3 light;
};

Baked read_baked(MaterialRef source, Surface surface) {
    Baked baked = Baked(vec4(1.0), vec3(1.0), vec3(1.0));
    if (MAY_USE(USES_SKY) && source.material.baking.sky != 0) {
        baked.color.rgb = sky_color(source, surface.toward);
        baked.glow = vec3(0.0);
        return baked;
    }
    if (has_map(source, BASE_COLOR_MAP)) {
        baked.color = display_texel(source.material.maps[BASE_COLOR_MAP], surface);
    }
    if (MAY_USE(USES_GLOW) && has_map(source, EMISSIVE_MAP)) {
        baked.glow = display_texel(source.material.maps[EMISSIVE_MAP], surface).rgb;
    }
    baked.light = baked_light(source, surface);
    return baked;
}

// The colour that a material's light table and palette give to a colour or an index.
vec3 look_up_light(MaterialRef source, vec3 color, vec3 light, float depth) {
    bool has_table = has_map(source, LIGHT_TABLE);
    if (has_table) {
        // Light that lies on the edge of a column belongs to the brighter one.
        vec2 at = vec2(mean3(light) + 1e-4, depth * source.material.baking.rows_per_metre);
        light = nearest_texel(source.material.maps[LIGHT_TABLE], clamp(at, 0.0, 0.99999), 0).rgb;
    }
    if (!has_map(source, PALETTE)) {
        return color * light;
    }
    Map palette = source.material.maps[PALETTE];
    vec2 size = vec2(palette.width, palette.height);
    float row = has_table ? light.r * 255.0 + 0.5 : (1.0 - mean3(light)) * size.y;
    vec2 at = vec2(color.r * 255.0 + 0.5, row) / size;
    return nearest_texel(palette, clamp(at, 0.0, 0.99999), 0).rgb;
}

vec3 tabled_color(Surface surface, vec3 color, vec3 light) {
    uint index;
    vec3 shown;
    do {
        index = next_shared(surface.material);
        shown = look_up_light(material_at(index), color, light, surface.depth);
    } while (index != surface.material);
    return shown;
}

// Liquids and chrome.
Coordinates moved_coordinates(Baking baking, Surface surface) {
    Coordinates uv = surface.uv;
    if (baking.reflected_uvs != 0) {
        vec3 toward = unit(surface.toward);
        vec3 down = unit(cross(toward, FRAME.camera.view.clip_x.xyz));
        uv.at =
            0.5 + 0.5 * vec2(dot(surface.normal, cross(down, toward)), dot(surface.normal, down));
        uv.dx = uv.dy = vec2(0.0);
    }
    if (baking.warp != vec2(0.0)) {
        uv.at += baking.warp * sin((uv.at * baking.warp_waves).yx + baking.phase);
    }
    return uv;
}

#endif
