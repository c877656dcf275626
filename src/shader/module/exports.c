// shaderc's archive hides its functions. This exports each under its name with "module_" before it.
#include "../shaderc_functions.h"

#define EXPORT(function)                                                                           \
    static __typeof__(function) *find_##function(void) {                                           \
        return function;                                                                           \
    }                                                                                              \
    __attribute__((visibility("default"),                                                          \
                   ifunc("find_" #function))) __typeof__(function) module_##function;

SHADERC_FUNCTIONS(EXPORT)
