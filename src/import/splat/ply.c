// Splats in PLY: as training writes them, and in SuperSplat's compressed form, whose values are
// fractions of ranges that chunks of 256 splats share.
#include <stdio.h>

#include "base/error.h"
#include "base/text.h"
#include "base/vector.h"
#include "import/splat/draft.h"
#include "import/splat/ply_table.h"

enum {
    CHUNK_SPLATS = 256,
    MOST_HARMONICS = 45,
    ABSENT = PLY_MOST_PROPERTIES,
    THIRD_SCALE = 5,        // In PLAIN.
    FIRST_COLOR_RANGE = 12, // In RANGES.
};

static const char *const PLAIN[] = {"x",       "y",      "z",      "scale_0", "scale_1",
                                    "scale_2", "f_dc_0", "f_dc_1", "f_dc_2",  "opacity",
                                    "rot_1",   "rot_2",  "rot_3",  "rot_0"};
static const char *const PACKED[] = {"packed_position", "packed_scale", "packed_color",
                                     "packed_rotation"};
// Older files have no range for colours.
static const char *const RANGES[] = {
    "min_x",       "min_y",       "min_z",       "max_x",       "max_y",       "max_z",
    "min_scale_x", "min_scale_y", "min_scale_z", "max_scale_x", "max_scale_y", "max_scale_z",
    "min_r",       "min_g",       "min_b",       "max_r",       "max_g",       "max_b"};

typedef struct splat_file {
    ply_file table;
    splat_draft *draft;
    const ply_element *vertices;
    const ply_element *chunks;    // NULL unless it is compressed.
    const ply_element *harmonics; // The one that has them, or NULL.
    uint32_t columns[COUNT_OF(PLAIN)];
    uint32_t range_columns[COUNT_OF(RANGES)];
    uint32_t harmonic_columns[MOST_HARMONICS];
    float (*ranges)[COUNT_OF(RANGES)];
} splat_file;

bool ply_has_splats(const importer *job) {
    if (!text_begins_with(job->bytes, job->size, "ply")) {
        return false;
    }
    ply_file table;
    ply_open(&table, job->bytes, job->size, NULL);
    const ply_element *vertices = ply_find_element(&table, "vertex");
    return ply_find_property(vertices, "scale_0") != ABSENT ||
           ply_find_property(vertices, "f_dc_0") != ABSENT ||
           ply_find_property(vertices, PACKED[0]) != ABSENT;
}

// Only those whose bit is in `optional` may be absent.
static bool find_columns(const splat_file *file, const ply_element *element,
                         const char *const *names, size_t count, uint32_t optional,
                         uint32_t *columns) {
    for (size_t i = 0; i < count; i++) {
        columns[i] = ply_find_property(element, names[i]);
        if (columns[i] == ABSENT && !(optional >> i & 1)) {
            return FAIL(file->table.error, DIO_BAD_FILE,
                        "element %s has no property %s, which splats need", element->name,
                        names[i]);
        }
    }
    return true;
}

// The file has all of red's, then green's, then blue's. Gives the degree.
static uint32_t find_harmonics(splat_file *file) {
    uint32_t found[PLY_MOST_PROPERTIES + 1];
    uint32_t count = 0;
    do {
        char name[PLY_NAME_BYTES];
        snprintf(name, sizeof name, "f_rest_%u", count);
        found[count] = ply_find_property(file->harmonics, name);
    } while (found[count] != ABSENT && ++count);
    uint32_t each = count / 3;
    uint32_t degree = (each >= 3) + (each >= 8) + (each >= 15);
    for (uint32_t i = 0; i < 3 * degree * (degree + 2); i++) {
        file->harmonic_columns[i] = found[i % 3 * each + i / 3];
    }
    return degree;
}

static void take_plain(const splat_file *file, size_t index, const double *row) {
    splat_draft *draft = file->draft;
    const uint32_t *columns = file->columns;
    for (int k = 0; k < 3; k++) {
        draft->positions[index][k] = (float)row[columns[k]];
        draft->scales[index][k] = columns[3 + k] == ABSENT ? 0 : expf((float)row[columns[3 + k]]);
        draft->colors[index][k] = splat_color_of((float)row[columns[6 + k]]);
    }
    draft->colors[index][3] = 1 / (1 + expf(-(float)row[columns[9]]));
    for (int k = 0; k < 4; k++) {
        draft->rotations[index][k] = (float)row[columns[10 + k]];
    }
}

static float fraction_at(uint32_t word, int shift, int bits) {
    uint32_t largest = (1U << bits) - 1;
    return (float)(word >> shift & largest) / (float)largest;
}

static float within(const float *range, float share) {
    return range[0] + (range[3] - range[0]) * share;
}

static void take_packed(const splat_file *file, size_t index, const double *row) {
    static const int SHIFTS[] = {21, 11, 0};
    static const int BITS[] = {11, 10, 11};
    splat_draft *draft = file->draft;
    const float *ranges = file->ranges[index / CHUNK_SPLATS];
    uint32_t words[4];
    for (int k = 0; k < 4; k++) {
        words[k] = (uint32_t)llrint(row[file->columns[k]]);
    }
    float others[3];
    for (int k = 0; k < 3; k++) {
        draft->positions[index][k] = within(ranges + k, fraction_at(words[0], SHIFTS[k], BITS[k]));
        draft->scales[index][k] =
            expf(within(ranges + 6 + k, fraction_at(words[1], SHIFTS[k], BITS[k])));
        draft->colors[index][k] =
            within(ranges + FIRST_COLOR_RANGE + k, fraction_at(words[2], 24 - 8 * k, 8));
        others[k] = (fraction_at(words[3], 20 - 10 * k, 10) - 0.5f) * (float)M_SQRT2;
    }
    draft->colors[index][3] = fraction_at(words[2], 0, 8);
    float w_first[4];
    splat_complete_rotation(others, words[3] >> 30, w_first);
    for (int k = 0; k < 4; k++) {
        draft->rotations[index][k] = w_first[(k + 1) % 4];
    }
}

static void take_row(const splat_file *file, const ply_element *element, size_t index,
                     const double *row) {
    const splat_draft *draft = file->draft;
    if (element == file->chunks && index < divide_up(draft->count, CHUNK_SPLATS)) {
        for (size_t k = 0; k < COUNT_OF(RANGES); k++) {
            uint32_t column = file->range_columns[k];
            file->ranges[index][k] = column == ABSENT ? (float)(k % 6 >= 3) : (float)row[column];
        }
    }
    if (element == file->vertices) {
        (file->chunks ? take_packed : take_plain)(file, index, row);
    }
    if (element == file->harmonics && index < draft->count) {
        float *harmonics = (float *)(draft->harmonics + index * draft->harmonic_count);
        for (uint32_t k = 0; k < 3 * draft->harmonic_count; k++) {
            float value = (float)row[file->harmonic_columns[k]];
            harmonics[k] = file->chunks ? (value + 0.5f) / 32 - 4 : value;
        }
    }
}

static bool open_compressed(splat_file *file, importer *job) {
    const ply_element *chunks = file->chunks = ply_find_element(&file->table, "chunk");
    uint64_t needed = (file->vertices->count + CHUNK_SPLATS - 1) / CHUNK_SPLATS;
    if (!chunks || chunks > file->vertices || chunks->count < needed) {
        return FAIL(job->error, DIO_BAD_FILE,
                    "its packed vertices must follow an element chunk with a row for each %d",
                    CHUNK_SPLATS);
    }
    file->harmonics = ply_find_element(&file->table, "sh");
    file->ranges = importer_allocate(job, &file->draft->memory, needed, sizeof *file->ranges);
    return file->ranges &&
           find_columns(file, chunks, RANGES, COUNT_OF(RANGES), ~0U << FIRST_COLOR_RANGE,
                        file->range_columns) &&
           find_columns(file, file->vertices, PACKED, COUNT_OF(PACKED), 0, file->columns);
}

bool ply_read_splats(importer *job, splat_draft *draft) {
    splat_file file = {.draft = draft};
    if (!ply_open(&file.table, job->bytes, job->size, job->error)) {
        return false;
    }
    file.vertices = file.harmonics = ply_find_element(&file.table, "vertex");
    // Flat splats, which some training makes, have no third scale.
    if (!ply_check_room(&file.table, file.vertices) ||
        !(ply_find_property(file.vertices, PACKED[0]) != ABSENT
              ? open_compressed(&file, job)
              : find_columns(&file, file.vertices, PLAIN, COUNT_OF(PLAIN), 1 << THIRD_SCALE,
                             file.columns)) ||
        !splat_draft_start(draft, job, file.vertices->count, find_harmonics(&file))) {
        return false;
    }
    const ply_element *last = file.harmonics ? MAX(file.harmonics, file.vertices) : file.vertices;
    for (const ply_element *element = file.table.elements; element <= last; element++) {
        if (!ply_check_room(&file.table, element)) {
            return false;
        }
        for (size_t index = 0; index < element->count; index++) {
            double row[PLY_MOST_PROPERTIES];
            if (!ply_read_row(&file.table, element, index, row)) {
                return false;
            }
            take_row(&file, element, index, row);
        }
    }
    return true;
}
