// Makes one of the library's allocations fail, on whichever thread asks for it. It needs the link
// options in tests/CMakeLists.txt. What other libraries allocate for themselves is left alone.
#pragma once

#include <stdbool.h>

// The allocation after so many more is refused.
void shortage_after(long allocations);

// Ends the shortage, and tells whether an allocation was refused.
bool shortage_end(void);

// Counts an allocation, and tells whether it is the one to refuse.
bool shortage_strikes(void);
