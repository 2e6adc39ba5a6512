#include "formats/valve/faults.hpp"

#include "core/formatted.hpp"
#include "formats/valve/container.hpp"

namespace replaytool::valve {

void Faults::report(std::string_view what, Code code, std::string_view message, Severity severity) {
  // A few bytes can ask for an exception, which takes as long as thousands of values do.
  constexpr std::uint64_t kCost = 5000;
  context_.budget.spend(kCost);
  // The frame is whole, so whatever ends early inside it was not cut off.
  code = code == Code::kTruncated ? Code::kCorrupt : code;
  std::string text = formatted("{} in {}", message, what);
  if (severity == Severity::kError) {
    context_.reporter.damage(code, std::move(text), kFramesPart, offset_);
  } else {
    context_.reporter.warn(code, std::move(text), kFramesPart, offset_);
  }
}

}  // namespace replaytool::valve
