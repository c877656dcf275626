// What the passes that pose meshes are given.
#ifndef POSE_JOB_H
#define POSE_JOB_H

#include "portable/portable.h"

CONSTANT(POSE_GROUP_SIZE, 64);
CONSTANT(POSE_GROUPS_IN_ROW, 16384); // A dispatch is rows of this many workgroups.

// Four of a vertex's joints. Read as two 64-bit words.
STRUCT(Influences) {
    uint joints[2];  // Four 16-bit indices.
    uint weights[2]; // Four 16-bit numbers, of which only the proportions matter.
};

// A morph target whose weight is not zero. Each array is vec3[], or 0.
STRUCT(ActiveMorph) {
    address positions;
    address normals;
    address tangents;
    float weight;
    uint unused;
};

// One instance.
STRUCT(PoseJob) {
    address vertices;         // Vertex[]
    address blend_vertices;   // Vertex[], or 0.
    address morphs;           // ActiveMorph[]
    address influences;       // Influences[influence_sets][vertex_count]
    address joints;           // float[12][]: three axes, then the origin.
    address clusters;         // Cluster[]
    address cluster_vertices; // uint[]
    address posed_vertices;   // Vertex[], to write.
    address posed_bounds;     // ClusterBounds[], to write.
    uint vertex_count;
    uint cluster_count;
    uint morph_count;
    uint influence_sets; // 0 if it is not skinned.
    uint joint_count;
    float blend;
    float swell;
    uint unused;
};

// One workgroup's share of a job's vertices or clusters.
STRUCT(PoseGroup) {
    uint job;
    uint first;
};

STRUCT(PoseArguments) {
    address jobs;   // PoseJob[]
    address groups; // PoseGroup[]
    uint group_count;
    uint unused;
};

#endif
