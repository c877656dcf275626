#include "import/flame/reading.h"

#include <math.h>
#include <string.h>

#include "base/text.h"

static const char SPACES[] = " \t\r\n";

int flame_parse_numbers(const char *text, float *values, uint32_t most) {
    uint32_t count = 0;
    for (text += strspn(text, SPACES); *text && count < most; text += strspn(text, SPACES)) {
        size_t length = strcspn(text, SPACES);
        double value = 0;
        if (!text_to_number(text, length, &value) || !(fabs(value) < 1e30)) {
            return -1;
        }
        values[count++] = (float)value;
        text += length;
    }
    return (int)count;
}

bool flame_numbers(flame_reading *reading, const xml_element *element, const char *name,
                   float *values, uint32_t count) {
    const char *text = xml_attribute(element, name);
    return !text || flame_parse_numbers(text, values, count) == (int)count ||
           FAIL_LINE(reading, element, "%s is \"%.80s\", and must be %u number%s", name, text,
                     count, count == 1 ? "" : "s");
}
