// Finding and choosing devices, the pipeline cache, and validation.
#include "support/test.h"

#include <dlfcn.h>
#include <ftw.h>
#include <glob.h>
#include <limits.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/blob.h"
#include "base/os/file.h"
#include "gpu/vulkan/device.h"
#include "scale_words.comp.h"

static dio_error error;
static char folder[64];

static int make_folder(void **state) {
    (void)state;
    snprintf(folder, sizeof folder, "/tmp/diorama-devices-XXXXXX");
    return mkdtemp(folder) ? 0 : -1;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

static int remove_folder(void **state) {
    (void)state;
    unsetenv("VK_DRIVER_FILES");
    unsetenv("XDG_CACHE_HOME");
    return nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

static void write_manifest(const char *name, const char *library) {
    char path[PATH_MAX];
    char text[PATH_MAX + 200];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    snprintf(text, sizeof text,
             "{\"file_format_version\": \"1.0.0\", "
             "\"ICD\": {\"api_version\": \"1.3.0\", \"library_path\": \"%s\"}}",
             library);
    assert_ok(file_write(path, text, strlen(text), &error), error);
}

static void write_lavapipe_manifest(const char *name) {
    void *lavapipe = dlopen("libvulkan_lvp.so", RTLD_LAZY);
    if (!lavapipe) {
        skip();
    }
    struct link_map *map = NULL;
    assert_int_equal(dlinfo(lavapipe, RTLD_DI_LINKMAP, (void *)&map), 0);
    write_manifest(name, map->l_name);
}

static void count_line(void *user, const char *message) {
    assert_non_null(strstr(message, "skipped a Vulkan driver"));
    ++*(int *)user;
}

static void the_best_device_is_listed_first_and_any_can_be_named(void **state) {
    (void)state;
    dio_device devices[16];
    size_t count = dio_list_devices(devices, 16, NULL, &error);
    assert_ok(count, error);
    assert_int_equal(dio_list_devices(NULL, 0, NULL, NULL), count);
    const char *names[] = {NULL, "0", devices[0].name};
    for (int i = 0; i < 3; i++) {
        gpu *device = gpu_open(names[i], NULL, &error);
        assert_ok(device, error);
        assert_string_equal(gpu_traits_of(device)->device.driver, devices[0].driver);
        gpu_close(device);
    }
    assert_null(gpu_open("abacus", NULL, &error));
    assert_int_equal(error.code, DIO_NO_DEVICE);
    assert_non_null(strstr(error.message, devices[0].name));
    assert_null(gpu_open("56", NULL, NULL));
}

static void a_broken_driver_is_skipped_and_a_repeated_one_is_listed_once(void **state) {
    (void)state;
    write_manifest("broken.json", "/nowhere/libvulkan_broken.so");
    write_lavapipe_manifest("good.json");
    write_lavapipe_manifest("same.json");
    setenv("VK_DRIVER_FILES", folder, true);
    int lines = 0;
    assert_int_equal(dio_list_devices(NULL, 0, &(dio_log){count_line, &lines}, &error), 1);
    assert_int_equal(lines, 1);
}

static void with_no_driver_the_message_says_what_to_install(void **state) {
    (void)state;
    write_manifest("broken.json", "/nowhere/libvulkan_broken.so");
    setenv("VK_DRIVER_FILES", folder, true);
    assert_null(gpu_open(NULL, NULL, &error));
    assert_int_equal(error.code, DIO_NO_DEVICE);
    assert_non_null(strstr(error.message, "mesa-vulkan-drivers"));
    assert_non_null(strstr(error.message, "libvulkan_broken.so"));
}

static void run_a_shader_like_a_card(void) {
    gpu *device = gpu_open_like_card(NULL, NULL, &error);
    assert_ok(device, error);
    uint64_t no_words[3] = {0};
    gpu_dispatch(device, GPU_SHADER(scale_words_comp, 0, 1), no_words, sizeof no_words, 1, 1);
    assert_ok(gpu_wait(device, &error), error);
    gpu_close(device);
}

static void a_damaged_pipeline_cache_is_replaced_and_an_unwritable_one_is_harmless(void **state) {
    (void)state;
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/not/yet/there", folder);
    setenv("XDG_CACHE_HOME", path, true);
    run_a_shader_like_a_card();
    snprintf(path, sizeof path, "%s/not/yet/there/diorama/*", folder);
    glob_t files;
    assert_int_equal(glob(path, 0, NULL, &files), 0);
    assert_int_equal(files.gl_pathc, 1);
    const char *cache = files.gl_pathv[0];

    const uint8_t *intact = file_read(cache, &error);
    size_t size = blob_size(intact);
    uint8_t *damaged = memcpy(blob_new(size), intact, size);
    damaged[size - 1] ^= 1;
    for (int truncated = 0; truncated < 2; truncated++) {
        assert_ok(file_write(cache, damaged, truncated ? 5 : size, &error), error);
        run_a_shader_like_a_card();
        const uint8_t *mended = file_read(cache, &error);
        assert_true(blob_size(mended) > 5);
        assert_true(blob_size(mended) != size || memcmp(mended, damaged, size) != 0);
        blob_release(mended);
    }
    setenv("XDG_CACHE_HOME", cache, true); // A file, where a folder should be.
    run_a_shader_like_a_card();
    blob_release(intact);
    blob_release(damaged);
    globfree(&files);
}

static void under_validation_a_missing_barrier_fails_the_submission(void **state) {
    (void)state;
    if (!getenv("DIORAMA_VALIDATE")) {
        skip();
    }
    gpu *device = gpu_open(NULL, NULL, &error);
    assert_ok(device, error);
    gpu_buffer *buffer = gpu_buffer_new(device, 64, GPU_MEMORY_DEVICE);
    gpu_buffer_fill(device, buffer, 0, 64, 1);
    gpu_buffer_fill(device, buffer, 0, 64, 2);
    assert_false(gpu_wait(device, &error));
    assert_non_null(strstr(error.message, "validation"));
    gpu_buffer_free(device, buffer);
    gpu_close(device);
}

#define IN_FOLDER(test) cmocka_unit_test_setup_teardown(test, make_folder, remove_folder)

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_best_device_is_listed_first_and_any_can_be_named),
        cmocka_unit_test(under_validation_a_missing_barrier_fails_the_submission),
        IN_FOLDER(a_broken_driver_is_skipped_and_a_repeated_one_is_listed_once),
        IN_FOLDER(with_no_driver_the_message_says_what_to_install),
        IN_FOLDER(a_damaged_pipeline_cache_is_replaced_and_an_unwritable_one_is_harmless),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
