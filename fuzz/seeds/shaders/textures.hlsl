#include <ramps>
cbuffer Settings : register(b0) { float scale; float3 tint; int taps; float2x2 turn; };
Texture2D<float4> flat : register(t1);
Texture3D<float> solid : register(t2);
TextureCube around : register(t3);
SamplerState smooth : register(s0);
static const float WEIGHTS[2] = {0.4, 0.1};
void mainImage(out float4 color, float2 place) {
    float2 uv = mul(turn, place / iResolution.xy);
    uint width, height;
    color = scale;
    flat.GetDimensions(width, height);
    for (int i = 0; i < taps; i++) color += iChannel0.Sample(smooth, uv + i) * WEIGHTS[i];
    color += flat.Load(int3(1, 0, 0)) + flat[place] / width;
    color += flat.SampleLevel(smooth, uv, 0, int2(1, 0));
    color += flat.SampleGrad(smooth, uv, ddx(uv), ddy(uv));
    color += flat.Gather(smooth, uv);
    color += solid.SampleBias(smooth, tint, 1);
    color += around.Sample(smooth, iRayDirection(uv));
    color += fmod(iTime, 2) + iFloat(iChannel0, iFrame % 3);
    clip(color.x);
}
