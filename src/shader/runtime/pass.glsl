// What a client's pass can name. docs/shaders.md describes it.
#include "shader/runtime/guard.glsl"
#include "shader/runtime/pictures.glsl"

layout(constant_id = 0) const uint DIO_FIRST_FORMS = 0;
layout(constant_id = 1) const uint DIO_LAST_FORMS = 0;
layout(constant_id = 2) const uint DIO_DRAWN_FORM = 0;
layout(constant_id = 3) const uint DIO_BLEND = 0;
layout(constant_id = 4) const uint DIO_EXTRA_FORMS = 0;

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
    uint extras = DIO_EXTRA_FORMS >> 4 * (channel.dio_number & 7) & 15;
    return forms >> 8 * (channel.dio_number & 3) & 255 | extras << 8;
}

// `axis` is the bit in which the neighbour's invocation differs.
#define DIO_DERIVATIVES(type)                                                                      \
    type dio_change(type value, uint axis) {                                                       \
        float direction = (gl_LocalInvocationIndex & axis) == 0 ? 1.0 : -1.0;                      \
        return (subgroupShuffleXor(value, axis) - value) * direction;                              \
    }                                                                                              \
    type dio_width(type value) {                                                                   \
        return abs(dio_change(value, 1)) + abs(dio_change(value, 2));                              \
    }

DIO_DERIVATIVES(float)
DIO_DERIVATIVES(vec2)
DIO_DERIVATIVES(vec3)
DIO_DERIVATIVES(vec4)

#include "shader/runtime/textures.glsl"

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

#define DIO_SIZE(channel) vec3(dio_size(DIO_PASS.channels[channel]))

// Copies, so that the client's text reaches no memory through them. They are not macros, since
// shaders use the same names for parameters and members.
vec3 iResolution = vec3(DIO_PASS.drawn.width, DIO_PASS.drawn.height, 1.0);
float iTime = DIO_PASS.time;
float iTimeDelta = DIO_PASS.time_step;
float iFrameRate = 1.0 / DIO_PASS.time_step;
int iFrame = int(DIO_PASS.frame);
vec4 iMouse = DIO_PASS.mouse;
vec4 iDate = vec4(2000.0, 0.0, 1.0, DIO_PASS.time);
const float iSampleRate = 44100.0;
float iChannelTime[] = {iTime, iTime, iTime, iTime};
vec3 iChannelResolution[] = {DIO_SIZE(0), DIO_SIZE(1), DIO_SIZE(2), DIO_SIZE(3),
                             DIO_SIZE(4), DIO_SIZE(5), DIO_SIZE(6), DIO_SIZE(7)};
