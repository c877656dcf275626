#include "import/studio/document.h"

#include <stdio.h>

#include "base/error.h"
#include "base/text.h"
#include "import/game/files.h"

bool studio_open_range(studio_document *document, reader file, const char *kind, uint32_t offset,
                       uint32_t count, uint32_t size, studio_table *table) {
    *table = (studio_table){reader_range(file, count ? offset : 0, count, size), count};
    if (table->records.failed) {
        return FAIL(document->job->error, DIO_BAD_FILE,
                    "%s %s at byte %s end past the file (%s bytes)", text_of_count(count).text,
                    kind, text_of_count(offset).text, text_of_count(file.size).text);
    }
    return importer_spend(document->job, count, size);
}

bool studio_open_table(studio_document *document, reader file, const char *kind, reader *place,
                       uint32_t size, studio_table *table) {
    uint32_t count = read_u32(place);
    return studio_open_range(document, file, kind, read_u32(place), count, size, table);
}

bool studio_open_header_table(studio_document *document, reader file, const char *kind,
                              uint32_t place, uint32_t size, studio_table *table) {
    reader header = reader_range(file, place, 2, sizeof(uint32_t));
    if (header.failed) {
        return FAIL(document->job->error, DIO_BAD_FILE,
                    "the file has %zu bytes, and its header needs %d", file.size, HEADER_BYTES);
    }
    return studio_open_table(document, file, kind, &header, size, table);
}

bool studio_open_companion(studio_document *document, const char *ending, const char *signature,
                           reader *file) {
    return game_find_companion(document->job, ending, file) && has_signature(*file, signature);
}

bool studio_read_vector(studio_document *document, reader *input, float values[3]) {
    for (int i = 0; i < 3; i++) {
        values[i] = read_f32(input);
    }
    return isfinite(values[0] + values[1] + values[2]) ||
           FAIL(document->job->error, DIO_BAD_FILE, "a number is not finite");
}

static bool list_holds(const char *list, const char *name) {
    size_t length = strlen(name);
    for (const char *at = list; at; at = strchr(at, ',') ? strchr(at, ',') + 1 : NULL) {
        if (strcspn(at, ",") == length && strncmp(at, name, length) == 0) {
            return true;
        }
    }
    return false;
}

bool studio_choose(studio_document *document, const char *group, uint32_t count, uint32_t *chosen) {
    importer *job = document->job;
    *chosen = 0;
    for (uint32_t i = 0; count > 1 && i < count; i++) {
        char text[80];
        snprintf(text, sizeof text, "%s=%u", group, i);
        const char *name = importer_keep_name(job, text);
        if (!name || !(ARRAY_PUSH(document->variants, name) || FAIL_MEMORY(job->error))) {
            return false;
        }
        *chosen = list_holds(job->options.variant, name) ? i : *chosen;
    }
    return true;
}
