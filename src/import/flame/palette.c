// A flame's palette: hexadecimal text, <color> elements, or a number in flam3's own collection.
#include <ctype.h>
#include <string.h>

#include "base/blob.h"
#include "base/os/file.h"
#include "base/vector.h"
#include "import/flame/reading.h"

enum {
    COLOR_COUNT = 256
};

static const char INSTALLED_PALETTES[] = "/usr/share/flam3/flam3-palettes.xml";

typedef uint8_t palette[COLOR_COUNT][3];

// Each colour is `size` bytes, and ends in red, green and blue.
static bool read_hexadecimal(flame_reading *reading, const xml_element *element, const char *text,
                             uint32_t size, palette colors) {
    uint32_t digits = 0;
    uint32_t value = 0;
    uint32_t count = 0;
    for (; *text && count < COLOR_COUNT; text++) {
        int letter = tolower((unsigned char)*text);
        if (isxdigit(letter)) {
            value = value << 4 | (uint32_t)(letter <= '9' ? letter - '0' : letter - 'a' + 10);
        } else if (!isspace(letter)) {
            return FAIL_LINE(reading, element, "colour %u of the palette is not hexadecimal",
                             count);
        }
        if (isxdigit(letter) && ++digits == 2 * size) {
            memcpy(colors[count++], (uint8_t[]){value >> 16, value >> 8, value}, 3);
            digits = 0;
        }
    }
    reading->data.color_count = count;
    return (count > 0 && digits == 0) ||
           FAIL_LINE(reading, element, "the palette ends within colour %u", count);
}

// Keeps the value and the saturation.
static void turn_hue(uint8_t color[3], float turns) {
    float high = MAX(color[0], MAX(color[1], color[2]));
    float range = high - (float)MIN(color[0], MIN(color[1], color[2]));
    if (range == 0) {
        return;
    }
    int top = color[1] > color[0];
    top = color[2] > color[top] ? 2 : top;
    const int leads[] = {color[1] - color[2], color[2] - color[0], color[0] - color[1]};
    float hue = 2 * (float)top + (float)leads[top] / range;
    for (int k = 0; k < 3; k++) {
        float away = fabsf(remainderf(hue + 6 * turns - 2 * (float)k, 6));
        color[k] = (uint8_t)lrintf(high - range * CLAMP(away - 1, 0, 1));
    }
}

static bool find_numbered(flame_reading *reading, const void *file, float number, palette colors) {
    const xml_element *each = xml_parse(reading->job, reading->memory, file, blob_size(file));
    if (!each) {
        return false;
    }
    while ((each = xml_next_named(each, "palette"))) {
        float own = -1;
        const char *data = xml_attribute(each, "data");
        if (data && flame_numbers(reading, each, "number", &own, 1) && own == number) {
            return read_hexadecimal(reading, each, data, 4, colors);
        }
    }
    return FAIL(reading->job->error, DIO_BAD_FILE, "it has no palette %g", number);
}

static void make_stand_in(flame_reading *reading, palette colors) {
    reading->data.color_count = COLOR_COUNT;
    for (int i = 0; i < COLOR_COUNT; i++) {
        memcpy(colors[i], (uint8_t[]){255, 150, 60}, 3);
        turn_hue(colors[i], -0.5f * (float)i / COLOR_COUNT);
    }
}

static bool read_numbered(flame_reading *reading, palette colors) {
    importer *job = reading->job;
    float number = -1;
    float hue = 0;
    if (!flame_numbers(reading, reading->element, "palette", &number, 1) ||
        !flame_numbers(reading, reading->element, "hue", &hue, 1)) {
        return false;
    }
    const char *given = job->options.palette;
    bool is_given = given && path_has_extension(given, ".xml");
    const char *path = is_given ? given : INSTALLED_PALETTES;
    const void *file = number >= 0 ? file_read(path, job->error) : NULL;
    if (!file && is_given && number >= 0) {
        return false;
    }
    if (!file) {
        *job->error = (dio_error){0};
        importer_warn(job, "%s, so its colours are a stand-in",
                      number < 0 ? "the flame has no palette"
                                 : "the flame's palette is in flam3-palettes.xml, which is neither "
                                   "installed nor given as the palette");
        make_stand_in(reading, colors);
        return true;
    }
    bool found = find_numbered(reading, file, number, colors);
    blob_release(file);
    for (int i = 0; i < COLOR_COUNT; i++) {
        turn_hue(colors[i], hue);
    }
    return found || FAIL_AT(job->error, "%s", path);
}

static bool read_color(flame_reading *reading, const xml_element *element, palette colors) {
    float index = -1;
    float rgb[3] = {0};
    if (!flame_numbers(reading, element, "index", &index, 1) ||
        !flame_numbers(reading, element, xml_attribute(element, "rgba") ? "rgba" : "rgb", rgb, 3)) {
        return false;
    }
    if (index < 0 || index >= COLOR_COUNT) {
        return FAIL_LINE(reading, element, "a colour needs an index from 0 to %d", COLOR_COUNT - 1);
    }
    for (int k = 0; k < 3; k++) {
        colors[(int)index][k] = (uint8_t)lrintf(CLAMP(rgb[k], 0, 255));
    }
    reading->data.color_count = COLOR_COUNT;
    return true;
}

bool flame_read_palette(flame_reading *reading) {
    uint8_t (*colors)[3] = importer_allocate(reading->job, reading->memory, 1, sizeof(palette));
    bool read = colors;
    reading->data.palette = (const uint8_t *)colors;
    for (const xml_element *child = reading->element->first_child; read && child;
         child = child->next) {
        const char *format = xml_attribute(child, "format");
        const char *data = xml_attribute(child, "data");
        if (strcmp(child->name, "color") == 0) {
            read = read_color(reading, child, colors);
        } else if (strcmp(child->name, "colors") == 0 && data) {
            read = read_hexadecimal(reading, child, data, 4, colors);
        } else if (strcmp(child->name, "palette") == 0) {
            uint32_t size = format && strcmp(format, "RGBA") == 0 ? 4 : 3;
            read = read_hexadecimal(reading, child, child->text, size, colors);
        }
    }
    return read && (reading->data.color_count > 0 || read_numbered(reading, colors));
}
