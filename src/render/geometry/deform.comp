// Poses vertices: blends towards a second mesh, adds morph targets, then follows the joints.
#version 460
#extension GL_GOOGLE_include_directive : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_vote : require

#include "render/geometry/pose_job.glsl"
#include "render/geometry/vertex_packing.h"
#include "render/shaders/maths.glsl"
#include "render/shaders/vertex.glsl"

BUFFER(ActiveMorphs, ActiveMorph, 8);
BUFFER(Offsets, vec3, 4);

struct Frame {
    vec3 position;
    vec3 normal;
    vec3 tangent;
    bool flipped;
};

Frame frame_of(Vertex vertex) {
    vec4 tangent = vertex_tangent(vertex);
    return Frame(vertex.position, vertex_normal(vertex), tangent.xyz, tangent.w < 0.0);
}

void blend(inout Frame frame, Frame other, float share) {
    frame.position = mix(frame.position, other.position, share);
    frame.normal = mix(frame.normal, other.normal, share);
    frame.tangent = mix(frame.tangent, other.tangent, share);
}

// A direction that the vertex lacks stays absent.
void morph(inout Frame frame, PoseJob job, uint index) {
    float has_normal = float(frame.normal != vec3(0.0));
    float has_tangent = float(frame.tangent != vec3(0.0));
    for (uint i = 0; i < job.morph_count; i++) {
        ActiveMorph target = ActiveMorphs(job.morphs).at[i];
        if (target.positions != 0) {
            frame.position += Offsets(target.positions).at[index] * target.weight;
        }
        if (target.normals != 0) {
            frame.normal += Offsets(target.normals).at[index] * (target.weight * has_normal);
        }
        if (target.tangents != 0) {
            frame.tangent += Offsets(target.tangents).at[index] * (target.weight * has_tangent);
        }
    }
}

mat4x3 load_joint(address joints, uint index) {
    address base = joints + uint64_t(index * 48);
    return mat4x3(load_float_pair(base, 0), load_float_pair(base, 1), load_float_pair(base, 2),
                  load_float_pair(base, 3), load_float_pair(base, 4), load_float_pair(base, 5));
}

mat4x3 mix_joints(address joints, uvec4 indices, vec4 weights) {
    return load_joint(joints, indices.x) * weights.x + load_joint(joints, indices.y) * weights.y +
           load_joint(joints, indices.z) * weights.z + load_joint(joints, indices.w) * weights.w;
}

// Adds four weighted joints to `sum`, and gives their total weight.
float add_joints(inout mat4x3 sum, PoseJob job, uint set, uint index) {
    address influences = job.influences + uint64_t(set * job.vertex_count) * 16;
    uvec4 halves = uvec4(0, 16, 0, 16);
    uvec4 joints = (load_pair(influences, 2 * index).xxyy >> halves) & 0xFFFF;
    ivec4 counts = ivec4((load_pair(influences, 2 * index + 1).xxyy >> halves) & 0xFFFF);
    vec4 weights = vec4(counts) * vec4(lessThan(joints, uvec4(job.joint_count)));
    joints = min(joints, job.joint_count - 1);
    // Neighbouring vertices mostly have the same joints, which then need loading only once.
    uvec4 common_joints = subgroupBroadcastFirst(joints);
    if (subgroupAll(joints == common_joints)) {
        sum += mix_joints(job.joints, common_joints, weights);
    } else {
        sum += mix_joints(job.joints, joints, weights);
    }
    return dot(weights, vec4(1.0));
}

void skin(inout Frame frame, PoseJob job, uint index) {
    mat4x3 sum = mat4x3(0.0);
    float total = 0.0;
    if (job.influence_sets > 0) {
        total += add_joints(sum, job, 0, index);
    }
    if (job.influence_sets > 1) {
        total += add_joints(sum, job, 1, index);
    }
    if (total > 0.0) {
        mat4x3 joint = sum * (1.0 / total);
        mat3 cofactors = cofactors_of(mat3(joint));
        bool mirrored = dot(joint[0], cofactors[0]) < 0.0;
        frame.position = joint * vec4(frame.position, 1.0);
        frame.normal = cofactors * frame.normal * (mirrored ? -1.0 : 1.0);
        frame.tangent = mat3(joint) * frame.tangent;
        frame.flipped = frame.flipped != mirrored;
    }
}

void main() {
    PoseJob job;
    uint index = find_work(job);
    if (index >= job.vertex_count) {
        return;
    }
    Vertex vertex = load_vertex(job.vertices, index);
    Frame frame = frame_of(vertex);
    if (job.blend_vertices != 0) {
        blend(frame, frame_of(load_vertex(job.blend_vertices, index)), job.blend);
    }
    if (job.morph_count > 0) {
        morph(frame, job, index);
    }
    skin(frame, job, index);
    if (job.swell != 0.0 && frame.normal != vec3(0.0)) {
        frame.position += normalize(frame.normal) * job.swell;
    }
    vertex.position = frame.position;
    if (frame.tangent != vec3(0.0)) {
        vertex.tangent = pack_tangent(frame.tangent, frame.flipped);
    }
    store_vertex(job.posed_vertices, index, with_normal(vertex, frame.normal));
}
