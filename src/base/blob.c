#include "base/blob.h"

#include <stdalign.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>

#include "base/os/pages.h"

typedef struct blob_header {
    alignas(max_align_t) atomic_size_t references;
    size_t size;
} blob_header;

static blob_header *header_of(const void *blob) {
    return (blob_header *)blob - 1;
}

void *blob_new(size_t size) {
    blob_header *header = size < SIZE_MAX / 2 ? malloc(sizeof *header + size) : NULL;
    if (!header) {
        return NULL;
    }
    pages_prefer_huge(header, size);
    atomic_init(&header->references, 1);
    header->size = size;
    return header + 1;
}

const void *blob_retain(const void *blob) {
    if (blob) {
        atomic_fetch_add_explicit(&header_of(blob)->references, 1, memory_order_relaxed);
    }
    return blob;
}

void blob_release(const void *blob) {
    if (blob && atomic_fetch_sub(&header_of(blob)->references, 1) == 1) {
        free(header_of(blob));
    }
}

size_t blob_size(const void *blob) {
    return blob ? header_of(blob)->size : 0;
}
