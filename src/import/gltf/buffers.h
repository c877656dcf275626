// Bytes: URIs, buffers, and buffer views with their meshopt compression.
#pragma once

#include "import/gltf/document.h"

bool uri_is_data(const char *uri);

// The bytes of a data URI, or of the file that a URI names. They are in `blob`, which the caller
// releases.
bool uri_read(gltf_document *file, const char *uri, const void **blob, byte_span *bytes);

// The bytes last as long as the document.
bool view_read(gltf_document *file, uint32_t index, byte_span *bytes);
