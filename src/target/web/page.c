#include "target/web/page.h"

#include <stdlib.h>

#include "base/base64.h"
#include "base/blob.h"
#include "base/error.h"
#include "base/os/file.h"
#include "diorama/web.h"
#include "target/target.h"
#include "target/web/message.h"

#ifdef PAGE_FILE
__asm__(".pushsection .rodata\n"
        "page_start: .incbin \"" PAGE_FILE "\"\n"
        "page_end:\n"
        ".popsection");
__attribute__((visibility("hidden"))) extern const char page_start[], page_end[];

const char *page_html(size_t *size, dio_error *error) {
    (void)error;
    *size = (uintptr_t)page_end - (uintptr_t)page_start;
    return page_start;
}
#else
const char *page_html(size_t *size, dio_error *error) {
    *size = 0;
    error_set(error, DIO_UNSUPPORTED,
              "this diorama was built without its browser client; build it again with npm");
    return NULL;
}
#endif

// As base64, in which nothing of the scene's can end the element. It releases the message.
static bool write_message(FILE *page, const void *message) {
    if (!message) {
        return false;
    }
    fputs("<script type=\"application/octet-stream\">", page);
    base64_write(page, message, blob_size(message));
    fputs("</script>\n", page);
    blob_release(message);
    return true;
}

static bool write_assets(FILE *page, const dio_batch *snapshot) {
    bool needed[ASSET_COUNT] = {0};
    size_t count = 0;
    const operation *operations = batch_operations(snapshot, &count);
    for (size_t i = 0; i < count; i++) {
        if (operations[i].code == OP_SET_LAYERS) {
            needed[ASSET_SANS] = needed[ASSET_MONO] = true;
        } else if (operations[i].code == OP_SET_ENVIRONMENT) {
            const dio_environment *environment = operations[i].record;
            needed[ASSET_STUDIO] = environment->surroundings == DIO_SURROUNDINGS_STUDIO;
            needed[ASSET_SKY] = environment->surroundings == DIO_SURROUNDINGS_SKY;
        }
    }
    bool written = true;
    for (page_asset asset = 0; written && asset < ASSET_COUNT; asset++) {
        written = !needed[asset] || write_message(page, message_of_asset(asset));
    }
    return written;
}

static bool save(const char *path, const page_settings *shown, const dio_batch *snapshot,
                 dio_error *error) {
    size_t html_size = 0;
    const char *html = page_html(&html_size, error);
    if (!html) {
        return false;
    }
    char *text = NULL;
    size_t size = 0;
    FILE *page = open_memstream(&text, &size);
    bool made = page && fwrite(html, 1, html_size, page) == html_size &&
                write_message(page, message_of_settings(shown)) && write_assets(page, snapshot) &&
                write_message(page, message_of_batch(snapshot)) && !ferror(page);
    made = page && fclose(page) == 0 && made;
    bool saved = made ? file_write(path, text, size, error) : FAIL_MEMORY(error);
    free(text);
    return saved;
}

bool dio_save_page(dio_target *target, const char *path, const dio_page_options *options,
                   dio_error *error) {
    if (!path) {
        return FAIL(error, DIO_BAD_ARGUMENT, "the page's path is NULL");
    }
    page_settings shown = {.plays = !options || !options->paused};
    page_settings_set_title(&shown, options ? options->title : NULL);
    dio_get_size(target, &shown.width, &shown.height);
    dio_batch *snapshot = dio_snapshot(target, error);
    bool saved = snapshot && save(path, &shown, snapshot, error);
    dio_batch_free(snapshot);
    return saved;
}
