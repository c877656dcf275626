#include "render/fields/heights/relief.h"

#include "base/blob.h"
#include "base/error.h"
#include "base/limits.h"
#include "render/fields/spline.h"
#include "scene/texels.h"

_Static_assert(LIMIT_BRUSHES <= UINT16_MAX + 1, "lists of strokes have 16-bit indices");

static const double TALLEST = 1e12; // As a brush's amplitude.

static bool is_sphere(const relief *land) {
    return land->field->radius > 0;
}

double relief_side(const relief *land) {
    const dio_height_data *field = land->field;
    return is_sphere(land) ? PI / 2 * field->radius : MAX(field->size[0], field->size[1]);
}

dvec3 relief_base(const relief *land, uint32_t face, double u, double v) {
    if (!is_sphere(land)) {
        return (dvec3){(u - 0.5) * land->field->size[0], 0, (v - 0.5) * land->field->size[1]};
    }
    // Steps of equal angle keep the cells nearly equal in size.
    double side = face & 1 ? -1 : 1;
    double point[3];
    point[face / 2] = side;
    point[(face / 2 + 1) % 3] = tan((v - 0.5) * PI / 2);
    point[(face / 2 + 2) % 3] = tan((u - 0.5) * PI / 2) * side;
    return dvec3_scale(dvec3_normalize(dvec3_from(point)), land->field->radius);
}

dvec3 relief_up(const relief *land, dvec3 base) {
    return is_sphere(land) ? dvec3_scale(base, 1.0 / land->field->radius) : (dvec3){0, 1, 0};
}

static void coordinates_of(const relief *land, dvec3 base, double *u, double *v) {
    bool round = is_sphere(land);
    *u = 0.5 + (round ? atan2(base.x, base.z) / (2 * PI) : base.x / land->field->size[0]);
    *v = round ? atan2(hypot(base.x, base.z), base.y) / PI : 0.5 + base.z / land->field->size[1];
}

vec2 relief_uv(const relief *land, dvec3 base) {
    double u = 0;
    double v = 0;
    coordinates_of(land, base, &u, &v);
    return (vec2){(float)u, (float)v};
}

// ---- Brushes

static stroke place_brush(const relief *land, const dio_brush *brush) {
    double x = brush->position[0];
    double z = brush->position[1];
    dvec3 centre = {x, 0, z};
    dvec3 east = {1, 0, 0};
    if (is_sphere(land)) {
        centre = (dvec3){cos(z) * sin(x), sin(z), cos(z) * cos(x)};
        centre = dvec3_scale(centre, land->field->radius);
        east = (dvec3){cos(x), 0, -sin(x)};
    }
    dvec3 up = relief_up(land, centre);
    double turn = brush->rotation;
    dvec3 along =
        dvec3_add(dvec3_scale(east, cos(turn)), dvec3_scale(dvec3_cross(up, east), sin(turn)));
    double length = brush->radius;
    double width = brush->cross_radius > 0 ? brush->cross_radius : length;
    double reach = MAX(length, width);
    // A falloff below 2 leaves a crease at the rim.
    double sharpness = brush->falloff < 2 ? 8 : 2 * sqrt((double)brush->falloff);
    return (stroke){centre,
                    {dvec3_scale(along, 1 / length), dvec3_scale(dvec3_cross(up, along), 1 / width),
                     dvec3_scale(up, 1 / reach)},
                    reach,
                    (sharpness + 2 * PI * brush->waves) / MIN(length, width),
                    brush};
}

static void add_stroke(const stroke *paint, double time, const dvec3 *bases, size_t count,
                       double *heights) {
    const dio_brush *brush = paint->brush;
    double turns = brush->frequency * time;
    double phase = isfinite(turns) ? turns - floor(turns) : 0;
    for (size_t i = 0; i < count; i++) {
        dvec3 apart = dvec3_sub(bases[i], paint->centre);
        dvec3 within = {dvec3_dot(apart, paint->axes[0]), dvec3_dot(apart, paint->axes[1]),
                        dvec3_dot(apart, paint->axes[2])};
        double rest = 1 - dvec3_dot(within, within);
        if (rest <= 0) {
            continue;
        }
        double share = brush->falloff == 2 ? rest * rest : pow(rest, brush->falloff);
        if (brush->waves > 0) {
            share *= cos(2 * PI * (brush->waves * sqrt(1 - rest) - phase));
        }
        heights[i] += brush->amplitude * share;
    }
}

// ---- The image

// A sphere's image goes all the way round.
static double texel_at(const relief *land, int64_t x, int64_t y) {
    int64_t width = land->width;
    x = is_sphere(land) ? (x + 2 * width) % width : CLAMP(x, 0, width - 1);
    return land->texels.at[CLAMP(y, 0, (int64_t)land->height - 1) * width + x];
}

static double image_height(const relief *land, dvec3 base) {
    double u = 0;
    double v = 0;
    coordinates_of(land, base, &u, &v);
    double x = u * land->width - 0.5;
    double y = v * land->height - 0.5;
    int64_t left = (int64_t)floor(x);
    int64_t top = (int64_t)floor(y);
    double rows[4];
    for (int row = 0; row < 4; row++) {
        double texels[4];
        for (int column = 0; column < 4; column++) {
            texels[column] = texel_at(land, left + column - 1, top + row - 1);
        }
        rows[row] = catmull_rom(texels, x - (double)left);
    }
    return catmull_rom(rows, y - (double)top);
}

static void measure_roughness(relief *land) {
    double worst = 0;
    for (int level = 0; level < IMAGE_LEVELS; level++) {
        int64_t step = MIN(1 << MAX(level - 1, 0), (int)MIN(land->width, land->height));
        for (int64_t y = 0; y < land->height; y += step) {
            for (int64_t x = 0; x < land->width; x += step) {
                double here = texel_at(land, x, y);
                double across = texel_at(land, x - step, y) + texel_at(land, x + step, y);
                double down = texel_at(land, x, y - step) + texel_at(land, x, y + step);
                double bend = MAX(fabs(across / 2 - here), fabs(down / 2 - here));
                worst = MAX(worst, level == 0 ? bend / 2 : bend);
            }
        }
        land->roughness[level] = worst;
    }
}

static bool read_image(relief *land, const dio_texture_data *image, dio_error *error) {
    const dio_texture_data *unpacked = texels_unpack(image, error);
    if (!unpacked) {
        return FAIL_AT(error, "a height field's image");
    }
    size_t count = (size_t)unpacked->width * unpacked->height;
    bool ok = ARRAY_RESIZE(land->texels, count) || FAIL_MEMORY(error);
    for (size_t i = 0; ok && i < count; i++) {
        float red = unpacked->format == DIO_TEXTURE_FORMAT_RGBA32F
                        ? ((const float *)unpacked->bytes)[4 * i]
                        : (float)unpacked->bytes[4 * i] / 255;
        land->texels.at[i] =
            (float)CLAMP((double)red * land->field->image_height, -TALLEST, TALLEST);
    }
    land->width = unpacked->width;
    land->height = unpacked->height;
    blob_release(unpacked);
    if (ok) {
        measure_roughness(land);
    }
    return ok;
}

static double image_error(const relief *land, double cell) {
    const float *size = land->field->size;
    double texel = is_sphere(land) ? PI * land->field->radius / land->height
                                   : MIN(size[0] / land->width, size[1] / land->height);
    double texels = cell / texel;
    return texels <= 1 ? land->roughness[0] * texels * texels
                       : land->roughness[(int)fmin(ceil(log2(texels)), IMAGE_LEVELS - 1)];
}

// ---- The whole

bool relief_build(relief *land, const dio_height_data *field, const dio_texture_data *image,
                  dio_error *error) {
    relief_free(land);
    land->field = field;
    if (!ARRAY_RESIZE(land->strokes, field->brush_count)) {
        return FAIL_MEMORY(error);
    }
    for (uint32_t i = 0; i < field->brush_count; i++) {
        land->strokes.at[i] = place_brush(land, &field->brushes[i]);
    }
    return !image || read_image(land, image, error);
}

void relief_free(relief *land) {
    ARRAY_FREE(land->strokes);
    ARRAY_FREE(land->texels);
    *land = (relief){0};
}

void relief_heights(const relief *land, stroke_list strokes, const dvec3 *bases, size_t count,
                    double *heights) {
    dvec3 middle = bases[count / 2];
    double radius = 0;
    for (size_t i = 0; i < count; i++) {
        dvec3 apart = dvec3_sub(bases[i], middle);
        radius = MAX(radius, dvec3_dot(apart, apart));
        heights[i] = land->texels.count > 0 ? image_height(land, bases[i]) : 0;
    }
    radius = sqrt(radius);
    for (size_t i = 0; i < strokes.count; i++) {
        const stroke *paint = &land->strokes.at[strokes.at[i]];
        if (stroke_reaches(paint, middle, radius)) {
            add_stroke(paint, land->time, bases, count, heights);
        }
    }
}

// A chord across a cell misses a wave by an eighth of the square of the angle that it spans. The
// misses of different strokes are taken to be unrelated.
relief_error relief_error_of(const relief *land, stroke_list strokes, double cell) {
    relief_error squares = {0};
    for (size_t i = 0; i < strokes.count; i++) {
        const stroke *paint = &land->strokes.at[strokes.at[i]];
        double angle = paint->wavenumber * cell;
        double miss = paint->brush->amplitude * MIN(angle * angle / 8, 1);
        squares.height += miss * miss;
        squares.slope += miss * miss * paint->wavenumber * paint->wavenumber;
    }
    double image = land->texels.count > 0 ? image_error(land, cell) : 0;
    double bulge = is_sphere(land) ? cell * cell / (4 * land->field->radius) : 0;
    return (relief_error){sqrt(squares.height) + image + bulge, sqrt(squares.slope) + image / cell};
}
