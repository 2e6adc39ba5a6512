#include "input/unwrap.hpp"

#include "codec/decompressors.hpp"
#include "core/limits.hpp"

namespace replaytool {
namespace {

// Ends a decompression bomb.
class GuardedSource final : public Source {
 public:
  GuardedSource(std::unique_ptr<Source> source, std::string_view codec, const Limits& limits, const StoredSize& stored)
      : source_{std::move(source)}, codec_{codec}, limits_{limits}, stored_{stored} {}

  std::size_t read(std::span<std::uint8_t> into) override {
    constexpr std::uint64_t kAllowance = 64 << 20;
    const std::uint64_t in_proportion = scaled_limit(kAllowance, limits_.ratio, stored_);
    const std::uint64_t room = std::min(limits_.unpacked, in_proportion) - given_;
    // With no room left, one more byte tells whether the data happens to end here.
    const std::size_t count = source_->read(into.first(std::clamp<std::uint64_t>(room, 1, into.size())));
    if (count > room) {
      fail_limit(limits_, given_ == limits_.unpacked ? &Limits::unpacked : &Limits::ratio, "the data", codec_, given_);
    }
    given_ += count;
    return count;
  }

 private:
  std::unique_ptr<Source> source_;
  std::string_view codec_;
  const Limits& limits_;
  const StoredSize& stored_;
  std::uint64_t given_ = 0;
};

bool starts_like_zstd(std::string_view head) {
  // Parallel compressors put a skippable frame first.
  const bool is_skippable = head.size() == 4 && (head[0] & 0xF0) == 0x50 && head.substr(1) == "\x2A\x4D\x18";
  return head == "\x28\xB5\x2F\xFD" || is_skippable;
}

}  // namespace

Stream unwrap(Stream stream, std::uint64_t& depth, const Limits& limits, const StoredSize& stored, unsigned threads) {
  while (true) {
    const std::string_view head = as_text(stream.peek(4));
    const auto peel = [&](std::string_view codec, std::unique_ptr<Source> source) {
      check_limit(limits, &Limits::wrappers, ++depth, "the input", codec, 0);
      return Stream{std::make_unique<GuardedSource>(std::move(source), codec, limits, stored)};
    };
    if (head.starts_with("\x1F\x8B")) {
      stream = peel("gzip", gzip_source(std::move(stream)));
    } else if (head.starts_with("BZh")) {
      stream = peel("bzip2", bzip2_source(std::move(stream), threads));
    } else if (starts_like_zstd(head)) {
      stream = peel("zstd", zstd_source(std::move(stream)));
    } else {
      return stream;
    }
  }
}

}  // namespace replaytool
