// Keeps Xlib from ending the process over a message that came too late.
//
// SDL wakes its waiting thread by sending an event to one of its windows, over a second connection.
// The server may get to that after the window has been destroyed, and Xlib exits on any error.
#pragma once

// Around SDL's use of video, on the window thread. Without Xlib they do nothing.
void xlib_guard_start(void);
void xlib_guard_stop(void);
