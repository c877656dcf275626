// Diorama.Native: the bridge as a NIF library. Whatever reaches the renderer runs on a dirty
// scheduler, of the kind for waiting, since the renderer draws on threads of its own.
#include <pthread.h>
#include <sys/queue.h>

#include "bridge.h"
#include "erlang_runtime.h"

typedef struct resource_types {
    ErlNifResourceType *target;
    ErlNifResourceType *guard;
} resource_types;

typedef struct listed_target {
    shared_target shared; // First, so that the resource is also that.
    LIST_ENTRY(listed_target) link;
} listed_target;

// The VM's targets, which outlive upgrades of the module.
static struct {
    pthread_mutex_t lock;
    LIST_HEAD(, listed_target) all;
} targets = {PTHREAD_MUTEX_INITIALIZER};

// Sends {:collected, id} to a process when it is garbage-collected.
typedef struct guard {
    ErlNifPid keeper;
    uint64_t id;
} guard;

static ERL_NIF_TERM answer(runtime *language, bool done, term reply, const dio_error *error) {
    static const dio_error no_memory = {DIO_OUT_OF_MEMORY, "memory ran out"};
    ErlNifEnv *env = language->env;
    if (language->out_of_memory) {
        error = &no_memory;
    } else if (done) {
        return enif_make_tuple2(env, enif_make_atom(env, "ok"), reply);
    }
    return enif_make_tuple3(env, enif_make_atom(env, "error"),
                            term_of_text(language, dio_code_name(error->code)),
                            term_of_text(language, error->message));
}

static shared_target *target_of(ErlNifEnv *env, ERL_NIF_TERM value) {
    const resource_types *types = enif_priv_data(env);
    void *shared = NULL;
    return enif_get_resource(env, value, types->target, &shared) ? shared : NULL;
}

static ERL_NIF_TERM open_target(ErlNifEnv *env, UNUSED int count, const ERL_NIF_TERM arguments[]) {
    const resource_types *types = enif_priv_data(env);
    listed_target *made = enif_alloc_resource(types->target, sizeof *made);
    runtime language = {env};
    dio_error error;
    bool opened = bridge_open(&language, arguments[0], &made->shared, &error);
    pthread_mutex_lock(&targets.lock);
    LIST_INSERT_HEAD(&targets.all, made, link);
    pthread_mutex_unlock(&targets.lock);
    term resource = enif_make_resource(env, made);
    enif_release_resource(made);
    return answer(&language, opened, resource, &error);
}

static ERL_NIF_TERM close_target(ErlNifEnv *env, UNUSED int count, const ERL_NIF_TERM arguments[]) {
    shared_target *shared = target_of(env, arguments[0]);
    if (shared) {
        bridge_close(shared);
    }
    return enif_make_atom(env, "ok");
}

static ERL_NIF_TERM call(ErlNifEnv *env, UNUSED int count, const ERL_NIF_TERM arguments[]) {
    runtime language = {env};
    term reply = 0;
    dio_error error;
    bool done = bridge_call(&language, target_of(env, arguments[0]), arguments[1], arguments[2],
                            &reply, &error);
    return answer(&language, done, reply, &error);
}

static ERL_NIF_TERM new_guard(ErlNifEnv *env, UNUSED int count, const ERL_NIF_TERM arguments[]) {
    const resource_types *types = enif_priv_data(env);
    guard wanted;
    if (!enif_get_local_pid(env, arguments[0], &wanted.keeper) ||
        !enif_get_uint64(env, arguments[1], &wanted.id)) {
        return enif_make_badarg(env);
    }
    guard *made = enif_alloc_resource(types->guard, sizeof *made);
    *made = wanted;
    ERL_NIF_TERM resource = enif_make_resource(env, made);
    enif_release_resource(made);
    return resource;
}

static void free_guard(ErlNifEnv *env, void *resource) {
    const guard *self = resource;
    ErlNifEnv *message = enif_alloc_env();
    enif_send(env, &self->keeper, message,
              enif_make_tuple2(message, enif_make_atom(message, "collected"),
                               enif_make_uint64(message, self->id)));
    enif_free_env(message);
}

static void *close_apart(void *target) {
    dio_close(target);
    return NULL;
}

// A target is still open here only if its keeper was killed. Closing it would hold the scheduler.
static void free_target(UNUSED ErlNifEnv *env, void *resource) {
    pthread_mutex_lock(&targets.lock);
    LIST_REMOVE((listed_target *)resource, link);
    pthread_mutex_unlock(&targets.lock);
    shared_target *shared = resource;
    pthread_t thread;
    if (atomic_load(&shared->users) &&
        pthread_create(&thread, NULL, close_apart, shared->target) == 0) {
        pthread_detach(thread);
    } else {
        bridge_close(shared);
    }
}

// A halt stops no keeper, and a driver that is unloaded while it draws would crash.
UNUSED static void close_on_halt(UNUSED void *state) {
    pthread_mutex_lock(&targets.lock);
    listed_target *each = NULL;
    LIST_FOREACH(each, &targets.all, link) {
        bridge_close(&each->shared);
    }
    pthread_mutex_unlock(&targets.lock);
}

static int load(ErlNifEnv *env, void **state, UNUSED ERL_NIF_TERM information) {
    resource_types *types = enif_alloc(sizeof *types);
    if (!types) {
        return 1;
    }
    ErlNifResourceFlags flags = ERL_NIF_RT_CREATE | ERL_NIF_RT_TAKEOVER;
    *types = (resource_types){
        enif_open_resource_type(env, NULL, "target", free_target, flags, NULL),
        enif_open_resource_type(env, NULL, "guard", free_guard, flags, NULL),
    };
    *state = types;
#if ERL_NIF_MINOR_VERSION >= 17 // From OTP 26.
    enif_set_option(env, ERL_NIF_OPT_ON_HALT, close_on_halt);
#endif
    return !types->target || !types->guard;
}

static int upgrade(ErlNifEnv *env, void **state, UNUSED void **old, ERL_NIF_TERM information) {
    return load(env, state, information);
}

static void unload(UNUSED ErlNifEnv *env, void *state) {
    enif_free(state);
}

static ErlNifFunc functions[] = {
    {"nif_open", 1, open_target, ERL_NIF_DIRTY_JOB_IO_BOUND},
    {"close", 1, close_target, ERL_NIF_DIRTY_JOB_IO_BOUND},
    {"nif_call", 3, call, ERL_NIF_DIRTY_JOB_IO_BOUND},
    {"guard", 2, new_guard, 0},
};

// The macro exports its one function only where symbols are visible by default.
#pragma GCC visibility push(default)
ERL_NIF_INIT(Elixir.Diorama.Native, functions, load, NULL, upgrade, unload)
#pragma GCC visibility pop
