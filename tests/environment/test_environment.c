#include "post/rig.h"

#include <stdlib.h>
#include <string.h>

#include "environment_probe.comp.h"
#include "render/environment/built_in.h"
#include "render/environment/environment.h"
#include "render/environment/light_tree.h"

enum {
    PROBES = 90,
    WIDTH = 384,
    HEIGHT = 192,
};

typedef struct probe {
    vec3 direction;
    float roughness;
    vec3 radiance;
    vec3 irradiance;
    vec3 backdrop;
    vec3 albedos;
} probe;

static Environment prepare(environment *lighting, dio_environment wanted,
                           const dio_texture_data *texture) {
    dio_error error;
    scene *source = scene_new();
    dio_batch *batch = batch_new(NULL);
    if (texture) {
        wanted.surroundings = DIO_SURROUNDINGS_TEXTURE;
        wanted.texture = dio_add_texture(batch, texture);
    }
    dio_set_environment(batch, &wanted);
    assert_ok(scene_apply(source, batch, &error), error);
    dio_batch_free(batch);
    assert_true(scene_evaluate(source));
    environment_sync(lighting, source);
    scene_free(source);
    Environment prepared;
    assert_ok(environment_prepare(lighting, &prepared, &error), error);
    return prepared;
}

// Random directions, and roughnesses from 0 to 1.
static const probe *run_probes(const render_context *context, dio_environment wanted,
                               const dio_texture_data *texture) {
    gpu_scratch memory = rig_memory(context, PROBES * sizeof(probe));
    probe *probes = memory.data;
    uint64_t seed = 5;
    for (int i = 0; i < PROBES; i++) {
        vec3 point = {random_between(&seed, -1, 1), random_between(&seed, -1, 1),
                      random_between(&seed, -1, 1)};
        probes[i] = (probe){vec3_normalize(point), (float)i / (PROBES - 1)};
    }
    environment *lighting = environment_new(context);
    struct {
        Environment environment;
        gpu_address probes;
    } arguments = {prepare(lighting, wanted, texture), memory.address};
    gpu_barrier(context->device);
    gpu_dispatch(context->device, GPU_SHADER(environment_probe_comp, 0), &arguments,
                 sizeof arguments, PROBES, 1);
    rig_wait(context);
    environment_free(lighting);
    return probes;
}

static vec3 texel_direction(int x, int y) {
    double longitude = ((x + 0.5) / WIDTH - 0.5) * 2 * PI;
    double polar = (y + 0.5) / HEIGHT * PI;
    return vec3_narrow(
        (dvec3){sin(polar) * cos(longitude), cos(polar), sin(polar) * sin(longitude)});
}

// Each channel is 1 plus a component of the direction.
static dio_texture_data compass_panorama(vec4 **texels) {
    *texels = malloc(sizeof(vec4) * WIDTH * HEIGHT);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        vec3 direction = texel_direction(i % WIDTH, i / WIDTH);
        (*texels)[i] = (vec4){1 + direction.x, 1 + direction.y, 1 + direction.z, 1};
    }
    return (dio_texture_data){DIO_TEXTURE_FORMAT_RGBA32F, WIDTH, HEIGHT,
                              sizeof(vec4) * WIDTH * HEIGHT, (const uint8_t *)*texels};
}

static void assert_vector_near(vec3 value, vec3 expected, double tolerance) {
    assert_near(vec3_length(vec3_sub(value, expected)), 0, tolerance);
}

static void a_panorama_is_turned_and_scaled_as_asked(void **state) {
    vec4 *texels = NULL;
    dio_texture_data texture = compass_panorama(&texels);
    const probe *probes =
        run_probes(*state, (dio_environment){.intensity = 2, .rotation = (float)PI / 2}, &texture);
    for (int i = 0; i < PROBES; i++) {
        // A quarter turn about +Y takes +X to -Z.
        vec3 from = {-probes[i].direction.z, probes[i].direction.y, probes[i].direction.x};
        assert_vector_near(probes[i].backdrop, vec3_add((vec3){2, 2, 2}, vec3_scale(from, 2)),
                           0.015);
        // The cosine lobe keeps two thirds of a linear function.
        assert_vector_near(probes[i].irradiance,
                           vec3_add((vec3){2, 2, 2}, vec3_scale(from, 4.0f / 3)), 0.025);
    }
    assert_vector_near(probes[0].radiance, probes[0].backdrop, 1e-6);
    free(texels);
}

static double ggx(double alpha, double n_dot_h) {
    return alpha * alpha / (PI * pow(n_dot_h * n_dot_h * (alpha * alpha - 1) + 1, 2));
}

static double red_under_lobe(const vec4 *texels, const vec3 *directions, vec3 axis,
                             double roughness) {
    double sum = 0;
    double total = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        double cosine = vec3_dot(directions[i], axis);
        if (cosine > 0) {
            double weight = ggx(roughness * roughness, sqrt((1 + cosine) / 2)) * cosine *
                            sqrtf(1 - directions[i].y * directions[i].y);
            sum += weight * texels[i].x;
            total += weight;
        }
    }
    return sum / total;
}

static void a_sun_of_one_texel_is_filtered_like_the_plain_integral(void **state) {
    vec4 *texels = NULL;
    dio_texture_data texture = compass_panorama(&texels);
    texels[60 * WIDTH + 101].x = 1e5f;
    const probe *probes = run_probes(*state, (dio_environment){0}, &texture);
    vec3 *directions = malloc(sizeof(vec3) * WIDTH * HEIGHT);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        directions[i] = texel_direction(i % WIDTH, i / WIDTH);
    }
    double total_error = 0;
    for (int i = PROBES / 9; i < PROBES; i++) {
        double matte = red_under_lobe(texels, directions, probes[i].direction, 1);
        // The allowance is for the edge of the sun's light, which is spread over one cell.
        assert_near(probes[i].irradiance.x, matte, 0.01 * matte + 0.12);
        double glossy =
            red_under_lobe(texels, directions, probes[i].direction, probes[i].roughness);
        assert_near(probes[i].radiance.x, glossy, 0.25 * glossy);
        total_error += fabs(probes[i].radiance.x / glossy - 1);
    }
    assert_near(total_error / PROBES, 0, 0.02);
    free(directions);
    free(texels);
}

typedef struct nearby_area {
    vec3 axis;
    double solid_angle;
} nearby_area;

static void add_if_nearby(void *context, const light_patch *patch) {
    nearby_area *near = context;
    near->solid_angle +=
        vec3_dot(patch->direction, near->axis) > cosf(0.1f) ? patch->solid_angle : 0;
}

static void fine_patches_surround_a_narrow_lobe_in_uneven_light(void **state) {
    (void)state;
    dio_error error;
    panorama picture;
    light_tree tree;
    assert_ok(built_in_panorama(&(dio_environment){0}, &picture, &error), error);
    assert_ok(light_tree_build(&picture, 128, NULL, &tree, &error), error);
    for (int i = 0; i < WIDTH * HEIGHT; i += 97) {
        nearby_area near = {texel_direction(i % WIDTH, i / WIDTH)};
        light_tree_visit(&tree, &(lobe_bundle){near.axis, 0.1f, 0.03f}, add_if_nearby, &near);
        assert_near(near.solid_angle, PI * 0.1 * 0.1, 0.004);
    }
    free(tree.patches);
    free(picture.texels);
}

static void even_light_stays_even_at_any_roughness(void **state) {
    const uint8_t bytes[4] = {255, 188, 0, 255};
    dio_texture_data texture = {DIO_TEXTURE_FORMAT_RGBA8, 1, 1, sizeof bytes, bytes};
    const probe *probes = run_probes(*state, (dio_environment){0}, &texture);
    for (int i = 0; i < PROBES; i++) {
        assert_vector_near(probes[i].radiance, (vec3){1, 0.5029f, 0}, 0.002);
        assert_vector_near(probes[i].irradiance, (vec3){1, 0.5029f, 0}, 0.002);
    }
}

// The stream lets these in only within an OpenEXR file.
static void texels_that_are_not_light_are_made_finite(void **state) {
    (void)state;
    vec4 texel = {NAN, -3, INFINITY, 1};
    vec3 light;
    panorama_resample(&(dio_image){1, 1, 4, DIO_SAMPLE_F32, &texel}, NULL,
                      &(panorama){1, 1, &light});
    assert_vector_near(light, (vec3){0, 0, 65504}, 0);
}

static void the_studio_is_grey_and_lights_a_white_ball_to_just_under_white(void **state) {
    const probe *probes =
        run_probes(*state, (dio_environment){.surroundings = DIO_SURROUNDINGS_STUDIO}, NULL);
    float brightest = 0;
    float darkest = 1;
    for (int i = 0; i < PROBES; i++) {
        assert_near(probes[i].irradiance.x, probes[i].irradiance.z, 0);
        brightest = MAX(brightest, probes[i].irradiance.y);
        darkest = MIN(darkest, probes[i].irradiance.y);
    }
    assert_near(brightest, 1.05, 0.15);
    assert_near(darkest, 0.3, 0.1);
}

static void keep_message(void *user, const char *message) {
    strncat(user, message, 200);
}

static void a_damaged_panorama_gives_a_warning_and_the_studio(void **state) {
    render_context *context = *state;
    char messages[1024] = "";
    context->log = (dio_log){keep_message, messages};
    const uint8_t bytes[] = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 4\n";
    dio_texture_data texture = {.format = DIO_TEXTURE_FORMAT_FILE,
                                .byte_count = sizeof bytes,
                                .bytes = bytes,
                                .name = "room.hdr"};
    vec3 light = run_probes(context, (dio_environment){0}, &texture)[0].irradiance;
    context->log = (dio_log){0};
    assert_non_null(strstr(messages, "room.hdr: "));
    assert_vector_near(
        light,
        run_probes(context, (dio_environment){.surroundings = DIO_SURROUNDINGS_STUDIO}, NULL)[0]
            .irradiance,
        0);
}

static void only_a_new_source_is_prefiltered(void **state) {
    environment *lighting = environment_new(*state);
    assert_int_equal(prepare(lighting, (dio_environment){0}, NULL).levels, 0);
    dio_environment wanted = {.surroundings = DIO_SURROUNDINGS_GRADIENT};
    Environment first = prepare(lighting, wanted, NULL);
    wanted.rotation = 1;
    wanted.intensity = 3;
    assert_int_equal(prepare(lighting, wanted, NULL).levels, first.levels);
    wanted.zenith_color[0] = 1000;
    assert_true(prepare(lighting, wanted, NULL).scale > 100 * first.scale);
    assert_int_equal(prepare(lighting, (dio_environment){0}, NULL).levels, 0);
    environment_free(lighting);
}

// The scale, the bias and the sheen, summed over the directions of the light.
static dvec3 plain_albedos(double n_dot_v, double roughness) {
    const int steps = 160;
    double alpha = roughness * roughness;
    dvec3 view = {sqrt(1 - n_dot_v * n_dot_v), 0, n_dot_v};
    dvec3 sum = {0};
    for (int i = 0; i < steps * steps; i++) {
        double polar = (i % steps + 0.5) / steps * PI / 2;
        double bearing = (floor((double)i / steps) + 0.5) / steps * PI;
        dvec3 light = {sin(polar) * cos(bearing), sin(polar) * sin(bearing), cos(polar)};
        dvec3 half = dvec3_normalize(dvec3_add(view, light));
        double weight = light.z * sin(polar) * PI * PI / (steps * steps);
        double masking = 0.5 / (light.z * hypot(alpha * view.x, view.z) +
                                view.z * hypot(alpha * sin(polar), light.z));
        double specular = ggx(alpha, half.z) * masking * weight;
        double fresnel = pow(1 - dvec3_dot(view, half), 5);
        double charlie = (2 + 1 / alpha) * pow(1 - half.z * half.z, 0.5 / alpha) / (2 * PI);
        sum =
            dvec3_add(sum, (dvec3){specular * (1 - fresnel), specular * fresnel,
                                   charlie * weight / (4 * (light.z + view.z - light.z * view.z))});
    }
    return sum;
}

static void the_albedo_tables_match_plain_integrals(void **state) {
    const probe *probes = run_probes(*state, (dio_environment){0}, NULL);
    for (int i = 0; i < PROBES; i++) {
        double n_dot_v = probes[i].direction.z;
        if (n_dot_v > 0.1 && probes[i].roughness > 0.3) {
            dvec3 expected = plain_albedos(n_dot_v, probes[i].roughness);
            expected.z = MIN(expected.z, 1);
            assert_vector_near(probes[i].albedos, vec3_narrow(expected), 0.006);
        } else if (n_dot_v > 0.3 && probes[i].roughness < 0.1) {
            assert_near(probes[i].albedos.x, 1 - pow(1 - n_dot_v, 5), 0.005);
            assert_near(probes[i].albedos.y, pow(1 - n_dot_v, 5), 0.005);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_panorama_is_turned_and_scaled_as_asked),
        cmocka_unit_test(a_sun_of_one_texel_is_filtered_like_the_plain_integral),
        cmocka_unit_test(fine_patches_surround_a_narrow_lobe_in_uneven_light),
        cmocka_unit_test(even_light_stays_even_at_any_roughness),
        cmocka_unit_test(texels_that_are_not_light_are_made_finite),
        cmocka_unit_test(the_studio_is_grey_and_lights_a_white_ball_to_just_under_white),
        cmocka_unit_test(a_damaged_panorama_gives_a_warning_and_the_studio),
        cmocka_unit_test(only_a_new_source_is_prefiltered),
        cmocka_unit_test(the_albedo_tables_match_plain_integrals),
    };
    return cmocka_run_group_tests(tests, rig_open, rig_close);
}
