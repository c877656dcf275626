#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "import/models.h"

// Imports model/a.gltf, whose one material has the texture at `uri` twice. True if it was found.
static bool finds_texture(imported *result, const char *uri) {
    folder_write(result, "model/a.bin", (float[]){TRIANGLE}, 36);
    char text[1024];
    snprintf(
        text, sizeof text,
        "{\"asset\":{\"version\":\"2.0\"},\"nodes\":[{\"mesh\":0}],\"buffers\":[{\"uri\":\"a.bin\"}"
        "],"
        "\"bufferViews\":[{\"buffer\":0,\"byteLength\":36}],"
        "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":3,\"type\":\"VEC3\"}],"
        "\"meshes\":[{\"primitives\":[{\"material\":0,\"attributes\":{\"POSITION\":0}}]}],"
        "\"materials\":[{\"normalTexture\":{\"index\":0},\"emissiveTexture\":{\"index\":0},"
        "\"emissiveFactor\":[1,1,1]}],\"textures\":[{\"source\":0}],\"images\":[{\"uri\":\"%s\"}]}",
        uri);
    folder_write_text(result, "model/a.gltf", text);
    import_path(result, folder_path(result, "model/a.gltf"));
    bool found = material_of(result, 0)->normal_map.texture.id != 0;
    assert_int_equal(result->warning_count, !found);
    assert_near(material_of(result, 0)->emissive[0], found, 0);
    return found;
}

static void names_work_as_people_write_them(void **state) {
    imported *result = *state;
    folder_write_picture(result, "model/maps/纹理 #1 100%.png");
    folder_write_picture(result, "model/a%20b.png");
    folder_write_picture(result, "model/wood.png");
    assert_true(finds_texture(result, "maps/纹理 #1 100%.png"));
    assert_true(finds_texture(result, "maps/%E7%BA%B9%E7%90%86%20%231%20100%25.png"));
    assert_true(finds_texture(result, ".\\\\Maps\\\\纹理 #1 100%.PNG"));
    assert_true(finds_texture(result, "a%20b.png"));
    assert_true(finds_texture(result, "C:\\\\Users\\\\artist\\\\wood.png"));
}

static void a_missing_or_damaged_texture_gives_one_warning(void **state) {
    imported *result = *state;
    assert_false(finds_texture(result, "gone.png"));
    assert_mentions(result->warning, "a.gltf: image 0: gone.png was not found");
    folder_write_text(result, "model/bad.png", "not a picture");
    assert_false(finds_texture(result, "bad.png"));
    assert_mentions(result->warning, "bad.png");
}

static void files_outside_the_folder_need_the_option(void **state) {
    imported *result = *state;
    char outside[PATH_MAX];
    snprintf(outside, sizeof outside, "%s", folder_path(result, "model-private/secret.png"));
    folder_write_picture(result, "model-private/secret.png");
    folder_write_text(result, "model/a.gltf", "");
    assert_int_equal(symlink(outside, folder_path(result, "model/link.png")), 0);
    const char *const routes[] = {"../model-private/secret.png", "%2E%2E/model-private/secret.png",
                                  "link.png", outside};
    for (size_t i = 0; i < COUNT_OF(routes); i++) {
        result->options.allowed_folder = NULL;
        assert_false(finds_texture(result, routes[i]));
        assert_mentions(result->warning, "--allow-folder");
        result->options.allowed_folder = result->folder;
        assert_true(finds_texture(result, routes[i]));
    }
}

static void pipes_and_urls_are_never_opened(void **state) {
    imported *result = *state;
    assert_false(finds_texture(result, "scheme://place/a.png"));
    assert_mentions(result->warning, "is a URL");
    assert_int_equal(mkfifo(folder_path(result, "model/pipe.png"), 0600), 0);
    assert_false(finds_texture(result, "pipe.png"));
    assert_mentions(result->warning, "a pipe");
}

static void a_missing_buffer_is_an_error(void **state) {
    imported *result = *state;
    import_gltf(result,
                "'nodes':[{'mesh':0}],'buffers':[{'uri':'gone.bin'}],"
                "'accessors':[" TRIANGLE_ACCESSOR "],'meshes':[" TRIANGLE_MESH "]",
                NULL, 0);
    assert_refused(result, DIO_IO, "buffer 0: gone.bin was not found");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IMPORT_TEST(names_work_as_people_write_them),
        IMPORT_TEST(a_missing_or_damaged_texture_gives_one_warning),
        IMPORT_TEST(files_outside_the_folder_need_the_option),
        IMPORT_TEST(pipes_and_urls_are_never_opened),
        IMPORT_TEST(a_missing_buffer_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
