// Finds the devices that can draw, ranks them and picks one.
//
// The installed drivers and the lavapipe on the program's own library path each get an instance.
// A lavapipe brings LLVM with it, so by default only the instance that will be used is opened.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/array.h"
#include "base/error.h"
#include "base/vector.h"
#include "gpu/vulkan/adapter.h"

enum {
    MAX_ADAPTERS = 32
};

typedef struct survey {
    const dio_log *log;
    instance *instances[DRIVER_SOURCES];
    adapter adapters[MAX_ADAPTERS]; // Best first.
    size_t count;
    dio_error obstacle; // Why there may be none.
    bool for_windows;
} survey;

static bool is_set(const char *variable) {
    const char *value = getenv(variable);
    return value && *value;
}

static bool drivers_are_dictated(void) {
    return is_set("VK_DRIVER_FILES") || is_set("VK_ICD_FILENAMES");
}

// A driver reaches its card through one of these, so without them only a lavapipe can answer.
static bool may_have_card(void) {
    const char *nodes[] = {"/dev/dri", "/dev/nvidiactl", "/dev/dxg", "/dev/mali0", "/dev/kgsl-3d0"};
    for (size_t i = 0; i < COUNT_OF(nodes); i++) {
        if (access(nodes[i], F_OK) == 0) {
            return true;
        }
    }
    return is_set("VK_ADD_DRIVER_FILES");
}

static bool is_better(const adapter *a, const adapter *b) {
    const int ranks[] = {[DIO_DEVICE_CPU] = 0,
                         [DIO_DEVICE_OTHER] = 1,
                         [DIO_DEVICE_INTEGRATED] = 2,
                         [DIO_DEVICE_DISCRETE] = 3};
    if (a->description.kind != b->description.kind) {
        return ranks[a->description.kind] > ranks[b->description.kind];
    }
    if (a->description.kind == DIO_DEVICE_CPU) {
        return a->driver_release > b->driver_release;
    }
    if (a->description.hardware_raster != b->description.hardware_raster) {
        return a->description.hardware_raster;
    }
    return a->description.memory_bytes > b->description.memory_bytes;
}

// Two cards may be alike, but a CPU driver that is found twice is one device.
static bool is_known(const survey *found, const adapter *candidate) {
    for (size_t i = 0; i < found->count && candidate->description.kind == DIO_DEVICE_CPU; i++) {
        if (strcmp(found->adapters[i].description.driver, candidate->description.driver) == 0) {
            return true;
        }
    }
    return false;
}

static void consider(survey *found, instance *vulkan, VkPhysicalDevice handle) {
    adapter candidate;
    if (!adapter_examine(vulkan, handle, &candidate)) {
        log_warning(found->log,
                    "skipped %s: it lacks Vulkan 1.3, or 64-bit integers or subgroup "
                    "operations in shaders",
                    candidate.description.name);
        return;
    }
    if (found->count == MAX_ADAPTERS || is_known(found, &candidate)) {
        return;
    }
    size_t place = found->count++;
    for (; place > 0 && is_better(&candidate, &found->adapters[place - 1]); place--) {
        found->adapters[place] = found->adapters[place - 1];
    }
    found->adapters[place] = candidate;
}

static void search(survey *found, driver_source source) {
    dio_error failure;
    instance *vulkan = found->instances[source] =
        instance_open(source, found->for_windows, found->log, &failure);
    if (!vulkan) {
        if (found->obstacle.code == DIO_OK || failure.code != DIO_NO_DEVICE) {
            found->obstacle = failure;
        }
        return;
    }
    if (vulkan->loader_complaint[0]) {
        log_warning(found->log, "skipped a Vulkan driver: %s", vulkan->loader_complaint);
    }
    VkPhysicalDevice handles[MAX_ADAPTERS];
    uint32_t count = MAX_ADAPTERS;
    if (vulkan->vk.EnumeratePhysicalDevices(vulkan->handle, &count, handles) < VK_SUCCESS) {
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        consider(found, vulkan, handles[i]);
    }
}

static void search_everywhere(survey *found) {
    search(found, DRIVERS_INSTALLED);
    if (!drivers_are_dictated()) {
        search(found, DRIVERS_LAVAPIPE);
    }
}

static void search_for_best(survey *found) {
    if (drivers_are_dictated()) {
        search(found, DRIVERS_INSTALLED);
    } else if (may_have_card()) {
        search(found, DRIVERS_INSTALLED);
        if (found->count == 0 || found->adapters[0].description.kind == DIO_DEVICE_CPU) {
            search(found, DRIVERS_LAVAPIPE);
        }
    } else {
        search(found, DRIVERS_LAVAPIPE);
        if (found->count == 0) {
            search(found, DRIVERS_INSTALLED);
        }
    }
}

static void explain_absence(const survey *found, dio_error *error) {
    const dio_error *obstacle = &found->obstacle;
    if (obstacle->code != DIO_OK && obstacle->code != DIO_NO_DEVICE) {
        error_set(error, obstacle->code, "%s", obstacle->message);
        return;
    }
    error_set(error, DIO_NO_DEVICE,
              "no Vulkan device was found%s: install the Vulkan loader and your graphics card's "
              "driver, or Mesa's lavapipe to draw on the CPU (apt: libvulkan1 mesa-vulkan-drivers; "
              "conda: libvulkan-loader mesa-lavapipe)%s%s",
              drivers_are_dictated() ? " in VK_DRIVER_FILES or VK_ICD_FILENAMES" : "",
              obstacle->code ? "; " : "", obstacle->message);
}

static void survey_free(survey *found, const instance *kept) {
    for (int source = 0; source < DRIVER_SOURCES; source++) {
        if (found->instances[source] != kept) {
            instance_close(found->instances[source]);
        }
    }
    free(found);
}

// NULL if there is no device.
static survey *survey_new(void (*strategy)(survey *), bool for_windows, const dio_log *log,
                          dio_error *error) {
    survey *found = calloc(1, sizeof *found);
    if (!found) {
        (void)FAIL_MEMORY(error);
        return NULL;
    }
    found->log = log;
    found->for_windows = for_windows;
    strategy(found);
    if (found->count == 0) {
        explain_absence(found, error);
        survey_free(found, NULL);
        return NULL;
    }
    return found;
}

// A number is an index if there is such a device, and otherwise part of a name, as "4090" is.
static const adapter *find_wanted(const survey *found, const char *wanted, dio_error *error) {
    char *end = NULL;
    unsigned long index = strtoul(wanted, &end, 10);
    if (*end == '\0' && index < found->count) {
        return &found->adapters[index];
    }
    bool may_be_name = *end != '\0' || strlen(wanted) > 2;
    char names[sizeof error->message] = "";
    for (size_t i = 0; i < found->count; i++) {
        const dio_device *device = &found->adapters[i].description;
        if (may_be_name &&
            (strcasestr(device->name, wanted) || strcasestr(device->driver, wanted))) {
            return &found->adapters[i];
        }
        size_t length = strlen(names);
        snprintf(names + length, sizeof names - length, "%s%zu: %s", i ? "; " : "", i,
                 device->name);
    }
    error_set(error, DIO_NO_DEVICE, "no device matches \"%.64s\"; the devices are %s", wanted,
              names);
    return NULL;
}

bool adapter_choose(const char *wanted, bool for_windows, const dio_log *log, adapter *chosen,
                    dio_error *error) {
    bool named = wanted && *wanted;
    survey *found =
        survey_new(named ? search_everywhere : search_for_best, for_windows, log, error);
    if (!found) {
        return false;
    }
    const adapter *match = named ? find_wanted(found, wanted, error) : &found->adapters[0];
    if (match) {
        *chosen = *match;
    }
    bool matched = match != NULL;
    survey_free(found, matched ? chosen->vulkan : NULL);
    return matched;
}

size_t dio_list_devices(dio_device *devices, size_t capacity, const dio_log *log,
                        dio_error *error) {
    survey *found = survey_new(search_everywhere, false, log, error);
    if (!found) {
        return 0;
    }
    size_t count = found->count;
    for (size_t i = 0; devices && i < MIN(count, capacity); i++) {
        devices[i] = found->adapters[i].description;
    }
    survey_free(found, NULL);
    return count;
}
