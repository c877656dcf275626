#include "stream/random_record.h"

#include "base/arena.h"
#include "base/array.h"
#include "base/vector.h"
#include "support/test.h"

// NOLINTBEGIN(misc-no-recursion): it goes only as deep as the schema's records nest.

// Every array is this long, which suits triangles, and keyframes of a position.
enum {
    LENGTH = 3
};

static void fill_record(const record_type *type, uint8_t *record, arena *memory, uint64_t *seed);

static void fill_value(const record_field *field, uint8_t *value, arena *memory, uint64_t *seed) {
    static const char *const names[] = {NULL, "walk", "走る", "\xF0\x9F\x99\x82"};
    float low = field->has_range ? (float)field->low : -100;
    float high = field->has_range ? (float)MIN(field->high, 100) : 100;
    uint64_t bits = 1 + (random_next(seed) >> 2);
    if (field->record) {
        fill_record(field->record, value, memory, seed);
    } else if (field->kind == FIELD_STRING) {
        *(const char **)value = names[random_below(seed, COUNT_OF(names))];
    } else if (field->kind == FIELD_F32) {
        *(float *)value = random_between(seed, low, high);
    } else if (field->kind == FIELD_F64) {
        *(double *)value = random_between(seed, low, high) / 3.0;
    } else if (field->kind == FIELD_BOOL) {
        *value = bits & 1;
    } else if (field->members) {
        *(uint32_t *)value = random_below(seed, field->members->count);
    } else if (field->has_range) {
        int32_t whole = field->high_is_limit ? LENGTH : (int32_t)random_between(seed, low, high);
        memcpy(value, &whole, field->size / field->width);
    } else {
        memcpy(value, &bits, field->size / field->width);
    }
}

static void fill_record(const record_type *type, uint8_t *record, arena *memory, uint64_t *seed) {
    memcpy(record, type->defaults, type->size);
    for (uint32_t i = 0; i < type->field_count; i++) {
        const record_field *field = &type->fields[i];
        size_t count = field->width;
        uint8_t *values = record + field->offset;
        if (!field->needed && !field->high_is_limit && random_below(seed, 4) == 0) {
            continue;
        }
        if (field->is_array) {
            count *= LENGTH;
            values = arena_alloc(memory, LENGTH, field->size);
            field_set_pointer(field, record, values);
        }
        for (size_t j = 0; j < count; j++) {
            fill_value(field, values + j * field->size / field->width, memory, seed);
        }
    }
    for (uint32_t i = 0; i < type->field_count; i++) {
        const record_field *field = &type->fields[i];
        if (field->is_array && field_pointer(field, record)) {
            memcpy(record + field->count_offset, &(uint32_t){LENGTH}, sizeof(uint32_t));
        }
    }
}

// Random values seldom keep the rules that span several fields.
static void keep_rules(opcode code, void *record) {
    if (code == OP_SET_TEXTURE) {
        ((dio_texture_data *)record)->format = DIO_TEXTURE_FORMAT_FILE;
    } else if (code == OP_SET_LAYERS) {
        const dio_layer_list *list = record;
        for (int i = 0; i < LENGTH; i++) {
            dio_layer *layer = (dio_layer *)&list->layers[i];
            layer->canvas.id = 0;
            layer->columns.source.id |= 1;
            layer->port[2] = layer->port[3] = LENGTH;
        }
    } else if (code == OP_SET_MESH) {
        dio_mesh_data *mesh = record;
        static const uint32_t indices[LENGTH] = {2, 0, 1};
        mesh->indices = indices;
        for (int i = 0; mesh->parts && i < LENGTH; i++) {
            ((dio_part *)mesh->parts)[i].first = 0;
            ((dio_part *)mesh->parts)[i].count = LENGTH;
        }
    } else if (code == OP_SET_INSTANCE) {
        dio_instance *instance = record;
        instance->mesh.id *= instance->label % 3 == 0;
        instance->height_field.id *= instance->label % 3 == 1;
        instance->tubes.id *= instance->label % 3 == 2;
    } else if (code == OP_SET_SPLATS) {
        static const float harmonics[9 * LENGTH] = {0.5f, -2, [9 * LENGTH - 1] = 7};
        ((dio_splat_data *)record)->harmonic_count = COUNT_OF(harmonics);
        ((dio_splat_data *)record)->harmonics = harmonics;
    } else if (code == OP_SET_VOLUME) {
        uint32_t *sides = ((dio_volume_data *)record)->resolution;
        sides[0] = sides[2] = 1;
        sides[1] = LENGTH;
    } else if (code == OP_SET_BUFFER) {
        static const uint8_t texels[] = {1, 2, 3, 4, 5, 6, 7, 8};
        *(dio_buffer_data *)record = (dio_buffer_data){DIO_DATA_FORMAT_RGBA8, .size = {1, 2, 1},
                                                       .byte_count = 8, .bytes = texels};
    } else if (code == OP_SET_CLIP) {
        const dio_clip_data *clip = record;
        static const float times[LENGTH] = {0, 0.5f, 2};
        for (int i = 0; clip->channels && i < LENGTH; i++) {
            dio_channel *channel = (dio_channel *)&clip->channels[i];
            channel->field = channel->target ? "normal_map.rotation" : "fov";
            channel->times = times;
            channel->curve = DIO_CURVE_STEP;
        }
    }
}

static const int MOST_TRIES = 20000;

void add_random_operation(dio_batch *batch, uint64_t *seed) {
    opcode code = 0;
    while (!operation_types[code].name) {
        code = random_below(seed, OPCODE_COUNT);
    }
    const operation_type *type = &operation_types[code];
    uint64_t id = type->subject == SUBJECT_NONE ? 0 : 1 + (random_next(seed) >> 2);
    bool is_sound = false;
    for (int tries = 1; !is_sound; tries++) {
        arena memory = {0};
        uint8_t *record = type->record ? arena_alloc(&memory, 1, type->record->size) : NULL;
        if (record) {
            fill_record(type->record, record, &memory, seed);
            keep_rules(code, record);
        }
        dio_batch *attempt = batch_new_beside(batch);
        batch_add(attempt, code, id, record);
        dio_error error;
        is_sound = batch_is_sound(attempt, &error);
        if (!is_sound && tries == MOST_TRIES) {
            fail_msg("keep_rules needs a case for %s: %s", type->name, error.message);
        }
        if (is_sound) {
            batch_append(batch, attempt);
        } else {
            dio_batch_free(attempt);
        }
        arena_free(&memory);
    }
}

static void assert_same_record(const record_type *type, const void *a, const void *b) {
    for (uint32_t i = 0; i < type->field_count; i++) {
        const record_field *field = &type->fields[i];
        field_span left = field_elements(field, a);
        field_span right = field_elements(field, b);
        assert_int_equal(left.count, right.count);
        for (size_t j = 0; field->record && j < left.count; j++) {
            assert_same_record(field->record, left.at + j * field->size,
                               right.at + j * field->size);
        }
        if (field->kind == FIELD_STRING) {
            assert_string_equal(field_pointer(field, a), field_pointer(field, b));
        } else if (!field->record && left.count) {
            assert_memory_equal(left.at, right.at, left.count * field->size);
        }
    }
}

void assert_same_operations(const dio_batch *a, const dio_batch *b) {
    size_t count = 0;
    size_t other_count = 0;
    const operation *left = batch_operations(a, &count);
    const operation *right = batch_operations(b, &other_count);
    assert_int_equal(count, other_count);
    for (size_t i = 0; i < count; i++) {
        assert_int_equal(left[i].code, right[i].code);
        assert_int_equal(left[i].id, right[i].id);
        if (left[i].record) {
            assert_same_record(operation_types[left[i].code].record, left[i].record,
                               right[i].record);
        }
    }
}

// NOLINTEND(misc-no-recursion)
