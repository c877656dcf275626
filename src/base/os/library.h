// Shared libraries that are loaded on first use, so that a program pays only for what it needs.
#pragma once

#include "diorama/error.h"

// Expands a list of function names, written as an X macro, into a struct of pointers to them and
// the table that library_load fills it from:
//
//     #define WEBP_FUNCTIONS(X) X(WebPDecodeRGBA) X(WebPFree)
//     LIBRARY_DEFINE(webp, WEBP_FUNCTIONS)
//     ...
//     if (!library_load(&webp_library, WEBP_SONAME, "reading WebP", error)) { ... }
//     webp.WebPFree(pixels);
#define LIBRARY_DEFINE(name, functions)                                                            \
    static struct {                                                                                \
        functions(LIBRARY_POINTER)                                                                 \
    } name;                                                                                        \
    static library name##_library = {                                                              \
        .symbols = (const char *const[]){functions(LIBRARY_SYMBOL) NULL}, .pointers = &name};
#define LIBRARY_POINTER(function) __typeof__(function) *function;
#define LIBRARY_SYMBOL(function) #function,

typedef struct library {
    const char *const *symbols;
    void *pointers;
    bool loaded;
} library;

// Loads the file unless that is already done. `purpose` starts the message for a missing one:
// "reading WebP needs libwebp.so.7, which ...". Any thread may call this.
bool library_load(library *functions, const char *file, const char *purpose, dio_error *error);

// Whether `file` is installed. One on diorama's library path is not loaded to find that out.
bool library_exists(const char *file);

// Where `file` lies on diorama's library path. Loading by this path gives that very file, where
// loading by name gives any library of that name that the process already has.
bool library_find(const char *file, char *path, size_t capacity);

// Keeps each library that is loaded now and offers that symbol, whoever closes it later.
void library_keep_those_with(const char *symbol);
