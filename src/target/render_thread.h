// A renderer on a thread of its own, which sleeps until it is given a job.
#pragma once

#include "render/renderer.h"

typedef struct render_thread render_thread;

typedef bool render_job(renderer *drawing, void *context, dio_error *error);

// Opens the device when options->start says.
render_thread *render_thread_new(const dio_options *options, dio_error *error);
void render_thread_free(render_thread *thread);

// Runs the job there and waits for it. Any thread may call this, and jobs run in the order given.
// If the device could not be opened, that is the error.
bool render_thread_run(render_thread *thread, render_job *job, void *context, dio_error *error);

// This waits for the device to open, but not for a frame.
void render_thread_capabilities(render_thread *thread, dio_capabilities *capabilities);

// As of the last job. This does not wait.
void render_thread_stats(render_thread *thread, dio_stats *stats);
