struct Ball { float3 centre; uint weight; float2 spin[2]; float2x3 axes; };
StructuredBuffer<Ball> balls : register(t0);
RWStructuredBuffer<Ball> moved : register(u1);
RWTexture2D<float4> marks : register(u2);
RWTexture2D<uint> counts : register(u3);
RWByteAddressBuffer words : register(u4);
RWBuffer<int> row : register(u5);
void mainCompute(uint3 id) {
    uint count, stride, before;
    Ball ball = balls[id.x];
    balls.GetDimensions(count, stride);
    ball.spin[id.y].y += ball.centre[id.z];
    moved[id.x] = ball;
    moved[1].axes[1] = balls[2].centre;
    marks[id.xy] = count;
    InterlockedAdd(counts[id.xy], ball.weight, before);
    InterlockedMax(moved[0].weight, 3);
    words.Store2(4, words.Load2(before));
    words.InterlockedCompareExchange(0, 1u, 2u, before);
    row[id.x] = row[1];
    iEmitTriangle(0, ball.centre, 1);
}
