#include <ctype.h>

#include "base/base64.h"
#include "base/blob.h"
#include "base/text.h"
#include "import/gltf/buffers.h"

static const char *skip_spaces(const char *text) {
    while (*text && (uint8_t)*text <= ' ') {
        text++;
    }
    return text;
}

bool uri_is_data(const char *uri) {
    return text_starts_in_any_case(skip_spaces(uri), "data:");
}

// The result is no longer than the text. A % that starts no escape stands for itself. Spaces at the
// ends, and tabs and line ends anywhere, are no part of a URI.
static size_t decode_percents(const char *text, uint8_t *result) {
    size_t size = 0;
    text = skip_spaces(text);
    const char *end = text + strlen(text);
    while (end > text && (uint8_t)end[-1] <= ' ') {
        end--;
    }
    while (text < end) {
        if (*text == '\t' || *text == '\n' || *text == '\r') {
            text++;
        } else if (text[0] == '%' && isxdigit((uint8_t)text[1]) && isxdigit((uint8_t)text[2])) {
            result[size++] = (uint8_t)strtol((char[]){text[1], text[2], 0}, NULL, 16);
            text += 3;
        } else {
            result[size++] = (uint8_t)*text++;
        }
    }
    return size;
}

static const void *read_data(gltf_document *file, const char *uri, size_t *size) {
    static const char marker[] = ";base64";
    const char *comma = strchr(uri, ',');
    if (!comma) {
        error_set(file->error, DIO_BAD_FILE, "its data URI has no comma before the data");
        return NULL;
    }
    uint8_t *bytes = blob_new(strlen(comma));
    if (!bytes) {
        (void)FAIL_MEMORY(file->error);
        return NULL;
    }
    *size = decode_percents(comma + 1, bytes);
    bool is_base64 = (size_t)(comma - uri) >= strlen(marker) &&
                     text_starts_in_any_case(comma - strlen(marker), marker);
    if (is_base64 && !base64_decode(bytes, size)) {
        error_set(file->error, DIO_BAD_FILE, "character %zu of its data URI is not base64", *size);
        blob_release(bytes);
        return NULL;
    }
    return bytes;
}

static const void *read_named_file(gltf_document *file, const char *uri) {
    char decoded[PATH_MAX];
    if (strlen(uri) >= sizeof decoded) {
        error_set(file->error, DIO_BAD_FILE, "its URI is too long for the name of a file");
        return NULL;
    }
    decoded[decode_percents(uri, (uint8_t *)decoded)] = 0;
    // Many writers leave names as they are, so "100%25.png" may mean itself.
    char path[PATH_MAX];
    bool is_literal = strcmp(decoded, uri) != 0 &&
                      !folder_resolve(&file->job->folder, decoded, path, NULL) &&
                      folder_resolve(&file->job->folder, uri, path, NULL);
    return importer_read_file(file->job, is_literal ? uri : decoded);
}

bool uri_read(gltf_document *file, const char *uri, const void **blob, byte_span *bytes) {
    if (uri_is_data(uri)) {
        *blob = read_data(file, uri, &bytes->size);
    } else {
        *blob = read_named_file(file, uri);
        bytes->size = blob_size(*blob);
    }
    bytes->at = *blob;
    return *blob != NULL;
}
