// The state of one call from Python.
#pragma once

#include <Python.h>
#include <string.h>

#include "runtime.h"

enum {
    MOST_VIEWS = 4
};

struct runtime {
    PyObject *pixels_type;
    PyThreadState *thread;
    Py_buffer views[MOST_VIEWS]; // They keep the caller's buffers in place while the GIL is free.
    size_t view_count;
};

void runtime_finish(runtime *language);
PyObject *object_of(term value);

// The type of the objects that own a picture's memory and lend it to NumPy.
PyObject *pixels_type_new(void);
