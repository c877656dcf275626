// The <xform>, <finalxform> and <symmetry> elements.
#include <stdio.h>
#include <string.h>

#include "base/limits.h"
#include "base/vector.h"
#include "import/flame/reading.h"

// Each parameter is an attribute of its own, named VARIATION_PARAMETER.
typedef struct parameter_list {
    const char *names[8];
    float defaults[8];
} parameter_list;

#define KIND(name) [DIO_VARIATION_KIND_##name]
static const parameter_list PARAMETERS[] = {
    KIND(BLOB) = {{"low", "high", "waves"}, {0, 1, 1}},
    KIND(PDJ) = {{"a", "b", "c", "d"}},
    KIND(FAN2) = {{"x", "y"}},
    KIND(RINGS2) = {{"val"}},
    KIND(PERSPECTIVE) = {{"angle", "dist"}},
    KIND(JULIAN) = {{"power", "dist"}, {1, 1}},
    KIND(JULIASCOPE) = {{"power", "dist"}, {1, 1}},
    KIND(RADIAL_BLUR) = {{"angle"}},
    KIND(PIE) = {{"slices", "rotation", "thickness"}, {6, 0, 0.5f}},
    KIND(NGON) = {{"sides", "power", "circle", "corners"}, {5, 3, 1, 2}},
    KIND(CURL) = {{"c1", "c2"}, {1, 0}},
    KIND(RECTANGLES) = {{"x", "y"}, {1, 1}},
    KIND(DISC2) = {{"rot", "twist"}},
    KIND(SUPER_SHAPE) = {{"rnd", "m", "n1", "n2", "n3", "holes"}, {0, 0, 1, 1, 1, 0}},
    KIND(FLOWER) = {{"petals", "holes"}},
    KIND(CONIC) = {{"eccentricity", "holes"}, {1, 0}},
    KIND(PARABOLA) = {{"height", "width"}},
    KIND(BENT2) = {{"x", "y"}, {1, 1}},
    KIND(BIPOLAR) = {{"shift"}},
    KIND(CELL) = {{"size"}, {1}},
    KIND(CPOW) = {{"r", "i", "power"}, {1, 0, 1}},
    KIND(CURVE) = {{"xamp", "yamp", "xlength", "ylength"}, {0, 0, 1, 1}},
    KIND(ESCHER) = {{"beta"}},
    KIND(LAZYSUSAN) = {{"spin", "space", "twist", "x", "y"}},
    KIND(MODULUS) = {{"x", "y"}},
    KIND(OSCILLOSCOPE) = {{"separation", "frequency", "amplitude", "damping"}, {1, (float)PI, 1}},
    KIND(POPCORN2) = {{"x", "y", "c"}},
    KIND(SEPARATION) = {{"x", "xinside", "y", "yinside"}},
    KIND(SPLIT) = {{"xsize", "ysize"}},
    KIND(SPLITS) = {{"x", "y"}},
    KIND(STRIPES) = {{"space", "warp"}},
    KIND(WEDGE) = {{"angle", "hole", "count", "swirl"}, {0, 0, 1, 0}},
    KIND(WEDGE_JULIA) = {{"angle", "count", "power", "dist"}, {0, 1, 1, 0}},
    KIND(WEDGE_SPH) = {{"angle", "hole", "count", "swirl"}, {0, 0, 1, 0}},
    KIND(WHORL) = {{"inside", "outside"}},
    KIND(WAVES2) = {{"freqx", "scalex", "freqy", "scaley"}},
    KIND(AUGER) = {{"sym", "weight", "freq", "scale"}, {0, 0.5f, 1, 1}},
    KIND(FLUX) = {{"spread"}},
    KIND(MOBIUS) = {{"re_a", "im_a", "re_b", "im_b", "re_c", "im_c", "re_d", "im_d"}},
};

// Other programs' names for what is the same in the plane, or nearly.
static const struct {
    const char *name;
    dio_variation_kind kind;
} ALIASES[] = {
    {"linear3D", DIO_VARIATION_KIND_LINEAR},
    {"pre_gaussian_blur", DIO_VARIATION_KIND_PRE_BLUR},
};

static const char *const PLAIN_ATTRIBUTES[] = {
    "weight", "color", "color_speed", "symmetry", "coefs",   "post",      "opacity",
    "chaos",  "name",  "var",         "animate",  "flatten", "var_color", "plotmode"};

static bool read_variation(flame_reading *reading, const xml_element *element, const char *name,
                           dio_variation *term) {
    const parameter_list *list = &PARAMETERS[term->kind];
    memcpy(term->parameters, list->defaults, sizeof list->defaults);
    for (size_t i = 0; i < COUNT_OF(list->names) && list->names[i]; i++) {
        char attribute[64];
        snprintf(attribute, sizeof attribute, "%s_%s", name, list->names[i]);
        if (term->kind == DIO_VARIATION_KIND_OSCILLOSCOPE && !xml_attribute(element, attribute)) {
            snprintf(attribute, sizeof attribute, "oscope_%s", list->names[i]);
        }
        if (!flame_numbers(reading, element, attribute, &term->parameters[i], 1)) {
            return false;
        }
    }
    return flame_numbers(reading, element, name, &term->weight, 1);
}

static bool find_kind(const char *name, dio_variation_kind *kind) {
    for (uint32_t i = 0; i < COUNT_OF(PARAMETERS); i++) {
        if (strcmp(name, variation_kind_enum.names[i]) == 0) {
            *kind = i;
            return true;
        }
    }
    for (size_t i = 0; i < COUNT_OF(ALIASES); i++) {
        if (strcmp(name, ALIASES[i].name) == 0) {
            *kind = ALIASES[i].kind;
            return true;
        }
    }
    return false;
}

// Whether it is neither one of a function's own attributes nor a parameter of the one before it.
static bool is_unknown_variation(const char *name, const char *last_variation) {
    for (size_t i = 0; i < COUNT_OF(PLAIN_ATTRIBUTES); i++) {
        if (strcmp(name, PLAIN_ATTRIBUTES[i]) == 0) {
            return false;
        }
    }
    char start[32];
    for (const char *end = strchr(name, '_'); end && (size_t)(end - name) < sizeof start;
         end = strchr(end + 1, '_')) {
        dio_variation_kind kind = 0;
        snprintf(start, sizeof start, "%.*s", (int)(end - name), name);
        bool is_known = find_kind(start, &kind) && PARAMETERS[kind].names[0];
        if (is_known || strcmp(start, last_variation) == 0 || strcmp(start, "oscope") == 0) {
            return false;
        }
    }
    return true;
}

static bool read_variations(flame_reading *reading, const xml_element *element,
                            dio_flame_function *function) {
    dio_variation terms[COUNT_OF(PARAMETERS) + COUNT_OF(ALIASES)] = {0};
    uint32_t count = 0;
    const char *last = "";
    for (const char **pair = element->attributes; *pair; pair += 2) {
        dio_variation_kind kind = 0;
        if (find_kind(*pair, &kind)) {
            terms[count].kind = kind;
            if (!read_variation(reading, element, *pair, &terms[count])) {
                return false;
            }
            count += terms[count].weight != 0;
        } else if (is_unknown_variation(*pair, last)) {
            last = *pair;
            name_list_add(&reading->ignored, last);
        }
    }
    // The oldest files list the weights by number.
    float weights[COUNT_OF(PARAMETERS)];
    const char *listed = count == 0 ? xml_attribute(element, "var") : NULL;
    int listed_count = listed ? flame_parse_numbers(listed, weights, COUNT_OF(weights)) : 0;
    for (int kind = 0; kind < listed_count; kind++) {
        terms[count] = (dio_variation){(dio_variation_kind)kind, weights[kind]};
        count += weights[kind] != 0;
    }
    dio_variation *kept = FLAME_NEW(reading, dio_variation, count);
    function->variation_count = count;
    function->variations = kept && count ? memcpy(kept, terms, count * sizeof *kept) : NULL;
    return kept;
}

static bool read_next_weights(flame_reading *reading, const xml_element *element,
                              dio_flame_function *function) {
    const char *text = xml_attribute(element, "chaos");
    uint32_t most = text ? (uint32_t)MIN(strlen(text) / 2 + 1, LIMIT_FLAME_FUNCTIONS) : 0;
    float *weights = FLAME_NEW(reading, float, most);
    if (!weights) {
        return false;
    }
    int count = text ? flame_parse_numbers(text, weights, most) : 0;
    bool sound = count >= 0;
    for (int i = 0; i < count; i++) {
        sound = sound && weights[i] >= 0;
    }
    function->next_count = (uint32_t)count;
    function->next_weights = count > 0 ? weights : NULL;
    return sound ||
           FAIL_LINE(reading, element, "chaos is \"%.80s\", and must be numbers from 0 up", text);
}

static bool read_function(flame_reading *reading, const xml_element *element,
                          dio_flame_function *function) {
    *function = flame_function_defaults;
    float symmetry = 0;
    float opacity = 1;
    if (!flame_numbers(reading, element, "symmetry", &symmetry, 1)) {
        return false;
    }
    function->color_speed = (1 - symmetry) / 2;
    if (!flame_numbers(reading, element, "color_speed", &function->color_speed, 1) ||
        !flame_numbers(reading, element, "weight", &function->weight, 1) ||
        !flame_numbers(reading, element, "color", &function->color, 1) ||
        !flame_numbers(reading, element, "opacity", &opacity, 1) ||
        !flame_numbers(reading, element, "coefs", function->affine, 6) ||
        !flame_numbers(reading, element, "post", function->post, 6)) {
        return false;
    }
    if (function->weight < 0) {
        return FAIL_LINE(reading, element, "weight is %g, and must be 0 or more", function->weight);
    }
    const char *plot_mode = xml_attribute(element, "plotmode");
    opacity = plot_mode && strcmp(plot_mode, "off") == 0 ? 0 : CLAMP(opacity, 0, 1);
    // Half the opacity is a tenth of the points, which looks half as bright after the logarithm.
    function->visibility = powf(opacity, log2f(10));
    function->color = CLAMP(function->color, 0, 1);
    if (element->first_child) {
        name_list_add(&reading->ignored, element->first_child->name);
    }
    return read_variations(reading, element, function) &&
           read_next_weights(reading, element, function);
}

// A negative order also mirrors. Each added function has a weight of 1, and leaves colour alone.
static void add_symmetry(dio_flame_data *data, dio_flame_function *functions, int order) {
    dio_flame_function added = flame_function_defaults;
    added.color_speed = 0;
    if (order < 0) {
        functions[data->function_count] = added;
        functions[data->function_count++].affine[0] = -1;
    }
    for (int turn = 1; turn < abs(order); turn++) {
        float angle = 2 * (float)PI * (float)turn / (float)abs(order);
        memcpy(added.affine, (float[]){cosf(angle), sinf(angle), -sinf(angle), cosf(angle), 0, 0},
               sizeof added.affine);
        functions[data->function_count++] = added;
    }
}

static bool read_child(flame_reading *reading, const xml_element *child,
                       dio_flame_function *functions) {
    dio_flame_data *data = &reading->data;
    if (strcmp(child->name, "finalxform") == 0) {
        const char *enabled = xml_attribute(child, "enabled");
        data->has_final = !enabled || strcmp(enabled, "0") != 0;
        return read_function(reading, child, &data->final_function);
    }
    bool is_function = strcmp(child->name, "xform") == 0;
    float order = 0;
    if (strcmp(child->name, "symmetry") == 0 && !flame_numbers(reading, child, "kind", &order, 1)) {
        return false;
    }
    if ((float)(data->function_count + is_function) + fabsf(order) > LIMIT_FLAME_FUNCTIONS) {
        return FAIL(reading->job->error, DIO_PAST_LIMIT,
                    "line %u: the flame is past the limit of %d functions", child->line,
                    LIMIT_FLAME_FUNCTIONS);
    }
    add_symmetry(data, functions, (int)order);
    return !is_function || read_function(reading, child, &functions[data->function_count++]);
}

bool flame_read_functions(flame_reading *reading) {
    dio_flame_function *functions = FLAME_NEW(reading, dio_flame_function, LIMIT_FLAME_FUNCTIONS);
    if (!functions) {
        return false;
    }
    reading->data.functions = functions;
    for (const xml_element *child = reading->element->first_child; child; child = child->next) {
        if (!read_child(reading, child, functions)) {
            return false;
        }
    }
    for (uint32_t i = 0; i < reading->data.function_count; i++) {
        if (functions[i].weight > 0) {
            return true;
        }
    }
    return FAIL_LINE(reading, reading->element, "the flame needs an <xform> with a weight");
}
