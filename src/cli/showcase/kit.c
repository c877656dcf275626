#include "showcase/kit.h"

#include "showcase/lathe.h"

// clang-format off
static const lathe shapes[SHAPE_COUNT] = {
    [BOX] = {4, .faceted = true, OUTLINE({0, 0}, {1.4142f, 0}, {1.4142f, 1}, {0, 1})},
    [ROD] = {32, OUTLINE({0, 0}, {1, 0}, {1, 1}, {0, 1})},
    [TAPER] = {40, OUTLINE({0, 0}, {1, 0}, {0.92f, 1}, {0, 1})},
    [CONE] = {24, OUTLINE({0, 0}, {1, 0}, {0, 1})},
    [BALL] = {24, OUTLINE({0, -1}, {0.38f, -0.92f}, {0.71f, -0.71f}, {0.92f, -0.38f}, {1, 0},
                          {0.92f, 0.38f}, {0.71f, 0.71f}, {0.38f, 0.92f}, {0, 1})},
    [DOME] = {32, OUTLINE({0, 0}, {1.15f, 0}, {1.15f, 0.08f}, {1, 0.14f}, {0.92f, 0.42f},
                          {0.71f, 0.72f}, {0.38f, 0.92f}, {0, 1})},
    [RING] = {128, OUTLINE({0.95f, 0}, {1, 0}, {1, 0.75f}, {0.992f, 1}, {0.958f, 1},
                           {0.95f, 0.75f}, {0.95f, 0})},
    [GABLE] = {3, .faceted = true, OUTLINE({0, 0}, {1, 0}, {1, 1}, {0, 1})},
    [PLINTH] = {128, OUTLINE({0, 0}, {1.08f, 0}, {1.095f, 0.05f}, {1.1f, 0.13f}, {1.095f, 0.21f},
                             {1.08f, 0.27f}, {1.045f, 0.31f}, {1.02f, 0.4f}, {1.005f, 0.55f},
                             {1, 0.75f}, {1, 1}, {0, 1})},
    [CUSHION] = {128, OUTLINE({0, 0}, {0.99f, 0}, {0.997f, 0.2f}, {1, 0.5f}, {0.997f, 0.8f},
                              {0.985f, 1}, {0, 1})},
    [WAVES] = {40, .faceted = true, .jitter = 0.012f, .ripple = 1,
               OUTLINE({1, 0}, {0.9f, 0}, {0.8f, 0}, {0.7f, 0}, {0.6f, 0}, {0.48f, 0}, {0.3f, 0},
                       {0, 0})},
    [CLIFF] = {15, .faceted = true, .jitter = 0.11f, .ripple = 0.07f,
               OUTLINE({1.08f, -0.2f}, {1, 0.3f}, {0.95f, 0.62f}, {0.84f, 0.9f}, {0, 0.9f})},
    [MEADOW] = {15, .faceted = true, .jitter = 0.08f, .ripple = 0.14f,
                OUTLINE({0, -0.6f}, {0.9f, -0.6f}, {1, 0.1f}, {0.86f, 0.75f}, {0.5f, 1}, {0, 1})},
    [BOULDER] = {7, .faceted = true, .jitter = 0.2f, .ripple = 0.13f,
                 OUTLINE({0, -0.7f}, {0.7f, -0.45f}, {1, 0.1f}, {0.7f, 0.72f}, {0, 1})},
    [FIR] = {7, .faceted = true, .jitter = 0.1f, .ripple = 0.012f,
             OUTLINE({0, -0.1f}, {0.16f, -0.1f}, {0.14f, 0.16f}, {1, 0.13f}, {0.4f, 0.43f},
                     {0.76f, 0.4f}, {0.24f, 0.7f}, {0.5f, 0.67f}, {0, 1})},
    [HULL] = {24, OUTLINE({0, -0.6f}, {0.5f, -0.4f}, {0.8f, 0.1f}, {0.95f, 0.6f}, {1, 1}, {0, 1})},
    [SAIL] = {10, .sweep = 0.2f,
              OUTLINE({1, 0}, {0.84f, 0.25f}, {0.62f, 0.5f}, {0.34f, 0.75f}, {0, 1})},
};

static const dio_material_data finishes[FINISH_COUNT] = {
    [WALNUT] = {{0.05f, 0.02f, 0.011f, 1}, .roughness = 0.45f, .clearcoat = 1,
                .clearcoat_roughness = 0.06f},
    [VELVET] = {{0.05f, 0.004f, 0.01f, 1}, .roughness = 1, .sheen_color = {0.3f, 0.04f, 0.06f},
                .sheen_roughness = 0.45f},
    [BRASS] = {{0.93f, 0.68f, 0.3f, 1}, .metallic = 1, .roughness = 0.28f},
    [COPPER] = {{0.95f, 0.5f, 0.32f, 1}, .metallic = 1, .roughness = 0.33f},
    [IRON] = {{0.1f, 0.11f, 0.13f, 1}, .metallic = 1, .roughness = 0.45f},
    [WATER] = {{0.008f, 0.16f, 0.29f, 1}, .roughness = 0.16f},
    [SHALLOWS] = {{0.06f, 0.4f, 0.43f, 1}, .roughness = 0.2f},
    [SAND] = {{0.78f, 0.6f, 0.35f, 1}, .roughness = 0.95f},
    [ROCK] = {{0.27f, 0.24f, 0.23f, 1}, .roughness = 0.85f},
    [GRASS] = {{0.17f, 0.31f, 0.06f, 1}, .roughness = 0.95f},
    [NEEDLES] = {{0.04f, 0.18f, 0.085f, 1}, .roughness = 0.85f},
    [AUTUMN] = {{0.8f, 0.27f, 0.035f, 1}, .roughness = 0.85f},
    [TIMBER] = {{0.33f, 0.17f, 0.075f, 1}, .roughness = 0.7f},
    [WHITEWASH] = {{0.82f, 0.79f, 0.72f, 1}, .roughness = 0.6f},
    [TILES] = {{0.36f, 0.075f, 0.035f, 1}, .roughness = 0.85f},
    [RED_ENAMEL] = {{0.6f, 0.045f, 0.03f, 1}, .roughness = 0.45f, .clearcoat = 0.6f,
                    .clearcoat_roughness = 0.12f},
    [CANVAS] = {{0.85f, 0.8f, 0.68f, 1}, .roughness = 0.9f, .two_sided = true,
                .sheen_color = {0.4f, 0.38f, 0.33f}, .sheen_roughness = 0.5f},
    [OCHRE_CANVAS] = {{0.85f, 0.42f, 0.06f, 1}, .roughness = 0.9f, .two_sided = true,
                      .sheen_color = {0.4f, 0.3f, 0.15f}, .sheen_roughness = 0.5f},
    [GLASS] = {{1, 0.96f, 0.88f, 1}, .roughness = 0.04f, .transmission = 1},
    [LAMPLIGHT] = {{0.1f, 0.06f, 0.02f, 1}, .emissive = {1, 0.45f, 0.06f}, .emissive_strength = 2.4f},
};
// clang-format on

bool kit_add(dio_batch *batch, kit *parts) {
    for (int finish = 0; finish < FINISH_COUNT; finish++) {
        parts->finishes[finish] = dio_add_material(batch, &finishes[finish]);
    }
    for (int shape = 0; shape < SHAPE_COUNT; shape++) {
        parts->shapes[shape] = lathe_add(batch, &shapes[shape]);
        if (!parts->shapes[shape].id) {
            return false;
        }
    }
    return true;
}
