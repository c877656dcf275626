// Makes the vertices that a client's pass wrote the mesh's, within its box. Those that only the run
// before it wrote collapse, so that whatever reads past the ones in use finds no triangle.
#version 460
#extension GL_GOOGLE_include_directive : require

#include "render/geometry/generated_job.glsl"
#include "render/geometry/vertex_packing.h"

// As a Dio_Vertex lies in memory. It leaves zeros.
Vertex take_written(uint index) {
    address place = job.written + uint64_t(index) * VERTEX_BYTES;
    vec4 first = dio_finite(vec4(load_float_pair(place, 0), load_float_pair(place, 1)), 1e30);
    vec4 second = dio_finite(vec4(load_float_pair(place, 2), load_float_pair(place, 3)), 1e30);
    store_vertex(job.written, index, Vertex(vec3(0.0), 0, 0, 0, vec2(0.0)));
    return with_normal(Vertex(clamp(first.xyz, job.low, job.high), 0, 0, 0, second.zw),
                       vec3(first.w, second.xy));
}

void main() {
    uint used_before = used_by_run(1);
    // Two more keep a triangle that is only begun in the box.
    uint end = min(max(used_by_run(0), used_before) + 2, job.capacity);
    // Emitted triangles come in any order, so none has a past.
    uint lasting = Tallies(job.tallies).at[0].triangles == 0 ? used_before : 0;
    for (uint index = first_of_stride(); index < end; index += stride()) {
        Vertex vertex = take_written(index);
        if (index >= lasting) {
            store_vertex(job.earlier_vertices, index, vertex);
        } else if (job.moves_on != 0) {
            store_vertex(job.earlier_vertices, index, load_vertex(job.vertices, index));
        }
        store_vertex(job.vertices, index, vertex);
    }
}
