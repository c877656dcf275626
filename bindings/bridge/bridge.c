#include "bridge.h"

#include "calls.h"

enum {
    OPEN = 1,
    USER = 2,
};

static bool start_using(shared_target *shared, dio_error *error) {
    uint64_t users = shared ? atomic_load(&shared->users) : 0;
    while (users & OPEN) {
        if (atomic_compare_exchange_weak(&shared->users, &users, users + USER)) {
            return true;
        }
    }
    return refuse(error, DIO_BAD_ARGUMENT, "the target is closed");
}

static void close_target(shared_target *shared) {
    texture_list_empty(&shared->textures);
    dio_close(shared->target);
    shared->is_freed = true;
}

static void stop_using(shared_target *shared) {
    if (atomic_fetch_sub(&shared->users, USER) == USER) {
        close_target(shared);
    }
}

void bridge_close(shared_target *shared) {
    if (atomic_fetch_and(&shared->users, ~(uint64_t)OPEN) == OPEN) {
        close_target(shared);
    }
}

bool bridge_open(runtime *language, term options, shared_target *shared, dio_error *error) {
    scratch memory = {0};
    dio_options chosen = {0};
    shared->target = NULL;
    shared->textures = (texture_list){PTHREAD_MUTEX_INITIALIZER};
    if (shape_read(language, options, options_shape, &chosen, &memory, error)) {
        runtime_leave(language);
        shared->target = dio_open(&chosen, error);
        runtime_enter(language);
    }
    scratch_free(&memory);
    atomic_init(&shared->is_freed, !shared->target);
    atomic_init(&shared->users, shared->target ? OPEN : 0);
    return shared->target;
}

static const call *find_call(runtime *language, const call *calls, term name) {
    byte_span text;
    bool is_text = term_to_text(language, name, &text);
    for (const call *each = calls; is_text && each->name; each++) {
        if (text_is(text, each->name)) {
            return each;
        }
    }
    return NULL;
}

static bool run_with_textures(const call *chosen, shared_target *shared, void *data,
                              dio_error *error) {
    pthread_mutex_lock(&shared->textures.lock);
    bool done = chosen->run_with_textures(shared, data, error);
    pthread_mutex_unlock(&shared->textures.lock);
    return done;
}

static bool run_on_target(const call *chosen, shared_target *shared, void *data, dio_error *error) {
    if (!start_using(shared, error)) {
        return false;
    }
    bool done = chosen->run ? chosen->run(shared->target, data, error)
                            : run_with_textures(chosen, shared, data, error);
    stop_using(shared);
    return done;
}

bool bridge_call(runtime *language, shared_target *shared, term name, term request, term *reply,
                 dio_error *error) {
    static const call *const TABLES[] = {target_calls, event_calls, display_calls, sharing_calls};
    const call *on_target = NULL;
    for (size_t i = 0; !on_target && i < sizeof TABLES / sizeof *TABLES; i++) {
        on_target = find_call(language, TABLES[i], name);
    }
    const call *chosen = on_target ? on_target : find_call(language, targetless_calls, name);
    if (!chosen) {
        return refuse(error, DIO_BAD_ARGUMENT, "there is no call of that name");
    }
    scratch memory = {0};
    void *data = scratch_allocate(&memory, 1, chosen->size, error);
    bool done = data && shape_read(language, request, chosen->request, data, &memory, error);
    if (done) {
        runtime_leave(language);
        done =
            on_target ? run_on_target(chosen, shared, data, error) : chosen->run(NULL, data, error);
        runtime_enter(language);
        if (done) {
            *reply = shape_write(language, chosen->reply, data);
        }
        if (chosen->finish) {
            chosen->finish(data);
        }
    }
    scratch_free(&memory);
    return done;
}
