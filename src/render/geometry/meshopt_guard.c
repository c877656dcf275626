// meshoptimizer has one allocator for the whole process. Outside a guard this one is plain malloc,
// so a program's own use of the library goes on as before.
#include "render/geometry/meshopt_guard.h"

#include <meshoptimizer.h>
#include <pthread.h>
#include <setjmp.h>
#include <stdlib.h>

enum {
    MOST_BLOCKS = 64 // The library holds at most 24 at once.
};

// The library frees its blocks in the reverse of the order in which it took them.
static _Thread_local struct {
    jmp_buf *way_out; // NULL outside a guard.
    void *blocks[MOST_BLOCKS];
    size_t count;
} guard;

static void *allocate(size_t size) {
    void *block = guard.count < MOST_BLOCKS ? malloc(size + !size) : NULL;
    if (!block && guard.way_out) {
        longjmp(*guard.way_out, 1);
    } else if (!block) {
        abort(); // The library never expects NULL.
    } else if (guard.way_out) {
        guard.blocks[guard.count++] = block;
    }
    return block;
}

static void release(void *block) {
    guard.count -= guard.count > 0;
    free(block);
}

static void install_allocator(void) {
    meshopt_setAllocator(allocate, release);
}

bool meshopt_guarded(void (*call)(void *context), void *context) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, install_allocator);
    jmp_buf way_out;
    if (setjmp(way_out) != 0) {
        while (guard.count > 0) {
            release(guard.blocks[guard.count - 1]);
        }
        guard.way_out = NULL;
        return false;
    }
    guard.way_out = &way_out;
    call(context);
    guard.way_out = NULL;
    return true;
}
