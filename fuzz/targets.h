// What libFuzzer drives, and the tests replay. A target takes any bytes, and a fault is a crash, a
// leak, a hang or an abort. None opens a device, a display or a port, or reads a file that it did
// not write. Only the converter and the HLSL compiler are started as processes.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef void fuzz_run(const uint8_t *bytes, size_t size);

typedef struct fuzz_target {
    const char *name;
    fuzz_run *run;
} fuzz_target;

extern const fuzz_target fuzz_targets[];
extern const size_t fuzz_target_count;

// NULL for an unknown name.
const fuzz_target *fuzz_target_named(const char *name);

fuzz_run run_stream, run_json, run_recording, run_image;

// The first byte says what the rest is.
fuzz_run run_host;
enum {
    HOST_PACKETS = 'p', // What a host is sent, from its opening packet on.
    HOST_LINES = 'l',   // What `diorama host --json` is sent.
    HOST_REPLIES = 'r', // What its client is sent.
};

// Likewise.
fuzz_run run_message;
enum {
    MESSAGE_TERMINAL = 't',  // Keys, mouse reports and answers.
    MESSAGE_BROWSER = 'b',   // A viewer's messages, one on each line.
    MESSAGE_REQUEST = 'h',   // An HTTP request's path, host and origin, likewise.
    MESSAGE_OFFER = 'o',     // An offer of a shared texture, and then signals.
    MESSAGE_ARGUMENTS = 'a', // A command line's words, one on each line.
};
void try_arguments(char **words);

// The input is files with FILE_BREAK between them, of which the first is the model. Each starts
// with its name, on a line of its own. A name that starts with "--" gives an option instead.
fuzz_run run_model, run_converted_model;
#define FILE_BREAK "\n=8<=\n"
