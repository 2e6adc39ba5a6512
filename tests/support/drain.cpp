#include "support/drain.hpp"

#include <string>

#include <bzlib.h>

#include "codec/decompressors.hpp"

namespace replaytool::test {
namespace {

class Trickle final : public Source {
 public:
  Trickle(Bytes bytes, std::size_t step) : source_{memory_source(bytes)}, step_{step} {}
  std::size_t read(std::span<std::uint8_t> into) override {
    return source_->read(into.first(std::min(into.size(), step_)));
  }

 private:
  std::unique_ptr<Source> source_;
  std::size_t step_;
};

}  // namespace

Drained drain(Stream stream, std::size_t most) {
  Buffer all;
  for (Bytes bytes; all.size() <= most && !(bytes = stream.take_some()).empty();) {
    all.insert(all.end(), bytes.begin(), bytes.end());
  }
  return {std::move(all), stream.fault()};
}

Drained drain_bzip2(Bytes packed, unsigned threads, std::size_t most) {
  return drain(Stream{bzip2_source(Stream{memory_source(packed)}, threads)}, most);
}

std::optional<Buffer> libbz2_unpack(Bytes packed, std::size_t most) {
  std::string input{as_text(packed)};
  const auto output = std::make_unique_for_overwrite<char[]>(most + 1);
  auto size = static_cast<unsigned>(most);
  if (BZ2_bzBuffToBuffDecompress(output.get(), &size, input.data(), static_cast<unsigned>(input.size()), 0, 0) !=
      BZ_OK) {
    return std::nullopt;
  }
  return Buffer{output.get(), output.get() + size};
}

std::unique_ptr<Source> trickle(Bytes bytes, std::size_t step) { return std::make_unique<Trickle>(bytes, step); }

}  // namespace replaytool::test
