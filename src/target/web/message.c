#include "target/web/message.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "base/blob.h"
#include "base/os/companion.h"
#include "base/os/file.h"
#include "base/text.h"
#include "render/environment/built_in.h"
#include "stream/batch.h"
#include "stream/wire.h"

static const char *const ASSET_LETTERS[ASSET_COUNT] = {"SANS", "MONO", "ROOM", "DAYS"};

void page_settings_set_title(page_settings *shown, const char *title) {
    strncpy(shown->title, title ? title : "diorama", sizeof shown->title - 1);
    text_make_printable(shown->title);
}

const void *message_new(const char *letters, const void *body, size_t size) {
    wire_header *message = blob_new(sizeof *message + size);
    if (message) {
        *message = (wire_header){.version = WIRE_VERSION, .length = size};
        memcpy(message->magic, letters, sizeof message->magic);
        memcpy(message + 1, size ? body : "", size);
    }
    return message;
}

const void *message_of_batch(const dio_batch *batch) {
    if (!batch_is_sound(batch, NULL)) {
        return NULL;
    }
    size_t size = batch_encode(batch, NULL, 0);
    void *message = blob_new(size);
    if (message) {
        batch_encode(batch, message, size);
    }
    return message;
}

const void *message_of_settings(const page_settings *shown) {
    json_t *object =
        json_pack("{s:i, s:i, s:b, s:b, s:b, s:s}", "width", (int)shown->width, "height",
                  (int)shown->height, "ownsCamera", shown->owns_camera, "relativeMouse",
                  shown->relative_mouse, "plays", shown->plays, "title", shown->title);
    char *text = json_dumps(object, JSON_COMPACT);
    const void *message = text ? message_new(MESSAGE_SETTINGS, text, strlen(text)) : NULL;
    free(text);
    json_decref(object);
    return message;
}

static const void *message_of_font(const char *letters, const char *name) {
    char path[PATH_MAX];
    const void *file = companion_find(name, path) ? file_read(path, NULL) : NULL;
    const void *message = message_new(letters, file, file ? blob_size(file) : 0);
    blob_release(file);
    return message;
}

// Three floats for each texel of a panorama that is twice as wide as it is high.
static const void *message_of_surroundings(const char *letters, dio_surroundings kind) {
    panorama picture = {0};
    const void *message = NULL;
    if (built_in_panorama(&(dio_environment){.surroundings = kind}, &picture, NULL)) {
        message = message_new(letters, picture.texels,
                              sizeof *picture.texels * picture.width * picture.height);
    }
    free(picture.texels);
    return message;
}

const void *message_of_asset(page_asset asset) {
    if (asset == ASSET_SANS || asset == ASSET_MONO) {
        return message_of_font(ASSET_LETTERS[asset], asset == ASSET_SANS ? "sans.ttf" : "mono.ttf");
    }
    return message_of_surroundings(
        ASSET_LETTERS[asset], asset == ASSET_SKY ? DIO_SURROUNDINGS_SKY : DIO_SURROUNDINGS_STUDIO);
}

page_asset asset_named(const char *letters) {
    page_asset asset = 0;
    while (asset < ASSET_COUNT && strcmp(ASSET_LETTERS[asset], letters) != 0) {
        asset++;
    }
    return asset;
}
