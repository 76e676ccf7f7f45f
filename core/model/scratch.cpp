#include "core/model/scratch.hpp"

#include <mutex>
#include <utility>

namespace permlens {
namespace {

// A linked list that is never freed, so that giving back cannot fail, even while the program ends.
std::mutex idle_mutex;
Scratch* first_idle = nullptr;

}  // namespace

Scratch::Loan Scratch::borrow() {
  const std::scoped_lock lock(idle_mutex);
  return Loan(first_idle != nullptr ? std::exchange(first_idle, first_idle->next_idle)
                                    : new Scratch);
}

void Scratch::GiveBack::operator()(Scratch* scratch) const noexcept {
  const std::scoped_lock lock(idle_mutex);
  scratch->next_idle = std::exchange(first_idle, scratch);
}

}  // namespace permlens
