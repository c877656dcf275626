// The frame of an SDF object: sphere tracing (Hart 1996) inside its box. For a camera it leaves a
// ready-made surface, for a light a depth, and for a queue of rays what is nearer than their hits.
#extension GL_KHR_shader_subgroup_vote : require

#include "shader/runtime/guard.glsl"

layout(constant_id = 0) const uint DIO_JOB = DIO_FOR_CAMERA;

DIO_READ_ONLY(Dio_MarchRef, 8, Dio_March march);
DIO_READ_ONLY(Dio_Objects, 4, Dio_Object at[]);
DIO_READ_ONLY(Dio_Cells, 4, Dio_Cell at[]);
DIO_READ_ONLY(Dio_Lists, 4, uint at[]);
BUFFER(Dio_Fragments, Fragment, 4);
BUFFER(Dio_Surfaces, ReadySurface, 8);

layout(push_constant) uniform Dio_Arguments {
    Dio_MarchRef dio_given;
};

#define DIO_MARCH dio_given.march

struct SdfSurface {
    vec3 baseColor;
    float metallic;
    float roughness;
    vec3 emission;
};

float sdfDistance(in vec3 point);
void sdfSurface(in vec3 point, in vec3 normal, inout SdfSurface surface);

vec4 dio_parameters;

float iParameter(int index) {
    return dot(dio_parameters, vec4(equal(ivec4(index), ivec4(0, 1, 2, 3))));
}

// In pixels: how near a ray must come to hit, and to count as a hit when its steps run out.
const float DIO_NEAR_ENOUGH = 0.05;
const float DIO_GRAZING = 2.0;

struct Dio_Ray {
    vec3 origin;
    vec3 direction; // Its parameter is the depth in metres.
};

struct Dio_Hit {
    float depth;
    uint object; // Plus 1.
    float steps;
};

Dio_Ray dio_ray_through(uvec2 pixel) {
    vec2 at = vec2(ivec2(pixel)) + 0.5;
    Rays rays = DIO_MARCH.rays;
    return Dio_Ray(rays.origin_corner + at.x * rays.origin_dx + at.y * rays.origin_dy,
                   rays.direction_corner + at.x * rays.direction_dx + at.y * rays.direction_dy);
}

Dio_Ray dio_in_space_of(Dio_Object object, Dio_Ray ray) {
    mat3 axes = mat3(object.local_x, object.local_y, object.local_z);
    return Dio_Ray(axes * ray.origin + object.local_origin, axes * ray.direction);
}

float dio_head_start; // From the eye to the ray's origin.

float dio_pixel_size(float depth) {
    float reach = DIO_JOB >= DIO_FOR_NEAREST_HITS ? dio_head_start + depth : depth;
    return DIO_MARCH.pixel_size * (DIO_MARCH.orthographic != 0 ? 1.0 : reach);
}

// Every comparison fails for a NaN, which makes it a miss.
void dio_march(uint index, Dio_Ray eye_ray, inout Dio_Hit hit) {
    Dio_Object object = Dio_Objects(DIO_MARCH.objects).at[index];
    Dio_Ray ray = dio_in_space_of(object, eye_ray);
    vec2 span = dio_meet_box(ray.origin, ray.direction, -object.half_size, object.half_size);
    float depth = max(span.x, DIO_MARCH.near);
    float end = min(span.y, hit.depth);
    float depth_per_unit = inversesqrt(dot(ray.direction, ray.direction));
    float steps = 0.0;
    float gap = 1e30;
    dio_parameters = object.parameters;
    [[dont_unroll]] while (depth < end && steps < float(object.most_steps) &&
                           gap > DIO_NEAR_ENOUGH * dio_pixel_size(depth)) {
        gap = sdfDistance(ray.origin + ray.direction * depth) * depth_per_unit;
        steps += 1.0;
        // Where the shape is cut by its box, the cut is its surface.
        depth += steps == 1.0 ? max(gap, 0.0) : gap;
    }
    bool starts_inside = steps == 1.0 && span.x < DIO_MARCH.near;
    if (depth < end && depth >= DIO_MARCH.near && gap < DIO_GRAZING * dio_pixel_size(depth) &&
        !starts_inside) {
        hit = Dio_Hit(depth, index + 1, steps);
    }
}

Dio_Hit dio_nearest(Dio_Cell cell, Dio_Ray ray, float stored) {
    Rays rays = DIO_MARCH.rays;
    float limit = DIO_MARCH.orthographic != 0 ? rays.depth_scale * stored + rays.depth_offset
                                              : rays.depth_scale / max(stored, 1e-30);
    Dio_Hit hit = Dio_Hit(limit, 0, 0.0);
    [[dont_unroll]] for (uint i = 0; i < cell.count; i++) {
        dio_march(Dio_Lists(DIO_MARCH.lists).at[cell.first + i], ray, hit);
    }
    return hit;
}

float dio_stored_depth(float depth) {
    Rays rays = DIO_MARCH.rays;
    return DIO_MARCH.orthographic != 0 ? (depth - rays.depth_offset) / rays.depth_scale
                                       : rays.depth_scale / depth;
}

// By the corners of a tetrahedron, in a loop so that there is one copy of the client's function.
// In w is the distance itself, to the same scale.
vec4 dio_gradient(Dio_Object object, vec3 point, float reach) {
    vec4 sum = vec4(0.0);
    [[dont_unroll]] for (int i = 0; i < 4; i++) {
        vec3 corner = vec3(ivec3((i + 3) >> 1, i >> 1, i) & 1) * 2.0 - 1.0;
        vec3 near = point + corner * reach;
        vec3 outside = abs(near) - object.half_size;
        sum +=
            vec4(corner, reach) * max(sdfDistance(near), max(outside.x, max(outside.y, outside.z)));
    }
    return sum;
}

vec3 dio_unit(vec3 direction, vec3 otherwise) {
    direction = dio_finite(vec4(direction, 0.0), 1e18).xyz;
    return normalize(dot(direction, direction) > 1e-30 ? direction : otherwise);
}

ReadySurface dio_surface_of(Dio_Object object, Dio_Ray eye_ray, Dio_Hit hit) {
    Dio_Ray ray = dio_in_space_of(object, eye_ray);
    vec3 point = ray.origin + ray.direction * hit.depth;
    float reach = max(0.25 * dio_pixel_size(hit.depth) * length(ray.direction),
                      2e-4 * length(object.half_size));
    dio_parameters = object.parameters;
    vec4 gradient = dio_gradient(object, point, reach);
    vec3 normal = dio_unit(gradient.xyz, -ray.direction);
    SdfSurface surface =
        SdfSurface(object.base_color, object.metallic, object.roughness, object.emissive);
#if DIO_HAS_SURFACE
    sdfSurface(point, normal, surface);
#endif
    surface.baseColor *= object.tint;
    surface.emission += object.glow > 0.0 ? surface.baseColor * object.glow : vec3(0.0);
    vec4 color = max(dio_finite(vec4(surface.baseColor, surface.metallic), 1.0), 0.0);
    vec4 glow = max(dio_finite(vec4(surface.emission, surface.roughness), 1e30), 0.0);
    mat3 axes = mat3(object.local_x, object.local_y, object.local_z);
    normal = dio_unit(normal * axes, -eye_ray.direction);
    // A function that overstates distances leaves its hits under the surface.
    float pixel = dio_pixel_size(hit.depth);
    float sunk = dio_finite(vec4(-gradient.w / length(gradient.xyz * axes)), 64.0 * pixel).x;
    return ReadySurface(hit.depth, normal, color.rgb, color.a, glow.rgb, min(glow.a, 1.0),
                        hit.steps, 2.0 * DIO_NEAR_ENOUGH * pixel + max(sunk, 0.0));
}

// Unlinks the pixel's see-through fragments that lie behind a stored depth.
void dio_drop_hidden(uint index, float stored) {
    Dio_Fragments fragments = Dio_Fragments(DIO_MARCH.fragments);
    uint kept = 0;
    for (uint link = Dio_Words(DIO_MARCH.heads).at[index]; link != 0;) {
        uint next = fragments.at[link - 1].next;
        if (fragments.at[link - 1].depth >= stored) {
            fragments.at[link - 1].next = kept;
            kept = link;
        }
        link = next;
    }
    Dio_Words(DIO_MARCH.heads).at[index] = kept;
}

void dio_draw_pixel(Dio_Cell cell, uvec2 pixel) {
    uint index = pixel.y * DIO_MARCH.width + pixel.x;
    Dio_Ray ray = dio_ray_through(pixel);
    Dio_Hit hit = dio_nearest(cell, ray, Dio_Floats(DIO_MARCH.depths).at[index]);
    if (hit.object == 0) {
        return;
    }
    Dio_Object object = Dio_Objects(DIO_MARCH.objects).at[hit.object - 1];
    Dio_Surfaces(DIO_MARCH.surfaces).at[index] = dio_surface_of(object, ray, hit);
    Dio_WordPairs(DIO_MARCH.samples).at[index] = packUint2x32(uvec2(object.item, index));
    Dio_Floats(DIO_MARCH.depths).at[index] = dio_stored_depth(hit.depth);
    if (DIO_MARCH.heads != 0) {
        dio_drop_hidden(index, dio_stored_depth(hit.depth));
    }
}

// Two texels share a word. A hit is put half a texel deeper, for all that marching is inexact.
void dio_draw_texels(Dio_Cell cell, uvec2 first) {
    uint index = (first.y * DIO_MARCH.width + first.x) >> 1;
    uint word = Dio_Words(DIO_MARCH.depths).at[index];
    [[dont_unroll]] for (uint side = 0; side < 2; side++) {
        int stored = int(word >> 16 * side & 0xFFFF);
        Dio_Hit hit =
            dio_nearest(cell, dio_ray_through(first + uvec2(side, 0)), float(stored) / 65535.0);
        float depth = dio_stored_depth(hit.depth + 0.5 * dio_pixel_size(hit.depth));
        int found = hit.object != 0 ? round_to_int(clamp(depth, 0.0, 1.0) * 65535.0) : 0;
        word += uint(max(found - stored, 0)) << 16 * side;
    }
    Dio_Words(DIO_MARCH.depths).at[index] = word;
}

void dio_draw_cell(uint number) {
    Dio_Cell cell = Dio_Cells(DIO_MARCH.cells).at[min(number, DIO_MARCH.cell_count - 1)];
    uvec2 place = dio_place_in_group();
    uvec2 pixel = uvec2(cell.x + place.x * (DIO_JOB == DIO_FOR_LIGHT ? 2 : 1), cell.y + place.y);
    if (number >= DIO_MARCH.cell_count || pixel.x >= DIO_MARCH.width ||
        pixel.y >= DIO_MARCH.height) {
        return;
    }
    if (DIO_JOB == DIO_FOR_LIGHT) {
        dio_draw_texels(cell, pixel);
    } else {
        dio_draw_pixel(cell, pixel);
    }
}

#include "shader/runtime/march_rays.glsl"

void main() {
    uint number = gl_WorkGroupID.y * DIO_CELLS_IN_ROW + gl_WorkGroupID.x;
    if (!dio_may_run(DIO_MARCH.guard)) {
        return;
    }
    if (DIO_JOB >= DIO_FOR_NEAREST_HITS) {
        dio_meet_ray(64 * number + gl_LocalInvocationIndex);
    } else {
        dio_draw_cell(number);
    }
    dio_end_run(DIO_MARCH.guard);
}

float iTime = DIO_MARCH.time;

#include "shader/runtime/forget.glsl"
