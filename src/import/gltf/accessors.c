#include "import/gltf/accessors.h"

#include "base/limits.h"
#include "base/text.h"
#include "base/vector.h"
#include "import/gltf/buffers.h"

static uint32_t component_size(component_type type) {
    static const uint8_t sizes[] = {1, 1, 2, 2, 4, 4, 4};
    return sizes[type - COMPONENT_I8];
}

static bool read_component_type(gltf_document *file, const json_t *object, component_type *type) {
    uint32_t number = 0;
    if (!gltf_size(file, object, "componentType", &number)) {
        return false;
    }
    *type = (component_type)number;
    return (number >= COMPONENT_I8 && number <= COMPONENT_F32) ||
           FAIL_FILE(file, "its componentType is %u, and must be from 5120 to 5126", number);
}

// Nothing that is drawn uses MAT2 or MAT3.
static bool read_width(gltf_document *file, const json_t *object, uint32_t *width) {
    static const char *const types[] = {"SCALAR", "VEC2", "VEC3", "VEC4"};
    for (uint32_t i = 0; i < COUNT_OF(types); i++) {
        if (gltf_is(object, "type", types[i])) {
            *width = i + 1;
            return true;
        }
    }
    *width = 16;
    return gltf_is(object, "type", "MAT4") ||
           FAIL_FILE(file, "its type must be SCALAR, VEC2, VEC3, VEC4 or MAT4");
}

// Finds `count` elements of `size` bytes in the view that `object` names. With no `stride` they are
// tightly packed.
static bool locate(gltf_document *file, const json_t *object, uint32_t count, uint32_t size,
                   const uint8_t **bytes, size_t *stride) {
    uint32_t index = 0;
    uint32_t offset = 0;
    uint32_t step = 0;
    byte_span view = {0};
    if (!gltf_index(file, gltf_find(object, "bufferView"), GLTF_VIEWS, &index) ||
        !gltf_size(file, object, "byteOffset", &offset) || !view_read(file, index, &view) ||
        (stride && !gltf_size(file, gltf_at(file, GLTF_VIEWS, index), "byteStride", &step))) {
        return false;
    }
    if (step != 0 && step < size) {
        return FAIL_FILE(file, "its elements have %u bytes, more than its view's stride of %u",
                         size, step);
    }
    step = MAX(step, size);
    uint64_t end = offset + (count > 0 ? (uint64_t)(count - 1) * step + size : 0);
    if (end > view.size) {
        return FAIL_FILE(file, "it ends at byte %s, past its buffer view (%s bytes)",
                         text_of_count(end).text, text_of_count(view.size).text);
    }
    *bytes = view.at + offset;
    if (stride) {
        *stride = step;
    }
    return true;
}

static uint32_t load_unsigned(const uint8_t *bytes, component_type type) {
    uint16_t half = 0;
    uint32_t whole = 0;
    switch (component_size(type)) {
    case 1:
        return *bytes;
    case 2:
        memcpy(&half, bytes, sizeof half);
        return half;
    default:
        memcpy(&whole, bytes, sizeof whole);
        return whole;
    }
}

static uint32_t sparse_index(const accessor *source, uint32_t entry) {
    component_type type = source->sparse_index_type;
    return load_unsigned(source->sparse_indices + (size_t)entry * component_size(type), type);
}

static bool open_sparse(gltf_document *file, const json_t *sparse, accessor *result) {
    const json_t *indices = gltf_find(sparse, "indices");
    if (!gltf_size(file, sparse, "count", &result->sparse_count) ||
        !read_component_type(file, indices, &result->sparse_index_type) ||
        !locate(file, indices, result->sparse_count, component_size(result->sparse_index_type),
                &result->sparse_indices, NULL) ||
        !locate(file, gltf_find(sparse, "values"), result->sparse_count,
                result->width * component_size(result->type), &result->sparse_values, NULL) ||
        !importer_spend(file->job, result->sparse_count, sizeof(uint32_t))) {
        return false;
    }
    if (result->sparse_index_type == COMPONENT_F32) {
        return FAIL_FILE(file, "its indices must be whole numbers");
    }
    for (uint32_t i = 0; i < result->sparse_count; i++) {
        if (sparse_index(result, i) >= result->count) {
            return FAIL_FILE(file, "entry %u replaces element %u, and there are only %u", i,
                             sparse_index(result, i), result->count);
        }
    }
    return true;
}

static bool open_object(gltf_document *file, const json_t *object, accessor *result) {
    result->normalized = json_is_true(gltf_find(object, "normalized"));
    if (!gltf_size(file, object, "count", &result->count) ||
        !read_component_type(file, object, &result->type) ||
        !read_width(file, object, &result->width)) {
        return false;
    }
    if (gltf_find(object, "bufferView") &&
        !locate(file, object, result->count, result->width * component_size(result->type),
                &result->bytes, &result->stride)) {
        return false;
    }
    if ((uint64_t)result->count * result->width > LIMIT_INDICES) {
        return FAIL(file->error, DIO_PAST_LIMIT, "it has %s numbers, and the limit is %s",
                    text_of_count((uint64_t)result->count * result->width).text,
                    text_of_count(LIMIT_INDICES).text);
    }
    const json_t *sparse = gltf_find(object, "sparse");
    return !sparse || open_sparse(file, sparse, result) || FAIL_AT(file->error, "sparse");
}

bool accessor_open(gltf_document *file, const json_t *reference, accessor *result) {
    *result = (accessor){0};
    return gltf_index(file, reference, GLTF_ACCESSORS, &result->index) &&
           (open_object(file, gltf_at(file, GLTF_ACCESSORS, result->index), result) ||
            FAIL_AT(file->error, "accessor %u", result->index));
}

bool accessor_expect(gltf_document *file, const accessor *source, uint32_t least, uint32_t most) {
    return (source->width >= least && source->width <= most) ||
           FAIL_FILE(file, "accessor %u has %u numbers in each element, and needs %u",
                     source->index, source->width, source->width < least ? least : most);
}

// `largest` is the value that normalising makes 1.
#define CONVERT_AS(type, largest)                                                                  \
    for (size_t i = 0; i < count; i++) {                                                           \
        for (size_t k = 0; k < components; k++) {                                                  \
            type value;                                                                            \
            memcpy(&value, bytes + i * stride + k * sizeof value, sizeof value);                   \
            rows[i * width + k] =                                                                  \
                source->normalized ? MAX((float)value / (largest), -1.0f) : (float)value;          \
        }                                                                                          \
    }

static void convert(const accessor *source, const uint8_t *bytes, size_t stride, size_t count,
                    float *rows, size_t width) {
    size_t components = MIN(source->width, width);
    switch (source->type) {
    case COMPONENT_I8:
        CONVERT_AS(int8_t, 127.0f)
        break;
    case COMPONENT_U8:
        CONVERT_AS(uint8_t, 255.0f)
        break;
    case COMPONENT_I16:
        CONVERT_AS(int16_t, 32767.0f)
        break;
    case COMPONENT_U16:
        CONVERT_AS(uint16_t, 65535.0f)
        break;
    case COMPONENT_I32:
        CONVERT_AS(int32_t, (float)INT32_MAX)
        break;
    case COMPONENT_U32:
        CONVERT_AS(uint32_t, (float)UINT32_MAX)
        break;
    case COMPONENT_F32:
        if (components == width && stride == width * sizeof(float)) {
            memcpy(rows, bytes, count * stride);
            break;
        }
        for (size_t i = 0; i < count; i++) {
            memcpy(rows + i * width, bytes + i * stride, components * sizeof(float));
        }
        break;
    }
}

static bool keep_finite(float *values, size_t count) {
    uint32_t bad = 0;
    for (size_t i = 0; i < count; i++) {
        bad |= !isfinite(values[i]);
    }
    for (size_t i = 0; bad && i < count; i++) {
        values[i] = isfinite(values[i]) ? values[i] : 0;
    }
    return !bad;
}

bool accessor_copy_floats(const accessor *source, uint32_t first, uint32_t count, float *rows,
                          uint32_t width) {
    static const uint8_t zeros[16 * sizeof(float)];
    const uint8_t *bytes = source->bytes ? source->bytes + first * source->stride : zeros;
    convert(source, bytes, source->bytes ? source->stride : 0, count, rows, width);
    size_t size = (size_t)source->width * component_size(source->type);
    for (uint32_t i = 0; i < source->sparse_count; i++) {
        size_t row = sparse_index(source, i) - first;
        if (row < count) {
            convert(source, source->sparse_values + i * size, size, 1, rows + row * width, width);
        }
    }
    return source->type != COMPONENT_F32 || keep_finite(rows, (size_t)count * width);
}

void accessor_copy_indices(const accessor *source, uint32_t *indices) {
    for (size_t i = 0; i < source->count; i++) {
        indices[i] =
            source->bytes ? load_unsigned(source->bytes + i * source->stride, source->type) : 0;
    }
    for (size_t i = 0; i < source->sparse_count; i++) {
        indices[sparse_index(source, (uint32_t)i)] =
            load_unsigned(source->sparse_values + i * component_size(source->type), source->type);
    }
}

float *accessor_read_floats(gltf_document *file, const json_t *reference, uint32_t width,
                            arena *memory, uint32_t *count) {
    accessor source;
    if (!accessor_open(file, reference, &source) ||
        (width != 0 && !accessor_expect(file, &source, width, width))) {
        return NULL;
    }
    *count = source.count * source.width;
    float *values = IMPORTER_NEW(file->job, memory, float, *count);
    if (values && !accessor_copy_floats(&source, 0, source.count, values, source.width)) {
        error_set(file->error, DIO_BAD_FILE, "accessor %u holds a NaN or an infinity",
                  source.index);
        return NULL;
    }
    return values;
}
