// Keeps count of the turns that a client's loops take, which shader/loops.c makes them report. A
// frame asks dio_may_run before it calls the client, and calls dio_end_run afterwards.
#include "shader/runtime/memory.glsl"

layout(constant_id = DIO_CAN_STOP_ID) const bool DIO_CAN_STOP = false;
layout(constant_id = 8) const bool DIO_ON_CPU = false;
layout(constant_id = 9) const uint DIO_SCALAR_LANES = 0;

layout(buffer_reference, scalar, buffer_reference_align = 4) coherent buffer Dio_Counter {
    uint spent;
};

// Old releases of lavapipe silently end every loop after 65,535 turns in all, so the count must run
// out before that.
const int DIO_TURNS = DIO_ON_CPU && DIO_SCALAR_LANES == 0 ? 60000 : int(DIO_MOST_TURNS);

int dio_turns_left = DIO_TURNS;

// Once the shader has been stopped, the rest of the frame's invocations cost nothing.
bool dio_may_run(Dio_Guard guard) {
    return !DIO_CAN_STOP || Dio_Counter(guard.tally).spent < guard.allowance;
}

// False if this invocation was cut short.
bool dio_end_run(Dio_Guard guard) {
    if (DIO_CAN_STOP && dio_turns_left < DIO_TURNS - int(DIO_TURNS_IN_SHARE)) {
        if (dio_turns_left < 0) {
            atomicOr(Dio_Counter(guard.tally).spent, DIO_STOPPED);
            Dio_Counter(guard.report).spent = DIO_TURNS;
        } else if (guard.allowance < DIO_STOPPED) {
            uint shares = uint(DIO_TURNS - dio_turns_left) / DIO_TURNS_IN_SHARE;
            uint before = atomicAdd(Dio_Counter(guard.tally).spent, shares);
            if (before < guard.allowance && before + shares >= guard.allowance) {
                Dio_Counter(guard.report).spent = DIO_STOPPED;
            }
        }
    }
    return dio_turns_left >= 0;
}
