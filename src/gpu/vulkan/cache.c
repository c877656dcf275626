#include "gpu/vulkan/cache.h"

#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <xxhash.h>

#include "base/blob.h"
#include "base/os/file.h"

typedef struct cache_file {
    uint64_t checksum; // Of `data`, seeded with the key, so a renamed file does not pass.
    uint8_t data[];
} cache_file;

static uint64_t key_of(const gpu *device) {
    const VkPhysicalDeviceProperties *properties = &device->physical.properties;
    char identity[512];
    snprintf(identity, sizeof identity, "%x %x %x %s " DIORAMA_VERSION, properties->vendorID,
             properties->deviceID, properties->driverVersion, device->traits.device.driver);
    return XXH3_64bits_withSeed(identity, strlen(identity),
                                XXH3_64bits(properties->pipelineCacheUUID, VK_UUID_SIZE));
}

static bool find_path(const gpu *device, char path[PATH_MAX]) {
    const char *folder = getenv("XDG_CACHE_HOME");
    bool in_home = !folder || folder[0] != '/';
    folder = in_home ? getenv("HOME") : folder;
    return folder && folder[0] == '/' &&
           snprintf(path, PATH_MAX, "%s%s/diorama/pipelines-%016" PRIx64, folder,
                    in_home ? "/.cache" : "", key_of(device)) < PATH_MAX;
}

static void make_folders_of(char *path) {
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
}

// A blob, or NULL. Drivers trust the data that they are given, so damage must stop here.
static const cache_file *read_intact(const gpu *device, const char *path) {
    const cache_file *file = file_read(path, NULL);
    if (file && blob_size(file) > sizeof *file &&
        file->checksum ==
            XXH3_64bits_withSeed(file->data, blob_size(file) - sizeof *file, key_of(device))) {
        return file;
    }
    blob_release(file);
    return NULL;
}

VkPipelineCache cache_open(gpu *device) {
    char path[PATH_MAX];
    const cache_file *file = find_path(device, path) ? read_intact(device, path) : NULL;
    VkPipelineCacheCreateInfo info = {TYPE(PIPELINE_CACHE_CREATE_INFO),
                                      .initialDataSize = file ? blob_size(file) - sizeof *file : 0,
                                      .pInitialData = file ? file->data : NULL};
    VkPipelineCache cache = VK_NULL_HANDLE;
    VkResult result = device->vk.CreatePipelineCache(device->handle, &info, NULL, &cache);
    blob_release(file);
    return result == VK_SUCCESS ? cache : VK_NULL_HANDLE;
}

void cache_save(gpu *device, VkPipelineCache cache) {
    char path[PATH_MAX];
    size_t size = 0;
    if (!find_path(device, path) ||
        device->vk.GetPipelineCacheData(device->handle, cache, &size, NULL) != VK_SUCCESS) {
        return;
    }
    cache_file *file = malloc(sizeof *file + size);
    if (file &&
        device->vk.GetPipelineCacheData(device->handle, cache, &size, file->data) == VK_SUCCESS) {
        file->checksum = XXH3_64bits_withSeed(file->data, size, key_of(device));
        const cache_file *stored = read_intact(device, path);
        if (!stored || stored->checksum != file->checksum) {
            make_folders_of(path);
            file_write(path, file, sizeof *file + size, NULL);
        }
        blob_release(stored);
    }
    free(file);
}
