// The scene's rules for layers, fonts and updates of textures.
#include <stdlib.h>

#include "base/blob.h"
#include "base/os/companion.h"
#include "base/os/file.h"
#include "scene/layers.h"
#include "scene/stage.h"
#include "scene/texels.h"

enum {
    SIDE = 32
};

static dio_texture add_canvas(stage *set) {
    return dio_add_texture(set->batch, &(dio_texture_data){DIO_TEXTURE_FORMAT_CANVAS, SIDE, SIDE});
}

static void set_layer(stage *set, dio_key key, int32_t order, dio_layer layer) {
    dio_set_layers(set->batch, key, &(dio_layer_list){1, &layer, order});
}

static void put_texel(stage *set, dio_texture texture, uint32_t x, uint32_t y, uint32_t texel) {
    dio_update_texture(set->batch, texture,
                       &(dio_texture_update){x, y, 1, 1, 4, (uint8_t *)&texel});
}

static void assert_refused_whole(stage *set, dio_code code, const char *words) {
    size_t size = 0;
    void *before = stage_snapshot(set->state, &size);
    stage_assert_refused(set, code, words);
    stage_assert_snapshot(set->state, before, size);
    free(before);
}

static void a_canvas_is_not_drawn_into_itself(void **fixture) {
    stage *set = *fixture;
    dio_texture a = add_canvas(set);
    dio_texture b = add_canvas(set);
    set_layer(set, 1, 0, (dio_layer){a, .overlay = b});
    stage_commit(set);
    put_texel(set, a, 0, 0, 1);
    set_layer(set, 1, 0, (dio_layer){a, .sprite_count = 1, .sprites = &(dio_sprite){a}});
    assert_refused_whole(set, DIO_CYCLE, "is drawn into itself");
    set_layer(set, 2, 0, (dio_layer){b, .packed = {.shared = {a}}});
    assert_refused_whole(set, DIO_CYCLE, "by way of another canvas");
    assert_int_equal(scene_layers_of(set->state).count, 1);

    set_layer(set, 2, 0, (dio_layer){b, .overlay = a}); // It is the batch's outcome that counts.
    dio_remove(set->batch, 1);
    stage_commit(set);
}

static void bad_text_and_broken_fonts_are_refused(void **fixture) {
    stage *set = *fixture;
    set_layer(set, 1, 0, (dio_layer){.text_count = 1, .texts = &(dio_text){"ab\xC3("}});
    assert_refused_whole(set, DIO_BAD_VALUE, "texts[0]: string is not UTF-8 at byte 2");
    dio_add_font(set->batch, &(dio_font_data){16, (const uint8_t *)"just some letters", "a.ttf"});
    assert_refused_whole(set, DIO_BAD_FILE, "a.ttf: it is not a TrueType or OpenType font");
    char path[PATH_MAX];
    assert_true(companion_find("sans.ttf", path));
    const uint8_t *file = file_read(path, NULL);
    dio_add_font(set->batch, &(dio_font_data){(uint32_t)blob_size(file) / 2, file});
    assert_refused_whole(set, DIO_BAD_FILE, "cut short");
    blob_release(file);
    dio_add_font(set->batch, &(dio_font_data){12, (uint8_t[12]){0, 1}});
    assert_refused_whole(set, DIO_BAD_FILE, "damaged");
}

static void an_update_must_fit_its_texture(void **fixture) {
    stage *set = *fixture;
    dio_texture canvas = add_canvas(set);
    stage_commit(set);
    put_texel(set, canvas, 0, 0, 1);
    put_texel(set, canvas, 0, SIDE, 1);
    assert_refused_whole(set, DIO_BAD_VALUE, "do not fit");
    dio_update_texture(set->batch, canvas, &(dio_texture_update){0, 0, 0, 1, 4, (uint8_t[4]){0}});
    assert_refused_whole(set, DIO_BAD_VALUE, "32 by 1 texels of rgba8 take 128");
    put_texel(set, (dio_texture){77}, 0, 0, 1);
    assert_refused_whole(set, DIO_BAD_KEY, "must name a texture");
}

static void updates_survive_in_a_snapshot_that_stays_small(void **fixture) {
    stage *set = *fixture;
    dio_texture canvas = add_canvas(set);
    uint32_t expected[SIDE * SIDE] = {0};
    uint64_t seed = 1;
    for (int i = 0; i < 1000; i++) {
        uint32_t at = random_below(&seed, SIDE * SIDE);
        expected[at] = (uint32_t)random_next(&seed);
        put_texel(set, canvas, at % SIDE, at / SIDE, expected[at]);
        stage_commit(set);
    }
    size_t size = 0;
    void *bytes = stage_snapshot(set->state, &size);
    assert_true(size < 2 * sizeof expected);
    assert_true(dio_batch_decode(set->batch, bytes, size, NULL));
    stage_commit(set);
    free(bytes);
    uint32_t slot = scene_slot_of(set->state, canvas.id);
    dio_texture_data *texels = texels_unpack(scene_texture_at(set->state, slot), NULL);
    for (const scene_patch *patch = scene_patches(set->state, slot); patch; patch = patch->next) {
        texels_update(texels, patch->update);
    }
    assert_memory_equal(texels->bytes, expected, sizeof expected);
    blob_release(texels);

    put_texel(set, canvas, 0, 0, 1);
    dio_set_texture(set->batch, canvas, &(dio_texture_data){DIO_TEXTURE_FORMAT_CANVAS, 1, 1});
    stage_commit(set);
    assert_null(scene_patches(set->state, slot));
}

static void lists_are_ordered_and_hold_what_they_name(void **fixture) {
    stage *set = *fixture;
    dio_texture canvas = add_canvas(set);
    set_layer(set, 1, 5, (dio_layer){.overlay = canvas});
    set_layer(set, 2, 0, (dio_layer){0});
    set_layer(set, 3, 0, (dio_layer){0});
    set_layer(set, 4, 9, (dio_layer){.under = true});
    dio_release_texture(set->batch, canvas);
    stage_commit(set);
    static const dio_key ORDER[] = {4, 2, 3, 1};
    for (int i = 0; i < 4; i++) {
        assert_int_equal(scene_layers_of(set->state).at[i].key, ORDER[i]);
    }
    assert_true(stage_has(set, canvas.id));
    dio_remove(set->batch, 1);
    stage_commit(set);
    assert_false(stage_has(set, canvas.id));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(a_canvas_is_not_drawn_into_itself),
        STAGE_TEST(bad_text_and_broken_fonts_are_refused),
        STAGE_TEST(an_update_must_fit_its_texture),
        STAGE_TEST(updates_survive_in_a_snapshot_that_stays_small),
        STAGE_TEST(lists_are_ordered_and_hold_what_they_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
