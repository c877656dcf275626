// JPEG, through libjpeg-turbo.
#include <setjmp.h>
#include <stdio.h>

#include <jpeglib.h>

#include <jerror.h>

#include "base/limits.h"
#include "base/os/library.h"
#include "image/format.h"

// clang-format off
#define LIBJPEG_FUNCTIONS(X)                                                                       \
    X(jpeg_std_error) X(jpeg_destroy) X(jpeg_CreateDecompress) X(jpeg_mem_src)                     \
    X(jpeg_read_header) X(jpeg_start_decompress) X(jpeg_read_scanlines) X(jpeg_CreateCompress)     \
    X(jpeg_set_defaults) X(jpeg_set_quality) X(jpeg_start_compress) X(jpeg_write_scanlines)        \
    X(jpeg_finish_compress)
// clang-format on
LIBRARY_DEFINE(libjpeg, LIBJPEG_FUNCTIONS)

enum {
    QUALITY = 92,
    BACKDROP = 255, // What shows through alpha: white, like the page behind a cut-out.
    MOST_PIXELS_PER_BYTE =
        1024, // A block of 64 pixels takes at least a bit, or half if subsampled.
    OUTPUT_STEP = 1 << 16,
};

// One use of the library, whose callbacks find the rest of this from its first member.
typedef struct session {
    union {
        struct jpeg_common_struct common;
        struct jpeg_decompress_struct input;
        struct jpeg_compress_struct output;
    };
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    struct jpeg_destination_mgr destination;
    jmp_buf failure;
    dio_error *error;

    reader source;
    image_header *header;
    const image_rows *rows;
    const dio_image *image;
    image_bytes *file;
} session;

static _Noreturn void on_error(j_common_ptr codec) {
    session *job = (session *)codec;
    char message[JMSG_LENGTH_MAX];
    codec->err->format_message(codec, message);
    error_set(job->error,
              codec->err->msg_code == JERR_OUT_OF_MEMORY ? DIO_OUT_OF_MEMORY : DIO_BAD_FILE, "%s",
              message);
    longjmp(job->failure, 1);
}

// The library only warns when pixels are lost, and fills them with grey.
static void on_message(j_common_ptr codec, int level) {
    int code = codec->err->msg_code;
    if (level < 0 && (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER ||
                      code == JWRN_HUFF_BAD_CODE || code == JWRN_MUST_RESYNC)) {
        on_error(codec);
    }
}

// A scan of a few bytes can cost a pass over the whole picture.
static void on_progress(j_common_ptr codec) {
    session *job = (session *)codec;
    if (job->input.input_scan_number > LIMIT_JPEG_SCANS) {
        error_set(job->error, DIO_PAST_LIMIT, "there are more than %d progressive scans",
                  LIMIT_JPEG_SCANS);
        longjmp(job->failure, 1);
    }
}

static bool try_work(session *job, void (*work)(session *)) {
    if (setjmp(job->failure)) {
        return false;
    }
    work(job);
    return true;
}

static bool run(session *job, void (*work)(session *)) {
    if (!library_load(&libjpeg_library, JPEG_SONAME, "JPEG", job->error)) {
        return false;
    }
    job->common.err = libjpeg.jpeg_std_error(&job->errors);
    job->errors.error_exit = on_error;
    job->errors.emit_message = on_message;
    bool done = try_work(job, work);
    libjpeg.jpeg_destroy(&job->common);
    return done;
}

static void open_input(session *job) {
    libjpeg.jpeg_CreateDecompress(&job->input, JPEG_LIB_VERSION, sizeof job->input);
    libjpeg.jpeg_mem_src(&job->input, job->source.bytes, job->source.size);
    libjpeg.jpeg_read_header(&job->input, TRUE);
}

static void read_size(session *job) {
    open_input(job);
    uint32_t width = job->input.image_width;
    uint32_t height = job->input.image_height;
    *job->header = (image_header){width, height, (uint64_t)width * height / MOST_PIXELS_PER_BYTE};
}

// Files with Adobe's marker store each ink inverted, as the light that it lets through.
static void inks_to_rgba(uint8_t *pixel, uint32_t width, bool inverted) {
    unsigned flip = inverted ? 0 : 255;
    for (uint32_t x = 0; x < width; x++, pixel += 4) {
        for (int channel = 0; channel < 3; channel++) {
            pixel[channel] = (uint8_t)(((pixel[channel] ^ flip) * (pixel[3] ^ flip) + 127) / 255);
        }
        pixel[3] = 255;
    }
}

static void read_rows(session *job) {
    struct jpeg_decompress_struct *input = &job->input;
    open_input(job);
    job->progress.progress_monitor = on_progress;
    input->progress = &job->progress;
    bool inks = input->out_color_space == JCS_CMYK;
    input->out_color_space = inks ? JCS_CMYK : JCS_EXT_RGBA;
    libjpeg.jpeg_start_decompress(input);
    for (uint32_t y = 0; y < job->rows->height; y++) {
        uint8_t *row = image_row(job->rows, y);
        libjpeg.jpeg_read_scanlines(input, &row, 1);
        if (inks) {
            inks_to_rgba(row, job->rows->width, input->saw_Adobe_marker);
        }
    }
}

static bool recognise(reader file) {
    return image_skip_text(&file, "\xFF\xD8\xFF");
}

static bool probe(reader file, image_header *header, dio_error *error) {
    return run(&(session){.error = error, .source = file, .header = header}, read_size);
}

static bool decode(reader file, const image_rows *rows, dio_error *error) {
    return run(&(session){.error = error, .source = file, .rows = rows}, read_rows);
}

const image_decoder image_jpeg_decoder = {"JPEG", DIO_SAMPLE_U8, recognise, probe, decode};

static boolean on_output_full(j_compress_ptr codec) {
    image_bytes *file = ((session *)codec)->file;
    if (!ARRAY_RESERVE(*file, file->count + OUTPUT_STEP)) {
        ERREXIT1(codec, JERR_OUT_OF_MEMORY, 0);
    }
    codec->dest->next_output_byte = file->at + file->count;
    codec->dest->free_in_buffer = OUTPUT_STEP;
    file->count += OUTPUT_STEP;
    return TRUE;
}

static void on_output_start(j_compress_ptr codec) {
    on_output_full(codec);
}

static void on_output_end(j_compress_ptr codec) {
    ((session *)codec)->file->count -= codec->dest->free_in_buffer;
}

static void open_output(session *job) {
    struct jpeg_compress_struct *output = &job->output;
    libjpeg.jpeg_CreateCompress(output, JPEG_LIB_VERSION, sizeof *output);
    job->destination = (struct jpeg_destination_mgr){.init_destination = on_output_start,
                                                     .empty_output_buffer = on_output_full,
                                                     .term_destination = on_output_end};
    output->dest = &job->destination;
    output->image_width = job->image->width;
    output->image_height = job->image->height;
    output->input_components = 4;
    output->in_color_space = JCS_EXT_RGBX;
    libjpeg.jpeg_set_defaults(output);
    libjpeg.jpeg_set_quality(output, QUALITY, TRUE);
    // Colour at full resolution, since renders have hard, saturated edges.
    output->comp_info[0].h_samp_factor = 1;
    output->comp_info[0].v_samp_factor = 1;
    libjpeg.jpeg_start_compress(output, TRUE);
}

static void lay_over_backdrop(uint8_t *pixel, uint32_t width) {
    for (uint32_t x = 0; x < width; x++, pixel += 4) {
        int alpha = pixel[3];
        for (int channel = 0; alpha < 255 && channel < 3; channel++) {
            pixel[channel] =
                (uint8_t)((pixel[channel] * alpha + BACKDROP * (255 - alpha) + 127) / 255);
        }
    }
}

static void write_rows(session *job) {
    open_output(job);
    uint32_t width = job->image->width;
    uint8_t *row = job->common.mem->alloc_large(&job->common, JPOOL_IMAGE, (size_t)4 * width);
    for (uint32_t y = 0; y < job->image->height; y++) {
        image_row_to_rgba(job->image, y, row);
        lay_over_backdrop(row, width);
        libjpeg.jpeg_write_scanlines(&job->output, &row, 1);
    }
    libjpeg.jpeg_finish_compress(&job->output);
}

bool image_jpeg_encode(const dio_image *image, image_bytes *file, dio_error *error) {
    return run(&(session){.error = error, .image = image, .file = file}, write_rows);
}
