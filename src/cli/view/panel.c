#include "panel.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <string.h>

#include "keys.h"
#include "text.h"

#define LAYERS_KEY DIO_KEY_MAX

enum {
    KEYS_A_PAGE = 3, // On a status line.
    TEXT_BYTES = 2048,
};

typedef struct paragraph {
    char text[TEXT_BYTES];
} paragraph;

__attribute__((format(printf, 2, 3))) static void append(paragraph *words, const char *format,
                                                         ...) {
    size_t length = strlen(words->text);
    va_list values;
    va_start(values, format);
    vsnprintf(words->text + length, sizeof words->text - length, format, values);
    va_end(values);
}

void panel_notify(panel *words, double now, double seconds, const char *format, ...) {
    va_list values;
    va_start(values, format);
    vsnprintf(words->notice, sizeof words->notice, format, values);
    va_end(values);
    make_printable(words->notice);
    words->notice_end = now + seconds;
}

// Block characters are too coarse to draw letters with.
static bool is_legible(const dio_capabilities *display) {
    return strcmp(display->display, "blocks") != 0;
}

void panel_turn_help(panel *words, dio_target *target) {
    dio_capabilities display;
    dio_get_capabilities(target, &display);
    size_t pages = is_legible(&display) ? 1 : (key_help_count + KEYS_A_PAGE - 1) / KEYS_A_PAGE;
    words->help_page = words->help_page < pages ? words->help_page + 1 : 0;
}

static void count_frames(panel *words, const dio_stats *stats, double now) {
    double elapsed = now - words->counted_at;
    if (elapsed >= 0.4) {
        words->frame_rate = (double)(stats->shown_frames - words->counted_frames) / elapsed;
        words->counted_frames = stats->shown_frames;
        words->counted_at = now;
    }
}

static paragraph stats_text(const panel *words, const panel_facts *facts,
                            const dio_capabilities *display, const dio_stats *stats) {
    paragraph lines = {""};
    append(&lines, "%.40s\n%.0f fps, %.1f ms, %" PRIu64 " late\n", display->device.name,
           words->frame_rate, stats->frame_ms, stats->late_frames);
    append(&lines, "%ux%u of %ux%u, %s\n", stats->drawn_width, stats->drawn_height, display->width,
           display->height, display->display);
    if (facts->triangle_count > 0) {
        append(&lines, "%" PRIu64 " triangles, ", facts->triangle_count);
    }
    append(&lines, "%.0f MB\n\n%-12s%8s%8s", (double)stats->device_bytes / 1e6, "ms", "host",
           "device");
    for (uint32_t i = 0; i < stats->pass_count; i++) {
        const dio_pass_time *pass = &stats->passes[i];
        append(&lines, "\n%-12s%8.1f%8.1f", pass->name, pass->host_ms, pass->device_ms);
    }
    return lines;
}

static paragraph help_text(void) {
    paragraph lines = {""};
    for (size_t i = 0; i < key_help_count; i++) {
        append(&lines, "%s%-12s%s", i ? "\n" : "", key_help[i].keys, key_help[i].meaning);
    }
    return lines;
}

static paragraph help_line(size_t page) {
    paragraph line = {""};
    for (size_t i = (page - 1) * KEYS_A_PAGE; i < page * KEYS_A_PAGE && i < key_help_count; i++) {
        append(&line, "%s: %s | ", key_help[i].keys, key_help[i].meaning);
    }
    append(&line, "h: more");
    return line;
}

static paragraph title_text(const panel *words, const panel_facts *facts, const dio_stats *stats) {
    paragraph line = {""};
    if (words->in_terminal && words->notice[0]) {
        append(&line, "%s | ", words->notice);
    }
    append(&line, "%s | %s", facts->name, facts->mode);
    if (facts->paused) {
        append(&line, " | paused at %.2f s", facts->time);
    }
    if (words->in_terminal && words->shows_stats) {
        append(&line, " | %.0f fps, %.1f ms", words->frame_rate, stats->frame_ms);
    }
    append(&line, words->in_terminal ? " | h: help, q: quit" : " | h: help | diorama");
    return line;
}

// `right` and `bottom` choose the corner.
static dio_text in_corner(const char *string, const dio_capabilities *display, bool right,
                          bool bottom) {
    // The help must fit, however small the picture.
    float size = fminf(14 * fmaxf(display->density, (float)display->height / 900),
                       fmaxf((float)display->height / (1.2f * (float)key_help_count + 4), 6));
    size = roundf(size);
    return (dio_text){
        .string = string,
        .position = {right ? -size : size, bottom ? -size : size},
        .anchor = {right, bottom},
        .align = right ? DIO_ALIGN_RIGHT : DIO_ALIGN_LEFT,
        .vertical_align = bottom ? DIO_VERTICAL_ALIGN_BOTTOM : DIO_VERTICAL_ALIGN_TOP,
        .wrap_width = bottom ? fmaxf((float)display->width - 2 * size, size) : 0,
        .size = size,
        .monospace = true,
        .background = {0, 0, 0, 0.7f},
        .padding = size / 2,
    };
}

static bool show_layers(panel *words, const char *stats, const dio_capabilities *display,
                        dio_batch *batch) {
    paragraph help = help_text();
    dio_text texts[3];
    uint32_t count = 0;
    if (words->shows_stats) {
        texts[count++] = in_corner(stats, display, true, false);
    }
    if (words->help_page) {
        texts[count++] = in_corner(help.text, display, false, false);
    }
    if (words->notice[0] && !words->in_terminal) {
        texts[count++] = in_corner(words->notice, display, false, true);
    }
    if (count == 0 || !is_legible(display)) {
        bool had_layers = words->has_layers;
        panel_hide(words, batch);
        return had_layers;
    }
    dio_layer layer = {.text_count = count, .texts = texts};
    dio_set_layers(batch, LAYERS_KEY, &(dio_layer_list){1, &layer, .order = INT32_MAX});
    words->has_layers = true;
    return true;
}

bool panel_show(panel *words, const panel_facts *facts, double now, dio_target *target,
                dio_batch *batch) {
    dio_capabilities display;
    dio_stats stats;
    dio_get_capabilities(target, &display);
    dio_get_stats(target, &stats);
    count_frames(words, &stats, now);
    if (now >= words->notice_end) {
        words->notice[0] = '\0';
        words->notice_end = INFINITY;
    }
    paragraph title = words->help_page && !is_legible(&display) ? help_line(words->help_page)
                                                                : title_text(words, facts, &stats);
    title.text[sizeof words->title - 1] = '\0';
    if (strcmp(title.text, words->title) != 0 && dio_set_title(target, title.text, NULL)) {
        memcpy(words->title, title.text, sizeof words->title);
    }
    paragraph numbers = stats_text(words, facts, &display, &stats);
    return show_layers(words, numbers.text, &display, batch);
}

void panel_hide(panel *words, dio_batch *batch) {
    if (words->has_layers) {
        dio_remove(batch, LAYERS_KEY);
    }
    words->has_layers = false;
}
