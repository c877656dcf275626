// What the machine lets this process use.
#pragma once

#include <stdint.h>

// The processors that the process may run on, or fewer if its container has a smaller quota.
uint32_t cpu_usable_count(void);
