// The library's plain structs as data, so that one loop carries any of them to or from a language.
// A shape is an array of slots that ends with a zeroed one.
#pragma once

#include "runtime.h"

typedef enum slot_kind {
    SLOT_BOOL,
    SLOT_U32,
    SLOT_I32,
    SLOT_U64,
    SLOT_I64,
    SLOT_F32,
    SLOT_F64,
    SLOT_TEXT,  // A pointer to a string.
    SLOT_CHARS, // A string in place. Only in replies.
    SLOT_BYTES, // A byte_span.
    SLOT_IMAGE, // A dio_image. Only in replies.
    SLOT_ENUM,
    SLOT_STRUCT,
} slot_kind;

typedef enum slot_form {
    FORM_ONE,
    FORM_VECTOR,   // `width` values.
    FORM_IN_PLACE, // An array with a count. Only in replies.
    FORM_POINTER,  // A pointer with a count.
} slot_form;

typedef struct slot {
    const char *name;
    size_t offset;
    size_t size; // Of one value.
    slot_kind kind;
    slot_form form;
    size_t width;
    size_t count_offset;      // Of a uint32_t.
    const char *const *words; // An enum's members, then NULL.
    const struct slot *shape;
    const void *fallback; // In a descriptor, what all zeros stand for. A reply spells it out.
    bool may_be_index;    // Text that may be given as an integer.
} slot;

// clang-format off
#define MEMBER(type, member) (((type *)0)->member)
#define KIND_OF(value)                                                                             \
    _Generic((value), bool: SLOT_BOOL, uint32_t: SLOT_U32, int32_t: SLOT_I32, uint64_t: SLOT_U64,  \
             int64_t: SLOT_I64, float: SLOT_F32, double: SLOT_F64, const char *: SLOT_TEXT,        \
             char *: SLOT_CHARS, byte_span: SLOT_BYTES, dio_image: SLOT_IMAGE)
#define PLACE(type, member, value) #member, offsetof(type, member), sizeof(MEMBER(type, value))

#define VALUE(type, member, ...)                                                                   \
    {PLACE(type, member, member), KIND_OF(MEMBER(type, member)), __VA_ARGS__}
#define HANDLE(type, member) {PLACE(type, member, member), SLOT_U64}
#define STRUCT(type, member, inner) {PLACE(type, member, member), SLOT_STRUCT, .shape = (inner)}
#define ENUM(type, member, ...)                                                                    \
    {PLACE(type, member, member), SLOT_ENUM, .words = (const char *const[]){__VA_ARGS__, NULL}}
#define VECTOR(type, member, ...)                                                                  \
    {PLACE(type, member, member[0]), KIND_OF(MEMBER(type, member[0])), FORM_VECTOR,                \
     sizeof(MEMBER(type, member)) / sizeof(MEMBER(type, member[0])), __VA_ARGS__}
#define LIST(type, member, count, form, inner)                                                     \
    {PLACE(type, member, member[0]), SLOT_STRUCT, (form), 0, offsetof(type, count), NULL, (inner)}
#define TEXTS(type, member, count)                                                                 \
    {PLACE(type, member, member[0]), SLOT_TEXT, FORM_POINTER, 0, offsetof(type, count)}
// clang-format on

// What reading a request allocates. A zeroed one is empty.
typedef struct scratch {
    struct scratch_block *newest;
} scratch;

void *scratch_allocate(scratch *memory, size_t count, size_t size, dio_error *error); // Zeroed.
void scratch_free(scratch *memory);

// Fills a zeroed struct from a tuple of (name, value) tuples, in which lists are tuples too.
bool shape_read(runtime *language, term pairs, const slot *shape, void *result, scratch *memory,
                dio_error *error);

// The struct as a map. Its images are taken over.
term shape_write(runtime *language, const slot *shape, void *source);

size_t image_byte_count(const dio_image *image);
bool text_is(byte_span text, const char *word);

// Fills the error, and is false.
__attribute__((format(printf, 3, 4))) bool refuse(dio_error *error, dio_code code,
                                                  const char *format, ...);
