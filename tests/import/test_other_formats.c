#include <math.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/os/companion.h"
#include "import/assimp/protocol.h"
#include "import/models.h"

#define OBJ_TRIANGLE "v 0 0 0\nv 1 0 0\nv 0 1 0\n"

// Gives the last node, which in these small files shows the mesh.
static uint32_t import_text(imported *result, const char *name, const char *text) {
    char converter[PATH_MAX];
    if (!companion_find(CONVERTER_FILE, converter)) {
        skip();
    }
    import_bytes(result, name ? folder_path(result, name) : NULL, text, strlen(text));
    return result->model ? result->model->node_count - 1 : 0;
}

static void phong_materials_become_physical_ones(void **state) {
    imported *result = *state;
    folder_write_text(result, "材料 1.mtl", "newmtl a\nKd 0.5 1 0\nKs 1 1 1\nNs 30\nd 0.25\n");
    uint32_t node =
        import_text(result, "A.OBJ", "mtllib 材料 1.mtl\nusemtl a\n" OBJ_TRIANGLE "f 1 2 3\n");
    const dio_material_data *material = material_of(result, node);
    ASSERT_FLOATS(material->base_color, 0.21404f, 1, 0, 0.25f);
    assert_near(material->roughness, 0.5, 1e-6);
    assert_near(material->metallic, 0, 0);
    assert_int_equal(material->blend, DIO_BLEND_OVER);
    assert_string_equal(result->model->format, "OBJ");
}

static void textures_are_found_and_start_at_the_top(void **state) {
    imported *result = *state;
    folder_write_picture(result, "maps/50% é.png");
    folder_write_text(result, "a.mtl", "newmtl a\nKd 0 0 0\nmap_Kd maps\\50% é.png\n");
    uint32_t node = import_text(
        result, "a.obj", "mtllib a.mtl\nusemtl a\n" OBJ_TRIANGLE "vt 0.5 0.25\nf 1/1 2/1 3/1\n");
    assert_int_not_equal(material_of(result, node)->base_color_map.texture.id, 0);
    ASSERT_FLOATS(material_of(result, node)->base_color, 1, 1, 1, 1);
    ASSERT_FLOATS(mesh_of(result, node)->uvs, 0.5f, 0.75f);
}

static void materials_outside_the_folder_need_the_option(void **state) {
    imported *result = *state;
    const char *text = "mtllib ../red.mtl\nusemtl a\n" OBJ_TRIANGLE "f 1 2 3\n";
    folder_write_text(result, "red.mtl", "newmtl a\nKd 1 0 0\n");
    folder_write_text(result, "model/a.obj", text);
    uint32_t node = import_text(result, "model/a.obj", text);
    assert_true(material_of(result, node)->base_color[1] > 0);
    assert_int_equal(result->warning_count, 1);
    assert_mentions(result->warning, "--allow-folder");
    result->options.allowed_folder = result->folder;
    node = import_text(result, "model/a.obj", text);
    ASSERT_FLOATS(material_of(result, node)->base_color, 1, 0, 0);
}

static void missing_normals_are_smooth_except_at_sharp_edges(void **state) {
    imported *result = *state;
    uint32_t node = import_text(result, "roof.obj",
                                "v 0 0 0\nv 0 1 0\nv 1 0 -0.2\nv -1 0 -0.2\nf 1 3 2\nf 1 2 4\n");
    assert_int_equal(mesh_of(result, node)->vertex_count, 4);
    ASSERT_FLOATS(mesh_of(result, node)->normals, 0, 0, 1);
    node = import_text(result, "corner.obj",
                       "v 0 0 0\nv 0 1 0\nv 1 0 -1\nv -1 0 -1\nf 1 3 2\nf 1 2 4\n");
    assert_int_equal(mesh_of(result, node)->vertex_count, 6);
    ASSERT_FLOATS(mesh_of(result, node)->normals, (float)M_SQRT1_2, 0, (float)M_SQRT1_2);
}

static void stl_with_no_name_is_recognised_and_drawn_flat(void **state) {
    imported *result = *state;
    uint32_t node =
        import_text(result, NULL,
                    "solid a\nfacet normal 1 0 0\nouter loop\nvertex 0 0 0\nvertex 1 0 0\n"
                    "vertex 0 1 0\nendloop\nendfacet\nendsolid a\n");
    ASSERT_FLOATS(mesh_of(result, node)->positions, TRIANGLE);
    assert_null(mesh_of(result, node)->normals);
}

static void a_ply_with_no_faces_is_a_coloured_point_cloud(void **state) {
    imported *result = *state;
    uint32_t node = import_text(
        result, "cloud.ply",
        "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\n"
        "property float z\nproperty uchar red\nproperty uchar green\nproperty uchar blue\n"
        "end_header\n1 2 3 255 128 0\nnan nan nan 0 0 0\n4 5 6 0 0 255\n");
    const dio_mesh_data *mesh = mesh_of(result, node);
    assert_int_equal(mesh->parts->topology, DIO_TOPOLOGY_POINTS);
    ASSERT_FLOATS(mesh->positions, 1, 2, 3, 4, 5, 6);
    ASSERT_FLOATS(mesh->colors, 1, 0.21586f, 0, 1, 0, 0, 1, 1);
    ASSERT_FLOATS(material_of(result, node)->base_color, 1, 1, 1, 1);
}

static void collada_gives_its_units_and_up_axis_unless_overruled(void **state) {
    imported *result = *state;
    const char *text =
        "<?xml version='1.0'?><COLLADA version='1.4.1'><asset><unit meter='0.01'/>"
        "<up_axis>Z_UP</up_axis></asset><library_geometries><geometry id='g'><mesh><source id='p'>"
        "<float_array id='a' count='9'>0 0 0 1 0 0 0 1 0</float_array><technique_common>"
        "<accessor source='#a' count='3' stride='3'><param name='X'/><param name='Y'/><param "
        "name='Z'/>"
        "</accessor></technique_common></source><vertices id='v'><input semantic='POSITION' "
        "source='#p'/>"
        "</vertices><triangles count='1'><input semantic='VERTEX' source='#v' offset='0'/><p>0 1 "
        "2</p>"
        "</triangles></mesh></geometry></library_geometries><library_visual_scenes><visual_scene "
        "id='s'>"
        "<node name='n'><instance_geometry url='#g'/></node></visual_scene></library_visual_scenes>"
        "<scene><instance_visual_scene url='#s'/></scene></COLLADA>";
    import_text(result, "a.dae", text);
    ASSERT_FLOATS(instance_of(result, 0)->scale, 0.01f, 0.01f, 0.01f);
    ASSERT_FLOATS(instance_of(result, 0)->rotation, (float)-M_SQRT1_2, 0, 0, (float)M_SQRT1_2);
    result->options.up_axis = DIO_UP_Y;
    import_text(result, "a.dae", text);
    ASSERT_FLOATS(instance_of(result, 0)->scale, 0.01f, 0.01f, 0.01f);
    ASSERT_FLOATS(instance_of(result, 0)->rotation, 0, 0, 0, 1);
}

static void bad_files_are_errors_that_name_the_file(void **state) {
    imported *result = *state;
    import_text(result, "notes.txt", "These are only some words.\n");
    assert_refused(result, DIO_UNSUPPORTED, "notes.txt: this is not a kind of model");
    import_text(result, "a.obj", OBJ_TRIANGLE "f 1 2 9\n");
    assert_refused(result, DIO_BAD_FILE, "a.obj: ");
}

static void a_ply_file_cannot_claim_rows_that_it_lacks(void **state) {
    imported *result = *state;
    import_text(result, "a.ply",
                "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nend_header\n1\n\n2\n");
    assert_refused(result, DIO_BAD_FILE, "cannot hold the 3 rows of element vertex");
    import_text(result, "a.ply",
                "ply\nformat binary_little_endian 1.0\nelement vertex 1\nproperty float x\n"
                "element face 40000000\nproperty list uchar int vertex_indices\nend_header\n1234");
    assert_refused(result, DIO_BAD_FILE, "cannot hold the 40,000,000 rows of element face");
}

#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__) // They lift the limit.
static void a_false_count_takes_little_memory(void **state) {
    imported *result = *state;
    import_text(result, "a.off", "OFF\n20000000 1 0\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n");
    assert_refused(result, DIO_PAST_LIMIT, "a count in it is probably false");
    struct rusage children;
    assert_int_equal(getrusage(RUSAGE_CHILDREN, &children), 0);
    assert_true(children.ru_maxrss < 100 * 1024L); // Its vertices alone would take 240 MB.
}

static void another_file_brings_its_own_memory(void **state) {
    imported *result = *state;
    folder_write_text(result, "a.mtl", "newmtl a\nKd 1 0 0\n#");
    assert_int_equal(truncate(folder_path(result, "a.mtl"), 40 << 20), 0);
    uint32_t node =
        import_text(result, "a.obj", "mtllib a.mtl\nusemtl a\n" OBJ_TRIANGLE "f 1 2 3\n");
    assert_ok(result->model != NULL, result->error);
    ASSERT_FLOATS(material_of(result, node)->base_color, 1, 0, 0);
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        IMPORT_TEST(phong_materials_become_physical_ones),
        IMPORT_TEST(textures_are_found_and_start_at_the_top),
        IMPORT_TEST(materials_outside_the_folder_need_the_option),
        IMPORT_TEST(missing_normals_are_smooth_except_at_sharp_edges),
        IMPORT_TEST(stl_with_no_name_is_recognised_and_drawn_flat),
        IMPORT_TEST(a_ply_with_no_faces_is_a_coloured_point_cloud),
        IMPORT_TEST(collada_gives_its_units_and_up_axis_unless_overruled),
        IMPORT_TEST(bad_files_are_errors_that_name_the_file),
        IMPORT_TEST(a_ply_file_cannot_claim_rows_that_it_lacks),
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
        IMPORT_TEST(a_false_count_takes_little_memory),
        IMPORT_TEST(another_file_brings_its_own_memory),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
