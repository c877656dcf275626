#include "render/geometry/manner.h"

#include <string.h>

#include "stream/schema.h"

static Dress dress_of(const dio_instance *given) {
    vec3 toward = vec3_from(given->fixed_toward);
    return (Dress){
        .tint = {given->tint[0], given->tint[1], given->tint[2], given->tint[3]},
        .fixed_light = vec3_from(given->fixed_light),
        .style = given->style,
        .fixed_sun = vec3_from(given->fixed_sun),
        .fixed_toward = vec3_scale(toward, 1 / MAX(vec3_length(toward), 1e-18f)),
        .glow = given->glow,
    };
}

static bool is_same_dress(const void *a, const void *b) {
    return memcmp(a, b, sizeof(Dress)) == 0;
}

bool manner_take(manner *kept, const dio_instance *given, wardrobe *store, uint32_t slot) {
    Dress dress = dress_of(given);
    Dress plain = dress_of(&instance_defaults);
    *kept = (manner){.facing = given->facing,
                     .depth_rule = given->depth_rule,
                     .floor = given->floor,
                     .ceiling = given->ceiling,
                     .part_per_view = given->part_per_view,
                     .is_dressed = !is_same_dress(&dress, &plain),
                     .is_tinted = dress.tint.x != 1 || dress.tint.y != 1 || dress.tint.z != 1 ||
                                  dress.tint.w != 1 || dress.glow > 0};
    if (!kept->is_dressed) {
        return true;
    }
    if (slot + 1 >= store->dresses.count && !ARRAY_RESIZE(store->dresses, (size_t)slot + 2)) {
        return false;
    }
    store->is_stale |= !is_same_dress(&dress, &store->dresses.at[slot + 1]);
    store->dresses.at[0] = plain;
    store->dresses.at[slot + 1] = dress;
    return true;
}

bool wardrobe_prepare(wardrobe *store, gpu *device) {
    bool was_stale = store->is_stale;
    store->is_stale = false;
    return !was_stale || gpu_buffer_replace(device, &store->buffer, store->dresses.at,
                                            store->dresses.count * sizeof(Dress));
}

void wardrobe_free(wardrobe *store, gpu *device) {
    ARRAY_FREE(store->dresses);
    gpu_buffer_free(device, store->buffer);
}

static vec3 as_long_as(vec3 direction, vec3 axis) {
    return vec3_scale(direction, vec3_length(axis));
}

affine manner_world(const manner *kept, const viewpoint *place) {
    if (kept->facing == DIO_FACING_FIXED) {
        return kept->world;
    }
    vec3 right = place->right;
    vec3 up = vec3_scale(place->down, -1);
    if (kept->facing == DIO_FACING_UPRIGHT) {
        // Where the camera looks straight up or down, its own right is level.
        vec3 level = {-place->forward.z, 0, place->forward.x};
        float length = vec3_length(level);
        right = length > 1e-4f ? vec3_scale(level, 1 / length) : right;
        up = (vec3){0, 1, 0};
    }
    return (affine){as_long_as(right, kept->world.x), as_long_as(up, kept->world.y),
                    as_long_as(vec3_cross(right, up), kept->world.z), kept->world.origin};
}

static uint32_t shown_parts(const manner *kept, uint32_t part_count) {
    return kept->part_per_view ? MIN(part_count, 1) : part_count;
}

uint32_t manner_item_count(const manner *kept, uint32_t part_count) {
    return shown_parts(kept, part_count) * (kept->depth_rule == DIO_DEPTH_RULE_STANDING ? 3 : 1);
}

uint32_t manner_part(const manner *kept, const viewpoint *place, uint32_t number,
                     uint32_t part_count) {
    if (!kept->part_per_view) {
        return number % part_count;
    }
    dvec3 to_eye = dvec3_sub(place->eye, kept->world.origin);
    double turn = atan2(-to_eye.z, to_eye.x) - atan2f(-kept->world.x.z, kept->world.x.x);
    double steps = (turn / (2 * PI) + 1) * part_count + 0.5;
    return isfinite(steps) ? (uint32_t)steps % part_count : 0;
}

bool manner_apply(const manner *kept, const viewpoint *place, uint32_t slot, uint32_t number,
                  uint32_t part_count, box bounds, Item *item, uint32_t *flags) {
    static const uint32_t rules[] = {[DIO_DEPTH_RULE_IN_FRONT] = DEPTH_IN_FRONT,
                                     [DIO_DEPTH_RULE_UNTESTED] = DEPTH_UNTESTED,
                                     [DIO_DEPTH_RULE_STANDING] = 0};
    uint32_t copy = number / MAX(shown_parts(kept, part_count), 1);
    uint32_t rule = copy > 0 ? DEPTH_OF_LEVEL : rules[kept->depth_rule];
    item->manner = rule | (kept->is_dressed ? (slot + 1) << DEPTH_RULE_BITS : 0);
    *flags |= (kept->is_dressed ? ITEM_DRESSED : 0) | (kept->is_tinted ? ITEM_TINTED : 0);
    *flags &= rule ? ~(uint32_t)ITEM_CASTS_SHADOW : ~0U;
    if (copy == 0) {
        return true;
    }
    item->level = copy == 1 ? kept->floor : kept->ceiling;
    double level = kept->world.origin.y + item->level;
    bool reaches_past = copy == 1 ? bounds.low.y < level && level < place->eye.y
                                  : bounds.high.y > level && level > place->eye.y;
    // A see-through copy would show twice wherever nothing hides it.
    return reaches_past && !(*flags & ITEM_SEE_THROUGH);
}
