// Draco allocates on the word of counts throughout its data. This bounds what it may hold.
#pragma once

#include <cstdint>

// While it lives, `new` in this module and on this thread throws std::bad_alloc, and allocates
// nothing, if more than so many bytes would then be in use.
class draco_budget {
  public:
    explicit draco_budget(uint64_t bytes);
    ~draco_budget();
    draco_budget(const draco_budget &) = delete;
    draco_budget &operator=(const draco_budget &) = delete;

    bool take(uint64_t bytes);
    void give_back(uint64_t bytes);
    [[nodiscard]] bool was_passed() const;

  private:
    uint64_t left;
    bool refused = false;
};
