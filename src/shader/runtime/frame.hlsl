// What a client's HLSL can name. It comes before the client's text, and DIO_MAIN after it.
//
// The work is done by the frame, which is GLSL, and is called through buffers that stand for
// nothing else, and that shader/hlsl/textures.c removes. Writing to dio_give_TYPE adds an argument,
// and writing to dio_get_NAME or dio_do_NAME then calls NAME. dio_answer has what it returned.

RWBuffer<uint4> dio_answer;
RWBuffer<float4> dio_give_channel, dio_give_float, dio_give_vec2, dio_give_vec3, dio_give_vec4;
RWBuffer<int4> dio_give_int, dio_give_ivec2, dio_give_ivec3;
RWBuffer<uint4> dio_give_uint;

void dio_give(Texture2D channel) { dio_give_channel[0] = channel.Load(int3(0, 0, 0)); }
void dio_give(float value) { dio_give_float[0] = value.xxxx; }
void dio_give(float2 value) { dio_give_vec2[0] = value.xyxy; }
void dio_give(float3 value) { dio_give_vec3[0] = value.xyzx; }
void dio_give(float4 value) { dio_give_vec4[0] = value; }
void dio_give(int value) { dio_give_int[0] = value.xxxx; }
void dio_give(int2 value) { dio_give_ivec2[0] = value.xyxy; }
void dio_give(int3 value) { dio_give_ivec3[0] = value.xyzx; }
void dio_give(uint value) { dio_give_uint[0] = value.xxxx; }

#define DIO_CALL(port) port[0] = uint4(0, 0, 0, 0)
#define DIO_FLOATS asfloat(dio_answer[0])
#define DIO_VALUE(Type, name, answer)                                                              \
    RWBuffer<uint4> dio_get_##name;                                                                \
    Type dio_##name() { DIO_CALL(dio_get_##name); return (Type)answer; }
#define DIO_FUNCTION(Type, name, First, answer)                                                    \
    RWBuffer<uint4> dio_get_##name;                                                                \
    Type name(First a) { dio_give(a); DIO_CALL(dio_get_##name); return (Type)answer; }

// ---- Every kind

RWBuffer<uint4> dio_do_dio_output;
void dio_output(int a, float4 b) { dio_give(a); dio_give(b); DIO_CALL(dio_do_dio_output); }
DIO_FUNCTION(uint4, dio_input, int, dio_answer[0])
DIO_FUNCTION(float, iParameter, int, DIO_FLOATS)
DIO_VALUE(float, iTime, DIO_FLOATS)

float4 dio_numbers(int index) { return asfloat(dio_input(index)); }

// ---- Passes

#if DIO_KIND != DIO_SDF_KIND

// A client may declare any of these itself, with another type.
#if !(DIO_OWN_CHANNELS & 1)
Texture2D iChannel0;
#endif
#if !(DIO_OWN_CHANNELS & 2)
Texture2D iChannel1;
#endif
#if !(DIO_OWN_CHANNELS & 4)
Texture2D iChannel2;
#endif
#if !(DIO_OWN_CHANNELS & 8)
Texture2D iChannel3;
#endif
#if !(DIO_OWN_CHANNELS & 16)
Texture2D iChannel4;
#endif
#if !(DIO_OWN_CHANNELS & 32)
Texture2D iChannel5;
#endif
#if !(DIO_OWN_CHANNELS & 64)
Texture2D iChannel6;
#endif
#if !(DIO_OWN_CHANNELS & 128)
Texture2D iChannel7;
#endif

DIO_VALUE(float3, iResolution, DIO_FLOATS)
DIO_VALUE(float, iTimeDelta, DIO_FLOATS)
DIO_VALUE(float, iFrameRate, DIO_FLOATS)
DIO_VALUE(float, iSampleRate, DIO_FLOATS)
DIO_VALUE(int, iFrame, dio_answer[0].x)
DIO_VALUE(float4, iMouse, DIO_FLOATS)
DIO_VALUE(float4, iDate, DIO_FLOATS)
DIO_VALUE(uint3, iThreads, dio_answer[0])
DIO_VALUE(float4, gl_FragCoord, DIO_FLOATS)
DIO_VALUE(uint, dio_new_triangle, dio_answer[0])
DIO_FUNCTION(float3, dio_resolution_of, int, DIO_FLOATS)
DIO_FUNCTION(float3, iRayOrigin, float2, DIO_FLOATS)
DIO_FUNCTION(float3, iRayDirection, float2, DIO_FLOATS)
DIO_FUNCTION(float3, iProject, float3, DIO_FLOATS)
DIO_FUNCTION(float3, iProjectPrevious, float3, DIO_FLOATS)
DIO_FUNCTION(uint, iWordCount, Texture2D, dio_answer[0])

struct Dio_Sizes { float3 at[8]; };
Dio_Sizes dio_sizes() {
    Dio_Sizes sizes = {{dio_resolution_of(0), dio_resolution_of(1), dio_resolution_of(2),
                        dio_resolution_of(3), dio_resolution_of(4), dio_resolution_of(5),
                        dio_resolution_of(6), dio_resolution_of(7)}};
    return sizes;
}

#define DIO_TWO(port) dio_give(a); dio_give(b); DIO_CALL(port)
#define DIO_THREE(port) dio_give(a); dio_give(b); dio_give(c); DIO_CALL(port)

RWBuffer<uint4> dio_get_iWord, dio_get_iVector, dio_get_iAddWord, dio_do_iSetWord;
uint iWord(Texture2D a, uint b) { DIO_TWO(dio_get_iWord); return dio_answer[0].x; }
float iFloat(Texture2D a, uint b) { return asfloat(iWord(a, b)); }
float4 iVector(Texture2D a, uint b) { DIO_TWO(dio_get_iVector); return DIO_FLOATS; }
uint iAddWord(Texture2D a, uint b, uint c) { DIO_THREE(dio_get_iAddWord); return dio_answer[0].x; }
void iSetWord(Texture2D a, uint b, uint c) { DIO_THREE(dio_do_iSetWord); }

RWBuffer<uint4> dio_do_iEmitTriangle, dio_do_iSetVertex;
uint iNewTriangle() { return dio_dio_new_triangle(); }
void iEmitTriangle(float3 a, float3 b, float3 c) { DIO_THREE(dio_do_iEmitTriangle); }
void iSetVertex(uint index, float3 a, float3 b, float2 c) {
    dio_give(index);
    DIO_THREE(dio_do_iSetVertex);
}

// Lookups with no sampler: those of Shader Model 3, and GLSL's.
RWBuffer<uint4> dio_get_texture, dio_get_textureLod, dio_get_texelFetch, dio_do_imageStore;
#define DIO_LOOKUPS(Place, Texel)                                                                  \
    float4 dio_texture(Texture2D a, Place b) { DIO_TWO(dio_get_texture); return DIO_FLOATS; }      \
    float4 dio_texture(Texture2D a, Place b, float c) {                                            \
        DIO_THREE(dio_get_texture);                                                                \
        return DIO_FLOATS;                                                                         \
    }                                                                                              \
    float4 textureLod(Texture2D a, Place b, float c) {                                             \
        DIO_THREE(dio_get_textureLod);                                                             \
        return DIO_FLOATS;                                                                         \
    }                                                                                              \
    float4 texelFetch(Texture2D a, Texel b, int c) {                                               \
        DIO_THREE(dio_get_texelFetch);                                                             \
        return DIO_FLOATS;                                                                         \
    }                                                                                              \
    void imageStore(Texture2D a, Texel b, float4 c) { DIO_THREE(dio_do_imageStore); }

DIO_LOOKUPS(float2, int2)
DIO_LOOKUPS(float3, int3)

float4 dio_at_level(Texture2D a, float4 b) { return textureLod(a, b.xy, b.w); }
int2 textureSize(Texture2D channel, int level) {
    uint width, height, levels;
    channel.GetDimensions(level, width, height, levels);
    return int2(width, height);
}

#define sampler2D Texture2D
#define sampler3D Texture2D
#define samplerCUBE Texture2D
#define texture dio_texture
#define tex2D dio_texture
#define tex3D dio_texture
#define texCUBE dio_texture
#define tex2Dlod dio_at_level

#define iResolution dio_iResolution()
#define iTimeDelta dio_iTimeDelta()
#define iFrameRate dio_iFrameRate()
#define iSampleRate dio_iSampleRate()
#define iFrame dio_iFrame()
#define iMouse dio_iMouse()
#define iDate dio_iDate()
#define iThreads dio_iThreads()
#define iChannelTime dio_iTime().xxxx
#define iChannelResolution dio_sizes().at
#define gl_FragCoord dio_gl_FragCoord()

#endif

#define iTime dio_iTime()

// glslang reserves these everywhere, and not only before a geometry shader's parameter.
#define point dio_point
#define line dio_line
#define triangle dio_triangle
// The driver unrolls, within reason. shaderc would do it for any count.
#define unroll fastopt
// glslang's own takes only an integer exponent.
#define ldexp(value, exponent) ((value) * exp2(exponent))

// ---- Entry points. hlsl.glsl has their other halves.

#if DIO_KIND == DIO_IMAGE_KIND && DIO_DRAWS_CUBE
#define DIO_RUN mainCubemap(color, dio_numbers(0).xy, dio_numbers(1).xyz, dio_numbers(2).xyz)
#elif DIO_KIND == DIO_IMAGE_KIND
#define DIO_RUN mainImage(color, dio_numbers(0).xy)
#elif DIO_KIND == DIO_PROXY_KIND
#define DIO_RUN                                                                                    \
    mainProxy(color, dio_numbers(0).xyz, dio_numbers(1).xyz, dio_numbers(2).x, dio_numbers(3).x)
#elif DIO_KIND == DIO_COMPUTE_KIND
#define DIO_RUN mainCompute(dio_input(0).xyz)
#else

struct SdfSurface {
    float3 baseColor;
    float metallic;
    float roughness;
    float3 emission;
};

// Statics last for one call, so the distance comes first: it may leave a material in one.
#if DIO_HAS_SURFACE
#define DIO_RUN                                                                                    \
    color.x = sdfDistance(dio_numbers(0).xyz);                                                     \
    if (dio_numbers(0).w != 0) {                                                                   \
        SdfSurface found = {dio_numbers(2).rgb, dio_numbers(2).a, dio_numbers(3).a,                \
                            dio_numbers(3).rgb};                                                   \
        sdfSurface(dio_numbers(0).xyz, dio_numbers(1).xyz, found);                                 \
        color = float4(found.baseColor, found.metallic);                                           \
        dio_output(1, float4(found.emission, found.roughness));                                    \
    }
#else
#define DIO_RUN color.x = sdfDistance(dio_numbers(0).xyz)
#endif

#endif

#define DIO_MAIN void main() { float4 color = 0; DIO_RUN; dio_output(0, color); }
