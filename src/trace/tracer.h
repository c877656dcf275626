// Tracing rays on the host, with Embree. These exist only where EMBREE_SONAME is defined.
#pragma once

#include "base/pool.h"
#include "diorama/error.h"
#include "portable/rays.h"

typedef struct tracer tracer;
typedef struct tracer_shape tracer_shape;

// They must stay as they are for as long as the shape is traced.
typedef struct tracer_triangles {
    const Vertex *vertices;
    uint32_t vertex_count;
    const uint32_t *indices;
    uint32_t count;
    bool deforms;
} tracer_triangles;

typedef struct tracer_instance {
    const float (*transform)[4]; // Three rows.
    const tracer_shape *shape;
    uint32_t item;
    uint32_t first_primitive; // Added to the index of the triangle that is hit.
    uint32_t mask;
    bool is_tested;
} tracer_instance;

// Whether a hit on a tested instance counts. It is called from all threads at once.
typedef bool tracer_test(const void *context, Sample hit, vec2 weights);

typedef struct tracer_job {
    TracedRay *rays;
    Sample *hits;
    uint32_t count;
    vec3 offset;  // Added to each origin.
    bool any_hit; // Only whether the item is 0 then matters.
    tracer_test *test;
    const void *test_context;
    bool cuts_limits; // Each ray's limit becomes the distance to its hit.
} tracer_job;

// The pool must outlive it.
tracer *tracer_new(pool *workers, dio_error *error);
void tracer_free(tracer *state);

// Makes *shape if it is NULL, and otherwise refits it. False if memory ran out, as are the rest.
bool tracer_build_shape(tracer *state, tracer_shape **shape, const tracer_triangles *triangles);
void tracer_free_shape(tracer_shape *shape);

// The instances are added one by one between these two calls, in place of those before.
bool tracer_begin_scene(tracer *state);
bool tracer_add_instance(tracer *state, const tracer_instance *instance);
bool tracer_end_scene(tracer *state);

void tracer_trace(tracer *state, const tracer_job *job);
