#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>

namespace replaytool::bzip2 {

// Working memory that is never initialised, so that only the pages a block needs are touched.
template <typename T>
class Scratch {
 public:
  // Room for `count` items, of which only the first `kept` are sure to hold what they held.
  T* reserve(std::size_t count, std::size_t kept = 0) {
    if (count > capacity_) {
      auto larger = std::make_unique_for_overwrite<T[]>(count);
      std::copy_n(items_.get(), kept, larger.get());
      items_ = std::move(larger);
      capacity_ = count;
    }
    return items_.get();
  }
  [[nodiscard]] std::size_t capacity() const { return capacity_; }

 private:
  std::unique_ptr<T[]> items_;
  std::size_t capacity_ = 0;
};

}  // namespace replaytool::bzip2
