#include "progress.h"

#include <stdio.h>
#include <time.h>
#include <unistd.h>

#define ERASE_LINE "\r\033[K"

enum {
    BAR_WIDTH = 24
};

double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

progress progress_start(size_t total, const char *unit) {
    return (progress){total, unit, seconds_now(), total > 1 && isatty(STDERR_FILENO)};
}

void progress_show(const progress *bar, size_t done) {
    if (!bar->shown) {
        return;
    }
    fputs(ERASE_LINE "[", stderr);
    for (size_t cell = 0; cell < BAR_WIDTH; cell++) {
        fputc(cell < BAR_WIDTH * done / bar->total ? '#' : '.', stderr);
    }
    fprintf(stderr, "] %zu/%zu %s", done, bar->total, bar->unit);
    if (done > 0) {
        double each = (seconds_now() - bar->started) / (double)done;
        long left = (long)(each * (double)(bar->total - done));
        fprintf(stderr, ", %ld:%02ld left", left / 60, left % 60);
    }
    fflush(stderr);
}

void progress_erase(const progress *bar) {
    if (bar->shown) {
        fputs(ERASE_LINE, stderr);
        fflush(stderr);
    }
}
