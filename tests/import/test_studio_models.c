// Half-Life's studio models and sprites, made on the spot and from the corpus.
#include <math.h>

#include "import/studio_files.h"

static written_bytes file;

static bool import_model(imported *result) {
    return import_bytes(result, folder_path(result, "test.mdl"), file.at, END);
}

static void vertices_follow_their_bones_and_face_outwards(void **state) {
    write_studio_model(&file, 0);
    import_model(*state);
    const dio_mesh_data *mesh = mesh_of(*state, 2);
    ASSERT_FLOATS(mesh->positions, 0, 1, -1, 0, 2, -1, -1, 1, -1);
    ASSERT_FLOATS(mesh->normals, 0, 0, -1);
    ASSERT_FLOATS(mesh->uvs, 0, 1, 0, 0, 1, 1);
    assert_int_equal(mesh->joints[0], 1);
    assert_int_equal(mesh->index_count, 12);
    for (const uint32_t *at = mesh->indices; at < mesh->indices + 12; at += 3) {
        const float *a = mesh->positions + (size_t)3 * at[0];
        const float *b = mesh->positions + (size_t)3 * at[1];
        const float *c = mesh->positions + (size_t)3 * at[2];
        assert_near((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]), -1, 1e-4);
    }
}

static void a_sequence_holds_the_last_value_of_each_run(void **state) {
    imported *result = *state;
    write_studio_model(&file, 0);
    assert_ok(import_model(result), result->error);
    assert_string_equal(result->model->clips[0].name, "rise");
    assert_near(result->model->clips[0].duration, 0.3, 1e-6);
    const dio_clip_data *clip = record_of(result, OP_SET_CLIP, result->model->clips[0].clip.id);
    assert_int_equal(clip->channels[2].target, dio_model_find(result->model, "arm"));
    ASSERT_FLOATS(clip->channels[2].values, 0, 1, 0, 0, 2, 0, 0, 2, 0, 0, 3, 0);
    ASSERT_FLOATS(clip->channels[3].values, 0, M_SQRT1_2, 0, M_SQRT1_2);
}

static void a_sequence_plays_whatever_its_name(void **state) {
    imported *result = *state;
    write_studio_model(&file, 0);
    put_name_at(&file, SEQUENCE, "none");
    assert_ok(import_model(result), result->error);
    assert_string_equal(result->model->clips[0].name, "none");
    assert_true(result->model->clips[0].playback);
}

static void variants_choose_skins_and_body_parts(void **state) {
    imported *result = *state;
    write_studio_model(&file, 64);
    import_model(result);
    assert_int_equal(material_of(result, 2)->blend, DIO_BLEND_OPAQUE);
    result->options.variant = "skin=1,hat=0";
    import_model(result);
    assert_int_equal(material_of(result, 2)->blend, DIO_BLEND_MASK);
    const dio_texture_data *texture =
        record_of(result, OP_SET_TEXTURE, material_of(result, 2)->base_color_map.texture.id);
    assert_memory_equal(texture->bytes, ((uint8_t[]){10, 20, 30, 255, 40, 50, 60, 255}), 8);
    assert_int_equal(texture->bytes[11], 0);
    result->options.variant = "hat=1";
    import_model(result);
    assert_int_equal(instance_of(result, 2)->mesh.id, 0);
    result->options.variant = "hat=2";
    import_model(result);
    assert_refused(result, DIO_BAD_ARGUMENT, "\"hat=1\"");
}

static void textures_may_be_chrome_or_additive(void **state) {
    imported *result = *state;
    result->options.variant = "skin=1";
    write_studio_model(&file, 2 | 32);
    import_model(result);
    assert_true(material_of(result, 2)->reflected_uvs);
    assert_int_equal(material_of(result, 2)->blend, DIO_BLEND_ADD);
}

static void textures_and_sequences_may_lie_in_other_files(void **state) {
    imported *result = *state;
    write_studio_model(&file, 0);
    PUT_AT(&file, 180, uint32_t, 0);
    PUT_AT(&file, SEQUENCE + 156, uint32_t, 1);
    assert_ok(import_model(result), result->error);
    assert_int_equal(result->warning_count, 2);
    assert_mentions(result->warning, "01.mdl is missing");
    assert_int_equal(result->model->clip_count, 0);

    PUT_AT(&file, 180, uint32_t, 2);
    folder_write(result, "TESTt.MDL", file.at, END);
    put_name_at(&file, 0, "IDSQ\x0A");
    folder_write(result, "Test01.mdl", file.at, END);
    put_name_at(&file, 0, "IDST\x0A");
    PUT_AT(&file, 180, uint32_t, 0);
    assert_ok(import_model(result), result->error);
    assert_int_equal(result->warning_count, 0);
    assert_int_equal(result->model->clip_count, 1);
}

static void damage_is_reported_with_its_place(void **state) {
    static const struct {
        size_t offset;
        const char *words;
    } cases[] = {
        {140, "30,583 bones at byte 244 end past the file"},
        {BONES + 112 + 32, "bone 1: its parent is bone 30583"},
        {TEXTURES + 68, "texture 0: it is 30583 by 2"},
        {SKINS, "the skin names texture 30583"},
        {MESH + 4, "body part 0: model 0: mesh 0: its triangles run past"},
        {RUNS + 2, "it names vertex 30583, and there are 4"},
        {VERTEX_BONES, "vertex 0 names bone 119"},
        {TRACKS + 16, "sequence 0: the frames of bone 1"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_studio_model(&file, 0);
        memset(file.at + cases[i].offset, 0x77, 2);
        import_model(*state);
        assert_refused(*state, DIO_BAD_FILE, cases[i].words);
    }
}

static void cut_or_randomly_damaged_models_load_or_are_refused(void **state) {
    imported *result = *state;
    for (size_t size = 4; size < END; size += 13) {
        write_studio_model(&file, 0);
        import_bytes(result, "test.mdl", file.at, size);
        assert_refused(result, DIO_BAD_FILE, "test.mdl: ");
    }
    uint32_t refused = 0;
    for (uint64_t round = 0; round < 600; round++) {
        uint64_t seed = round;
        write_studio_model(&file, 0);
        for (int i = 0; i < 6; i++) {
            file.at[4 + random_below(&seed, TEXELS)] = (uint8_t)random_next(&seed);
        }
        refused += !import_model(result);
    }
    assert_true(refused > 100 && refused < 550);
}

static void the_corpus_models_load_and_play_one_sequence(void **state) {
    imported *result = *state;
    assert_ok(import_path(result, corpus_path("goldsrc/models/man.mdl")), result->error);
    assert_int_equal(result->warning_count, 0);
    assert_ok(import_path(result, corpus_path("goldsrc/models/fox.mdl")), result->error);
    assert_int_equal(result->model->clip_count, 3);
    assert_int_equal(result->model->triangle_count, 576);
    assert_int_equal(operation_count(result, OP_PLAY), 1);
    import_path(result, corpus_path("goldsrc/models/manT.mdl"));
    assert_refused(result, DIO_BAD_FILE, "without the T");
}

// Two frames of 2 by 1, with the colours 64 and 255. Colour i is i, 0, 255 - i.
static size_t write_sprite(uint32_t paint) {
    put_name_at(&file, 0, "IDSP");
    PUT_AT(&file, 4, uint32_t, 2, 2, paint, 0, 2, 1, 2, 0, 0);
    PUT(&file, uint16_t, 256);
    for (int i = 0; i < 256; i++) {
        PUT(&file, uint8_t, i, 0, 255 - i);
    }
    for (int frame = 0; frame < 2; frame++) {
        PUT(&file, int32_t, 0, -1, 1, 2, 1);
        PUT(&file, uint8_t, 64, 255);
    }
    return file.size;
}

static void sprites_are_painted_in_four_ways(void **state) {
    static const struct {
        dio_blend blend;
        uint8_t first[4], second_alpha;
    } paints[] = {
        {DIO_BLEND_OPAQUE, {64, 0, 191, 255}, 255},
        {DIO_BLEND_ADD, {64, 0, 191, 255}, 255},
        {DIO_BLEND_OVER, {255, 0, 0, 64}, 255},
        {DIO_BLEND_MASK, {64, 0, 191, 255}, 0},
    };
    for (uint32_t paint = 0; paint < COUNT_OF(paints); paint++) {
        import_bytes(*state, "test.spr", file.at, write_sprite(paint));
        const dio_material_data *material = material_of(*state, 0);
        const dio_texture_data *texture =
            record_of(*state, OP_SET_TEXTURE, material->base_color_map.texture.id);
        assert_int_equal(instance_of(*state, 0)->facing, DIO_FACING_CAMERA);
        assert_int_equal(material->frame_count, 2);
        assert_int_equal(material->blend, paints[paint].blend);
        assert_memory_equal(texture->bytes, paints[paint].first, 4);
        assert_int_equal(texture->bytes[7], paints[paint].second_alpha);
    }
}

static void a_cut_or_unknown_sprite_is_refused(void **state) {
    import_bytes(*state, "test.spr", file.at, write_sprite(4));
    assert_refused(*state, DIO_BAD_FILE, "texture format is 4");
    for (size_t size = write_sprite(0) - 1; size > 8; size -= 5) {
        import_bytes(*state, "test.spr", file.at, size);
        assert_refused(*state, DIO_BAD_FILE, "test.spr: ");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IMPORT_TEST(vertices_follow_their_bones_and_face_outwards),
        IMPORT_TEST(a_sequence_holds_the_last_value_of_each_run),
        IMPORT_TEST(a_sequence_plays_whatever_its_name),
        IMPORT_TEST(variants_choose_skins_and_body_parts),
        IMPORT_TEST(textures_may_be_chrome_or_additive),
        IMPORT_TEST(textures_and_sequences_may_lie_in_other_files),
        IMPORT_TEST(damage_is_reported_with_its_place),
        IMPORT_TEST(cut_or_randomly_damaged_models_load_or_are_refused),
        IMPORT_TEST(sprites_are_painted_in_four_ways),
        IMPORT_TEST(a_cut_or_unknown_sprite_is_refused),
        IMPORT_TEST(the_corpus_models_load_and_play_one_sequence),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
