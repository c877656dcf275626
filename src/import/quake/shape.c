#include "import/quake/shape.h"

#include "base/limits.h"

bool shape_read(quake_session *session, reader file, quake_shape *shape) {
    if (mdl_recognise(file)) {
        return mdl_read(session, file, shape);
    }
    return spr_recognise(file) ? spr_read(session, file, shape)
                               : QUAKE_FAIL(session, "it is neither a Quake model nor a sprite");
}

frame_group frame_group_read(reader *input, size_t bounds_bytes) {
    frame_group group = {.is_group = read_u32(input) != 0, .count = 1};
    if (group.is_group) {
        group.count = read_u32(input);
        read_bytes(input, bounds_bytes);
        group.ends = read_part(input, group.count * sizeof(float));
    }
    return group;
}

float frame_group_next_duration(frame_group *group) {
    float duration = read_f32(&group->ends) - group->clock;
    duration = duration >= 0.001F && duration < 1e6F ? duration : USUAL_FRAME_SECONDS;
    group->clock += duration;
    return duration;
}

// The game keeps a model from being lit much more brightly than its skin is painted. Its side
// towards a fixed direction gets twice the light of the other.
static void light_instance(dio_instance *instance, const float light[3]) {
    const float BRIGHTEST = 96.0F / 255;
    float mean = (light[0] + light[1] + light[2]) / 3;
    float scale = 2.55F * (mean > BRIGHTEST ? BRIGHTEST / mean : 1);
    for (int channel = 0; channel < 3; channel++) {
        instance->fixed_light[channel] = 0.9F * scale * light[channel];
        instance->fixed_sun[channel] = 1.1F * scale * light[channel];
    }
    instance->fixed_toward[0] = 1;
}

dio_instance shape_instance(const quake_shape *shape, uint32_t skin, const float light[3]) {
    static const float at_rest[LIMIT_MORPH_TARGETS];
    dio_instance instance = instance_defaults;
    instance.mesh = shape->mesh;
    instance.facing = shape->facing;
    instance.morph_count = shape->pose_count;
    instance.morph_weights = shape->pose_count ? at_rest : NULL;
    if (shape->skin_count > 0) {
        instance.material = shape->skins[skin < shape->skin_count ? skin : 0];
    }
    if (shape->takes_light) {
        light_instance(&instance, light);
    }
    return instance;
}
