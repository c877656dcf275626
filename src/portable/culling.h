// What both rasterisers decide before they draw: where an item or a cluster may show, whether it
// faces away, which level of detail it gets, and the quad that stands for a line or a point.
//
// The tests are conservative. With NaN or overflow they keep what they cannot rule out.
#ifndef PORTABLE_CULLING_H
#define PORTABLE_CULLING_H

#include "portable/geometry.h"
#include "portable/view.h"

// The rows of the matrix from an item's space to clip space.
STRUCT(ItemToClip) {
    vec4 x;
    vec4 y;
    vec4 z;
    vec4 w;
};

// Where something may show. The rest is valid only if `visible` is not 0.
STRUCT(ScreenBounds) {
    vec2 low; // In pixels, within the picture. A pixel's centre is at +0.5.
    vec2 high;
    float nearest; // No depth in it is greater. At most 1.
    uint visible;
};

FUNCTION vec3 row_axes(vec4 row) {
    return VEC3(row.x, row.y, row.z);
}

FUNCTION float row_apply(vec4 row, vec3 position) {
    return vec3_dot(row_axes(row), position) + row.w;
}

// a + b * factor
FUNCTION vec4 row_combine(vec4 a, vec4 b, float factor) {
    return VEC4(a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor, a.w + b.w * factor);
}

FUNCTION vec3 item_origin(IN(View) view, IN(Item) item) {
    return eye_relative(DEREF(item).origin_high, DEREF(item).origin_low, DEREF(view).eye_high,
                        DEREF(view).eye_low);
}

FUNCTION vec4 item_row(IN(Item) item, vec3 origin, vec4 row) {
    vec3 axes = row_axes(row);
    return VEC4(vec3_dot(axes, DEREF(item).axis_x), vec3_dot(axes, DEREF(item).axis_y),
                vec3_dot(axes, DEREF(item).axis_z), row_apply(row, origin));
}

// The row that gives an item's depth in eye space. Little else is ever at a depth above 0.75, which
// in perspective is within a third of the near plane's distance from it.
FUNCTION vec4 ruled_depth_row(IN(View) view, uint rule, float level) {
    vec4 z = DEREF(view).clip_z;
    if (rule == DEPTH_OF_LEVEL) {
        // A ray to a point at height y meets the plane at level / y of the way.
        return DEREF(view).orthographic != 0 ? z : VEC4(0.0f, 1.002f * z.w / level, 0.0f, 0.0f);
    }
    float share = rule == DEPTH_IN_FRONT ? 0.2f : 0.05f;
    return row_combine(VEC4(z.x * share, z.y * share, z.z * share, z.w * share), DEREF(view).clip_w,
                       rule == DEPTH_IN_FRONT ? 0.75f : 0.95f);
}

FUNCTION ItemToClip item_to_clip(IN(View) view, IN(Item) item) {
    vec3 origin = item_origin(view, item);
    ItemToClip to_clip;
    to_clip.x = item_row(item, origin, DEREF(view).clip_x);
    to_clip.y = item_row(item, origin, DEREF(view).clip_y);
    uint rule = DEREF(item).manner & ((1u << DEPTH_RULE_BITS) - 1u);
    to_clip.z = item_row(item, origin,
                         rule == 0u ? DEREF(view).clip_z
                                    : ruled_depth_row(view, rule, origin.y + DEREF(item).level));
    to_clip.w = item_row(item, origin, DEREF(view).clip_w);
    return to_clip;
}

FUNCTION vec4 clip_position(IN(ItemToClip) to_clip, vec3 position) {
    return VEC4(row_apply(DEREF(to_clip).x, position), row_apply(DEREF(to_clip).y, position),
                row_apply(DEREF(to_clip).z, position), row_apply(DEREF(to_clip).w, position));
}

// ---- Bounds

// A box with rounded edges, in an item's space. A box has no radius; a sphere has no half size.
STRUCT(Volume) {
    vec3 centre;
    vec3 half_size;
    float radius;
};

// How far a row's value strays, within a volume, from its value at the centre.
FUNCTION float volume_reach(Volume volume, vec4 row) {
    vec3 slopes = VEC3(fabsf(row.x), fabsf(row.y), fabsf(row.z));
    float of_sphere = volume.radius > 0.0f ? volume.radius * sqrtf(vec3_dot(slopes, slopes)) : 0.0f;
    return (vec3_dot(slopes, volume.half_size) + of_sphere) * 1.0001f;
}

// Whether a row's value is negative all through a volume.
FUNCTION bool volume_is_behind(Volume volume, vec4 plane) {
    return row_apply(plane, volume.centre) + volume_reach(volume, plane) < 0.0f;
}

CONSTANT(SIDE_LEFT, 0);
CONSTANT(SIDE_TOP, 1);
CONSTANT(SIDE_RIGHT, 2);
CONSTANT(SIDE_BOTTOM, 3);

// The plane through one side of a rectangle, `edge` pixels into the picture. Inside is positive.
FUNCTION vec4 side_plane(IN(View) view, IN(ItemToClip) to_clip, uint side, float edge) {
    bool level = side == SIDE_TOP || side == SIDE_BOTTOM;
    float size = TO_FLOAT(level ? DEREF(view).height : DEREF(view).width);
    vec4 plane = row_combine(level ? DEREF(to_clip).y : DEREF(to_clip).x, DEREF(to_clip).w,
                             1.0f - 2.0f * edge / size);
    return side < SIDE_RIGHT ? plane : VEC4(-plane.x, -plane.y, -plane.z, -plane.w);
}

// Whether a volume lies outside the pyramid through a rectangle of the picture, in pixels.
FUNCTION bool volume_misses(IN(View) view, IN(ItemToClip) to_clip, Volume volume, vec2 low,
                            vec2 high) {
    return volume_is_behind(volume, side_plane(view, to_clip, SIDE_LEFT, low.x)) ||
           volume_is_behind(volume, side_plane(view, to_clip, SIDE_RIGHT, high.x)) ||
           volume_is_behind(volume, side_plane(view, to_clip, SIDE_TOP, low.y)) ||
           volume_is_behind(volume, side_plane(view, to_clip, SIDE_BOTTOM, high.y));
}

// `margin` is how many pixels the drawing reaches past the geometry: see item_margin.
FUNCTION ScreenBounds volume_bounds(IN(View) view, IN(ItemToClip) to_clip, Volume volume,
                                    float margin) {
    vec2 size = VEC2(TO_FLOAT(DEREF(view).width), TO_FLOAT(DEREF(view).height));
    vec4 w = DEREF(to_clip).w;
    vec4 centre = clip_position(to_clip, volume.centre);
    float least_w = centre.w - volume_reach(volume, w);
    ScreenBounds bounds;
    bounds.low = VEC2(0.0f, 0.0f);
    bounds.high = size;
    bounds.nearest = 1.0f;
    if (!(least_w > 0.0f)) {
        bool hidden = volume_is_behind(volume, row_combine(w, DEREF(to_clip).z, -1.0f)) ||
                      volume_misses(view, to_clip, volume, VEC2(-margin, -margin),
                                    VEC2(size.x + margin, size.y + margin));
        bounds.visible = hidden ? 0u : 1u;
        return bounds;
    }

    // x / w strays from its value u at the centre by (x - u w) / w, whose numerator is linear.
    vec3 middle = vec3_scale(row_axes(centre), 1.0f / centre.w);
    vec3 reach = vec3_scale(VEC3(volume_reach(volume, row_combine(DEREF(to_clip).x, w, -middle.x)),
                                 volume_reach(volume, row_combine(DEREF(to_clip).y, w, -middle.y)),
                                 volume_reach(volume, row_combine(DEREF(to_clip).z, w, -middle.z))),
                            1.0f / least_w);
    vec2 low = VEC2((middle.x - reach.x + 1.0f) * 0.5f * size.x - margin,
                    (middle.y - reach.y + 1.0f) * 0.5f * size.y - margin);
    vec2 high = VEC2((middle.x + reach.x + 1.0f) * 0.5f * size.x + margin,
                     (middle.y + reach.y + 1.0f) * 0.5f * size.y + margin);
    float nearest = (middle.z + reach.z) * 1.00001f;
    bool outside = low.x > size.x || low.y > size.y || high.x < 0.0f || high.y < 0.0f ||
                   nearest < 0.0f || middle.z - reach.z > 1.00001f;
    bounds.low = VEC2(low.x > 0.0f ? low.x : 0.0f, low.y > 0.0f ? low.y : 0.0f);
    bounds.high = VEC2(high.x < size.x ? high.x : size.x, high.y < size.y ? high.y : size.y);
    bounds.nearest = nearest < 1.0f ? nearest : 1.0f;
    bounds.visible = outside ? 0u : 1u;
    return bounds;
}

FUNCTION Volume item_volume(IN(ItemExtent) extent) {
    Volume volume;
    volume.centre = DEREF(extent).centre;
    volume.half_size = DEREF(extent).half_size;
    volume.radius = 0.0f;
    return volume;
}

FUNCTION Volume cluster_volume(IN(ClusterBounds) cluster) {
    Volume volume;
    volume.centre = DEREF(cluster).centre;
    volume.half_size = VEC3(0.0f, 0.0f, 0.0f);
    volume.radius = DEREF(cluster).radius;
    return volume;
}

// Room for rounding, and for the quads of lines and points, in pixels.
FUNCTION float item_margin(IN(ItemExtent) extent) {
    bool widened = (DEREF(extent).flags & (ITEM_LINES | ITEM_POINTS)) != 0u;
    return 0.0625f + (widened ? 0.71f * DEREF(extent).pixel_width : 0.0f);
}

// ---- Facing

// Whether only an item's front faces are drawn.
FUNCTION bool item_is_one_sided(uint flags, bool for_shadow) {
    return (flags & (ITEM_TWO_SIDED | ITEM_LINES | ITEM_POINTS)) == 0u &&
           (!for_shadow || (flags & ITEM_CLOSED) != 0u);
}

// The eye in an item's space, where facing is the same whatever scales or mirrors the item. An
// orthographic view's is a direction, with w 0. A flattened item's is all 0, and culls nothing.
FUNCTION vec4 item_eye(IN(View) view, IN(Item) item) {
    bool parallel = DEREF(view).orthographic != 0u;
    vec3 away = parallel ? DEREF(view).forward : item_origin(view, item);
    vec3 across_x = vec3_cross(DEREF(item).axis_y, DEREF(item).axis_z);
    vec3 across_y = vec3_cross(DEREF(item).axis_z, DEREF(item).axis_x);
    vec3 across_z = vec3_cross(DEREF(item).axis_x, DEREF(item).axis_y);
    float determinant = vec3_dot(DEREF(item).axis_x, across_x);
    if (!(fabsf(determinant) > 1e-30f && fabsf(determinant) < 1e30f)) {
        return VEC4(0.0f, 0.0f, 0.0f, 0.0f);
    }
    float scale = -1.0f / determinant;
    return VEC4(vec3_dot(across_x, away) * scale, vec3_dot(across_y, away) * scale,
                vec3_dot(across_z, away) * scale, parallel ? 0.0f : 1.0f);
}

// Only for items that are one-sided. `eye` is from item_eye.
FUNCTION bool cluster_faces_away(IN(ClusterBounds) cluster, vec4 eye) {
    vec3 sight = vec3_sub(vec3_scale(DEREF(cluster).centre, eye.w), row_axes(eye));
    return DEREF(cluster).cone_cutoff < 1.0f &&
           vec3_dot(sight, DEREF(cluster).cone_axis) >
               DEREF(cluster).cone_cutoff * sqrtf(vec3_dot(sight, sight)) +
                   DEREF(cluster).radius * eye.w;
}

// ---- Detail

// The largest Level.error that an item may be drawn with; negative if it must have level 0.
FUNCTION float item_allowed_error(IN(View) view, IN(Item) item, IN(ItemToClip) to_clip,
                                  IN(ItemExtent) extent) {
    if (!(DEREF(view).detail_error > 0.0f)) {
        return -1.0f;
    }
    vec3 squares = VEC3(vec3_dot(DEREF(item).axis_x, DEREF(item).axis_x),
                        vec3_dot(DEREF(item).axis_y, DEREF(item).axis_y),
                        vec3_dot(DEREF(item).axis_z, DEREF(item).axis_z));
    float scale = sqrtf(MAX(squares.x, MAX(squares.y, squares.z)));
    float least_w = row_apply(DEREF(to_clip).w, DEREF(extent).centre) -
                    volume_reach(item_volume(extent), DEREF(to_clip).w);
    float allowed = DEREF(view).detail_error * least_w / (DEREF(view).pixels_per_metre * scale);
    return allowed > 0.0f ? allowed : 0.0f;
}

// The coarsest level from 1 up that is within `allowed_error`, or level 0 if there is no other.
FUNCTION uint shape_level(IN(Shape) shape, float allowed_error) {
    uint level = 0u;
    while (level + 1u < DEREF(shape).level_count &&
           DEREF(shape).levels[level + 1u].error <= allowed_error) {
        level++;
    }
    return level;
}

// ---- Lines and points

// What reaches half a width around a line or a point.
STRUCT(Quad) {
    vec4 start; // In clip space.
    vec4 end;
    vec2 along; // Half a width each, where w is 1.
    vec2 across;
};

// A point gives the same clip position twice. A line that is wholly cut away gives an empty quad.
FUNCTION Quad quad_around(IN(View) view, vec4 a, vec4 b, float pixel_width) {
    float a_inside = a.w - a.z;
    float b_inside = b.w - b.z;
    Quad outline;
    outline.start = a;
    outline.end = b;
    if (a_inside < 0.0f && b_inside < 0.0f) {
        outline.start = outline.end = VEC4(0.0f, 0.0f, -1.0f, 1.0f);
        pixel_width = 0.0f;
    } else if (a_inside < 0.0f || b_inside < 0.0f) {
        vec4 cut = row_combine(a, row_combine(b, a, -1.0f), a_inside / (a_inside - b_inside));
        cut.w = cut.z;
        outline.start = a_inside < 0.0f ? cut : a;
        outline.end = a_inside < 0.0f ? b : cut;
    }
    vec2 size = VEC2(TO_FLOAT(DEREF(view).width), TO_FLOAT(DEREF(view).height));
    vec2 way = VEC2((outline.end.x / outline.end.w - outline.start.x / outline.start.w) * size.x,
                    (outline.end.y / outline.end.w - outline.start.y / outline.start.w) * size.y);
    float span = sqrtf(way.x * way.x + way.y * way.y);
    way = span > 1e-3f ? VEC2(way.x / span, way.y / span) : VEC2(1.0f, 0.0f);
    vec2 reach = VEC2(pixel_width / size.x, pixel_width / size.y);
    outline.along = VEC2(way.x * reach.x, way.y * reach.y);
    outline.across = VEC2(-way.y * reach.x, way.x * reach.y);
    return outline;
}

// In clip space. The quad's triangles are the corners 0, 1, 2 and 2, 1, 3, of either facing.
FUNCTION vec4 quad_position(Quad outline, uint corner) {
    float forward = (corner & 2u) != 0u ? 1.0f : -1.0f;
    float sideways = (corner & 1u) != 0u ? 1.0f : -1.0f;
    vec4 place = (corner & 2u) != 0u ? outline.end : outline.start;
    place.x += (forward * outline.along.x + sideways * outline.across.x) * place.w;
    place.y += (forward * outline.along.y + sideways * outline.across.y) * place.w;
    return place;
}

#endif
