// Modules: programs in a shared library, which `diorama view game.so` runs, and loads again
// whenever they are rebuilt. A module includes this header and defines all six functions. It need
// not link with diorama, since the program that loads it has done so.
//
//     cc -shared -fPIC $(pkg-config --cflags diorama) game.c -o game.so
//
// All calls come from one thread. A batch that a module is given belongs to the caller, who
// submits it and sends the ticks.
#pragma once

#include "diorama/diorama.h"

// It changes whenever a module must be compiled again, as when a struct of the public headers does.
#define DIO_MODULE_ABI 1

// The functions of a module, which the library does not define.
#define DIO_MODULE_API DIO_API

typedef struct dio_module_setup {
    // Where the module is shown, until it stops. Ask it things, but change the scene by the batches
    // that are given: until the first tick is over, it holds the last build's scene.
    dio_target *target;
    dio_batch *batch;  // For the scene to start from, which replaces the last build's.
    const void *saved; // What the last build saved, aligned as by malloc; NULL at first.
    size_t saved_size;
} dio_module_setup;

typedef struct dio_module_frame {
    dio_batch *batch;      // For what changes in this frame.
    uint64_t number;       // The ticks before this one, those of earlier builds included.
    double time;           // Of the scene, in seconds.
    double interval;       // Since the last tick; 0 at the start, after a rest, and in a pause.
    double display_period; // Between the display's refreshes; 0 if there is no display.
    double draw_time;      // What the last frame on the display took to draw; 0 likewise.
    uint32_t width;        // In pixels.
    uint32_t height;
} dio_module_frame;

// Gives DIO_MODULE_ABI.
DIO_MODULE_API uint32_t dio_module_abi(void);

// Gives the state that the other calls get; or NULL, with a message in `error`. On a reload, the
// last build stops only after this and the first tick have succeeded.
DIO_MODULE_API void *dio_module_start(const dio_module_setup *setup, dio_error *error);

// False if the module is now at rest. There is then no tick until the next event.
DIO_MODULE_API bool dio_module_tick(void *state, const dio_module_frame *frame);

// True if the module has used the event, so that the viewer leaves it alone. A tick follows.
DIO_MODULE_API bool dio_module_event(void *state, const dio_event *event);

// Gives the bytes that the next build is to start from, which must last until the next call. They
// should hold no pointers or handles.
DIO_MODULE_API const void *dio_module_save(void *state, size_t *size);

// Frees the state. It is called once for each start that succeeded.
DIO_MODULE_API void dio_module_stop(void *state);
