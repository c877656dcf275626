#include "present/terminal/kitty.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <unistd.h>

#include "base/array.h"
#include "base/base64.h"
#include "base/os/file.h"
#include "base/text.h"
#include "base/vector.h"
#include "present/terminal/tmux.h"

enum {
    NAME_COUNT = 4, // So many frames at most are held by a terminal that never reads them.
    QUESTION_SLOT = NAME_COUNT,
    CHUNK_BYTES = 3072, // 4,096 as base64, the protocol's limit.
    FIRST_QUESTION = 221,
};

void kitty_init(kitty *state) {
    const char *folder = getenv("TMPDIR");
    *state = (kitty){0};
    if (getentropy(&state->token, sizeof state->token) != 0) {
        state->token = (uint64_t)getpid();
    }
    snprintf(state->folder, sizeof state->folder, "%s", folder && *folder == '/' ? folder : "/tmp");
}

// All of tmux's panes share the terminal's ids, so they are drawn at random. A placeholder gives
// the low byte as a colour past the first 16, and the high byte as a mark. Two images take turns.
static uint32_t image_id(const kitty *state, unsigned turn) {
    uint32_t color = 16 + (uint32_t)(state->token % 239) + turn;
    return (uint32_t)(state->token / 239 % KITTY_MARKS) << 24 | color;
}

// A terminal removes a file only if its name says what it is for. macOS allows 31 bytes for the
// name of shared memory.
static void name_of(const kitty *state, kitty_medium medium, unsigned slot, char name[PATH_MAX]) {
    if (medium == KITTY_SHARED_MEMORY) {
        snprintf(name, PATH_MAX, "/diorama-%016" PRIx64 "-%u", state->token, slot);
    } else {
        snprintf(name, PATH_MAX, "%.2000s/tty-graphics-protocol-diorama-%016" PRIx64 "-%u",
                 state->folder, state->token, slot);
    }
}

// `keys` go with the first chunk.
static void send_command(FILE *output, bool in_tmux, const char *keys, const void *payload,
                         size_t size) {
    size_t sent = 0;
    do {
        size_t chunk = MIN(size - sent, (size_t)CHUNK_BYTES);
        string_begin(output, '_', in_tmux);
        fprintf(output, "G%s", sent == 0 ? keys : "q=2");
        if (size > CHUNK_BYTES) {
            fprintf(output, ",m=%d", sent + chunk < size);
        }
        if (chunk > 0) {
            fputc(';', output);
            base64_write(output, (const uint8_t *)payload + sent, chunk);
        }
        string_end(output, in_tmux);
        sent += chunk;
    } while (sent < size);
}

// Leaves the pixels under a name, and sends that.
static bool send_by_name(const kitty *state, kitty_medium medium, unsigned slot, bool in_tmux,
                         const char *keys, const dio_image *picture, FILE *output) {
    char name[PATH_MAX];
    name_of(state, medium, slot, name);
    size_t size = (size_t)4 * picture->width * picture->height;
    if (!(medium == KITTY_FILE ? file_write_private : file_write_shared)(name, picture->pixels,
                                                                         size, NULL)) {
        return false;
    }
    char all_keys[192];
    snprintf(all_keys, sizeof all_keys, "%s,t=%c,f=32,s=%u,v=%u", keys,
             medium == KITTY_FILE ? 't' : 's', picture->width, picture->height);
    send_command(output, in_tmux, all_keys, name, strlen(name));
    return true;
}

void kitty_ask(const kitty *state, bool in_tmux, FILE *output) {
    const dio_image pixel = {1, 1, 4, DIO_SAMPLE_U8, (uint8_t[4]){0}};
    char keys[48];
    for (kitty_medium medium = KITTY_SHARED_MEMORY; medium > KITTY_INLINE; medium--) {
        snprintf(keys, sizeof keys, "a=q,i=%u", FIRST_QUESTION + medium);
        send_by_name(state, medium, QUESTION_SLOT, in_tmux, keys, &pixel, output);
    }
    snprintf(keys, sizeof keys, "a=q,i=%d,t=d,f=32,s=1,v=1", FIRST_QUESTION);
    send_command(output, in_tmux, keys, pixel.pixels, 4);
}

bool kitty_read_answer(const char *text, kitty_medium *medium) {
    for (*medium = KITTY_INLINE; *medium <= KITTY_SHARED_MEMORY; ++*medium) {
        char success[24];
        snprintf(success, sizeof success, "Gi=%u;OK", FIRST_QUESTION + *medium);
        if (strcmp(text, success) == 0) {
            return true;
        }
    }
    return false;
}

static bool send_pixels(const kitty *state, const layout *place, const char *keys,
                        const dio_image *picture, FILE *output, dio_error *error) {
    unsigned slot = state->frames % NAME_COUNT;
    for (kitty_medium medium = place->medium; medium > KITTY_INLINE; medium--) {
        if (send_by_name(state, medium, slot, place->in_tmux, keys, picture, output)) {
            return true;
        }
    }
    size_t size = 0;
    void *png = dio_image_encode(picture, ".png", &size, error);
    if (!png) {
        return false;
    }
    char all_keys[192];
    snprintf(all_keys, sizeof all_keys, "%s,t=d,f=100", keys);
    send_command(output, place->in_tmux, all_keys, png, size);
    free(png);
    return true;
}

// The protocol writes numbers as the marks that Unicode 6 puts above a letter and never composes.
static void write_mark(uint32_t number, FILE *output) {
    static const uint16_t RANGES[][2] = {
        {0x305, 0x305}, {0x30D, 0x30E}, {0x310, 0x310}, {0x312, 0x312}, {0x33D, 0x33F},
        {0x346, 0x346}, {0x34A, 0x34C}, {0x350, 0x352}, {0x357, 0x357}, {0x35B, 0x35B},
        {0x363, 0x36F}, {0x483, 0x487}, {0x592, 0x595}, {0x597, 0x599}, {0x59C, 0x5A1},
        {0x5A8, 0x5A9}, {0x5AB, 0x5AC}, {0x5AF, 0x5AF}, {0x5C4, 0x5C4}, {0x610, 0x617},
        {0x657, 0x65B}, {0x65D, 0x65E}, {0x6D6, 0x6DC}, {0x6DF, 0x6E2}, {0x6E4, 0x6E4},
        {0x6E7, 0x6E8}, {0x6EB, 0x6EC}, {0x730, 0x730}, {0x732, 0x733}, {0x735, 0x736},
        {0x73A, 0x73A}, {0x73D, 0x73D}, {0x73F, 0x741}, {0x743, 0x743}, {0x745, 0x745},
        {0x747, 0x747}, {0x749, 0x74A}, {0x7EB, 0x7F1}, {0x7F3, 0x7F3}, {0x816, 0x819},
        {0x81B, 0x823}, {0x825, 0x827}, {0x829, 0x82D},
    };
    char mark[5] = {0};
    for (size_t i = 0; i < COUNT_OF(RANGES) && !*mark; i++) {
        uint32_t count = RANGES[i][1] - RANGES[i][0] + 1U;
        if (number < count) {
            text_write_character(RANGES[i][0] + number, mark);
        }
        number -= count;
    }
    fputs(mark, output);
}

// tmux knows nothing of images, so the picture is tied to characters, which it does keep in place.
// A row's first has its row, its column and the id's high byte, and the others follow from it.
static void write_placeholders(const layout *place, uint32_t image, FILE *output) {
    const char *const placeholder = "\U0010EEEE";
    fprintf(output, "\033[38;5;%um", image & 0xFF);
    for (uint32_t row = 0; row < place->rows; row++) {
        fprintf(output, "%s%s", row > 0 ? "\r\n" : "", placeholder);
        write_mark(row, output);
        write_mark(0, output);
        write_mark(image >> 24, output);
        for (uint32_t column = 1; column < place->columns; column++) {
            fputs(placeholder, output);
        }
    }
    fputs("\033[m", output);
}

static void delete_image(uint32_t image, bool in_tmux, FILE *output) {
    char keys[32];
    snprintf(keys, sizeof keys, "a=d,d=I,i=%u,q=2", image);
    send_command(output, in_tmux, keys, NULL, 0);
}

bool kitty_show(kitty *state, const layout *place, const dio_image *picture, FILE *output,
                dio_error *error) {
    bool takes_turns = !state->keeps_images && !place->in_tmux;
    unsigned turn = takes_turns ? state->frames % 2 : 0;
    uint32_t image = image_id(state, turn);
    char keys[96];
    const char *cursor = state->keeps_images ? "" : ",C=1";
    int length = snprintf(keys, sizeof keys, "a=T,q=2,c=%u,r=%u%s", place->columns, place->rows,
                          place->in_tmux ? ",U=1" : cursor);
    if (!state->keeps_images || place->in_tmux) { // With no id, nothing later can replace it.
        snprintf(keys + length, sizeof keys - (size_t)length, ",i=%u", image);
    }
    if (!send_pixels(state, place, keys, picture, output, error)) {
        return false;
    }
    if (place->in_tmux) {
        write_placeholders(place, image, output);
    }
    if (takes_turns) {
        delete_image(image_id(state, 1 - turn), false, output);
    }
    state->frames++;
    return true;
}

void kitty_delete_images(const kitty *state, bool in_tmux, FILE *output) {
    delete_image(image_id(state, 0), in_tmux, output);
    delete_image(image_id(state, 1), in_tmux, output);
}

static void remove_slot(const kitty *state, unsigned slot) {
    char name[PATH_MAX];
    name_of(state, KITTY_SHARED_MEMORY, slot, name);
    shm_unlink(name);
    name_of(state, KITTY_FILE, slot, name);
    unlink(name);
}

void kitty_withdraw_questions(const kitty *state) {
    remove_slot(state, QUESTION_SLOT);
}

void kitty_remove_names(const kitty *state) {
    for (unsigned slot = 0; slot <= QUESTION_SLOT; slot++) {
        remove_slot(state, slot);
    }
}
