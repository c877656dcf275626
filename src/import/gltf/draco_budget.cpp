#include "draco_budget.h"

#include <new>

namespace {

thread_local draco_budget *current = nullptr;

bool spend(std::size_t size) {
    return !current || current->take(size);
}

} // namespace

draco_budget::draco_budget(uint64_t bytes) : left(bytes) {
    current = this;
}

draco_budget::~draco_budget() {
    current = nullptr;
}

bool draco_budget::take(uint64_t bytes) {
    if (bytes > left) {
        refused = true;
        return false;
    }
    left -= bytes;
    return true;
}

void draco_budget::give_back(uint64_t bytes) {
    left += bytes;
}

bool draco_budget::was_passed() const {
    return refused;
}

// The linker puts these in place of `new`, `new[]`, `new (std::nothrow)` and sized `delete`.
// NOLINTBEGIN(*-reserved-identifier, cert-dcl*, *-identifier-naming)
extern "C" {

void *__real__Znwm(std::size_t size);
void *__wrap__Znwm(std::size_t size) {
    return spend(size) ? __real__Znwm(size) : throw std::bad_alloc();
}

void *__real__Znam(std::size_t size);
void *__wrap__Znam(std::size_t size) {
    return spend(size) ? __real__Znam(size) : throw std::bad_alloc();
}

void *__real__ZnwmRKSt9nothrow_t(std::size_t size, const std::nothrow_t &tag) noexcept;
void *__wrap__ZnwmRKSt9nothrow_t(std::size_t size, const std::nothrow_t &tag) noexcept {
    return spend(size) ? __real__ZnwmRKSt9nothrow_t(size, tag) : nullptr;
}

void __real__ZdlPvm(void *memory, std::size_t size) noexcept;
void __wrap__ZdlPvm(void *memory, std::size_t size) noexcept {
    if (current && memory) {
        current->give_back(size);
    }
    __real__ZdlPvm(memory, size);
}
}
// NOLINTEND(*-reserved-identifier, cert-dcl*, *-identifier-naming)
