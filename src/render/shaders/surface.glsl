// From a visibility sample to the surface that the pixel's ray meets, with exact derivatives.
#ifndef SURFACE_GLSL
#define SURFACE_GLSL

#include "render/shaders/frame.glsl"
#include "render/shaders/primitive.glsl"

// In eye space. Normals are of unit length and on the side that is seen.
struct Surface {
    vec3 position;
    vec3 position_dx;
    vec3 position_dy;
    float depth;
    vec2 weights;     // Of the primitive's second and third vertices.
    vec3 face_normal; // Of any length.
    vec3 normal;
    vec3 tangent;     // Of any length; zero if there is none.
    float handedness; // The sign of the bitangent.
    float side;       // -1 on a back face.
    float scale;      // Of the item.
    bool is_lit;      // Points and lines without normals are not.
    Coordinates uv;
    Coordinates second_uv;
    vec4 color;
    uint material;
};

// How the point at a depth along the pixel's ray moves from one pixel to the next.
void ray_steps(float depth, out vec3 dx, out vec3 dy) {
    bool parallel = HAS(HAS_ORTHOGRAPHIC_CAMERA);
    dx = parallel ? FRAME.camera.rays.origin_dx : FRAME.camera.rays.direction_dx * depth;
    dy = parallel ? FRAME.camera.rays.origin_dy : FRAME.camera.rays.direction_dy * depth;
}

Coordinates meet_triangle(Ray ray, vec3 corner, vec3 edge_b, vec3 edge_c, inout Surface surface) {
    vec3 area = cross(edge_b, edge_c);
    float slope = dot(ray.direction, area);
    surface.side = slope < 0.0 ? 1.0 : -1.0;
    surface.face_normal = area * surface.side;

    float inverse_slope = -surface.side / max(abs(slope), 1e-30);
    vec3 depth_gradient = area * inverse_slope;
    float depth = dot(corner - ray.origin, depth_gradient);
    vec3 step_x, step_y;
    ray_steps(depth, step_x, step_y);
    surface.position_dx = mad(ray.direction, -dot(step_x, depth_gradient), step_x);
    surface.position_dy = mad(ray.direction, -dot(step_y, depth_gradient), step_y);

    mat2x3 gradients =
        mat2x3(cross(edge_c, ray.direction), cross(ray.direction, edge_b)) * inverse_slope;
    vec3 hit = mad(ray.direction, depth, ray.origin);
    vec2 exact = (hit - corner) * gradients;
    // Rasterisers round vertices, so the ray can pass beside a triangle that is seen edge on.
    vec2 inside = max(exact, 0.0);
    inside.x = min(inside.x, 1.0);
    inside.y = min(inside.y, 1.0 - inside.x);
    surface.position = mad(edge_b, inside.x - exact.x, mad(edge_c, inside.y - exact.y, hit));
    return Coordinates(inside, step_x * gradients, step_y * gradients);
}

// A point is a line of no length. Both face the camera.
Coordinates meet_line(Ray ray, vec3 start, vec3 edge, inout Surface surface) {
    vec3 along = unit(ray.direction);
    vec3 across = edge - along * dot(edge, along);
    vec3 gradient = across / max(dot(across, across), 1e-36);
    float weight = saturate(dot(ray.origin - start, gradient));
    surface.position = start + edge * weight;
    surface.side = 1.0;
    surface.face_normal = -along;
    ray_steps(dot(surface.position, FRAME.camera.view.forward), surface.position_dx,
              surface.position_dy);
    return Coordinates(vec2(weight, 0.0), vec2(dot(surface.position_dx, gradient), 0.0),
                       vec2(dot(surface.position_dy, gradient), 0.0));
}

void read_extras(Item item, uvec3 indices, Coordinates weights, inout Surface surface) {
    surface.color = vec4(1.0);
    surface.second_uv = Coordinates(vec2(0.0), vec2(0.0), vec2(0.0));
    if (MAY_USE(USES_VERTEX_EXTRAS) && item.extras != 0) {
        vec4 a = load_vertex_color(item.extras, indices.x);
        vec4 b = load_vertex_color(item.extras, indices.y);
        vec4 c = load_vertex_color(item.extras, indices.z);
        surface.color = INTERPOLATE(a, b, c, weights.at);
        surface.second_uv = interpolate_coordinates(
            load_second_uv(item.extras, indices.x), load_second_uv(item.extras, indices.y),
            load_second_uv(item.extras, indices.z), weights);
    }
}

struct Primitive {
    Item item;
    uvec3 indices;
    Vertex a;
    Vertex b;
    Vertex c;
};

Primitive load_primitive(Sample hit) {
    Item item = load_item(FRAME.items, hit.item - 1);
    uvec3 indices = load_indices(item, hit.primitive);
    return Primitive(item, indices, load_vertex(item.vertices, indices.x),
                     load_vertex(item.vertices, indices.y), load_vertex(item.vertices, indices.z));
}

// Neighbouring pixels show few primitives, and scalar loads for each cost less than gathers for
// all.
Primitive gather_primitive(Sample hit) {
    if (SCALAR_LANES == 0) {
        return load_primitive(hit);
    }
    Primitive primitive;
    Sample first;
    do {
        first = Sample(subgroupBroadcastFirst(hit.item), subgroupBroadcastFirst(hit.primitive));
        primitive = load_primitive(first);
    } while (first != hit);
    return primitive;
}

Surface surface_at(Sample hit, Ray ray) {
    Primitive primitive = gather_primitive(hit);
    Item item = primitive.item;
    uvec3 indices = primitive.indices;
    Vertex a = primitive.a;
    Vertex b = primitive.b;
    Vertex c = primitive.c;

    mat3 axes = mat3(item.axis_x, item.axis_y, item.axis_z);
    vec3 corner =
        axes * a.position + eye_relative(item.origin_high, item.origin_low,
                                         FRAME.camera.view.eye_high, FRAME.camera.view.eye_low);
    vec3 edge_b = axes * (b.position - a.position);
    Surface surface;
    Coordinates weights;
    bool is_line = MAY_USE(USES_LINES) && indices.y == indices.z;
    if (is_line) {
        weights = meet_line(ray, corner, edge_b, surface);
    } else {
        weights = meet_triangle(ray, corner, edge_b, axes * (c.position - a.position), surface);
    }
    surface.depth = dot(surface.position, FRAME.camera.view.forward);
    surface.weights = weights.at;

    // Cofactors turn with the winding in a mirror, so `side` serves mirrored items as it is.
    mat3 cofactors =
        mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    float mirror = dot(axes[0], cofactors[0]) < 0.0 ? -1.0 : 1.0;
    vec3 normal = INTERPOLATE(vertex_normal(a), vertex_normal(b), vertex_normal(c), weights.at);
    bool has_normal = dot(normal, normal) > 1e-8;
    surface.normal = unit(has_normal ? cofactors * normal * (is_line ? mirror : surface.side)
                                     : surface.face_normal);
    surface.is_lit = has_normal || !is_line;
    surface.side *= mirror;
    surface.tangent = axes * INTERPOLATE(vertex_tangent(a).xyz, vertex_tangent(b).xyz,
                                         vertex_tangent(c).xyz, weights.at);
    surface.handedness = vertex_tangent(a).w * mirror;
    surface.scale = mean3(vec3(length(axes[0]), length(axes[1]), length(axes[2])));
    surface.material = item.material;

    weights.dx *= FRAME.texture_sharpness;
    weights.dy *= FRAME.texture_sharpness;
    surface.uv = interpolate_coordinates(a.uv, b.uv, c.uv, weights);
    read_extras(item, indices, weights, surface);
    return surface;
}

#endif
