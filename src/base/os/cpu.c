#include "base/os/cpu.h"

#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

// Reads up to two numbers from a file's first line. What is missing, or is "max", gives 0.
static void read_numbers(const char *path, long *first, long *second) {
    char line[64] = "";
    FILE *file = fopen(path, "re");
    if (file) {
        if (!fgets(line, sizeof line, file)) {
            line[0] = 0;
        }
        fclose(file);
    }
    char *rest = NULL;
    *first = strtol(line, &rest, 10);
    *second = strtol(rest, NULL, 10);
}

// The container's quota in processors, rounded up, from cgroups version 2 or 1; 0 if it has none.
static long container_quota(void) {
    long quota = 0;
    long period = 0;
    read_numbers("/sys/fs/cgroup/cpu.max", &quota, &period);
    if (quota <= 0) {
        long unused = 0;
        read_numbers("/sys/fs/cgroup/cpu/cpu.cfs_quota_us", &quota, &unused);
        read_numbers("/sys/fs/cgroup/cpu/cpu.cfs_period_us", &period, &unused);
    }
    return quota > 0 && period > 0 ? (quota + period - 1) / period : 0;
}

uint32_t cpu_usable_count(void) {
    cpu_set_t allowed; // A machine with over 1,024 processors does not fit in it.
    long count = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                     ? CPU_COUNT(&allowed)
                     : sysconf(_SC_NPROCESSORS_ONLN);
    long quota = container_quota();
    return (uint32_t)(quota > 0 && quota < count ? quota : count);
}

static instruction_set widest_instructions(void) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
        __builtin_cpu_supports("fma")) {
        bool has_avx512 = __builtin_cpu_supports("avx512bw") &&
                          __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl");
        return has_avx512 ? INSTRUCTIONS_AVX512 : INSTRUCTIONS_AVX2;
    }
#endif
    return INSTRUCTIONS_BASELINE;
}

bool cpu_can_run(instruction_set instructions) {
    return instructions <= widest_instructions();
}

instruction_set cpu_choose_instructions(instruction_set wanted) {
    return wanted != INSTRUCTIONS_FASTEST && cpu_can_run(wanted) ? wanted : widest_instructions();
}
