// Mip levels, and lookups by direction. Cube faces and the choice of a level are as in OpenGL ES
// 3.0.

struct Dio_Levels {
    Dio_Picture first;
    address others;
    uint form;
};

int dio_last_level(Dio_Levels levels) {
    Dio_Picture first = levels.first;
    uint sides = first.width | first.height | ((levels.form & DIO_CUBE) != 0 ? 1 : first.depth);
    return (levels.form & DIO_MIPMAP) != 0 ? findMSB(sides | 1) : 0;
}

// The nearest that there is.
Dio_Picture dio_level(Dio_Levels levels, int level) {
    uint number = clamp(level, 0, dio_last_level(levels));
    return number == 0 ? levels.first
                       : dio_later_level(levels.first, levels.others, levels.form, number);
}

// ---- Cubes. The faces are +x, -x, +y, -y, +z and -z, and places on them run from -1 to 1.

vec3 dio_cube_direction(vec2 place, int face) {
    float side = (face & 1) == 0 ? 1.0 : -1.0;
    if (face < 2) {
        return vec3(side, -place.y, -side * place.x);
    }
    return face < 4 ? vec3(place.x, side, side * place.y) : vec3(side * place.x, -place.y, side);
}

vec2 dio_cube_place(vec3 direction, out int face) {
    vec3 size = abs(direction);
    if (size.x >= max(size.y, size.z)) {
        face = direction.x < 0.0 ? 1 : 0;
        return vec2(-direction.z / direction.x, -direction.y / size.x);
    }
    if (size.y >= size.z) {
        face = direction.y < 0.0 ? 3 : 2;
        return vec2(direction.x / size.y, direction.z / direction.y);
    }
    face = direction.z < 0.0 ? 5 : 4;
    return vec2(direction.x / direction.z, -direction.y / size.z);
}

// A texel past the edge is taken from the face that is there, so no seam shows.
vec4 dio_cube_texel(Dio_Picture picture, uint form, vec2 texel, int face) {
    vec2 size = vec2(dio_size(picture).xy);
    vec2 place = (2.0 * texel + 1.0) / size - 1.0;
    if (max(abs(place.x), abs(place.y)) > 1.0) {
        texel = floor((0.5 + 0.5 * dio_cube_place(dio_cube_direction(place, face), face)) * size);
    }
    return dio_load(picture, form, ivec3(round_to_int(texel), face));
}

vec4 dio_filter_cube(Dio_Picture picture, uint form, vec3 direction) {
    int face;
    vec2 place = (0.5 + 0.5 * dio_cube_place(direction, face)) * vec2(dio_size(picture).xy) - 0.5;
    vec2 corner = floor(place);
    vec2 share = (form & DIO_NEAREST) != 0 ? step(0.5, place - corner) : place - corner;
    vec4 sum = vec4(0.0);
    [[unroll]] for (int i = 0; i < 4; i++) {
        vec2 side = vec2(i & 1, i >> 1);
        vec2 weights = mix(1.0 - share, share, side);
        sum += dio_cube_texel(picture, form, corner + side, face) * weights.x * weights.y;
    }
    return sum;
}

// Its middle is along +x, as an environment's is.
vec3 dio_panorama_place(Dio_Picture picture, vec3 direction) {
    float edge = 0.5 / float(picture.height);
    float up = atan(direction.y, length(direction.xz)) / PI + 0.5;
    return vec3(atan(direction.z, direction.x + 1e-20) / (2.0 * PI) + 0.5,
                clamp(up, edge, 1.0 - edge), 0);
}

// ---- Filtering

bool dio_takes_directions(Dio_Levels levels, bool is_solid) {
    return is_solid && (levels.form & (DIO_CUBE | DIO_PANORAMA)) != 0;
}

float dio_level_for(Dio_Levels levels, vec3 place, bool is_solid, vec3 dx, vec3 dy) {
    vec3 scale = vec3(dio_size(levels.first));
    if (dio_takes_directions(levels, is_solid)) {
        float longest = max(abs(place.x), max(abs(place.y), abs(place.z)));
        scale =
            scale.xxx / ((levels.form & DIO_CUBE) != 0 ? 2.0 * longest : 2 * PI * length(place));
        dx -= place * dot(place, dx) / dot(place, place);
        dy -= place * dot(place, dy) / dot(place, place);
    }
    return 0.5 * log2(max(max(dot(dx * scale, dx * scale), dot(dy * scale, dy * scale)), 1e-30));
}

vec4 dio_filter_level(Dio_Levels levels, vec3 place, bool is_solid, int level) {
    Dio_Picture picture = dio_level(levels, level);
    if (dio_takes_directions(levels, is_solid)) {
        if ((levels.form & DIO_CUBE) != 0) {
            return dio_filter_cube(picture, levels.form, place);
        }
        place = dio_panorama_place(picture, place);
    }
    return dio_filter(picture, levels.form, place, is_solid && (levels.form & DIO_PANORAMA) == 0);
}

// A loop, so that there is one copy of the filter. A whole level takes one turn.
vec4 dio_filter_levels(Dio_Levels levels, vec3 place, bool is_solid, float level) {
    level = level > 0.0 ? min(level, float(dio_last_level(levels))) : 0.0;
    level = (levels.form & DIO_NEAREST) != 0 ? floor(level + 0.5) : level;
    float near = floor(level);
    vec4 sum = vec4(0.0);
    [[dont_unroll]] do {
        float weight = 1.0 - abs(near - level);
        sum += dio_filter_level(levels, place, is_solid, round_to_int(near)) * weight;
        near += 1.0;
    } while (near < level + 1.0 && (levels.form & DIO_MIPMAP) != 0);
    return sum;
}
