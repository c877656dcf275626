// The bridge's terms as Python objects. A term of zero means that an exception has been raised.
#include "python_runtime.h"

// NOLINTBEGIN(performance-no-int-to-ptr): a term is as wide as a pointer for this.
PyObject *object_of(term value) {
    return (PyObject *)value;
}
// NOLINTEND(performance-no-int-to-ptr)

void runtime_leave(runtime *language) {
    language->thread = PyEval_SaveThread();
}

void runtime_enter(runtime *language) {
    PyEval_RestoreThread(language->thread);
}

void runtime_finish(runtime *language) {
    for (size_t i = 0; i < language->view_count; i++) {
        PyBuffer_Release(&language->views[i]);
    }
}

// The bridge words the complaint itself.
static bool converted(void) {
    bool failed = PyErr_Occurred();
    PyErr_Clear();
    return !failed;
}

bool term_is_nothing(UNUSED runtime *language, term value) {
    return object_of(value) == Py_None;
}

bool term_to_bool(UNUSED runtime *language, term value, bool *result) {
    *result = object_of(value) == Py_True;
    return PyBool_Check(object_of(value));
}

bool term_to_unsigned(UNUSED runtime *language, term value, uint64_t *result) {
    *result = PyLong_AsUnsignedLongLong(object_of(value));
    return converted();
}

bool term_to_double(UNUSED runtime *language, term value, double *result) {
    *result = PyFloat_AsDouble(object_of(value));
    return converted();
}

bool term_to_bytes(runtime *language, term value, byte_span *result) {
    Py_buffer *view = language->views + language->view_count;
    if (language->view_count == MOST_VIEWS ||
        PyObject_GetBuffer(object_of(value), view, PyBUF_SIMPLE) != 0) {
        PyErr_Clear();
        return false;
    }
    language->view_count++;
    *result = (byte_span){view->buf, (size_t)view->len};
    return true;
}

bool term_to_text(UNUSED runtime *language, term value, byte_span *result) {
    PyObject *object = object_of(value);
    Py_ssize_t size = 0;
    if (PyBytes_Check(object)) {
        size = PyBytes_Size(object);
        result->at = PyBytes_AsString(object);
    } else {
        result->at = PyUnicode_AsUTF8AndSize(object, &size);
    }
    result->size = (size_t)size;
    return converted();
}

bool term_to_tuple(UNUSED runtime *language, term value, size_t *count) {
    *count = (size_t)PyTuple_Size(object_of(value));
    return converted();
}

term term_element(UNUSED runtime *language, term tuple, size_t index) {
    return (term)PyTuple_GetItem(object_of(tuple), (Py_ssize_t)index);
}

term term_of_nothing(UNUSED runtime *language) {
    return (term)Py_NewRef(Py_None);
}

term term_of_no_memory(UNUSED runtime *language) {
    return (term)PyErr_NoMemory();
}

term term_of_bool(UNUSED runtime *language, bool value) {
    return (term)PyBool_FromLong(value);
}

term term_of_unsigned(UNUSED runtime *language, uint64_t value) {
    return (term)PyLong_FromUnsignedLongLong(value);
}

term term_of_signed(UNUSED runtime *language, int64_t value) {
    return (term)PyLong_FromLongLong(value);
}

term term_of_double(UNUSED runtime *language, double value) {
    return (term)PyFloat_FromDouble(value);
}

term term_of_bytes(UNUSED runtime *language, byte_span bytes) {
    return (term)PyBytes_FromStringAndSize(bytes.at, (Py_ssize_t)bytes.size);
}

term term_of_text(UNUSED runtime *language, const char *text) {
    return (term)PyUnicode_DecodeUTF8(text, (Py_ssize_t)strlen(text), "replace");
}

term term_of_word(UNUSED runtime *language, const char *word) {
    return (term)PyUnicode_InternFromString(word);
}

static term fill(PyObject *sequence, int (*set)(PyObject *, Py_ssize_t, PyObject *),
                 const term *elements, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!elements[i]) {
            Py_CLEAR(sequence);
        } else if (sequence) {
            set(sequence, (Py_ssize_t)i, object_of(elements[i]));
        } else {
            Py_DECREF(object_of(elements[i]));
        }
    }
    return (term)sequence;
}

term term_of_tuple(UNUSED runtime *language, const term *elements, size_t count) {
    return fill(PyTuple_New((Py_ssize_t)count), PyTuple_SetItem, elements, count);
}

term term_of_list(UNUSED runtime *language, const term *elements, size_t count) {
    return fill(PyList_New((Py_ssize_t)count), PyList_SetItem, elements, count);
}

term term_of_map(UNUSED runtime *language, const term *keys, const term *values, size_t count) {
    PyObject *map = PyDict_New();
    for (size_t i = 0; i < count; i++) {
        if (map && (!keys[i] || !values[i] ||
                    PyDict_SetItem(map, object_of(keys[i]), object_of(values[i])) != 0)) {
            Py_CLEAR(map);
        }
        Py_XDECREF(object_of(keys[i]));
        Py_XDECREF(object_of(values[i]));
    }
    return (term)map;
}

typedef struct pixels_object {
    PyObject base;
    dio_image image;
    size_t size;
} pixels_object;

static int lend_pixels(PyObject *object, Py_buffer *view, int flags) {
    pixels_object *self = (pixels_object *)object;
    return PyBuffer_FillInfo(view, object, self->image.pixels, (Py_ssize_t)self->size, 0, flags);
}

static void free_pixels(PyObject *object) {
    PyTypeObject *type = Py_TYPE(object);
    dio_image_free(&((pixels_object *)object)->image);
    PyObject_Free(object);
    Py_DECREF((PyObject *)type);
}

PyObject *pixels_type_new(void) {
    PyType_Slot slots[] = {
        {Py_bf_getbuffer, (void *)lend_pixels}, {Py_tp_dealloc, (void *)free_pixels}, {0}};
    return PyType_FromSpec(&(PyType_Spec){"diorama._native.Pixels", sizeof(pixels_object), 0,
                                          Py_TPFLAGS_DISALLOW_INSTANTIATION, slots});
}

term term_of_pixels(runtime *language, dio_image *image, size_t size) {
    pixels_object *self = PyObject_New(pixels_object, (PyTypeObject *)language->pixels_type);
    if (self) {
        self->image = *image;
        self->size = size;
        *image = (dio_image){0};
    }
    return (term)self;
}
