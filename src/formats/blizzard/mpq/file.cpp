#include "formats/blizzard/mpq/file.hpp"

namespace replaytool::blizzard {

std::span<std::uint8_t> Blob::allocate(std::size_t size) {
  storage = std::make_unique_for_overwrite<std::uint8_t[]>(size);
  bytes = {storage.get(), size};
  return {storage.get(), size};
}

File::File(Stream& stream, const Limits& limits) : stream_{stream}, limits_{limits}, size_{stream.size().value_or(0)} {
  if (!stream.size()) {
    whole_ = stream.take(scaled_limit(1, 1, std::min<std::uint64_t>(limits.part, SIZE_MAX / 2)));
    size_ = whole_.size();
    check_limit(limits, &Limits::part, size_, "the replay");
  }
}

Blob File::read(std::uint64_t offset, std::uint64_t size) {
  offset = std::min(offset, size_);
  size = std::min(size, size_ - offset);
  if (!whole_.empty()) {
    return {whole_.subspan(offset, size)};
  }
  check_limit(limits_, &Limits::part, size, "a part of the replay", {}, offset);
  Blob blob;
  const std::span<std::uint8_t> room = blob.allocate(size);
  std::size_t filled = 0;
  stream_.seek(offset);
  // The file can have shrunk.
  while (filled < size && !stream_.at_end()) {
    const Bytes piece = stream_.take_some(size - filled);
    std::memcpy(&room[filled], piece.data(), piece.size());
    filled += piece.size();
  }
  blob.bytes = room.first(filled);
  return blob;
}

}  // namespace replaytool::blizzard
