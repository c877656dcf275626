// HLSL's names for types and intrinsics, in GLSL's terms. Recordings hold shaders written so.
// A floatRxC is a matRxC whose columns are its rows, so that indices and constructors agree.
#define float2 vec2
#define float3 vec3
#define float4 vec4
#define half2 vec2
#define half3 vec3
#define half4 vec4
#define int2 ivec2
#define int3 ivec3
#define int4 ivec4
#define uint2 uvec2
#define uint3 uvec3
#define uint4 uvec4
#define bool2 bvec2
#define bool3 bvec3
#define bool4 bvec4
#define half float
#define float2x2 mat2
#define float3x3 mat3
#define float4x4 mat4
#define float3x4 mat3x4
#define float4x3 mat4x3
#define static
#define inline
#define Texture2D sampler2D
#define Texture3D sampler3D

#define lerp mix
#define frac fract
#define rsqrt inversesqrt
#define atan2 atan
#define mad fma
#define ddx dFdx
#define ddy dFdy
#define tex2D texture
#define tex3D texture
#define asuint floatBitsToUint
#define asint floatBitsToInt
#define asfloat uintBitsToFloat
#define countbits bitCount
#define reversebits bitfieldReverse
#define saturate(value) clamp(value, 0.0, 1.0)
#define rcp(value) (1.0 / (value))
#define log10(value) (log2(value) * 0.30102999566)
#define fmod(value, divisor) ((value) - (divisor) * trunc((value) / (divisor)))
#define mul(left, right) ((right) * (left))
#define sincos(angle, sine, cosine) (sine = sin(angle), cosine = cos(angle))
