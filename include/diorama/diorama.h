// diorama: a real-time renderer. A program describes a scene by sending batches of changes to a
// target, which keeps its own copy and draws it.
//
//     dio_target *target = dio_open(&(dio_options){.width = 1280, .height = 720}, &error);
//     dio_batch *batch = dio_batch_new(target);
//     dio_mesh ball = dio_add_mesh(batch, &ball_data);
//     dio_set_instance(batch, 1, &(dio_instance){.mesh = ball, .position = {0, 1, 0}});
//     dio_submit(target, batch, &error);
//     dio_capture(target, NULL, &frame, &error);
//
// Axes and units are glTF's: right-handed, +Y up, metres, radians and seconds. A camera looks down
// -Z. Quaternions are x, y, z, w. Suns are in lux, points and spots in candela; at exposure 0 a
// white matte surface that faces a sun of pi lux has radiance 1.
//
// Pictures are sRGB, top row first, with straight alpha. Colours in materials and lights are
// linear.
//
// A zeroed descriptor is a valid one: a field that is left all zero takes its default. Where the
// default is not zero and zero is what you mean, write DIO_ZERO.
//
// Ownership: a call copies what it needs before it returns, so descriptors and their arrays stay
// yours. What a call returns is freed by the function named beside it, which accepts NULL.
//
// Errors: a call that can fail returns false or NULL and fills a dio_error. Bad input never aborts,
// and leaves the scene as it was.
//
// Threads: any thread may use a target, and several may at once. A batch belongs to one thread at
// a time. Targets share nothing.
//
// diorama is not a game engine: it has no physics, audio, scripting or editor.
#pragma once

#include "diorama/batch.h"
#include "diorama/camera.h"
#include "diorama/capture.h"
#include "diorama/doom.h"
#include "diorama/error.h"
#include "diorama/events.h"
#include "diorama/host.h"
#include "diorama/image.h"
#include "diorama/level.h"
#include "diorama/live.h"
#include "diorama/model.h"
#include "diorama/recording.h"
#include "diorama/sharing.h"
#include "diorama/stream.h"
#include "diorama/target.h"
#include "diorama/video.h"
#include "diorama/web.h"
