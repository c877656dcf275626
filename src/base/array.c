#include "base/array.h"

#include <string.h>

bool array_grow(void *pointer_to_elements, size_t *capacity, size_t wanted, size_t size) {
    size_t grown = *capacity + *capacity / 2 + 8;
    grown = grown > wanted ? grown : wanted;
    void *elements = NULL;
    memcpy((void *)&elements, pointer_to_elements, sizeof elements);
    elements = reallocarray(elements, grown, size);
    if (!elements) {
        return false;
    }
    memcpy(pointer_to_elements, (void *)&elements, sizeof elements);
    *capacity = grown;
    return true;
}

bool array_set_count(void *elements, size_t *count, size_t wanted, size_t size) {
    if (wanted > *count) {
        memset((char *)elements + *count * size, 0, (wanted - *count) * size);
    }
    *count = wanted;
    return true;
}
