#include "import/models.h"

#include <math.h>
#include <string.h>

#include "base/blob.h"
#include "base/os/file.h"

#define PLY_PROPERTIES                                                                             \
    "property float x\nproperty float y\nproperty float z\nproperty float opacity\n"               \
    "property float f_dc_0\nproperty float f_dc_1\nproperty float f_dc_2\n"                        \
    "property float scale_0\nproperty float scale_1\nproperty float scale_2\n"                     \
    "property float rot_0\nproperty float rot_1\nproperty float rot_2\nproperty float rot_3\n"
#define XFORM "<xform weight='1' linear='1' coefs='1 2 3 4 5 6'/>"
#define PALETTE "<palette count='2' format='RGB'>FF0000 0080ff</palette>"

static bool import_text(imported *result, const char *name, const char *text) {
    return import_bytes(result, name, text, strlen(text));
}

static void assert_text_refused(imported *result, const char *name, const char *text,
                                const char *why) {
    assert_false(import_text(result, name, text));
    if (!strstr(result->error.message, why)) {
        fail_msg("\"%s\" does not say \"%s\"", result->error.message, why);
    }
}

static const dio_splat_data *splats_of(const imported *result) {
    return record_of(result, OP_SET_SPLATS, instance_of(result, 0)->splats.id);
}

static const dio_flame_data *flame_of(const imported *result) {
    return record_of(result, OP_SET_FLAME, instance_of(result, 0)->flame.id);
}

static void a_ply_file_holds_logarithms_and_is_turned_upright(void **state) {
    imported *result = *state;
    assert_ok(import_text(result, "a.ply",
                          "ply\r\nformat ascii 1.0\r\nelement vertex 2\n" PLY_PROPERTIES
                          "end_header\r\nnan 0 0 0 0 0 0 0 0 0 1 0 0 0\r\n"
                          "1 2 3 0 1.7724539 0 -1.7724539 0 1 -1 4 1 2 3"),
              result->error);
    const dio_splat_data *splats = splats_of(result);
    assert_int_equal(splats->count, 1);
    assert_non_null(strstr(result->warning, "not finite"));
    ASSERT_FLOATS(splats->positions, 1, 2, 3);
    ASSERT_FLOATS(splats->scales, 1, (float)M_E, 1 / (float)M_E);
    ASSERT_FLOATS(splats->rotations, 1, 2, 3, 4);
    ASSERT_FLOATS(splats->colors, 1, 0.5f, 0, 0.5f);
    ASSERT_FLOATS(instance_of(result, 0)->rotation, 1, 0, 0, 0);
}

static void a_compressed_ply_file_holds_shares_of_ranges(void **state) {
    imported *result = *state;
    assert_ok(
        import_text(result, "a.ply",
                    "ply\nformat ascii 1.0\nelement chunk 1\n"
                    "property float min_x\nproperty float min_y\nproperty float min_z\n"
                    "property float max_x\nproperty float max_y\nproperty float max_z\n"
                    "property float min_scale_x\nproperty float min_scale_y\n"
                    "property float min_scale_z\nproperty float max_scale_x\n"
                    "property float max_scale_y\nproperty float max_scale_z\nelement vertex 1\n"
                    "property uint packed_position\nproperty uint packed_rotation\n"
                    "property uint packed_scale\nproperty uint packed_color\nend_header\n"
                    "1 2 3 4 5 6 0 0 0 1 1 1\n0x001FF800 0xA0080200 0x000007FF 0xFF0033FF\n"),
        result->error);
    const dio_splat_data *splats = splats_of(result);
    ASSERT_FLOATS(splats->positions, 1, 5, 3);
    ASSERT_FLOATS(splats->scales, 1, 1, (float)M_E);
    ASSERT_FLOATS(splats->colors, 1, 0, 0.2f, 1);
    assert_near(splats->rotations[1], 1, 1e-3);
}

#define SPLAT_NAME "'KHR_gaussian_splatting:"

static void gltf_points_become_splats(void **state) {
    imported *result = *state;
    const float numbers[] = {1, 2, 3, 0.1f, 0.2f, 0.3f, 0, 1, 0, 0, 0.25f, 0, 1.7724539f, 0};
    assert_ok(
        import_gltf(result,
                    "'extensionsRequired':['KHR_gaussian_splatting'],'nodes':[{'mesh':0}],"
                    "'meshes':[{'primitives':[{'mode':0,'attributes':{'POSITION':0," SPLAT_NAME
                    "SCALE':1," SPLAT_NAME "ROTATION':2," SPLAT_NAME "OPACITY':3," SPLAT_NAME
                    "SH_DEGREE_0_COEF_0':4," SPLAT_NAME "SH_DEGREE_1_COEF_0':0," SPLAT_NAME
                    "SH_DEGREE_1_COEF_1':1," SPLAT_NAME "SH_DEGREE_1_COEF_2':0},"
                    "'extensions':{'KHR_gaussian_splatting':{'kernel':'ellipse'}}}]}],"
                    "'accessors':[" FLOATS(0, 1, VEC3) "," FLOATS(12, 1, VEC3) "," FLOATS(
                        24, 1, VEC4) "," FLOATS(40, 1, SCALAR) "," FLOATS(44, 1, VEC3) "]",
                    numbers, sizeof numbers),
        result->error);
    const dio_splat_data *splats = splats_of(result);
    assert_int_equal(instance_of(result, 0)->mesh.id, 0);
    ASSERT_FLOATS(splats->scales, 0.1f, 0.2f, 0.3f);
    ASSERT_FLOATS(splats->rotations, 0, 1, 0, 0);
    ASSERT_FLOATS(splats->colors, 0.5f, 1, 0.5f, 0.25f);
    ASSERT_FLOATS(splats->harmonics, 1, 2, 3, 0.1f, 0.2f, 0.3f, 1, 2, 3);
}

static void a_flame_is_chosen_from_several_and_reports_what_it_lacks(void **state) {
    imported *result = *state;
    result->options.flame = "b";
    assert_ok(
        import_text(result, "a.flame",
                    "<flame name='a'>" XFORM PALETTE "</flame>\n"
                    "<flame name='b' size='200 100' scale='25' zoom='1' quality='5'>"
                    "<xform weight='2' julian_power='3' julian='0.5' hexes='1' hexes_power='2'"
                    " symmetry='0.5' chaos='0 2 '/><symmetry kind='-3'/>" PALETTE "</flame>"),
        result->error);
    const dio_flame_data *flame = flame_of(result);
    assert_int_equal(result->model->flame_count, 2);
    assert_int_equal(flame->function_count, 4);
    ASSERT_FLOATS(flame->size, 4, 2);
    ASSERT_FLOATS(&flame->quality, 100);
    ASSERT_FLOATS(&flame->functions->color_speed, 0.25f);
    ASSERT_FLOATS(flame->functions->next_weights, 0, 2);
    ASSERT_FLOATS(flame->functions->variations->parameters, 3, 1);
    assert_memory_equal(flame->palette, "\xFF\0\0\0\x80\xFF", 6);
    assert_string_equal(strrchr(result->warning, ':'), ": hexes");
}

static void a_numbered_palette_is_looked_up_and_its_hue_turned(void **state) {
    imported *result = *state;
    folder_write_text(result, "p.xml",
                      "<palettes><palette number='1' data='00ffffff'/>"
                      "<palette number='2' data='00c80000'/></palettes>");
    result->options.palette = folder_path(result, "p.xml");
    assert_ok(import_text(result, "a.flam3", "<flame palette='2' hue='0.5'>" XFORM "</flame>"),
              result->error);
    assert_memory_equal(flame_of(result)->palette, "\0\xC8\xC8", 3);
}

static void mistakes_are_named(void **state) {
    imported *result = *state;
    assert_text_refused(result, "a.flame", "<flame>\n" XFORM "\n<xform",
                        "line 3: it is not sound XML");
    assert_text_refused(result, "a.flame", "<flame>\n<xform coefs='1 2'/></flame>",
                        "line 2: coefs is \"1 2\", and must be 6 numbers");
    assert_text_refused(result, "a.flame", "<flame gamma='2,5'>" XFORM "</flame>",
                        "gamma is \"2,5\"");
    assert_text_refused(result, "a.flame", "<flame/>", "needs an <xform>");
    assert_text_refused(result, "a.flame", "<flame><symmetry kind='1e9'/></flame>",
                        "past the limit");
    assert_text_refused(result, "a.splat", "too short", "multiple of 32");
    assert_text_refused(result, "a.spz", "abc", "cut short or damaged");
    assert_text_refused(
        result, "a.ply",
        "ply\nformat binary_little_endian 1.0\nelement vertex 4000000000\n" PLY_PROPERTIES
        "end_header\n",
        "cannot hold the 4,000,000,000 rows");
    assert_text_refused(
        result, "a.ply",
        "ply\nformat ascii 1.0\nelement vertex 1\nproperty float scale_0\nend_header\n1\n",
        "no property x");
}

static void cut_files_are_refused_and_damaged_ones_do_no_harm(void **state) {
    static const char *const NAMES[] = {"splat/unitCube-ascii.ply", "splat/playbot_8k.ply",
                                        "splat/guitar.compressed.ply", "splat/playbot_8k.spz",
                                        "flame/test_final.flame"};
    imported *result = *state;
    uint64_t seed = 1;
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        uint8_t *bytes = (uint8_t *)file_read(corpus_path(NAMES[i]), &result->error);
        assert_ok(bytes, result->error);
        uint32_t size = (uint32_t)blob_size(bytes);
        for (int round = 0; round < (size < 10000 ? 150 : 6); round++) {
            assert_false(
                import_bytes(result, NAMES[i], bytes, 950 + random_below(&seed, size - 970)));
            // Past the properties that tell splats from a mesh.
            uint32_t place = 900 + random_below(&seed, 900);
            uint8_t before = bytes[place];
            bytes[place] = (uint8_t)random_next(&seed);
            assert_true(import_bytes(result, NAMES[i], bytes, size) ||
                        result->error.code == DIO_BAD_FILE);
            bytes[place] = before;
        }
        blob_release(bytes);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IMPORT_TEST(a_ply_file_holds_logarithms_and_is_turned_upright),
        IMPORT_TEST(a_compressed_ply_file_holds_shares_of_ranges),
        IMPORT_TEST(gltf_points_become_splats),
        IMPORT_TEST(a_flame_is_chosen_from_several_and_reports_what_it_lacks),
        IMPORT_TEST(a_numbered_palette_is_looked_up_and_its_hue_turned),
        IMPORT_TEST(mistakes_are_named),
        IMPORT_TEST(cut_files_are_refused_and_damaged_ones_do_no_harm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
