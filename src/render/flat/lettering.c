#include "render/flat/lettering.h"

static const double LARGEST_EM = 4096; // In pixels.
static const double GLYPH_REACH = 4;   // From the pen, in ems. Further off, a glyph is not drawn.
static const double PEN_STEPS = 4;     // Places in a pixel, across, at which a glyph can start.

bool stamp_glyph(const port *place, const lettering *type, const glyph_request *request,
                 dio_error *error) {
    glyph_picture picture;
    if (!typesetter_glyph(type->glyphs, request->face, request->glyph, request->pose, &picture,
                          error)) {
        return false;
    }
    int32_t left = request->x + picture.left;
    int32_t top = request->y + picture.top;
    stamp drawn = {.u = {1, 0, 0.5 - left},
                   .v = {0, 1, 0.5 - top},
                   .texels = picture.texels,
                   .stride = (int32_t)picture.width,
                   .width = (uint16_t)picture.width,
                   .height = (uint16_t)picture.height,
                   .tint = request->color};
    pixel_area bounds = {left, top, left + drawn.width, top + drawn.height};
    compositor_add(place->stamps, &drawn, area_within(bounds, request->clip));
    return true;
}

// A text's box in pixels.
typedef struct text_box {
    double em[2];
    double left, width;
    double top, height;
    double ascent, line_step;
    double share; // Of a line's width that lies left of the text's position.
} text_box;

static text_box measure_text(const port *place, const dio_text *text, const double *pin,
                             const text_layout *layout, font_metrics metrics) {
    const double sides[2] = {place->whole.right - place->whole.left,
                             place->whole.bottom - place->whole.top};
    text_box measured = {.share = 0.5 * text->align};
    double at[2];
    for (int i = 0; i < 2; i++) {
        measured.em[i] = MIN(text->size * fabs(place->scale[i]), LARGEST_EM);
        at[i] = text->position[i] * place->scale[i] +
                (pin ? pin[i] : place->offset[i] + text->anchor[i] * sides[i]);
    }
    double em = measured.em[1];
    measured.width = layout->width * measured.em[0];
    measured.left = at[0] - measured.share * measured.width;
    measured.ascent = round(metrics.ascent * em);
    measured.line_step = round(metrics.line_height * text->line_spacing * em);
    measured.height = measured.ascent + round(metrics.descent * em) +
                      measured.line_step * (double)(layout->line_count - 1);
    measured.top = round(at[1] - (text->vertical_align == DIO_VERTICAL_ALIGN_BASELINE
                                      ? measured.ascent
                                      : 0.5 * text->vertical_align * measured.height));
    return measured;
}

static bool stamp_glyphs(const port *place, const text_layout *layout, const text_box *measured,
                         uint32_t color, const lettering *type, dio_error *error) {
    const double *em = measured->em;
    double reach = GLYPH_REACH * MAX(em[0], em[1]);
    for (size_t i = 0; i < layout->glyph_count; i++) {
        const placed_glyph *glyph = &layout->glyphs[i];
        double slack = measured->width - layout->line_widths[glyph->line] * em[0];
        double x = round(measured->left + measured->share * slack) + glyph->x * em[0];
        double y = measured->top + measured->ascent + measured->line_step * glyph->line +
                   round(glyph->y * em[1]);
        if (area_is_empty(port_pixels(place, x - reach, y - reach, x + reach, y + reach))) {
            continue;
        }
        x = round(x * PEN_STEPS) / PEN_STEPS;
        glyph_request request = {
            glyph->face,
            glyph->glyph,
            {(float)em[0], (float)em[1], (float)(x - floor(x)), .hinted = true},
            (int32_t)floor(x),
            (int32_t)y,
            color,
            place->clip};
        if (!stamp_glyph(place, type, &request, error)) {
            return false;
        }
    }
    return true;
}

bool stamp_text(const port *place, const dio_text *text, const double *pin, const lettering *type,
                dio_error *error) {
    text_layout layout;
    if (text->size == 0 || !*text->string) {
        return true;
    }
    shaping_request request = {text->string, type->face, type->fallback,
                               text->wrap_width / text->size};
    if (!typesetter_lay_out(type->glyphs, &request, &layout, error)) {
        return false;
    }
    text_box measured = measure_text(place, text, pin, &layout, font_measure(type->face->outlines));
    double across = text->padding * fabs(place->scale[0]);
    double down = text->padding * fabs(place->scale[1]);
    pixel_area behind =
        port_pixels(place, measured.left - across, measured.top - down,
                    measured.left + measured.width + across, measured.top + measured.height + down);
    compositor_fill(place->stamps, behind, color_of_floats(text->background), STAMP_OVER);
    return MIN(measured.em[0], measured.em[1]) < 1 ||
           stamp_glyphs(place, &layout, &measured, color_of_floats(text->color), type, error);
}
