#include "text/shaping.h"

#include <fribidi.h>
#include <hb.h>
#include <string.h>

#include "base/array.h"
#include "base/error.h"
#include "base/limits.h"
#include "base/os/library.h"
#include "base/vector.h"

// clang-format off
#define HARFBUZZ_FUNCTIONS(X) \
    X(hb_blob_create) X(hb_blob_destroy) X(hb_face_create) X(hb_face_destroy) X(hb_face_get_upem) \
    X(hb_font_create) X(hb_font_destroy) X(hb_buffer_create) X(hb_buffer_destroy) \
    X(hb_buffer_clear_contents) X(hb_buffer_add_utf32) X(hb_buffer_set_direction) \
    X(hb_buffer_set_script) X(hb_buffer_allocation_successful) X(hb_buffer_get_glyph_infos) \
    X(hb_buffer_get_glyph_positions) X(hb_shape) X(hb_unicode_funcs_get_default) \
    X(hb_unicode_script) X(hb_font_get_glyph_h_advance)
#define FRIBIDI_FUNCTIONS(X) \
    X(fribidi_charset_to_unicode) X(fribidi_get_bidi_types) X(fribidi_get_bracket_types) \
    X(fribidi_get_par_embedding_levels_ex) X(fribidi_reorder_line)
// clang-format on
LIBRARY_DEFINE(harfbuzz, HARFBUZZ_FUNCTIONS)
LIBRARY_DEFINE(fribidi, FRIBIDI_FUNCTIONS)

enum {
    MOST_CHARACTERS = LIMIT_NAME_BYTES + 1
};

static const float TAB_WIDTH = 2;

// Characters from `first` up to `end`, within a paragraph.
typedef struct range {
    int first, end;
} range;

struct shaper {
    hb_buffer_t *buffer;
    ARRAY(placed_glyph) glyphs;
    ARRAY(float) line_widths;
    uint32_t text[MOST_CHARACTERS];

    // The paragraph that is being laid out.
    uint32_t *characters;
    int length;
    FriBidiParType direction;
    FriBidiCharType types[MOST_CHARACTERS];
    FriBidiBracketType brackets[MOST_CHARACTERS];
    FriBidiLevel levels[MOST_CHARACTERS];
    FriBidiStrIndex from_left[MOST_CHARACTERS];
    hb_script_t scripts[MOST_CHARACTERS];
    const typeface *faces[MOST_CHARACTERS];
    float advances[MOST_CHARACTERS]; // Each cluster's is at its first character.
};

shaper *shaper_new(dio_error *error) {
    if (!library_load(&harfbuzz_library, HARFBUZZ_SONAME, "text", error) ||
        !library_load(&fribidi_library, FRIBIDI_SONAME, "text", error)) {
        return NULL;
    }
    shaper *state = calloc(1, sizeof *state);
    if (!state) {
        (void)FAIL_MEMORY(error);
        return NULL;
    }
    state->buffer = harfbuzz.hb_buffer_create();
    return state;
}

void shaper_free(shaper *state) {
    if (state) {
        harfbuzz.hb_buffer_destroy(state->buffer);
        ARRAY_FREE(state->glyphs);
        ARRAY_FREE(state->line_widths);
        free(state);
    }
}

bool typeface_open(typeface *face, const uint8_t *bytes, size_t size, dio_error *error) {
    *face = (typeface){font_open(bytes, size, error)};
    if (!face->outlines) {
        return false;
    }
    hb_blob_t *file = harfbuzz.hb_blob_create((const char *)bytes, (unsigned)size,
                                              HB_MEMORY_MODE_READONLY, NULL, NULL);
    hb_face_t *tables = harfbuzz.hb_face_create(file, 0);
    face->tables = harfbuzz.hb_font_create(tables);
    face->ems_per_unit = 1 / (float)harfbuzz.hb_face_get_upem(tables);
    harfbuzz.hb_face_destroy(tables);
    harfbuzz.hb_blob_destroy(file);
    return true;
}

void typeface_close(typeface *face) {
    if (face->outlines) {
        harfbuzz.hb_font_destroy(face->tables);
        font_close(face->outlines);
    }
}

float typeface_advance(const typeface *face, uint32_t glyph) {
    return (float)harfbuzz.hb_font_get_glyph_h_advance(face->tables, glyph) * face->ems_per_unit;
}

const typeface *typeface_for(uint32_t character, const typeface *face, const typeface *fallback) {
    bool falls_back = fallback && !font_glyph_of(face->outlines, character) &&
                      font_glyph_of(fallback->outlines, character);
    return falls_back ? fallback : face;
}

// Spaces, digits and marks take the script that they follow, and marks its font too.
static bool analyse_paragraph(shaper *state, const shaping_request *request) {
    hb_unicode_funcs_t *unicode = harfbuzz.hb_unicode_funcs_get_default();
    for (int i = 0; i < state->length; i++) {
        hb_script_t script = harfbuzz.hb_unicode_script(unicode, state->characters[i]);
        bool is_mark = i > 0 && script == HB_SCRIPT_INHERITED;
        bool is_shared = is_mark || (i > 0 && script == HB_SCRIPT_COMMON);
        state->scripts[i] = is_shared ? state->scripts[i - 1] : script;
        state->faces[i] =
            is_mark ? state->faces[i - 1]
                    : typeface_for(state->characters[i], request->face, request->fallback);
        state->from_left[i] = i;
        state->advances[i] = 0;
    }
    state->direction = FRIBIDI_PAR_ON;
    fribidi.fribidi_get_bidi_types(state->characters, state->length, state->types);
    fribidi.fribidi_get_bracket_types(state->characters, state->length, state->types,
                                      state->brackets);
    return fribidi.fribidi_get_par_embedding_levels_ex(state->types, state->brackets, state->length,
                                                       &state->direction, state->levels) != 0;
}

// Adds the run's glyphs at `*pen`, and moves that on.
static bool shape_run(shaper *state, range run, float *pen) {
    const typeface *face = state->faces[run.first];
    hb_buffer_t *buffer = state->buffer;
    harfbuzz.hb_buffer_clear_contents(buffer);
    harfbuzz.hb_buffer_add_utf32(buffer, state->characters, state->length, (unsigned)run.first,
                                 run.end - run.first);
    harfbuzz.hb_buffer_set_direction(buffer, state->levels[run.first] % 2 ? HB_DIRECTION_RTL
                                                                          : HB_DIRECTION_LTR);
    harfbuzz.hb_buffer_set_script(buffer, state->scripts[run.first]);
    harfbuzz.hb_shape(face->tables, buffer, NULL, 0);
    unsigned count = 0;
    const hb_glyph_info_t *glyphs = harfbuzz.hb_buffer_get_glyph_infos(buffer, &count);
    const hb_glyph_position_t *places = harfbuzz.hb_buffer_get_glyph_positions(buffer, NULL);
    if (!harfbuzz.hb_buffer_allocation_successful(buffer) ||
        !ARRAY_RESERVE(state->glyphs, state->glyphs.count + count)) {
        return false;
    }
    for (unsigned i = 0; i < count; i++) {
        uint32_t character = state->characters[glyphs[i].cluster];
        float advance = (float)places[i].x_advance * face->ems_per_unit;
        if (character < ' ') {
            advance = character == '\t' ? TAB_WIDTH - fmodf(*pen, TAB_WIDTH) : 0;
        } else {
            state->glyphs.at[state->glyphs.count++] =
                (placed_glyph){face, glyphs[i].codepoint, (uint32_t)state->line_widths.count,
                               *pen + (float)places[i].x_offset * face->ems_per_unit,
                               (float)-places[i].y_offset * face->ems_per_unit};
        }
        state->advances[glyphs[i].cluster] += advance;
        *pen += advance;
    }
    return true;
}

static bool share_run(const shaper *state, int a, int b) {
    return abs(a - b) == 1 && state->levels[a] == state->levels[b] &&
           state->scripts[a] == state->scripts[b] && state->faces[a] == state->faces[b];
}

// Shapes run after run, in the order of `from_left`.
static bool shape_runs(shaper *state, range line, float *width) {
    const FriBidiStrIndex *order = state->from_left;
    *width = 0;
    for (int first = line.first, last = first; first < line.end; first = ++last) {
        while (last + 1 < line.end && share_run(state, order[last], order[last + 1])) {
            last++;
        }
        range run = {MIN(order[first], order[last]), MAX(order[first], order[last]) + 1};
        if (!shape_run(state, run, width)) {
            return false;
        }
    }
    return true;
}

static bool add_line(shaper *state, range line) {
    float width = 0;
    if (line.end > line.first &&
        !fribidi.fribidi_reorder_line(0, state->types, line.end - line.first, line.first,
                                      state->direction, state->levels, NULL, state->from_left)) {
        return false;
    }
    return shape_runs(state, line, &width) && ARRAY_PUSH(state->line_widths, width);
}

// The line that starts at `first` ends before a space or after a hyphen, or, where no word fits,
// between two clusters.
static int find_line_end(const shaper *state, int first, float wrap_width) {
    const uint32_t *characters = state->characters;
    float width = 0;
    int last_break = 0;
    for (int i = first; i < state->length; i++) {
        bool is_space = characters[i] == ' ';
        if (i > first && characters[i - 1] != ' ' && (is_space || characters[i - 1] == '-')) {
            last_break = i;
        }
        width += state->advances[i];
        if (width > wrap_width && i > first && !is_space && state->advances[i] > 0) {
            return last_break ? last_break : i;
        }
    }
    return state->length;
}

static bool add_paragraph(shaper *state, const shaping_request *request) {
    range whole = {0, state->length};
    if (state->length > 0 && !analyse_paragraph(state, request)) {
        return false;
    }
    if (request->wrap_width == 0 || state->length == 0) {
        return add_line(state, whole);
    }
    size_t glyph_count = state->glyphs.count;
    float width = 0;
    bool added = shape_runs(state, whole, &width); // Only for the advances.
    state->glyphs.count = glyph_count;
    for (int first = 0; added && first < state->length;) {
        int end = find_line_end(state, first, request->wrap_width);
        added = add_line(state, (range){first, end});
        for (first = end; first < state->length && state->characters[first] == ' ';) {
            first++;
        }
    }
    return added;
}

bool shaper_lay_out(shaper *state, const shaping_request *request, text_layout *layout) {
    int length = fribidi.fribidi_charset_to_unicode(FRIBIDI_CHAR_SET_UTF8, request->string,
                                                    (int)strnlen(request->string, LIMIT_NAME_BYTES),
                                                    state->text);
    state->glyphs.count = state->line_widths.count = 0;
    for (int first = 0, end = 0; first <= length; first = ++end) {
        while (end < length && state->text[end] != '\n') {
            end++;
        }
        state->characters = state->text + first;
        state->length = end - first;
        if (!add_paragraph(state, request)) {
            return false;
        }
    }
    *layout = (text_layout){state->glyphs.at, state->glyphs.count, state->line_widths.at,
                            state->line_widths.count};
    for (size_t i = 0; i < layout->line_count; i++) {
        layout->width = MAX(layout->width, layout->line_widths[i]);
    }
    return true;
}
