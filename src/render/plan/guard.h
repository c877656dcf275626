// Stops clients' shaders whose loops run away, and says so. shader/runtime/guard.glsl is the half
// that runs on the device.
#pragma once

#include "gpu/gpu.h"
#include "shader/compiler.h"
#include "shader/runtime/interface.h"

typedef struct loop_guard loop_guard;

// NULL if memory ran out. It takes none of the device's until a shader needs it.
loop_guard *guard_new(gpu *device, const dio_log *log);
void guard_free(loop_guard *guard);

// Every shader gets another chance. A live frame also limits the turns of all invocations together.
void guard_start_frame(loop_guard *guard, bool is_live);

// What a dispatch of the program is given, after a gpu_barrier. False if memory ran out.
bool guard_watch(loop_guard *guard, const shader_program *program, Dio_Guard *given);

// Live frames go on, with one warning for each shader that finished commands have stopped. Any
// other frame must have finished, and fails if it stopped one.
bool guard_end_frame(loop_guard *guard, dio_error *error);

// For a program that is about to be freed. The device must be idle.
void guard_forget(loop_guard *guard, const shader_program *program);
