// The frame of a compute pass, which may also make a mesh's vertices.
#extension GL_KHR_shader_subgroup_arithmetic : require

#include "shader/runtime/pass.glsl"

BUFFER(Dio_Vertices, Dio_Vertex, 4);
BUFFER(Dio_Tallies, Dio_Tally, 4);

void mainCompute(in uvec3 thread);

Dio_Tallies dio_tally() {
    const uint VERTEX_BYTES = 32;
    return Dio_Tallies(DIO_PASS.vertices + VERTEX_BYTES * uint64_t(DIO_PASS.vertex_count));
}

void dio_store_vertex(uint index, Dio_Vertex vertex) {
    if (index < DIO_PASS.vertex_count) {
        Dio_Vertices(DIO_PASS.vertices).at[index] = vertex;
    }
}

void iSetVertex(uint index, vec3 position, vec3 normal, vec2 uv) {
    dio_store_vertex(index, Dio_Vertex(position, normal, uv));
    uint reach = subgroupMax(index < DIO_PASS.vertex_count ? index + 1 : 0);
    if (subgroupElect()) {
        atomicMax(dio_tally().at[0].vertices, reach);
    }
}

// The first of the next three vertices that no thread has taken.
uint iNewTriangle() {
    return 3 * min(atomicAdd(dio_tally().at[0].triangles, 1), DIO_PASS.vertex_count);
}

void iEmitTriangle(vec3 a, vec3 b, vec3 c) {
    uint first = iNewTriangle();
    dio_store_vertex(first, Dio_Vertex(a, vec3(0.0), vec2(0.0, 0.0)));
    dio_store_vertex(first + 1, Dio_Vertex(b, vec3(0.0), vec2(1.0, 0.0)));
    dio_store_vertex(first + 2, Dio_Vertex(c, vec3(0.0), vec2(0.0, 1.0)));
}

#define iThreads uvec3(DIO_PASS.end[0], DIO_PASS.end[1], DIO_PASS.end[2])

// A workgroup is a run of 64 along x, and the dispatch's y counts rows through all slices.
void main() {
    uint row = DIO_PASS.first[1] + gl_WorkGroupID.y;
    uvec3 thread = uvec3(DIO_PASS.first[0] + gl_WorkGroupID.x * 64 + gl_LocalInvocationIndex,
                         row % iThreads.y, row / iThreads.y);
    if (thread.x < iThreads.x && dio_may_run(DIO_PASS.guard)) {
        mainCompute(thread);
        dio_end_run(DIO_PASS.guard);
    }
}

#include "shader/runtime/forget.glsl"
