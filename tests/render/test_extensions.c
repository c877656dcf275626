// glTF's material extensions against their formulas, on a square that faces the camera.
#include "support/studio.h"

#include <math.h>

static const dio_capture_options LIGHT = {.light = true};

static const float *light_in_the_middle(studio *room) {
    return floats_at(&studio_draw(room, &LIGHT)->light, STUDIO_SIDE / 2, STUDIO_SIDE / 2);
}

// In surroundings of radiance 1, where a smooth surface shows its reflectance.
static const float *in_even_light(void **state, dio_material_data material) {
    studio *room = studio_begin(state);
    studio_set_even_light(room);
    material.roughness = 0.01f;
    studio_add(room, room->quad, &material, (dio_instance){0});
    return light_in_the_middle(room);
}

// Under one lux from `angle` off the normal, towards +X.
static const float *in_sunlight(void **state, const dio_material_data *material, double angle) {
    studio *room = studio_begin(state);
    studio_add(room, room->quad, material, (dio_instance){0});
    studio_add_light(room, (dio_light){.direction = {(float)-sin(angle), 0, (float)-cos(angle)}});
    return light_in_the_middle(room);
}

static void specular_and_ior_set_the_reflectance(void **state) {
    dio_material_data black = {
        .base_color = {0, 0, 0, 1}, .ior = 2, .specular = 0.5f, .specular_color = {1, 0.5f, 20}};
    const float *light = in_even_light(state, black);
    assert_color(light, 0.5 / 9, 0.25 / 9, 0.5, 0.001);
}

static void specular_glossiness_gives_the_reflectance_outright(void **state) {
    dio_material_data material = {.specular_glossiness = true,
                                  .base_color = {0.5f, 0, 0, 1},
                                  .specular_color = {0.1f, 0.2f, 0.4f}};
    const float *light = in_even_light(state, material);
    assert_color(light, 0.1 + 0.5 * (1 - 0.4), 0.2, 0.4, 0.002);
}

static void a_clearcoat_reflects_what_it_takes_from_below(void **state) {
    dio_material_data coated = {.base_color = {0.5f, 0, 0, 1},
                                .emissive = {0, 1, 0},
                                .emissive_strength = 3,
                                .specular = DIO_ZERO,
                                .clearcoat = 0.5f};
    const float *light = in_even_light(state, coated);
    assert_color(light, 0.02 + 0.98 * 0.5, 0.02 + 0.98 * 3, 0.02, 0.002);
}

static void extension_maps_are_read_from_their_own_channels(void **state) {
    studio *room = studio_begin(state);
    studio_set_even_light(room);
    dio_map map = {.texture = studio_add_texture(room, 1, 1, (uint8_t[]){51, 0, 0, 153})};
    dio_material_data black = {.base_color = {0, 0, 0, 1},
                               .roughness = 0.01f,
                               .specular_map = map,
                               .clearcoat = 1,
                               .clearcoat_map = map};
    studio_add(room, room->quad, &black, (dio_instance){0});
    double coat = 0.04 * 0.2;
    assert_near(light_in_the_middle(room)[0], coat + (1 - coat) * 0.04 * 0.6, 0.0005);
}

static void sheen_follows_the_charlie_distribution(void **state) {
    dio_material_data cloth = {.base_color = {0, 0, 0, 1},
                               .specular = DIO_ZERO,
                               .sheen_color = {1, 0.5f, 0},
                               .sheen_roughness = 0.7f};
    double angle = 1.2;
    double power = 1 / (0.7 * 0.7);
    double distribution = (2 + power) * pow(sin(angle / 2), power) / (2 * M_PI);
    double expected = distribution / 4 * cos(angle);
    const float *light = in_sunlight(state, &cloth, angle);
    assert_color(light, expected, expected / 2, 0, 1e-4);
}

static void anisotropy_widens_the_highlight_along_its_direction(void **state) {
    double angle = 0.3;
    double across = 0.2 * 0.2;
    double along = across + (1 - across) * 0.5 * 0.5;
    for (int turned = 0; turned < 2; turned++) {
        dio_material_data brushed = {.metallic = 1,
                                     .roughness = 0.2f,
                                     .anisotropy = 0.5f,
                                     .anisotropy_rotation = (float)(turned * M_PI / 2)};
        double width = turned ? across : along;
        double spread = pow(sin(angle / 2) / width, 2) + pow(cos(angle / 2), 2);
        double distribution = 1 / (M_PI * along * across * spread * spread);
        double visibility = 0.5 / (cos(angle) + hypot(width * sin(angle), cos(angle)));
        double expected = distribution * visibility * cos(angle);
        assert_near(in_sunlight(state, &brushed, angle)[0] / expected, 1, 0.01);
    }
}

// Airy's formula, at the wavelength where the green channel is most sensitive.
static void a_thin_film_interferes(void **state) {
    double top = (1 - 1.3) / (1 + 1.3);
    double bottom = (1.3 - 2) / (1.3 + 2);
    for (int thickness = 50; thickness <= 250; thickness += 50) {
        dio_material_data filmed = {.base_color = {0, 0, 0, 1},
                                    .ior = 2,
                                    .iridescence = 1,
                                    .iridescence_thickest = (float)thickness};
        double beat = 2 * top * bottom * cos(4 * M_PI * 1.3 * thickness / 540);
        double expected = (top * top + bottom * bottom + beat) / (1 + pow(top * bottom, 2) + beat);
        assert_near(in_even_light(state, filmed)[1], expected, 0.005);
    }
}

static void a_pane_passes_what_it_does_not_reflect(void **state) {
    studio *room = studio_begin(state);
    studio_add(room, room->quad, &(dio_material_data){.emissive = {1, 1, 1}},
               (dio_instance){.position = {0, 0, -1}});
    dio_material_data pane = {
        .base_color = {1, 0.5f, 0, 1}, .roughness = 0.01f, .transmission = 0.75f};
    studio_add(room, room->quad, &pane, (dio_instance){0});
    const float *light = light_in_the_middle(room);
    assert_color(light, 0.96 * 0.75, 0.96 * 0.75 * 0.5, 0, 0.002);
}

// A slanted slab in front of a wall that glows right of its middle, so each colour's light tells
// how far that colour was moved.
static void glass_bends_each_colour_by_snells_law(void **state) {
    studio *room = studio_begin(state);
    studio_add(room, room->quad, &(dio_material_data){.emissive = {1, 1, 1}},
               (dio_instance){.position = {2, 0, -5}, .scale = {2, 2, 2}});
    double slant = 0.6;
    dio_material_data slab = {.roughness = 0.01f,
                              .transmission = 1,
                              .thickness = 2,
                              .dispersion = 12,
                              .specular = DIO_ZERO};
    float half = (float)slant / 2;
    studio_add(room, room->quad, &slab, (dio_instance){.rotation = {0, sinf(half), 0, cosf(half)}});
    const dio_frame *frame = studio_draw(room, &LIGHT);
    for (int channel = 0; channel < 3; channel++) {
        double dark = 0;
        for (uint32_t x = STUDIO_SIDE / 2; x < STUDIO_SIDE * 7 / 8; x++) {
            dark += (1 - floats_at(&frame->light, x, STUDIO_SIDE / 2)[channel]) * 2 / STUDIO_SIDE;
        }
        double ior = 1.5 + 0.5 * 0.025 * 12 * (channel - 1);
        assert_near(dark, 2 * sin(slant - asin(sin(slant) / ior)), 0.005);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(specular_and_ior_set_the_reflectance),
        cmocka_unit_test(specular_glossiness_gives_the_reflectance_outright),
        cmocka_unit_test(a_clearcoat_reflects_what_it_takes_from_below),
        cmocka_unit_test(extension_maps_are_read_from_their_own_channels),
        cmocka_unit_test(sheen_follows_the_charlie_distribution),
        cmocka_unit_test(anisotropy_widens_the_highlight_along_its_direction),
        cmocka_unit_test(a_thin_film_interferes),
        cmocka_unit_test(a_pane_passes_what_it_does_not_reflect),
        cmocka_unit_test(glass_bends_each_colour_by_snells_law),
    };
    return cmocka_run_group_tests(tests, studio_open_on_host, studio_close);
}
