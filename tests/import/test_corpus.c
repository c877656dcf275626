#include <glob.h>
#include <stdio.h>
#include <sys/resource.h>

#include "base/blob.h"
#include "base/os/file.h"
#include "import/models.h"

static const struct {
    const char *file;
    const char *reason;
} refusals[] = {
    {"Compatibility_04.gltf", "glTF 2.1"},
    {"Compatibility_05.gltf", "FAKE_materials_quantumRendering"},
    {"CesiumBalloonKTX2.glb", "KHR_texture_basisu"},
};

static bool lacks_library(const imported *result) {
    return !result->model && strstr(result->error.message, "built without");
}

static void check_model(imported *result, const char *path) {
    import_path(result, path);
    for (size_t i = 0; i < COUNT_OF(refusals); i++) {
        if (strstr(path, refusals[i].file)) {
            assert_refused(result, DIO_UNSUPPORTED, refusals[i].reason);
            return;
        }
    }
    if (!lacks_library(result)) {
        assert_ok(result->model, result->error);
        assert_true(result->model->mesh_count > 0);
        assert_string_equal(result->warning, "");
    }
}

static void every_model_loads_or_is_refused_for_its_reason(void **state) {
    glob_t found;
    const char *pattern = corpus_path("{gltf/*/{,*/}*.{glb,gltf},mesh/*.{obj,stl,ply}}");
    assert_int_equal(glob(pattern, GLOB_BRACE, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        check_model(*state, found.gl_pathv[i]);
    }
    globfree(&found);
}

static long peak_kilobytes(void) {
    struct rusage usage;
    assert_int_equal(getrusage(RUSAGE_SELF, &usage), 0);
    return usage.ru_maxrss;
}

static dio_code refusal_of_draco(imported *result, const char *claim, size_t size) {
    long before = peak_kilobytes();
    assert_false(import_gltf(result,
                             "'accessors':[{'componentType':5126,'count':3,'type':'VEC3'}],"
                             "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'extensions':{"
                             "'KHR_draco_mesh_compression':{'bufferView':0,'attributes':{"
                             "'POSITION':0}}}}]}],'nodes':[{'mesh':0}],'scenes':[{'nodes':[0]}]",
                             claim, size));
    if (result->error.code == DIO_UNSUPPORTED) {
        print_message("skipped: this build has no Draco\n");
        skip();
    }
    assert_true(peak_kilobytes() - before < 100000);
    return result->error.code;
}

static void draco_data_that_claims_a_billion_faces_is_refused_unread(void **state) {
    // Version 2.2, a sequential mesh, and then 2^30 faces and 3 vertices as varints.
    const char claim[] = "DRACO\2\2\1\0\0\0\x80\x80\x80\x80\4\3\0\0";
    assert_int_equal(refusal_of_draco(*state, claim, sizeof claim), DIO_PAST_LIMIT);
}

static void a_gigabyte_that_draco_data_claims_after_its_header_is_refused(void **state) {
    // No faces and 2^20 vertices, and then one decoder of one attribute, which has 255 floats.
    const char claim[] = "DRACO\2\2\1\0\0\0\0\x80\x80\x40\1\1\1\0\x09\xFF\0\0\0\0\0\0\0";
    dio_code code = refusal_of_draco(*state, claim, sizeof claim);
    assert_true(code == DIO_PAST_LIMIT || code == DIO_BAD_FILE); // Draco 1.5.5 refuses it itself.
}

static void the_draco_box_is_a_unit_cube(void **state) {
    imported *result = *state;
    import_path(result, corpus_path("gltf/compressed/Box_Draco.glb"));
    if (lacks_library(result)) {
        skip();
    }
    const dio_mesh_data *mesh = mesh_of(result, 1);
    assert_int_equal(mesh->index_count, 36);
    for (size_t i = 0; i < 3 * (size_t)mesh->vertex_count; i++) {
        assert_near(mesh->positions[i] * mesh->positions[i], 0.25, 1e-3);
    }
}

// A changed digit leaves the JSON sound, and so reaches the checks behind it.
static void damage(uint8_t *bytes, size_t size, uint64_t *seed) {
    for (uint32_t left = 1 + random_below(seed, 3); left > 0; left--) {
        size_t at = random_below(seed, (uint32_t)size);
        bool wants_digit = random_below(seed, 4) > 0;
        while (wants_digit && at + 1 < size && (bytes[at] < '0' || bytes[at] > '9')) {
            at++;
        }
        bytes[at] = (uint8_t)(wants_digit ? '0' + random_below(seed, 10) : random_next(seed));
    }
}

static void damaged_files_load_or_give_a_message(void **state) {
    static const struct {
        const char *path;
        uint32_t rounds;
    } samples[] = {
        {"gltf/khronos/RiggedSimple.glb", 300},
        {"gltf/khronos/AnimatedMorphCube.glb", 300},
        {"gltf/khronos/SimpleInstancing.glb", 100},
        {"gltf/khronos/SimpleSparseAccessor/SimpleSparseAccessor.gltf", 300},
        {"gltf/compressed/BoxTextured_meshopt.glb", 300},
        {"gltf/compressed/Box_Draco.glb", 100},
        {"mesh/cube_binary.ply", 10},
    };
    imported *result = *state;
    uint64_t seed = 1;
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        const char *path = corpus_path(samples[i].path);
        const void *original = file_read(path, &result->error);
        assert_ok(original, result->error);
        size_t size = blob_size(original);
        uint8_t *bytes = blob_new(size);
        for (uint32_t round = 0; round < samples[i].rounds; round++) {
            damage(memcpy(bytes, original, size), size, &seed);
            if (!import_bytes(result, path, bytes, size)) {
                assert_refused(result, result->error.code, path);
            }
        }
        blob_release(bytes);
        blob_release(original);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IMPORT_TEST(every_model_loads_or_is_refused_for_its_reason),
        IMPORT_TEST(the_draco_box_is_a_unit_cube),
        IMPORT_TEST(draco_data_that_claims_a_billion_faces_is_refused_unread),
        IMPORT_TEST(a_gigabyte_that_draco_data_claims_after_its_header_is_refused),
        IMPORT_TEST(damaged_files_load_or_give_a_message),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
