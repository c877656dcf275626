// Shades each pixel's see-through fragments from front to back, over the opaque picture.
#version 460
#extension GL_GOOGLE_include_directive : require
#pragma reads_textures

#include "render/fields/haze/veil.glsl"
#include "render/shaders/fragments.glsl"
#include "render/shaders/refraction.glsl"
#include "render/shaders/smear.glsl"

// What a layer adds, and what it lets through of the colours and the weights behind it.
struct Layer {
    LightPixel light;
    vec4 passed;
};

const Layer NO_LAYER = Layer(NO_LIGHT, vec4(1.0));

Layer glass(Surface surface, Matter matter, Lobes lobes, LightPixel reflected) {
    vec4 passed = vec4(lobes.transmitted, saturate(mean3(lobes.transmitted)));
    reflected.scene.a = 1.0 - passed.a;
    // A thin, smooth pane neither bends nor blurs, so it can show the layers behind it too.
    if (matter.factors.thickness == 0.0 && transmitted_roughness(matter.factors) < 0.05) {
        return Layer(reflected, passed);
    }
    LightPixel behind = refracted(surface, matter, lobes.view);
    return Layer(add_pixels(reflected, filtered(behind, passed)), vec4(0.0));
}

Layer shade_fragment(Sample hit, Ray ray) {
    Surface surface = surface_at(hit, ray);
    Matter matter = matter_at(surface);
    if (MATTER_USES(matter, USES_SMEAR)) {
        return Layer(smeared(own_pixel()), vec4(0.0));
    }
    Lobes lobes;
    Layer layer = Layer(shade(surface, matter, ray, IN_THE_OPEN, lobes), vec4(0.0));
    if (MATTER_USES(matter, USES_TRANSMISSION)) {
        layer = glass(surface, matter, lobes, layer.light);
    }
    float clear = clearness(surface, ray);
    float alpha = saturate(matter.factors.base_color.a);
    uint blend = matter.factors.blend;
    if (blend == BLEND_ADD) {
        return Layer(filtered(layer.light, vec4(vec3(alpha * clear), 0.0)), vec4(1.0));
    }
    if (blend == BLEND_MULTIPLY) {
        vec3 filter_color = matter.factors.base_color.rgb;
        filter_color = IS_BAKED(matter) ? srgb_to_linear(filter_color) : filter_color;
        return Layer(NO_LIGHT, vec4(mix(vec3(1.0), filter_color, alpha * clear), 1.0));
    }
    alpha = blend == BLEND_OVER ? alpha : 1.0;
    return Layer(filtered(fogged(layer.light, clear), vec4(alpha)),
                 mix(vec4(1.0), layer.passed, alpha));
}

Layer over(Layer front, Layer back) {
    return Layer(add_pixels(front.light, filtered(back.light, front.passed)),
                 front.passed * back.passed);
}

// The haze between two fragments. Other passes draw what is in front of them all, or behind.
Layer haze_layer(float near, float far) {
    Veil veil = veil_between(own_pixel(), metres_of(near), metres_of(far));
    return Layer(veiled(veil, NO_LIGHT), vec4(veil.passed));
}

// The layers beyond the sorted ones become one, which hides what they all do and has their mean
// colour, by opacity.
Layer shade_list(uint head, Ray ray) {
    Layer sorted = NO_LAYER;
    Layer merged = NO_LAYER;
    float merged_opacity = 0.0;
    Fragment last_sorted = BEFORE_FRAGMENTS;
    uint link = head;
    for (uint count = 0; link != 0 && max3(sorted.passed.rgb) > 1e-3; count++) {
        bool sorting = count < SORTED_LAYERS;
        float last_depth = last_sorted.depth;
        if (sorting && !next_fragment(head, last_sorted)) {
            break;
        }
        if (HAS(HAS_HAZE) && count > 0 && sorting) {
            sorted = over(sorted, haze_layer(last_depth, last_sorted.depth));
        }
        Fragment fragment = last_sorted;
        if (!sorting) {
            fragment = load_fragment(link);
            link = fragment.next;
        }
        if (sorting || is_nearer(last_sorted, fragment)) {
            Layer layer = shade_fragment(fragment.hit, ray);
            if (sorting) {
                sorted = over(sorted, layer);
            } else {
                merged = Layer(add_pixels(merged.light, layer.light), merged.passed * layer.passed);
                merged_opacity += 1.0 - layer.passed.a;
            }
        }
    }
    float share = merged_opacity > 1e-4 ? (1.0 - merged.passed.a) / merged_opacity : 1.0;
    return over(sorted, Layer(filtered(merged.light, vec4(share)), merged.passed));
}

void main() {
    uvec2 pixel = own_pixel();
    if (!is_in_picture(pixel)) {
        return;
    }
    uint index = pixel_index(pixel);
    Layer layers = shade_list(Words(FRAME.heads).at[index], pixel_ray(pixel));
    LightPixel opaque = unpack_light_pixel(LightPicture(FRAME.opaque_picture).at[index]);
    write_pixel(index, over(layers, Layer(opaque, vec4(0.0))).light);
}
