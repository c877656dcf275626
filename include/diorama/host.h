// A renderer in a process of its own. dio_options.host asks for one, and the target is then used
// like any other. It keeps the scene, so a crash of the host or its driver loses nothing: calls
// that draw fail with DIO_HOST_EXITED, an event says so, and batches are still taken.
#pragma once

#include "diorama/target.h"

// Starts a new host, in place of the old one if that still runs, and gives it the scene.
DIO_API bool dio_restart(dio_target *target, dio_error *error);

// The process id of the target's host, or 0 if it has none or that has exited.
DIO_API int64_t dio_host_process(dio_target *target);

// The serving side, for a program that does nothing else; docs/host.md describes both forms. Each
// answers requests from standard input on standard output until the input ends, and sends whatever
// else the process prints to standard error. If its client goes away, it ends the process.
DIO_API bool dio_host_packets(dio_error *error);
DIO_API bool dio_host_json(const dio_options *options, dio_error *error);
