#include "import/field/outline.h"

#include <string.h>

#include "base/error.h"
#include "base/limits.h"
#include "base/srgb.h"
#include "base/text.h"
#include "import/field/statement.h"

typedef struct outline_reader {
    field_outline *outline;
    dio_error *error;
    size_t line;
    bool has_cloud;
    uint32_t depth;
    field_domain domains[LIMIT_FIELD_DEPTH + 1]; // The ground's, then those that are open.
    size_t opened_on[LIMIT_FIELD_DEPTH + 1];
} outline_reader;

static vec3 color_of(const field_statement *said) {
    return (vec3){srgb_to_linear((float)said->rgb[0] / 255),
                  srgb_to_linear((float)said->rgb[1] / 255),
                  srgb_to_linear((float)said->rgb[2] / 255)};
}

static void take_ground(outline_reader *from, const field_statement *said) {
    field_outline *outline = from->outline;
    memcpy(outline->size, said->size, sizeof outline->size);
    outline->sphere = said->sphere;
    outline->roughness = said->roughness;
    from->domains[0] = domain_of_ground(said->sphere);
}

static void take_cloud(outline_reader *from, const field_statement *said) {
    from->outline->cells = (uint32_t)said->cells;
    from->outline->cloud_color = color_of(said);
}

static bool read_ground(outline_reader *from, const field_statement *said) {
    field_outline *outline = from->outline;
    if (outline->has_ground || outline->densities.count > 0 || from->depth > 0) {
        return FAIL(from->error, DIO_BAD_FILE, "ground comes once, before all stamps and domains");
    }
    if (said->sphere > 0 && !isnan(said->size[0])) {
        return FAIL(from->error, DIO_BAD_FILE, "ground has a size or a sphere, and not both");
    }
    take_ground(from, said);
    outline->has_ground = true;
    return true;
}

static bool read_cloud(outline_reader *from, const field_statement *said) {
    if (from->has_cloud) {
        return FAIL(from->error, DIO_BAD_FILE, "cloud comes only once");
    }
    take_cloud(from, said);
    from->has_cloud = true;
    return true;
}

static bool read_color(outline_reader *from, const field_statement *said) {
    field_outline *outline = from->outline;
    size_t count = outline->colors.count;
    if (count > 0 && said->height <= outline->colors.at[count - 1].height) {
        return FAIL(from->error, DIO_BAD_FILE, "its height must be above the last color's, %g",
                    outline->colors.at[count - 1].height);
    }
    return ARRAY_PUSH(outline->colors, (field_color){said->height, color_of(said)}) ||
           FAIL_MEMORY(from->error);
}

static field_domain place(const outline_reader *from, const field_statement *said) {
    field_domain outer = from->domains[from->depth];
    outer.altitude += said->altitude * outer.scale;
    return domain_within(outer, said->at[0], said->at[1], said->turn * PI / 180, said->scale);
}

static bool open_domain(outline_reader *from, const field_statement *said) {
    if (from->depth == LIMIT_FIELD_DEPTH) {
        return FAIL(from->error, DIO_PAST_LIMIT, "domains may lie %d deep", LIMIT_FIELD_DEPTH);
    }
    from->domains[from->depth + 1] = place(from, said);
    from->opened_on[++from->depth] = from->line;
    return true;
}

static bool close_domain(outline_reader *from) {
    if (from->depth == 0) {
        return FAIL(from->error, DIO_BAD_FILE, "there is no domain to end");
    }
    from->depth--;
    return true;
}

static bool read_stamp(outline_reader *from, const field_statement *said) {
    field_stamp stamp = {.domain = place(from, said),
                         .radius = said->radius,
                         .cross_radius = isnan(said->across) ? said->radius : said->across,
                         .thickness = isnan(said->thickness) ? said->radius : said->thickness,
                         .amplitude = said->amplitude,
                         .falloff = said->falloff,
                         .waves = said->keyword == KEYWORD_RIPPLE ? said->waves : 0,
                         .frequency = said->frequency};
    field_recursion recursion = {.levels = (uint32_t)said->levels,
                                 .children = (uint32_t)said->children,
                                 .shrink = said->shrink,
                                 .gain = said->gain,
                                 .spread = said->spread,
                                 .seed = (uint64_t)said->seed};
    // Whatever its domain's scale, a hill is as steep and a cloud as opaque.
    if (said->keyword == KEYWORD_DENSITY) {
        stamp.amplitude /= stamp.domain.scale;
        return stamps_add(&from->outline->densities, &stamp, &recursion, from->error);
    }
    stamp.amplitude *= stamp.domain.scale;
    from->outline->has_ground = true;
    return stamps_add(&from->outline->heights, &stamp, &recursion, from->error);
}

static bool obey(outline_reader *from, const field_statement *said) {
    switch (said->keyword) {
    case KEYWORD_GROUND:
        return read_ground(from, said);
    case KEYWORD_COLOR:
        return read_color(from, said);
    case KEYWORD_CLOUD:
        return read_cloud(from, said);
    case KEYWORD_DOMAIN:
        return open_domain(from, said);
    case KEYWORD_END:
        return close_domain(from);
    case KEYWORD_NONE:
        return true;
    default:
        return read_stamp(from, said);
    }
}

static bool read_lines(outline_reader *from, const char *text, const char *end) {
    for (from->line = 1; text < end; from->line++) {
        const char *start = text;
        while (text < end && *text != '\n' && *text != '\r') {
            text++;
        }
        field_statement said;
        if (!statement_read(start, (size_t)(text - start), &said, from->error) ||
            !obey(from, &said)) {
            return FAIL_AT(from->error, "line %zu", from->line);
        }
        text += text < end && *text == '\r';
        text += text < end && *text == '\n';
    }
    return from->depth == 0 || FAIL(from->error, DIO_BAD_FILE, "line %zu: this domain has no end",
                                    from->opened_on[from->depth]);
}

static void fit_plane(field_outline *outline) {
    double half = outline->heights.count > 0 ? 0 : 1;
    for (size_t i = 0; i < outline->heights.count; i++) {
        dvec3 centre = outline->heights.at[i].domain.origin;
        dvec3 reach = stamp_reach(&outline->heights.at[i]);
        half = fmax(half, fmax(fabs(centre.x) + reach.x, fabs(centre.z) + reach.z));
    }
    outline->size[0] = outline->size[1] = 2 * half;
}

bool outline_read(field_outline *outline, const char *text, size_t size, dio_error *error) {
    *outline = (field_outline){0};
    outline_reader from = {outline, error};
    field_statement usual = statement_defaults();
    take_ground(&from, &usual);
    take_cloud(&from, &usual);
    if (!text_open(&text, &size, error) || !read_lines(&from, text, text + size)) {
        return false;
    }
    if (isnan(outline->size[0])) {
        fit_plane(outline);
    }
    return outline->has_ground || outline->densities.count > 0 ||
           FAIL(error, DIO_BAD_FILE, "it shows nothing; try the line \"height radius 1\"");
}

void outline_free(field_outline *outline) {
    ARRAY_FREE(outline->colors);
    ARRAY_FREE(outline->heights);
    ARRAY_FREE(outline->densities);
}
