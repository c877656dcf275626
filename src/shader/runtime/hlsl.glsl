// Follows the frame when the client's text is HLSL: what its imports use, and the entry points,
// which hand their arguments to frame.hlsl. shader/hlsl/lower.h says how the two are joined.

void hlslMain();

uvec4 dio_inputs[4];
vec4 dio_outputs[2];

uvec4 dio_input(int index) {
    return dio_inputs[index];
}

void dio_output(int index, vec4 value) {
    dio_outputs[index] = value;
}

#define DIO_WIDEN(type, padded)                                                                    \
    vec4 dio_widen(type value) {                                                                   \
        return padded;                                                                             \
    }                                                                                              \
    uvec4 dio_bits(type value) {                                                                   \
        return floatBitsToUint(padded);                                                            \
    }

DIO_WIDEN(float, vec4(value, 0.0, 0.0, 1.0))
DIO_WIDEN(vec2, vec4(value, 0.0, 1.0))
DIO_WIDEN(vec3, vec4(value, 1.0))
DIO_WIDEN(vec4, value)

uvec4 dio_bits(int value) {
    return uvec4(value);
}

uvec4 dio_bits(uint value) {
    return uvec4(value);
}

uvec4 dio_bits(uvec3 value) {
    return uvec4(value, 0);
}

uvec4 dio_bits(uvec4 value) {
    return value;
}

#if DIO_KIND != DIO_SDF_KIND

#define dio_uint_at(channel, index) Dio_Words(dio_picture(channel).texels).at[index]
#define dio_int_at(channel, index) Dio_Integers(dio_picture(channel).texels).at[index]
#define dio_resolution_of(index) iChannelResolution[index]
#define dio_new_triangle iNewTriangle()

ivec3 dio_texel(int texel) {
    return ivec3(texel, 0, 0);
}

ivec3 dio_texel(ivec2 texel) {
    return ivec3(texel, 0);
}

ivec3 dio_texel(ivec3 texel) {
    return texel;
}

// Outside the picture it is past the last word.
uint dio_word_at(Dio_Channel channel, ivec3 texel) {
    Dio_Picture picture = dio_picture(channel);
    bool is_inside = all(lessThan(uvec3(texel), uvec3(dio_size(picture))));
    return is_inside ? dio_index(picture, dio_form(channel), texel) : picture.words;
}

uint dio_fetch_word(Dio_Channel channel, ivec3 texel, int level) {
    return iWord(channel, dio_word_at(channel, texel));
}

void dio_store_word(Dio_Channel channel, ivec3 texel, uint word) {
    iSetWord(channel, dio_word_at(channel, texel), word);
}

#endif

#if DIO_KIND == DIO_IMAGE_KIND && DIO_DRAWS_CUBE

void mainCubemap(out vec4 color, in vec2 place, in vec3 origin, in vec3 direction) {
    dio_inputs = uvec4[](dio_bits(place), dio_bits(origin), dio_bits(direction), uvec4(0));
    hlslMain();
    color = dio_outputs[0];
}

#elif DIO_KIND == DIO_IMAGE_KIND

void mainImage(out vec4 color, in vec2 place) {
    dio_inputs[0] = dio_bits(place);
    hlslMain();
    color = dio_outputs[0];
}

#elif DIO_KIND == DIO_PROXY_KIND

void mainProxy(out vec4 color, in vec3 origin, in vec3 direction, in float enter, in float leave) {
    dio_inputs = uvec4[](dio_bits(origin), dio_bits(direction), dio_bits(enter), dio_bits(leave));
    hlslMain();
    color = dio_outputs[0];
}

#elif DIO_KIND == DIO_COMPUTE_KIND

void mainCompute(in uvec3 thread) {
    dio_inputs[0] = dio_bits(thread);
    hlslMain();
}

#else

// The last number of the first input says which of the two is wanted.
float sdfDistance(in vec3 point) {
    dio_inputs[0] = dio_bits(vec4(point, 0.0));
    hlslMain();
    return dio_outputs[0].x;
}

void sdfSurface(in vec3 point, in vec3 normal, inout SdfSurface surface) {
    dio_inputs = uvec4[](dio_bits(vec4(point, 1.0)), dio_bits(normal),
                         dio_bits(vec4(surface.baseColor, surface.metallic)),
                         dio_bits(vec4(surface.emission, surface.roughness)));
    hlslMain();
    surface =
        SdfSurface(dio_outputs[0].rgb, dio_outputs[0].a, dio_outputs[1].a, dio_outputs[1].rgb);
}

#endif
