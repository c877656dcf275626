#include "faults/usage.h"

#include <dirent.h>
#include <fcntl.h>
#include <malloc.h>
#include <stdlib.h>
#include <unistd.h>

#include "support/test.h"

static int count_entries(const char *folder) {
    DIR *listing = opendir(folder);
    assert_non_null(listing);
    int count = 0;
    while (readdir(listing)) {
        count++;
    }
    closedir(listing);
    return count;
}

usage usage_now(void) {
    usage now = {.descriptors = count_entries("/proc/self/fd"),
                 .threads = count_entries("/proc/self/task")};
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
    struct mallinfo2 heap = mallinfo2();
    now.heap_bytes = (int64_t)(heap.uordblks + heap.hblkhd);
    char line[128] = "";
    int pages = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
    assert_true(pages >= 0 && read(pages, line, sizeof line - 1) > 0);
    close(pages);
    char *resident = NULL;
    (void)strtoll(line, &resident, 10);
    now.resident_bytes = strtoll(resident, NULL, 10) * getpagesize();
#endif
    return now;
}

void assert_flat(usage before, int64_t slack_bytes) {
    usage now = usage_now();
    // A thread is still listed for a moment after it was joined, and the driver frees what a
    // submission used after it has signalled the fence.
    for (int i = 0; i < 200 && (now.threads > before.threads ||
                                now.heap_bytes - before.heap_bytes >= slack_bytes);
         i++) {
        usleep(10000);
        now = usage_now();
    }
    int64_t heap = now.heap_bytes - before.heap_bytes;
    int64_t resident = now.resident_bytes - before.resident_bytes;
    print_message("the heap grew by %lld kB, and resident memory by %lld kB\n",
                  (long long)heap / 1000, (long long)resident / 1000);
    assert_int_equal(now.descriptors, before.descriptors);
    assert_true(now.threads <= before.threads);
    assert_true(heap <= slack_bytes && resident <= 8 * slack_bytes + (8 << 20));
}
