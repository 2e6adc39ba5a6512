// Keeps the work done on a replay in proportion to its size.
#pragma once

#include <atomic>
#include <cstdint>

#include "core/limits.hpp"

namespace replaytool {

// Ends the whole read, so it is no DecodeError and passes through decoders.
struct BudgetSpent {};

class Budget {
 public:
  // `input_size` is the size of the input as stored; for a pipe it grows as bytes arrive. `share` is its part of
  // the first allowance.
  Budget(const Limits& limits, const std::atomic<std::uint64_t>& input_size, double share = 1)
      : limits_{limits}, input_size_{input_size}, allowance_{part_of(kAllowance, share)} {}

  [[nodiscard]] const Limits& limits() const { return limits_; }

  // Counts values against Limits::output. The Sink does so for records; a decoder does so for work that can outgrow
  // the bytes that ask for it and yields no record, such as copying a baseline or unpacking a member again.
  void spend(std::uint64_t values) {
    spent_ += values;
    if (spent_ > allowed_) [[unlikely]] {
      renew();
    }
  }

 private:
  static constexpr std::uint64_t kAllowance = 16'000'000;

  void renew() {
    allowed_ = scaled_limit(allowance_, limits_.output, input_size_.load());
    if (spent_ > allowed_) {
      throw BudgetSpent{};
    }
  }

  const Limits& limits_;
  const std::atomic<std::uint64_t>& input_size_;
  std::uint64_t allowance_;
  std::uint64_t spent_ = 0;
  std::uint64_t allowed_ = 0;
};

}  // namespace replaytool
