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

// What the thread does by itself, between jobs, whenever its alarm has gone off. A thread with a
// duty also outlives its device: when a job or the duty loses that, it calls `lost`, opens a new
// renderer, and runs the work once more. A duty that still fails is tried again every second.
typedef struct render_duty {
    render_job *run;
    void (*lost)(void *context, const dio_error *error);
    void *context;
} render_duty;

// The device must be open. A zeroed duty is none; one that is running may still finish.
void render_thread_set_duty(render_thread *thread, render_duty duty);

// Brings the alarm forward to that time of clock_seconds. Each run of the duty clears it.
void render_thread_wake(render_thread *thread, double time);

// This waits for the device to open, but not for a frame.
void render_thread_capabilities(render_thread *thread, dio_capabilities *capabilities);

// As of the last job. This does not wait.
void render_thread_stats(render_thread *thread, dio_stats *stats);
