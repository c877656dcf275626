// Reading and writing texels, never outside their picture. `form` is known when the shader is
// specialised, so only the code of one layout is left.
#include "shader/runtime/memory.glsl"

ivec3 dio_size(Dio_Picture picture) {
    return ivec3(picture.width, picture.height, picture.depth);
}

// The texel must be inside.
uint dio_index(Dio_Picture picture, uint form, ivec3 texel) {
    uint row = (form & DIO_TOP_FIRST) != 0 ? picture.height - 1 - texel.y : texel.y;
    return (texel.z * picture.height + row) * picture.width + texel.x;
}

uvec2 dio_load_pair(address texels, uint index) {
    return unpackUint2x32(Dio_WordPairs(texels).at[index]);
}

vec4 dio_load(Dio_Picture picture, uint form, ivec3 texel) {
    uint kind = form & DIO_LAYOUT_BITS;
    uint index = dio_index(picture, form, clamp(texel, ivec3(0), dio_size(picture) - 1));
    address texels = picture.texels;
    if (kind == DIO_HALVES) {
        uvec2 words = dio_load_pair(texels, index);
        return vec4(unpackHalf2x16(words.x), unpackHalf2x16(words.y));
    } else if (kind == DIO_BYTES) {
        uint word = Dio_Words(texels).at[index];
        return vec4(ivec4(word, word >> 8, word >> 16, word >> 24) & 255) / 255.0;
    } else if (kind == DIO_FLOATS) {
        return uintBitsToFloat(
            uvec4(dio_load_pair(texels, 2 * index), dio_load_pair(texels, 2 * index + 1)));
    } else if (kind == DIO_FLOAT) {
        return vec4(Dio_Floats(texels).at[index], 0.0, 0.0, 1.0);
    } else if (kind == DIO_WORD) {
        return vec4(Dio_Words(texels).at[index], 0.0, 0.0, 1.0);
    } else if (kind == DIO_FLOAT_PAIR) {
        return vec4(uintBitsToFloat(dio_load_pair(texels, index)), 0.0, 1.0);
    } else if (kind == DIO_FLOAT_TRIPLE) {
        Dio_Floats three = Dio_Floats(texels + 12 * uint64_t(index));
        return vec4(three.at[0], three.at[1], three.at[2], 1.0);
    }
    return vec4(0.0);
}

// What is stored is finite, so a NaN lasts no longer than the frame that made it.
void dio_store(Dio_Picture picture, uint form, ivec3 texel, vec4 value) {
    if (any(greaterThanEqual(uvec3(texel), uvec3(dio_size(picture))))) {
        return;
    }
    uint kind = form & DIO_LAYOUT_BITS;
    uint index = dio_index(picture, form, texel);
    address texels = picture.texels;
    value = dio_finite(value, kind == DIO_HALVES ? 65504.0 : 3e38);
    if (kind == DIO_HALVES) {
        Dio_WordPairs(texels).at[index] =
            packUint2x32(uvec2(packHalf2x16(value.xy), packHalf2x16(value.zw)));
    } else if (kind == DIO_BYTES) {
        ivec4 bytes = round_to_int(clamp(value, 0.0, 1.0) * 255.0);
        Dio_Words(texels).at[index] = bytes.r | bytes.g << 8 | bytes.b << 16 | bytes.a << 24;
    } else if (kind == DIO_FLOATS) {
        Dio_WordPairs(texels).at[2 * index] = packUint2x32(floatBitsToUint(value.xy));
        Dio_WordPairs(texels).at[2 * index + 1] = packUint2x32(floatBitsToUint(value.zw));
    } else if (kind == DIO_FLOAT) {
        Dio_Floats(texels).at[index] = value.x;
    } else if (kind == DIO_WORD) {
        Dio_Words(texels).at[index] = uint(clamp(value.x, 0.0, 4294967040.0));
    } else if (kind == DIO_FLOAT_PAIR) {
        Dio_WordPairs(texels).at[index] = packUint2x32(floatBitsToUint(value.xy));
    } else if (kind == DIO_FLOAT_TRIPLE) {
        Dio_Floats three = Dio_Floats(texels + 12 * uint64_t(index));
        three.at[0] = value.x, three.at[1] = value.y, three.at[2] = value.z;
    }
}

// `texel` is whole.
ivec3 dio_wrap(vec3 texel, vec3 size, uint form) {
    uint wrap = form >> DIO_WRAP_SHIFT & 3;
    if (wrap == 1) {
        texel -= size * floor((texel + 0.5) / size);
    } else if (wrap == 2) {
        texel -= 2.0 * size * floor((texel + 0.5) / (2.0 * size));
        texel = min(texel, 2.0 * size - 1.0 - texel);
    }
    return round_to_int(clamp(texel, vec3(0.0), size - 1.0));
}

vec4 dio_bilinear(Dio_Picture picture, uint form, ivec3 low, ivec2 high, vec2 share) {
    vec4 below =
        mix(dio_load(picture, form, low), dio_load(picture, form, ivec3(high.x, low.yz)), share.x);
    vec4 above = mix(dio_load(picture, form, ivec3(low.x, high.y, low.z)),
                     dio_load(picture, form, ivec3(high, low.z)), share.x);
    return mix(below, above, share.y);
}

vec4 dio_filter(Dio_Picture picture, uint form, vec3 place, bool has_depth) {
    vec3 size = vec3(dio_size(picture));
    if ((form & DIO_NEAREST) != 0) {
        return dio_load(picture, form, dio_wrap(floor(place * size), size, form));
    }
    vec3 corner = floor(place * size - 0.5);
    vec3 share = place * size - 0.5 - corner;
    ivec3 low = dio_wrap(corner, size, form);
    ivec3 high = dio_wrap(corner + 1.0, size, form);
    if (!has_depth) {
        return dio_bilinear(picture, form, ivec3(low.xy, 0), high.xy, share.xy);
    }
    return mix(dio_bilinear(picture, form, low, high.xy, share.xy),
               dio_bilinear(picture, form, ivec3(low.xy, high.z), high.xy, share.xy), share.z);
}
