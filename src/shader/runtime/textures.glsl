// GLSL's texture functions, on a pass's channels.
#include "shader/runtime/levels.glsl"

// Whether any channel has levels or is looked up by direction. Testing the constant itself lets
// what only they need be dropped before the driver sees it.
#define DIO_HAS_EXTRAS (DIO_EXTRA_FORMS != 0)

Dio_Levels dio_levels(Dio_Channel channel) {
    return Dio_Levels(dio_picture(channel), DIO_PASS.levels[channel.dio_number & 7],
                      dio_form(channel));
}

bool dio_has(Dio_Channel channel, uint bits) {
    return (dio_form(channel) & bits) != 0;
}

vec4 dio_look_up(Dio_Channel channel, vec3 place, bool is_solid, float level) {
    if (DIO_HAS_EXTRAS) {
        if (dio_has(channel, DIO_MIPMAP | DIO_CUBE | DIO_PANORAMA)) {
            return dio_filter_levels(dio_levels(channel), place, is_solid, level);
        }
    }
    return dio_filter(dio_picture(channel), dio_form(channel), place, is_solid);
}

// The level for a pixel whose neighbours look at places so far away.
float dio_level_of(Dio_Channel channel, vec3 place, bool is_solid, vec3 dx, vec3 dy) {
    if (DIO_HAS_EXTRAS) {
        return dio_level_for(dio_levels(channel), place, is_solid, dx, dy);
    }
    return 0.0;
}

float dio_level_of(Dio_Channel channel, vec3 place, bool is_solid) {
#ifdef DIO_HAS_NEIGHBOURS
    if (DIO_HAS_EXTRAS) {
        return dio_level_of(channel, place, is_solid, dio_change(place, 1), dio_change(place, 2));
    }
#endif
    return 0.0;
}

Dio_Picture dio_level(Dio_Channel channel, int level) {
    if (DIO_HAS_EXTRAS) {
        return dio_level(dio_levels(channel), level);
    }
    return dio_picture(channel);
}

ivec3 dio_channel_size(Dio_Channel channel, int level) {
    return dio_size(dio_level(channel, level));
}

ivec2 dio_texture_size(Dio_Channel channel, int level) {
    return dio_channel_size(channel, level).xy;
}

int dio_level_count(Dio_Channel channel) {
    return dio_last_level(dio_levels(channel)) + 1;
}

vec3 dio_solid(vec2 place) {
    return vec3(place, 0.0);
}

vec3 dio_solid(vec3 place) {
    return place;
}

#define DIO_LOOKUPS(Place, Texel, is_solid)                                                        \
    vec4 dio_texture_lod(Dio_Channel channel, Place place, float level) {                          \
        return dio_look_up(channel, dio_solid(place), is_solid, level);                            \
    }                                                                                              \
    vec4 dio_texture(Dio_Channel channel, Place place, float bias) {                               \
        float level = dio_level_of(channel, dio_solid(place), is_solid);                           \
        return dio_texture_lod(channel, place, level + bias);                                      \
    }                                                                                              \
    vec4 dio_texture(Dio_Channel channel, Place place) {                                           \
        return dio_texture(channel, place, 0.0);                                                   \
    }                                                                                              \
    vec4 dio_texture_grad(Dio_Channel channel, Place place, Place dx, Place dy) {                  \
        float level =                                                                              \
            dio_level_of(channel, dio_solid(place), is_solid, dio_solid(dx), dio_solid(dy));       \
        return dio_texture_lod(channel, place, level);                                             \
    }                                                                                              \
    Place dio_shift(Dio_Channel channel, Texel offset, float level) {                              \
        return Place(offset) / Place(max(dio_channel_size(channel, dio_round(level)), 1));         \
    }                                                                                              \
    Place dio_shift(Dio_Channel channel, Texel offset) {                                           \
        return dio_shift(channel, offset, 0.0);                                                    \
    }                                                                                              \
    vec4 dio_texture_offset(Dio_Channel channel, Place place, Texel offset) {                      \
        float level = dio_level_of(channel, dio_solid(place), is_solid);                           \
        return dio_texture_lod(channel, place + dio_shift(channel, offset, level), level);         \
    }                                                                                              \
    vec4 dio_texture_lod_offset(Dio_Channel channel, Place place, float level, Texel offset) {     \
        return dio_texture_lod(channel, place + dio_shift(channel, offset, level), level);         \
    }

DIO_LOOKUPS(vec2, ivec2, false)
DIO_LOOKUPS(vec3, ivec3, true)

vec4 dio_texture_projected(Dio_Channel channel, vec3 place) {
    return dio_texture(channel, place.xy / place.z);
}

vec4 dio_texture_projected(Dio_Channel channel, vec4 place) {
    return dio_texture(channel, place.xy / place.w);
}

vec4 dio_gather(Dio_Channel channel, vec2 place, int component) {
    Dio_Picture picture = dio_picture(channel);
    uint form = dio_form(channel);
    vec3 size = vec3(dio_size(picture));
    vec3 corner = vec3(floor(place * size.xy - 0.5), 0.0);
    vec4 found;
    [[unroll]] for (int i = 0; i < 4; i++) {
        vec3 texel = corner + vec3(i == 1 || i == 2, i < 2, 0.0);
        found[i] = dio_load(picture, form, dio_wrap(texel, size, form))[component];
    }
    return found;
}

vec4 dio_gather(Dio_Channel channel, vec2 place) {
    return dio_gather(channel, place, 0);
}

vec4 dio_fetch(Dio_Channel channel, ivec3 texel, int level) {
    return dio_load(dio_level(channel, level), dio_form(channel), texel);
}

vec4 dio_fetch(Dio_Channel channel, ivec2 texel, int level) {
    return dio_fetch(channel, ivec3(texel, 0), level);
}

vec4 dio_fetch_offset(Dio_Channel channel, ivec2 texel, int level, ivec2 offset) {
    return dio_fetch(channel, texel + offset, level);
}

void dio_image_store(Dio_Channel channel, ivec3 texel, vec4 value) {
    if (dio_has(channel, DIO_WRITABLE)) {
        dio_store(dio_picture(channel), dio_form(channel), texel, value);
    }
}

void dio_image_store(Dio_Channel channel, ivec2 texel, vec4 value) {
    dio_image_store(channel, ivec3(texel, 0), value);
}

#define sampler2D Dio_Channel
#define sampler3D Dio_Channel
#define samplerCube Dio_Channel
#define texture dio_texture
#define textureLod dio_texture_lod
#define textureGrad dio_texture_grad
#define textureOffset dio_texture_offset
#define textureLodOffset dio_texture_lod_offset
#define textureProj dio_texture_projected
#define textureGather dio_gather
#define texelFetch dio_fetch
#define texelFetchOffset dio_fetch_offset
#define textureSize dio_texture_size
#define textureQueryLevels dio_level_count
#define imageStore dio_image_store
