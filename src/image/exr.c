// OpenEXR, through its C core. Reading gives the data window of a file's first part, at its largest
// level. Samples are read and written as they are, with no conversion of alpha or colour.
#include "image/format.h"

static bool recognise(reader file) {
    return image_skip_text(&file, "\x76\x2F\x31\x01");
}

#ifdef OPENEXR_SONAME

#include <openexr.h>

#include "base/limits.h"
#include "base/os/library.h"

// clang-format off
#define OPENEXR_FUNCTIONS(X)                                                                       \
    X(exr_start_read) X(exr_start_write) X(exr_finish)                                             \
    X(exr_get_default_error_message) X(exr_get_storage) X(exr_get_data_window)                     \
    X(exr_get_channels) X(exr_get_chunk_count) X(exr_get_scanlines_per_chunk)                      \
    X(exr_get_tile_sizes) X(exr_read_scanline_chunk_info) X(exr_read_tile_chunk_info)              \
    X(exr_decoding_initialize) X(exr_decoding_choose_default_routines) X(exr_decoding_run)         \
    X(exr_decoding_destroy) X(exr_add_part) X(exr_initialize_required_attr_simple)                 \
    X(exr_add_channel) X(exr_write_header) X(exr_write_scanline_chunk_info)                        \
    X(exr_encoding_initialize) X(exr_encoding_choose_default_routines) X(exr_encoding_run)         \
    X(exr_encoding_destroy)
// clang-format on
LIBRARY_DEFINE(core, OPENEXR_FUNCTIONS)

enum {
    LEAST_CHUNK_BYTES = 16
}; // Its offset in the table, its place and its size.

typedef struct exr_file {
    exr_context_t context;
    reader source;
    image_bytes *output;
    dio_error *error;
} exr_file;

// Where the parts of a file that is being read lie.
typedef struct exr_layout {
    image_header header;
    int32_t top;
    bool tiled;
    int32_t chunk_width;
    int32_t chunk_height;
    const char *names[4]; // The channels that give red, green, blue and alpha.
    bool grey;            // Red stands for green and blue too.
} exr_layout;

// Given so that the library prints nothing. It may hold a lock, so this must not call it.
static void on_error(exr_const_context_t context, exr_result_t code, const char *message) {
    (void)context;
    (void)code;
    (void)message;
}

static bool succeeded(const exr_file *file, exr_result_t result) {
    return result == EXR_ERR_SUCCESS ||
           FAIL(file->error, result == EXR_ERR_OUT_OF_MEMORY ? DIO_OUT_OF_MEMORY : DIO_BAD_FILE,
                "%s", core.exr_get_default_error_message(result));
}

static int64_t on_size(exr_const_context_t context, void *user) {
    (void)context;
    return (int64_t)((exr_file *)user)->source.size;
}

static int64_t on_read(exr_const_context_t context, void *user, void *destination, uint64_t size,
                       uint64_t offset, exr_stream_error_func_ptr_t report) {
    (void)context;
    (void)report;
    reader source = ((exr_file *)user)->source;
    if (!read_bytes(&source, offset)) {
        return 0;
    }
    size_t count = size < reader_left(&source) ? size : reader_left(&source);
    memcpy(destination, source.bytes + offset, count);
    return (int64_t)count;
}

static int64_t on_write(exr_const_context_t context, void *user, const void *bytes, uint64_t size,
                        uint64_t offset, exr_stream_error_func_ptr_t report) {
    (void)context;
    (void)report;
    image_bytes *output = ((exr_file *)user)->output;
    if (offset + size > output->count && !ARRAY_RESIZE(*output, offset + size)) {
        return -1;
    }
    memcpy(output->at + offset, bytes, size);
    return (int64_t)size;
}

static bool start(exr_file *file) {
    if (!library_load(&core_library, OPENEXR_SONAME, "OpenEXR", file->error)) {
        return false;
    }
    exr_context_initializer_t settings = EXR_DEFAULT_CONTEXT_INITIALIZER;
    settings.error_handler_fn = on_error;
    settings.user_data = file;
    settings.max_tile_width = LIMIT_TEXTURE_SIDE;
    settings.max_tile_height = LIMIT_TEXTURE_SIDE;
    if (file->output) {
        settings.write_fn = on_write;
        return succeeded(file, core.exr_start_write(&file->context, "image",
                                                    EXR_WRITE_FILE_DIRECTLY, &settings));
    }
    settings.read_fn = on_read;
    settings.size_fn = on_size;
    return succeeded(file, core.exr_start_read(&file->context, "image", &settings));
}

static bool finish(exr_file *file, bool done) {
    exr_result_t result = file->context ? core.exr_finish(&file->context) : EXR_ERR_SUCCESS;
    return done && succeeded(file, result);
}

static bool has_channel(const exr_attr_chlist_t *channels, const char *name) {
    for (int i = 0; i < channels->num_channels; i++) {
        if (strcmp(channels->entries[i].name.str, name) == 0) {
            return true;
        }
    }
    return false;
}

static bool choose_channels(const exr_file *file, exr_layout *layout) {
    const exr_attr_chlist_t *channels;
    if (!succeeded(file, core.exr_get_channels(file->context, 0, &channels))) {
        return false;
    }
    if (channels->num_channels > LIMIT_EXR_CHANNELS) {
        return FAIL(file->error, DIO_PAST_LIMIT, "there are %d channels, past the limit of %d",
                    channels->num_channels, LIMIT_EXR_CHANNELS);
    }
    for (int i = 0; i < channels->num_channels; i++) {
        if (channels->entries[i].x_sampling != 1 || channels->entries[i].y_sampling != 1) {
            return FAIL(file->error, DIO_UNSUPPORTED, "channel %s is subsampled; save as RGB",
                        channels->entries[i].name.str);
        }
    }
    layout->grey = !has_channel(channels, "R");
    if (layout->grey && channels->num_channels == 1) {
        layout->names[0] = channels->entries[0].name.str;
    } else if (layout->grey) {
        layout->names[0] = "Y";
    }
    return has_channel(channels, layout->names[0]) ||
           FAIL(file->error, DIO_UNSUPPORTED, "there is neither an R nor a Y channel");
}

static bool read_layout(const exr_file *file, exr_layout *layout) {
    exr_storage_t storage;
    exr_attr_box2i_t window;
    int32_t chunk_count;
    if (!succeeded(file, core.exr_get_storage(file->context, 0, &storage)) ||
        !succeeded(file, core.exr_get_data_window(file->context, 0, &window)) ||
        !succeeded(file, core.exr_get_chunk_count(file->context, 0, &chunk_count))) {
        return false;
    }
    if (storage != EXR_STORAGE_SCANLINE && storage != EXR_STORAGE_TILED) {
        return FAIL(file->error, DIO_UNSUPPORTED, "this is a deep image; flatten it first");
    }
    *layout = (exr_layout){
        .header = {.width = (uint32_t)window.max.x - (uint32_t)window.min.x + 1,
                   .height = (uint32_t)window.max.y - (uint32_t)window.min.y + 1,
                   .least_bytes = (uint64_t)chunk_count * LEAST_CHUNK_BYTES},
        .top = window.min.y,
        .tiled = storage == EXR_STORAGE_TILED,
        .names = {"R", "G", "B", "A"},
    };
    layout->chunk_width = (int32_t)layout->header.width;
    exr_result_t result =
        layout->tiled ? core.exr_get_tile_sizes(file->context, 0, 0, 0, &layout->chunk_width,
                                                &layout->chunk_height)
                      : core.exr_get_scanlines_per_chunk(file->context, 0, &layout->chunk_height);
    return succeeded(file, result) && choose_channels(file, layout);
}

// The channel's place among four names, or -1.
static int find_name(const char *const names[4], const exr_coding_channel_info_t *channel) {
    for (int i = 0; i < 4; i++) {
        if (names[i] && strcmp(names[i], channel->channel_name) == 0) {
            return i;
        }
    }
    return -1;
}

static float half_to_float(uint16_t bits) {
    _Float16 value;
    memcpy(&value, &bits, sizeof value);
    return (float)value;
}

static float read_sample(reader *samples, exr_pixel_type_t type) {
    if (type == EXR_PIXEL_HALF) {
        return half_to_float(read_u16(samples));
    }
    return type == EXR_PIXEL_FLOAT ? read_f32(samples) : (float)read_u32(samples);
}

// A line of a chunk holds one channel after another. The library's own routines for this fail on
// some sets of channels in version 3.1.
static void unpack_line(const exr_decode_pipeline_t *decoder, const exr_layout *layout,
                        reader *samples, float (*pixels)[4]) {
    size_t width = (size_t)decoder->chunk.width;
    for (size_t x = 0; x < width; x++) {
        memcpy(pixels[x], (float[4]){0, 0, 0, 1}, sizeof pixels[x]);
    }
    for (int i = 0; i < decoder->channel_count; i++) {
        const exr_coding_channel_info_t *channel = &decoder->channels[i];
        reader plane = read_part(samples, width * (size_t)channel->bytes_per_element);
        int place = find_name(layout->names, channel);
        for (size_t x = 0; place >= 0 && x < width; x++) {
            pixels[x][place] = read_sample(&plane, channel->data_type);
        }
    }
    for (size_t x = 0; layout->grey && x < width; x++) {
        pixels[x][1] = pixels[x][2] = pixels[x][0];
    }
}

static bool find_chunk(const exr_file *file, const exr_layout *layout, int32_t x, int32_t y,
                       exr_chunk_info_t *chunk) {
    exr_result_t found =
        layout->tiled ? core.exr_read_tile_chunk_info(file->context, 0, x / layout->chunk_width,
                                                      y / layout->chunk_height, 0, 0, chunk)
                      : core.exr_read_scanline_chunk_info(file->context, 0, layout->top + y, chunk);
    if (!succeeded(file, found)) {
        return false;
    }
    bool fits = chunk->width <= (int32_t)layout->header.width - x &&
                chunk->height <= (int32_t)layout->header.height - y;
    bool whole = chunk->compression == EXR_COMPRESSION_NONE
                     ? chunk->packed_size == chunk->unpacked_size
                     : chunk->packed_size > 0;
    return (fits && whole) || FAIL(file->error, DIO_BAD_FILE, "its size contradicts the header");
}

static bool read_chunk(const exr_file *file, const exr_layout *layout, int32_t x, int32_t y,
                       const image_rows *rows) {
    exr_chunk_info_t chunk;
    if (!find_chunk(file, layout, x, y, &chunk)) {
        return false;
    }
    exr_decode_pipeline_t decoder = {0};
    bool done =
        succeeded(file, core.exr_decoding_initialize(file->context, 0, &chunk, &decoder)) &&
        succeeded(file, core.exr_decoding_choose_default_routines(file->context, 0, &decoder));
    decoder.unpack_and_convert_fn = NULL;
    done = done && succeeded(file, core.exr_decoding_run(file->context, 0, &decoder));
    reader samples = reader_of(decoder.unpacked_buffer, chunk.unpacked_size);
    for (int32_t line = 0; done && line < chunk.height; line++) {
        float (*row)[4] = (void *)image_row(rows, (uint32_t)(y + line));
        unpack_line(&decoder, layout, &samples, row + x);
    }
    core.exr_decoding_destroy(file->context, &decoder);
    return done;
}

static bool read_chunks(const exr_file *file, const exr_layout *layout, const image_rows *rows) {
    for (int32_t y = 0; y < (int32_t)rows->height; y += layout->chunk_height) {
        for (int32_t x = 0; x < (int32_t)rows->width; x += layout->chunk_width) {
            if (!read_chunk(file, layout, x, y, rows)) {
                return FAIL_AT(file->error, "the chunk at %d, %d", x, y);
            }
        }
    }
    return true;
}

static bool probe(reader source, image_header *header, dio_error *error) {
    exr_file file = {.source = source, .error = error};
    exr_layout layout = {0};
    bool done = start(&file) && read_layout(&file, &layout);
    *header = layout.header;
    return finish(&file, done);
}

static bool decode(reader source, const image_rows *rows, dio_error *error) {
    exr_file file = {.source = source, .error = error};
    exr_layout layout;
    return finish(&file,
                  start(&file) && read_layout(&file, &layout) && read_chunks(&file, &layout, rows));
}

static bool write_header(const exr_file *file, const dio_image *image, const char *const names[4]) {
    int part;
    bool done =
        succeeded(file, core.exr_add_part(file->context, NULL, EXR_STORAGE_SCANLINE, &part)) &&
        succeeded(file, core.exr_initialize_required_attr_simple(
                            file->context, part, (int32_t)image->width, (int32_t)image->height,
                            EXR_COMPRESSION_ZIP));
    exr_pixel_type_t type = image->type == DIO_SAMPLE_U32 ? EXR_PIXEL_UINT : EXR_PIXEL_FLOAT;
    for (uint32_t i = 0; done && i < image->channels; i++) {
        done = succeeded(file, core.exr_add_channel(file->context, part, names[i], type,
                                                    EXR_PERCEPTUALLY_LOGARITHMIC, 1, 1));
    }
    return done && succeeded(file, core.exr_write_header(file->context));
}

static bool write_chunk(const exr_file *file, const dio_image *image, const char *const names[4],
                        const exr_chunk_info_t *chunk) {
    size_t pixel_size = sizeof(float) * image->channels;
    size_t row_size = pixel_size * image->width;
    const uint8_t *row = (const uint8_t *)image->pixels + row_size * (size_t)chunk->start_y;
    exr_encode_pipeline_t encoder = {0};
    bool done = succeeded(file, core.exr_encoding_initialize(file->context, 0, chunk, &encoder));
    for (int i = 0; done && i < encoder.channel_count; i++) {
        exr_coding_channel_info_t *channel = &encoder.channels[i];
        channel->encode_from_ptr = row + (size_t)find_name(names, channel) * sizeof(float);
        channel->user_data_type = channel->data_type;
        channel->user_bytes_per_element = sizeof(float);
        channel->user_pixel_stride = (int32_t)pixel_size;
        channel->user_line_stride = (int32_t)row_size;
    }
    done = done &&
           succeeded(file, core.exr_encoding_choose_default_routines(file->context, 0, &encoder)) &&
           succeeded(file, core.exr_encoding_run(file->context, 0, &encoder));
    core.exr_encoding_destroy(file->context, &encoder);
    return done;
}

bool image_exr_encode(const dio_image *image, image_bytes *output, dio_error *error) {
    const char *names[4] = {"R", "G", "B", "A"};
    if (image->channels == 1) {
        names[0] = image->type == DIO_SAMPLE_U32 ? "id" : "Z";
    }
    exr_file file = {.output = output, .error = error};
    bool done = start(&file) && write_header(&file, image, names);
    exr_chunk_info_t chunk = {0};
    for (int32_t y = 0; done && y < (int32_t)image->height; y += chunk.height) {
        done = succeeded(&file, core.exr_write_scanline_chunk_info(file.context, 0, y, &chunk)) &&
               write_chunk(&file, image, names, &chunk);
    }
    return finish(&file, done);
}

#else

static bool refuse(dio_error *error) {
    return FAIL(error, DIO_UNSUPPORTED, "this diorama was built without the OpenEXR library");
}

static bool probe(reader source, image_header *header, dio_error *error) {
    (void)source;
    (void)header;
    return refuse(error);
}

static bool decode(reader source, const image_rows *rows, dio_error *error) {
    (void)source;
    (void)rows;
    return refuse(error);
}

bool image_exr_encode(const dio_image *image, image_bytes *output, dio_error *error) {
    (void)image;
    (void)output;
    return refuse(error);
}

#endif

const image_decoder image_exr_decoder = {"OpenEXR", DIO_SAMPLE_F32, recognise, probe, decode};
