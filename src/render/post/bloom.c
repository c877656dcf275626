// After Jimenez, "Next Generation Post Processing in Call of Duty: Advanced Warfare" (2014).
#include "render/post/bloom.h"

#include "bloom.comp.h"
#include "render/dispatch.h"
#include "render/post/passes.h"

enum {
    MOST_LEVELS = 12,
    // The last level has about this many texels on its shorter side, so the glow reaches as far
    // across a picture of any size.
    SMALLEST_SIDE = 12,
};

static void run_stage(gpu *device, uint32_t stage, Bloom from, Bloom to) {
    BloomPass pass = {.from = from, .to = to, .stage = stage};
    dispatch_rows(device, GPU_SHADER(bloom_comp, 0), &pass, sizeof pass, to.width, to.height);
}

bool bloom_record(gpu *device, gpu_buffer **room, const bloom_request *request, Bloom *glow) {
    Bloom picture = {request->light_picture, request->width, request->height};
    Bloom levels[MOST_LEVELS];
    uint32_t count = 0;
    size_t size = 0;
    Bloom level = picture;
    do {
        level = (Bloom){size, divide_up(level.width, 2), divide_up(level.height, 2)};
        levels[count++] = level;
        size += sizeof(uint64_t) * level.width * level.height;
    } while (count < MOST_LEVELS && MIN(level.width, level.height) > SMALLEST_SIDE);
    gpu_address pyramid = gpu_buffer_room(device, room, size);
    if (!pyramid) {
        return false;
    }

    for (uint32_t i = 0; i < count; i++) {
        levels[i].texels += pyramid;
        run_stage(device, i == 0 ? BLOOM_EXTRACT : BLOOM_SHRINK, i == 0 ? picture : levels[i - 1],
                  levels[i]);
    }
    // Every level ends up with an equal share.
    for (uint32_t i = count - 1; i > 0; i--) {
        levels[i].strength = (float)(count - i) / (float)(count - i + 1);
        run_stage(device, BLOOM_GROW, levels[i], levels[i - 1]);
    }
    *glow = levels[0];
    glow->strength = request->strength;
    return true;
}
