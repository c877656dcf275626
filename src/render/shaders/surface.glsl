// From a visibility sample to the surface that the pixel's ray meets, with exact derivatives.
#ifndef SURFACE_GLSL
#define SURFACE_GLSL

#include "render/shaders/facet.glsl"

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
    uint dress;
    Sample hit;
    vec3 toward; // The ray's direction.
};

// How the point at a depth along the pixel's ray moves from one pixel to the next.
void ray_steps(float depth, out vec3 dx, out vec3 dy) {
    bool parallel = HAS(HAS_ORTHOGRAPHIC_CAMERA);
    dx = parallel ? FRAME.camera.rays.origin_dx : FRAME.camera.rays.direction_dx * depth;
    dy = parallel ? FRAME.camera.rays.origin_dy : FRAME.camera.rays.direction_dy * depth;
}

// For a ray that is no pixel's: a pixel's width at the point's distance from the eye, across the
// ray.
void free_ray_steps(Ray ray, float along, out vec3 dx, out vec3 dy) {
    float reach = HAS(HAS_ORTHOGRAPHIC_CAMERA) ? 1.0 : length(ray.origin + ray.direction * along);
    vec3 aside = abs(ray.direction.y) < 0.9 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0);
    dx = unit(cross(ray.direction, aside)) * (reach / FRAME.camera.view.pixels_per_metre);
    dy = cross(ray.direction, dx);
}

Coordinates meet_triangle(Ray ray, Facet facet, inout Surface surface) {
    vec3 corner = facet.positions[0];
    vec3 edge_b = facet.positions[1];
    vec3 edge_c = facet.positions[2];
    vec3 area = facet.area;
    float slope = dot(ray.direction, area);
    surface.side = slope < 0.0 ? 1.0 : -1.0;
    surface.face_normal = area * surface.side;

    float inverse_slope = -surface.side / max(abs(slope), 1e-30);
    vec3 depth_gradient = area * inverse_slope;
    float depth = dot(corner - ray.origin, depth_gradient);
    vec3 step_x, step_y;
    if (HAS(HAS_FREE_RAYS)) {
        free_ray_steps(ray, depth, step_x, step_y);
    } else {
        ray_steps(depth, step_x, step_y);
    }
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

Coordinates coordinates_at(mat3x2 uvs, Coordinates weights) {
    mat2 steps = mat2(uvs[1], uvs[2]);
    return Coordinates(VALUE_AT(uvs, weights.at), steps * weights.dx, steps * weights.dy);
}

vec4 color_at(Facet facet, vec2 weights) {
    if (!MAY_USE(USES_VERTEX_EXTRAS) || !facet.has_colors) {
        return vec4(1.0);
    }
    vec4 a = load_vertex_color(facet.extras, facet.indices.x);
    vec4 b = load_vertex_color(facet.extras, facet.indices.y);
    vec4 c = load_vertex_color(facet.extras, facet.indices.z);
    return INTERPOLATE(a, b, c, weights);
}

Surface ready_surface(Sample hit, Ray ray) {
    ReadySurface ready = load_ready_surface(hit);
    Surface surface;
    surface.hit = hit;
    surface.depth = ready.depth;
    surface.position = mad(ray.direction, ready.depth, ray.origin);
    ray_steps(ready.depth, surface.position_dx, surface.position_dy);
    surface.normal = surface.face_normal = ready.normal;
    surface.tangent = cross(vec3(0.0, 1.0, 1e-3), ready.normal);
    surface.handedness = surface.side = surface.scale = 1.0;
    surface.is_lit = true;
    surface.weights = vec2(0.0);
    surface.uv = surface.second_uv = Coordinates(vec2(0.0), vec2(0.0), vec2(0.0));
    surface.color = vec4(1.0);
    surface.material = READY_OWNER(hit).material;
    surface.dress = 0;
    surface.toward = ray.direction;
    return surface;
}

// Where the rays that leave a ready-made surface start.
vec3 clear_of_ready(Surface surface) {
    return surface.position + surface.normal * load_ready_surface(surface.hit).clearance;
}

Surface surface_on(Facet facet, Ray ray) {
    if (is_ready(facet.hit)) {
        return ready_surface(facet.hit, ray);
    }
    Surface surface;
    surface.hit = facet.hit;
    Coordinates weights;
    bool is_line = MAY_USE(USES_LINES) && facet.indices.y == facet.indices.z;
    if (is_line) {
        weights = meet_line(ray, facet.positions[0], facet.positions[1], surface);
    } else {
        weights = meet_triangle(ray, facet, surface);
    }
    surface.depth = dot(surface.position, FRAME.camera.view.forward);
    surface.weights = weights.at;

    vec3 normal = VALUE_AT(facet.normals, weights.at);
    bool has_normal = dot(normal, normal) > 1e-36;
    surface.normal =
        unit(has_normal ? normal * (is_line ? facet.mirror : surface.side) : surface.face_normal);
    surface.is_lit = has_normal || !is_line;
    surface.side *= facet.mirror;
    surface.tangent = VALUE_AT(facet.tangents, weights.at);
    surface.handedness = facet.handedness;
    surface.scale = facet.scale;
    surface.material = facet.material;
    surface.dress = facet.dress;
    surface.toward = ray.direction;

    weights.dx *= FRAME.texture_sharpness;
    weights.dy *= FRAME.texture_sharpness;
    surface.uv = coordinates_at(facet.uvs, weights);
    surface.second_uv = coordinates_at(facet.second_uvs, weights);
    surface.color = color_at(facet, weights.at);
    return surface;
}

Surface surface_at(Sample hit, Ray ray) {
    return surface_on(facet_of(hit), ray);
}

#endif
