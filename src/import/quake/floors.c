#include "import/quake/floors.h"

#include "import/quake/styles.h"

static floor_face measure_face(const bsp_face *face, vec3 offset) {
    floor_face floor = {face, offset, {INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (uint32_t i = 0; i < face->corner_count; i++) {
        vec3 corner = vec3_add(face->corners[i], offset);
        vec3 before = face->corners[i > 0 ? i - 1 : 0];
        floor.low = (vec2){MIN(floor.low.x, corner.x), MIN(floor.low.y, corner.y)};
        floor.high = (vec2){MAX(floor.high.x, corner.x), MAX(floor.high.y, corner.y)};
        floor.normal =
            vec3_add(floor.normal, vec3_cross(vec3_sub(face->corners[i], face->corners[0]),
                                              vec3_sub(before, face->corners[0])));
    }
    return floor;
}

// Faces that are not drawn are not measured, since no mesh has paid for their corners.
bool floors_add(floors *ground, const bsp_model *model, vec3 offset) {
    for (uint32_t i = 0; i < model->face_count; i++) {
        const bsp_face *face = &ground->map->faces[model->first_face + i];
        if (!wall_is_floor(&ground->map->textures[face->texture])) {
            continue;
        }
        floor_face floor = measure_face(face, offset);
        bool looks_up = floor.normal.z > 0.1F * sqrtf(vec3_dot(floor.normal, floor.normal));
        if (looks_up && !ARRAY_PUSH(ground->faces, floor)) {
            return false;
        }
        ground->corner_count += looks_up ? face->corner_count : 0;
    }
    return true;
}

// Whether a square around a place overlaps the face, seen from above.
static bool overlaps(const floor_face *floor, vec3 place, float half_width) {
    if (place.x + half_width < floor->low.x || place.x - half_width > floor->high.x ||
        place.y + half_width < floor->low.y || place.y - half_width > floor->high.y) {
        return false;
    }
    const bsp_face *face = floor->face;
    for (uint32_t i = 0; i < face->corner_count; i++) {
        vec3 edge = vec3_sub(face->corners[(i + 1) % face->corner_count], face->corners[i]);
        vec3 toward = vec3_sub(vec3_sub(place, floor->offset), face->corners[i]);
        float reach = (half_width + 0.01F) * (fabsf(edge.x) + fabsf(edge.y));
        if (edge.x * toward.y - edge.y * toward.x > reach) {
            return false;
        }
    }
    return true;
}

static const floor_face *find_floor(const floors *ground, vec3 place, float half_width,
                                    float *height) {
    const floor_face *found = NULL;
    *height = -INFINITY;
    for (size_t i = 0; i < ground->faces.count; i++) {
        const floor_face *floor = &ground->faces.at[i];
        if (overlaps(floor, place, half_width)) {
            vec3 toward = vec3_sub(vec3_add(floor->face->corners[0], floor->offset), place);
            float level = place.z + vec3_dot(toward, floor->normal) / floor->normal.z;
            if (level <= place.z + 0.1F && level > *height) {
                *height = level;
                found = floor;
            }
        }
    }
    return found;
}

bool floors_catch(const floors *ground, vec3 start, float feet, float *height) {
    const float HALF_WIDTH = 15;
    const float FARTHEST_FALL = 256;
    return find_floor(ground, start, HALF_WIDTH, height) && feet - *height < FARTHEST_FALL;
}

vec3 floors_light(const floors *ground, vec3 place, uint64_t dark_styles) {
    if (ground->map->luxel_count == 0) {
        return (vec3){1, 1, 1};
    }
    float light[3] = {0};
    float height = 0;
    const floor_face *floor = find_floor(ground, place, 0, &height);
    for (uint32_t layer = 0; floor && layer < floor->face->style_count; layer++) {
        const bsp_face *face = floor->face;
        vec3 foot = vec3_sub((vec3){place.x, place.y, height}, floor->offset);
        size_t luxel[2];
        for (int side = 0; side < 2; side++) {
            double at = bsp_project(&face->luxels[side], foot) + 0.5;
            luxel[side] = (size_t)CLAMP(at, 0, face->light_size[side] - 1.0);
        }
        bool is_dark = face->styles[layer] < STYLE_COUNT && dark_styles >> face->styles[layer] & 1;
        for (int channel = 0; !is_dark && channel < 3; channel++) {
            light[channel] +=
                (float)bsp_luxel(ground->map, face, layer, luxel[0], luxel[1], channel);
        }
    }
    return vec3_scale(vec3_from(light), 1.0F / 255);
}
