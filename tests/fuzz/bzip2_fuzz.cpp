// Our bzip2 decoder against libbz2. No mutation gets past a block's checksum, so an input that is not a bzip2 stream is
// compressed first, which exercises the later stages on any content.
#include <cstdlib>

#include "support/drain.hpp"
#include "support/pack.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace replaytool;
  constexpr std::size_t kMost = 2 << 20;
  const Bytes input{data, size};
  const Buffer packed = as_text(input).starts_with("BZh") ? Buffer{data, data + size} : test::bzip2(input, 1);
  const test::Drained ours = test::drain_bzip2(packed, size % 8 == 0 ? 2 : 1, kMost);
  const std::optional<Buffer> theirs = test::libbz2_unpack(packed, kMost);
  const bool is_randomised = ours.fault && ours.fault->code == Code::kUnsupported;
  // libbz2 stops after the first stream, so what it gives is the start of what we give.
  const bool agrees = theirs ? as_text(ours.bytes).starts_with(as_text(*theirs)) : ours.fault.has_value();
  if (!agrees && !is_randomised && ours.bytes.size() <= kMost) {
    std::abort();
  }
  return 0;
}
