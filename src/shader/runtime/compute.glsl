// The frame of a compute pass, which may also make a mesh's vertices.
#include "shader/runtime/pass.glsl"

BUFFER(Dio_Vertices, Dio_Vertex, 4);

void mainCompute(in uvec3 thread);

void iSetVertex(uint index, vec3 position, vec3 normal, vec2 uv) {
    if (index < DIO_PASS.vertex_count) {
        Dio_Vertices(DIO_PASS.vertices).at[index] = Dio_Vertex(position, normal, uv);
    }
}

// The first of the next three vertices that no thread has taken.
uint iNewTriangle() {
    const uint VERTEX_BYTES = 32;
    Dio_Words counter =
        Dio_Words(DIO_PASS.vertices + VERTEX_BYTES * uint64_t(DIO_PASS.vertex_count));
    return 3 * min(atomicAdd(counter.at[0], 1), DIO_PASS.vertex_count);
}

void iEmitTriangle(vec3 a, vec3 b, vec3 c) {
    uint first = iNewTriangle();
    iSetVertex(first, a, vec3(0.0), vec2(0.0, 0.0));
    iSetVertex(first + 1, b, vec3(0.0), vec2(1.0, 0.0));
    iSetVertex(first + 2, c, vec3(0.0), vec2(0.0, 1.0));
}

#define iThreads uvec3(DIO_PASS.end[0], DIO_PASS.end[1], DIO_PASS.end[2])

// A workgroup is a run of 64 along x, and the dispatch's y counts rows through all slices.
void main() {
    uint row = DIO_PASS.first[1] + gl_WorkGroupID.y;
    uvec3 thread = uvec3(DIO_PASS.first[0] + gl_WorkGroupID.x * 64 + gl_LocalInvocationIndex,
                         row % iThreads.y, row / iThreads.y);
    if (thread.x < iThreads.x) {
        mainCompute(thread);
    }
}

#include "shader/runtime/forget.glsl"
