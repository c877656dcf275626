// The part of an SDF object's frame that meets a queue of rays, after they have met the triangles.
DIO_READ_ONLY(Dio_Nodes, 4, Dio_Node at[]);

// Such a ray often starts on a surface, so it hits only one that it is drawing nearer to, and
// leaves any other by a pixel a step at least. From deep inside it sees nothing, and gets no light.
void dio_follow(uint index, Dio_Ray eye_ray, uint mask, inout Dio_Hit hit) {
    Dio_Object object = Dio_Objects(DIO_MARCH.objects).at[index];
    Dio_Ray ray = dio_in_space_of(object, eye_ray);
    vec2 span = dio_meet_box(ray.origin, ray.direction, -object.half_size, object.half_size);
    float depth = max(span.x, 0.0);
    float end = (object.stops & mask) != 0 ? min(span.y, hit.depth) : 0.0;
    float depth_per_unit = inversesqrt(dot(ray.direction, ray.direction));
    float finest = 1e-5 * length(object.half_size) * depth_per_unit;
    float steps = 0.0;
    float gap = span.x < 0.0 ? -1e30 : 1e30;
    float pixels_off = 1e30; // While it draws nearer.
    bool is_buried = false;
    dio_parameters = object.parameters;
    [[dont_unroll]] while (depth < end && steps < float(object.most_steps) &&
                           pixels_off > DIO_NEAR_ENOUGH && !is_buried) {
        float last_gap = gap;
        float pixel = max(dio_pixel_size(depth), finest);
        gap = sdfDistance(ray.origin + ray.direction * depth) * depth_per_unit;
        steps += 1.0;
        bool nears = gap < last_gap;
        pixels_off = nears ? gap / pixel : 1e30;
        is_buried = steps == 1.0 && !nears && gap < -DIO_GRAZING * pixel;
        depth += nears && steps > 1.0 ? gap : max(gap, nears ? 0.0 : pixel);
    }
    if (is_buried ? DIO_JOB == DIO_FOR_ANY_HITS : depth < end && pixels_off < DIO_GRAZING) {
        hit = Dio_Hit(DIO_JOB == DIO_FOR_ANY_HITS ? -1.0 : max(depth, 0.0), index + 1, steps);
    }
}

// A subgroup walks the tree together, so that each node and object is loaded once for all its rays.
Dio_Hit dio_nearest_along(Dio_Ray ray, float limit, uint mask) {
    Dio_Hit hit = Dio_Hit(limit, 0, 0.0);
    [[dont_unroll]] for (uint i = DIO_MARCH.first_node; i < DIO_MARCH.end_node;) {
        Dio_Node node = Dio_Nodes(DIO_MARCH.nodes).at[i];
        vec2 span = dio_meet_box(ray.origin, ray.direction, node.low, node.high);
        bool meets = max(span.x, 0.0) <= min(span.y, hit.depth);
        bool is_met = subgroupAny(meets);
        if (meets && node.object != 0) {
            dio_follow(max(node.object, 1) - 1, ray, mask, hit);
        }
        i = is_met ? i + 1 : node.next;
    }
    return hit;
}

vec4 dio_half_of_ray(uint index) {
    Dio_WordPairs pairs = Dio_WordPairs(DIO_MARCH.queued + 16 * uint64_t(index));
    return uintBitsToFloat(uvec4(unpackUint2x32(pairs.at[0]), unpackUint2x32(pairs.at[1])));
}

void dio_meet_ray(uint slot) {
    Dio_WordPairs hits = Dio_WordPairs(DIO_MARCH.samples);
    if (slot >= Dio_Words(DIO_MARCH.ray_count).at[0] ||
        (DIO_JOB == DIO_FOR_ANY_HITS && uint(hits.at[slot]) != 0)) {
        return;
    }
    vec4 origin_and_limit = dio_half_of_ray(2 * slot);
    vec4 direction_and_mask = dio_half_of_ray(2 * slot + 1);
    uint mask = floatBitsToUint(direction_and_mask.w);
    Dio_Ray ray = Dio_Ray(origin_and_limit.xyz, direction_and_mask.xyz);
    dio_head_start = length(ray.origin);
    Dio_Hit hit = dio_nearest_along(ray, mask != 0 ? origin_and_limit.w : -1.0, mask);
    if (hit.object == 0) {
        return;
    }
    hits.at[slot] = packUint2x32(uvec2(READY_ITEM + hit.object - 1, slot));
    if (DIO_JOB == DIO_FOR_NEAREST_HITS) {
        Dio_Object object = Dio_Objects(DIO_MARCH.objects).at[hit.object - 1];
        Dio_Surfaces(DIO_MARCH.surfaces).at[slot] = dio_surface_of(object, ray, hit);
        Dio_Floats(DIO_MARCH.queued + 32 * uint64_t(slot)).at[3] = hit.depth;
    }
}
