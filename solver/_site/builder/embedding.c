/* Python, with the compiled MODULES built in. Only text goes in and out.
 *
 * So Python holds nothing of JavaScript's, and a snapshot of the memory is the whole of its state.
 * A first visit calls pisti_start. A later one puts the memory back, and calls pisti_resume.
 */
#include <Python.h>
#include <emscripten.h>

#define MODULE(name, init) PyObject *init(void);
MODULES
#undef MODULE
#define MODULE(name, init) {name, init},
static struct _inittab modules[] = {MODULES{NULL, NULL}};

/* Pyodide's: it chooses how this browser calls C functions from Python. */
void _PyEM_InitTrampoline_js(void);

static void (*volatile started_at)(void);

EMSCRIPTEN_KEEPALIVE void pisti_start(void) {
    PyPreConfig early;
    PyPreConfig_InitIsolatedConfig(&early);
    early.utf8_mode = 1;
    Py_PreInitialize(&early);
    PyImport_ExtendInittab(modules);

    PyConfig config;
    PyConfig_InitIsolatedConfig(&config);
    config.site_import = config.write_bytecode = config.buffered_stdio = 0;
    config.module_search_paths_set = 1;
    PyWideStringList_Append(&config.module_search_paths, L"/lib");
    PyConfig_SetString(&config, &config.home, L"/");
    PyStatus status = Py_InitializeFromConfig(&config);
    if (PyStatus_Exception(status)) Py_ExitStatusException(status);
    started_at = pisti_start;
}

/* The answer lasts until the next call. After an exception, which is printed, it is NULL. */
EMSCRIPTEN_KEEPALIVE const char *pisti_call(const char *module, const char *function,
                                            const char *argument) {
    static PyObject *answer;
    PyObject *home = PyImport_ImportModule(module);
    Py_XSETREF(answer, home ? PyObject_CallMethod(home, function, "s", argument) : NULL);
    Py_XDECREF(home);
    const char *text = answer ? PyUnicode_AsUTF8(answer) : NULL;
    if (!text) PyErr_PrintEx(0);
    return text;
}

/* Returns 0 if this library's code or data is not where the snapshot has it. */
EMSCRIPTEN_KEEPALIVE int pisti_resume(void) {
    _PyEM_InitTrampoline_js();
    return started_at == pisti_start;
}
