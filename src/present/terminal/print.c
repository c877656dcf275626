// Printing one picture among a terminal's text.
#include "base/error.h"
#include "base/limits.h"
#include "present/terminal/screen.h"
#include "present/terminal/signals.h"

static bool print_picture(screen *shown, const dio_image *image, dio_error *error) {
    layout place = shown->place;
    place.medium = KITTY_INLINE; // Nothing would be left to remove a name that is read late.
    layout_fit(&place, image->width, image->height);
    shown->images.keeps_images = true;
    message picture;
    if (!message_open(&picture, error) ||
        !picture_show(&shown->images, &place, image, picture.file, error)) {
        message_drop(&picture);
        return false;
    }
    fputc('\n', picture.file);
    return tty_send(&shown->line, &picture, error);
}

bool dio_image_print(const dio_image *image, dio_terminal_protocol protocol, dio_error *error) {
    if (!image || !image->pixels || image->channels != 4 || image->type != DIO_SAMPLE_U8 ||
        image->width - 1 >= LIMIT_PICTURE_SIDE || image->height - 1 >= LIMIT_PICTURE_SIDE) {
        return FAIL(error, DIO_BAD_ARGUMENT,
                    "a terminal shows pictures of four bytes a pixel, up to %d pixels a side",
                    LIMIT_PICTURE_SIDE);
    }
    screen shown;
    if (!screen_open(&shown, protocol, error)) {
        return false;
    }
    if (signals_watch(error) < 0) {
        screen_close(&shown);
        return false;
    }
    screen_take(&shown, false);
    bool printed = print_picture(&shown, image, error);
    screen_give_back(&shown, true);
    screen_close(&shown);
    signals_stop_watching();
    return printed;
}
