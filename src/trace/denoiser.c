#include "trace/denoiser.h"

#include "base/error.h"
#include "base/os/library.h"

#ifdef DENOISER_SONAME

#include <OpenImageDenoise/oidn.h>

// clang-format off
#define DENOISER_FUNCTIONS(X)                                                                      \
    X(oidnCommitDevice) X(oidnCommitFilter) X(oidnExecuteFilter) X(oidnGetDeviceError)             \
    X(oidnNewDevice) X(oidnNewFilter) X(oidnReleaseDevice) X(oidnReleaseFilter)                    \
    X(oidnSetDeviceBool) X(oidnSetDeviceInt) X(oidnSetFilterBool) X(oidnSetFilterFloat)            \
    X(oidnSetFilterInt) X(oidnSetSharedFilterImage)
// clang-format on
LIBRARY_DEFINE(oidn, DENOISER_FUNCTIONS)

// Above this it works in tiles.
static const int MOST_MEGABYTES = 512;

static void set_picture(OIDNFilter filter, const char *name, const denoiser_job *job,
                        const vec4 *pixels) {
    oidn.oidnSetSharedFilterImage(filter, name, (void *)pixels, OIDN_FORMAT_FLOAT3, job->width,
                                  job->height, 0, sizeof(vec4), 0);
}

static void run_filter(OIDNFilter filter, const denoiser_job *job) {
    set_picture(filter, "color", job, job->light);
    set_picture(filter, "albedo", job, job->albedo);
    set_picture(filter, "normal", job, job->normals);
    set_picture(filter, "output", job, job->light);
    oidn.oidnSetFilterBool(filter, "hdr", true);
    oidn.oidnSetFilterFloat(filter, "inputScale", 1);
    oidn.oidnSetFilterInt(filter, "maxMemoryMB", MOST_MEGABYTES);
    oidn.oidnCommitFilter(filter);
    oidn.oidnExecuteFilter(filter);
    oidn.oidnReleaseFilter(filter);
}

bool denoise_still(const denoiser_job *job, dio_error *error) {
    if (!library_load(&oidn_library, DENOISER_SONAME, "denoising", error)) {
        return false;
    }
    OIDNDevice device = oidn.oidnNewDevice(OIDN_DEVICE_TYPE_CPU);
    if (device) {
        oidn.oidnSetDeviceInt(device, "numThreads", (int)job->threads);
        oidn.oidnSetDeviceBool(device, "setAffinity", false);
        oidn.oidnCommitDevice(device);
        OIDNFilter filter = oidn.oidnNewFilter(device, "RT");
        if (filter) {
            run_filter(filter, job);
        }
    }
    const char *message = NULL;
    OIDNError failure = oidn.oidnGetDeviceError(device, &message);
    if (failure != OIDN_ERROR_NONE) {
        error_set(error, failure == OIDN_ERROR_OUT_OF_MEMORY ? DIO_OUT_OF_MEMORY : DIO_UNSUPPORTED,
                  "Open Image Denoise failed: %s", message ? message : "it gave no reason");
    }
    if (device) {
        oidn.oidnReleaseDevice(device);
    }
    return failure == OIDN_ERROR_NONE;
}

#else

bool denoise_still(const denoiser_job *job, dio_error *error) {
    (void)job;
    return FAIL(error, DIO_UNSUPPORTED, "this diorama was built without Open Image Denoise");
}

#endif
