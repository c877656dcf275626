#include "import/gltf/buffers.h"

#include <meshoptimizer.h>

#include "base/text.h"

// A buffer's stated length is not needed: views are checked against the bytes that there are.
static bool read_buffer(gltf_document *file, uint32_t index) {
    byte_span *bytes = &file->buffers[index];
    const char *uri = json_string_value(gltf_find(gltf_at(file, GLTF_BUFFERS, index), "uri"));
    if (!uri) {
        *bytes = index == 0 ? file->binary_chunk : (byte_span){0};
        return bytes->at ||
               FAIL_FILE(file, "it has no URI, and is not the binary chunk of a .glb file");
    }
    return (ARRAY_PUSH(file->blobs, NULL) || FAIL_MEMORY(file->error)) &&
           uri_read(file, uri, &file->blobs.at[file->blobs.count - 1], bytes);
}

// The part of a buffer that a view, or its compression, names.
static bool read_range(gltf_document *file, const json_t *view, byte_span *bytes) {
    uint32_t index = 0;
    uint32_t offset = 0;
    uint32_t length = 0;
    if (!gltf_index(file, gltf_find(view, "buffer"), GLTF_BUFFERS, &index) ||
        !gltf_size(file, view, "byteOffset", &offset) ||
        !gltf_size(file, view, "byteLength", &length)) {
        return false;
    }
    const byte_span *buffer = &file->buffers[index];
    if (!buffer->at && !read_buffer(file, index)) {
        return FAIL_AT(file->error, "buffer %u", index);
    }
    uint64_t end = (uint64_t)offset + length;
    if (end > buffer->size) {
        return FAIL_FILE(file, "it ends at byte %s, past buffer %u (%s bytes)",
                         text_of_count(end).text, index, text_of_count(buffer->size).text);
    }
    *bytes = (byte_span){buffer->at + offset, length};
    return true;
}

typedef int meshopt_decoder(void *, size_t count, size_t stride, const unsigned char *,
                            size_t size);

// NULL unless the mode takes that layout, which the library only asserts.
static meshopt_decoder *find_decoder(const json_t *compression, uint32_t count, uint32_t stride) {
    bool holds_indices = stride == 2 || stride == 4;
    if (gltf_is(compression, "mode", "ATTRIBUTES")) {
        return stride > 0 && stride <= 256 && stride % 4 == 0 ? meshopt_decodeVertexBuffer : NULL;
    }
    if (gltf_is(compression, "mode", "TRIANGLES")) {
        return holds_indices && count % 3 == 0 ? meshopt_decodeIndexBuffer : NULL;
    }
    return gltf_is(compression, "mode", "INDICES") && holds_indices ? meshopt_decodeIndexSequence
                                                                    : NULL;
}

static bool undo_filter(gltf_document *file, const json_t *compression, void *bytes, uint32_t count,
                        uint32_t stride) {
    const char *filter = json_string_value(gltf_find(compression, "filter"));
    if (!filter || strcmp(filter, "NONE") == 0) {
        return true;
    }
    if (strcmp(filter, "OCTAHEDRAL") == 0 && (stride == 4 || stride == 8)) {
        meshopt_decodeFilterOct(bytes, count, stride);
    } else if (strcmp(filter, "QUATERNION") == 0 && stride == 8) {
        meshopt_decodeFilterQuat(bytes, count, stride);
    } else if (strcmp(filter, "EXPONENTIAL") == 0 && stride % 4 == 0) {
        meshopt_decodeFilterExp(bytes, count, stride);
#if MESHOPTIMIZER_VERSION >= 1000
    } else if (strcmp(filter, "COLOR") == 0 && (stride == 4 || stride == 8)) {
        meshopt_decodeFilterColor(bytes, count, stride);
#endif
    } else {
        return FAIL(file->error, DIO_UNSUPPORTED,
                    "the meshopt filter %.40s with a stride of %u cannot be undone", filter,
                    stride);
    }
    return true;
}

static bool decompress(gltf_document *file, const json_t *compression, byte_span *bytes) {
    byte_span packed = {0};
    uint32_t count = 0;
    uint32_t stride = 0;
    if (!read_range(file, compression, &packed) || !gltf_size(file, compression, "count", &count) ||
        !gltf_size(file, compression, "byteStride", &stride)) {
        return false;
    }
    meshopt_decoder *decode = find_decoder(compression, count, stride);
    if (!decode) {
        return FAIL_FILE(file,
                         "its meshopt mode is unknown, or cannot hold %u elements of %u bytes",
                         count, stride);
    }
    uint8_t *unpacked = importer_allocate(file->job, &file->memory, count, stride);
    if (!unpacked) {
        return false;
    }
    if (decode(unpacked, count, stride, packed.at, packed.size) != 0) {
        return FAIL_FILE(file, "its meshopt data is damaged, or newer than this meshoptimizer");
    }
    *bytes = (byte_span){unpacked, (size_t)count * stride};
    return undo_filter(file, compression, unpacked, count, stride);
}

bool view_read(gltf_document *file, uint32_t index, byte_span *bytes) {
    if (file->views[index].at) {
        *bytes = file->views[index];
        return true;
    }
    const json_t *view = gltf_at(file, GLTF_VIEWS, index);
    const json_t *compression = gltf_find(view, "extensions/KHR_meshopt_compression");
    compression = compression ? compression : gltf_find(view, "extensions/EXT_meshopt_compression");
    if (!(compression ? decompress(file, compression, bytes) : read_range(file, view, bytes))) {
        return FAIL_AT(file->error, "buffer view %u", index);
    }
    file->views[index] = *bytes;
    return true;
}
