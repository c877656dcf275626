// What a client's pass can name. docs/shaders.md describes it.
#include "shader/runtime/pictures.glsl"

layout(constant_id = 0) const uint DIO_FIRST_FORMS = 0;
layout(constant_id = 1) const uint DIO_LAST_FORMS = 0;
layout(constant_id = 2) const uint DIO_DRAWN_FORM = 0;
layout(constant_id = 3) const uint DIO_BLEND = 0;

DIO_READ_ONLY(Dio_PassRef, 8, Dio_Pass pass);

layout(push_constant) uniform Dio_Arguments {
    Dio_PassRef dio_given;
};

#define DIO_PASS dio_given.pass

struct Dio_Channel {
    uint dio_number;
};

const Dio_Channel iChannel0 = Dio_Channel(0);
const Dio_Channel iChannel1 = Dio_Channel(1);
const Dio_Channel iChannel2 = Dio_Channel(2);
const Dio_Channel iChannel3 = Dio_Channel(3);
const Dio_Channel iChannel4 = Dio_Channel(4);
const Dio_Channel iChannel5 = Dio_Channel(5);
const Dio_Channel iChannel6 = Dio_Channel(6);
const Dio_Channel iChannel7 = Dio_Channel(7);

Dio_Picture dio_picture(Dio_Channel channel) {
    return DIO_PASS.channels[channel.dio_number & 7];
}

uint dio_form(Dio_Channel channel) {
    uint forms = (channel.dio_number & 4) == 0 ? DIO_FIRST_FORMS : DIO_LAST_FORMS;
    return forms >> 8 * (channel.dio_number & 3) & 255;
}

// ---- Textures. There is one level, so what would choose among levels is ignored.

vec4 dio_texture(Dio_Channel channel, vec2 place) {
    return dio_filter(dio_picture(channel), dio_form(channel), vec3(place, 0.0), false);
}

vec4 dio_texture(Dio_Channel channel, vec3 place) {
    return dio_filter(dio_picture(channel), dio_form(channel), place, true);
}

vec4 dio_texture(Dio_Channel channel, vec2 place, float level) {
    return dio_texture(channel, place);
}

vec4 dio_texture(Dio_Channel channel, vec3 place, float level) {
    return dio_texture(channel, place);
}

vec4 dio_texture(Dio_Channel channel, vec2 place, vec2 dx, vec2 dy) {
    return dio_texture(channel, place);
}

vec4 dio_fetch(Dio_Channel channel, ivec3 texel, int level) {
    return dio_load(dio_picture(channel), dio_form(channel), texel);
}

vec4 dio_fetch(Dio_Channel channel, ivec2 texel, int level) {
    return dio_fetch(channel, ivec3(texel, 0), level);
}

ivec2 dio_texture_size(Dio_Channel channel, int level) {
    return dio_size(dio_picture(channel)).xy;
}

void dio_image_store(Dio_Channel channel, ivec3 texel, vec4 value) {
    if ((dio_form(channel) & DIO_WRITABLE) != 0) {
        dio_store(dio_picture(channel), dio_form(channel), texel, value);
    }
}

void dio_image_store(Dio_Channel channel, ivec2 texel, vec4 value) {
    dio_image_store(channel, ivec3(texel, 0), value);
}

// ---- Any channel as 32-bit words. Past its end there are zeros, and nothing is written.

uint iWordCount(Dio_Channel channel) {
    return dio_picture(channel).words;
}

uint iWord(Dio_Channel channel, uint index) {
    Dio_Picture picture = dio_picture(channel);
    uint word = Dio_Words(picture.texels).at[min(index, picture.words)];
    return index < picture.words ? word : 0;
}

float iFloat(Dio_Channel channel, uint index) {
    return uintBitsToFloat(iWord(channel, index));
}

vec4 iVector(Dio_Channel channel, uint index) {
    return vec4(iFloat(channel, index), iFloat(channel, index + 1), iFloat(channel, index + 2),
                iFloat(channel, index + 3));
}

bool dio_takes_word(Dio_Channel channel, uint index) {
    return (dio_form(channel) & (DIO_WRITABLE | DIO_LAYOUT_BITS)) == (DIO_WRITABLE | DIO_WORD) &&
           index < iWordCount(channel);
}

void iSetWord(Dio_Channel channel, uint index, uint word) {
    if (dio_takes_word(channel, index)) {
        Dio_Words(dio_picture(channel).texels).at[index] = word;
    }
}

uint iAddWord(Dio_Channel channel, uint index, uint word) {
    if (!dio_takes_word(channel, index)) {
        return 0;
    }
    return atomicAdd(Dio_Words(dio_picture(channel).texels).at[index], word);
}

// ---- The frame

float iParameter(int index) {
    return uint(index) < DIO_PARAMETERS ? DIO_PASS.parameters[index & (DIO_PARAMETERS - 1)] : 0.0;
}

vec2 dio_slope(vec2 uv) {
    return (uv - DIO_PASS.camera.centre) / DIO_PASS.camera.scale;
}

vec3 iRayOrigin(vec2 uv) {
    Dio_Camera camera = DIO_PASS.camera;
    return camera.eye +
           mat2x3(camera.right, camera.up) * dio_slope(uv) * float(camera.orthographic);
}

vec3 iRayDirection(vec2 uv) {
    Dio_Camera camera = DIO_PASS.camera;
    return camera.forward +
           mat2x3(camera.right, camera.up) * dio_slope(uv) * float(1 - camera.orthographic);
}

vec3 dio_project(Dio_Camera camera, vec3 point) {
    vec3 seen = (point - camera.eye) * mat3(camera.right, camera.up, camera.forward);
    return vec3(camera.centre + camera.scale * seen.xy / (camera.orthographic != 0 ? 1.0 : seen.z),
                seen.z);
}

vec3 iProject(vec3 point) {
    return dio_project(DIO_PASS.camera, point);
}

vec3 iProjectPrevious(vec3 point) {
    return dio_project(DIO_PASS.previous_camera, point);
}

vec3[DIO_CHANNELS] dio_channel_sizes() {
    vec3 sizes[DIO_CHANNELS];
    [[unroll]] for (uint i = 0; i < DIO_CHANNELS; i++) {
        sizes[i] = vec3(dio_size(DIO_PASS.channels[i]));
    }
    return sizes;
}

// These are values, which the client's text cannot assign to.
#define iResolution vec3(DIO_PASS.drawn.width, DIO_PASS.drawn.height, 1.0)
#define iTime (DIO_PASS.time * 1.0)
#define iTimeDelta (DIO_PASS.time_step * 1.0)
#define iFrameRate (1.0 / DIO_PASS.time_step)
#define iFrame int(DIO_PASS.frame)
#define iMouse (DIO_PASS.mouse * 1.0)
#define iDate vec4(2000.0, 0.0, 1.0, DIO_PASS.time)
#define iSampleRate 44100.0
#define iChannelTime float[](iTime, iTime, iTime, iTime)
#define iChannelResolution dio_channel_sizes()

#define sampler2D Dio_Channel
#define sampler3D Dio_Channel
#define texture dio_texture
#define textureLod dio_texture
#define textureGrad dio_texture
#define texelFetch dio_fetch
#define textureSize dio_texture_size
#define imageStore dio_image_store
