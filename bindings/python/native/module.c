// diorama._native: the bridge as an extension module. A target is a capsule.
#include "python_runtime.h"

#include "bridge.h"

#define CAPSULE "diorama.target"

typedef struct module_state {
    PyObject *pixels_type;
    PyObject *refusal; // Its arguments are the code's name and the message.
} module_state;

static PyObject *raise_error(const module_state *state, const dio_error *error) {
    PyObject *arguments =
        Py_BuildValue("sN", dio_code_name(error->code), term_of_text(NULL, error->message));
    if (arguments) {
        PyErr_SetObject(state->refusal, arguments);
        Py_DECREF(arguments);
    }
    return NULL;
}

static void close_without_gil(shared_target *shared) {
    PyThreadState *thread = PyEval_SaveThread();
    bridge_close(shared);
    PyEval_RestoreThread(thread);
}

static void free_capsule(PyObject *capsule) {
    shared_target *shared = PyCapsule_GetPointer(capsule, CAPSULE);
    close_without_gil(shared);
    PyMem_Free(shared);
}

static PyObject *open_target(PyObject *module, PyObject *options) {
    shared_target *shared = PyMem_Calloc(1, sizeof *shared);
    PyObject *capsule = shared ? PyCapsule_New(shared, CAPSULE, free_capsule) : NULL;
    if (!capsule) {
        PyMem_Free(shared);
        return PyErr_NoMemory();
    }
    runtime language = {0};
    dio_error error;
    bool opened = bridge_open(&language, (term)options, shared, &error);
    runtime_finish(&language);
    if (!opened) {
        Py_DECREF(capsule);
        return raise_error(PyModule_GetState(module), &error);
    }
    return capsule;
}

// Gives false while a call on another thread is still using it.
static PyObject *close_target(UNUSED PyObject *module, PyObject *capsule) {
    shared_target *shared = PyCapsule_GetPointer(capsule, CAPSULE);
    if (!shared) {
        return NULL;
    }
    close_without_gil(shared);
    return PyBool_FromLong(shared->is_freed);
}

static PyObject *call(PyObject *module, PyObject *arguments) {
    PyObject *capsule = NULL;
    PyObject *name = NULL;
    PyObject *request = NULL;
    if (!PyArg_ParseTuple(arguments, "OOO", &capsule, &name, &request)) {
        return NULL;
    }
    shared_target *shared =
        PyCapsule_IsValid(capsule, CAPSULE) ? PyCapsule_GetPointer(capsule, CAPSULE) : NULL;
    const module_state *state = PyModule_GetState(module);
    runtime language = {.pixels_type = state->pixels_type};
    term reply = 0;
    dio_error error;
    bool done = bridge_call(&language, shared, (term)name, (term)request, &reply, &error);
    runtime_finish(&language);
    return done ? object_of(reply) : raise_error(state, &error);
}

static int fill_module(PyObject *module) {
    module_state *state = PyModule_GetState(module);
    state->pixels_type = pixels_type_new();
    state->refusal = PyErr_NewException("diorama._native.RefusalError", NULL, NULL);
    bool failed = PyModule_AddObjectRef(module, "Pixels", state->pixels_type) != 0 ||
                  PyModule_AddObjectRef(module, "RefusalError", state->refusal) != 0 ||
                  PyModule_AddStringConstant(module, "version", dio_version()) != 0;
    return failed ? -1 : 0;
}

static void free_module(void *module) {
    module_state *state = PyModule_GetState(module);
    Py_XDECREF(state->pixels_type);
    Py_XDECREF(state->refusal);
}

static PyModuleDef definition = {
    PyModuleDef_HEAD_INIT,
    .m_name = "diorama._native",
    .m_size = sizeof(module_state),
    .m_methods = (PyMethodDef[]){{"open", open_target, METH_O},
                                 {"close", close_target, METH_O},
                                 {"call", call, METH_VARARGS},
                                 {0}},
    .m_slots = (PyModuleDef_Slot[]){{Py_mod_exec, (void *)fill_module}, {0}},
    .m_free = free_module,
};

// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming): Python's name.
PyMODINIT_FUNC PyInit__native(void);

PyMODINIT_FUNC PyInit__native(void) {
    return PyModuleDef_Init(&definition);
}
