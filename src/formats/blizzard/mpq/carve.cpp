#include "formats/blizzard/mpq/carve.hpp"

#include "codec/hash.hpp"
#include "codec/unpack.hpp"

namespace replaytool::blizzard {
namespace {

constexpr std::uint32_t kCarvedFlags = Block::kExists | Block::kCompressed;
// Both are several times what any replay needs, and bound the work on a file that is made of signatures.
constexpr int kMostCarved = 40;
constexpr std::uint64_t kLargestExpansion = 100;

// The method byte, "BZh", a digit and the magic number of a block.
std::size_t find_unit(Bytes archive, std::size_t from) {
  const std::string_view text = as_text(archive);
  for (std::size_t at = from + 5; (at = text.find("1AY&SY", at)) != std::string_view::npos; ++at) {
    if (archive[at - 5] == kBzip2Method && text.substr(at - 4, 3) == "BZh") {
      return at - 5;
    }
  }
  return archive.size();
}

// A bzip2 stream ends with a 48-bit magic number at any bit offset, a 32-bit CRC and padding.
std::optional<std::size_t> stream_size(Bytes bytes) {
  constexpr std::uint64_t kEndMagic = 0x177245385090;
  std::uint64_t window = 0;
  for (std::size_t at = 0; at + 4 < bytes.size(); ++at) {
    window = window << 8 | bytes[at];
    for (unsigned shift = 0; shift < 8; ++shift) {
      if ((window >> shift & 0xFFFFFFFFFFFF) == kEndMagic) {
        return at + 5;
      }
    }
  }
  return std::nullopt;
}

class Carver {
 public:
  Carver(Bytes archive, std::uint64_t sector_size, Budget& budget, const CarvedHandler& handler)
      : archive_{archive}, sector_size_{sector_size}, budget_{budget}, handler_{handler} {}

  void run() {
    std::size_t unit = find_unit(archive_, 0);
    for (int count = 0; count < kMostCarved; ++count) {
      unit = unit >= position_ ? unit : find_unit(archive_, position_);
      if (count > 0 && carve_raw(unit)) {
        continue;
      }
      if (unit == archive_.size()) {
        return;
      }
      if (!carve_sectors(unit)) {
        carve_unit(unit);
      }
    }
  }

 private:
  // What can be trusted of a unit whose unpacked size is not known. It lasts until the next call.
  Bytes unpack(Bytes unit) {
    const std::span<std::uint8_t> room = scratch_.allocate(
        std::min({budget_.limits().part, budget_.unpackable(), (unit.size() + 4096) * kLargestExpansion}));
    const std::size_t size = unpack_bzip2(unit.subspan(1), room).size;
    budget_.spend_unpacked(size, "the member");
    return room.first(size);
  }

  [[nodiscard]] bool is_digest_at(std::size_t at, Bytes digested) const {
    return at + sizeof(Md5) <= archive_.size() && load<Md5>(&archive_[at]) == md5(digested);
  }

  void give(std::size_t stored_size, std::uint64_t size, std::uint32_t flags, Bytes contents, bool is_whole) {
    handler_({static_cast<std::uint32_t>(position_), static_cast<std::uint32_t>(stored_size),
              static_cast<std::uint32_t>(std::min<std::uint64_t>(size, UINT32_MAX)), flags},
             contents, is_whole);
    constexpr std::size_t kChunk = 16384;
    const Bytes rest = archive_.subspan(position_);
    position_ += std::min(stored_size, rest.size());
    if (is_digest_at(position_, rest.first(std::min({stored_size, kChunk, rest.size()})))) {
      position_ = std::min(archive_.size(), position_ + (stored_size + kChunk - 1) / kChunk * sizeof(Md5));
    }
  }

  bool carve_raw(std::size_t end) {
    constexpr std::size_t kLongestRaw = 1024;
    for (std::size_t size = 1; size <= kLongestRaw && position_ + size + sizeof(Md5) <= end; ++size) {
      if (const Bytes contents = archive_.subspan(position_, size); is_digest_at(position_ + size, contents)) {
        give(size, size, Block::kExists | Block::kSingleUnit, contents, true);
        return true;
      }
    }
    return false;
  }

  void carve_unit(std::size_t start) {
    position_ = start;
    const Bytes extent = archive_.subspan(start, find_unit(archive_, start + 1) - start);
    const std::optional<std::size_t> size = stream_size(extent);
    const Bytes contents = unpack(extent.first(size.value_or(extent.size())));
    // Without its end, the member is at least a byte longer than what there is of it.
    give(size.value_or(extent.size()), contents.size() + (size ? 0 : 1), kCarvedFlags | Block::kSingleUnit, contents,
         size.has_value());
  }

  // A table of sectors starts with its own size, so it is known by reaching exactly to the first unit.
  bool carve_sectors(std::size_t unit) {
    std::size_t table_size = 12;
    while (table_size <= unit - position_ && load<std::uint32_t>(&archive_[unit - table_size]) != table_size) {
      table_size += 4;
    }
    if (table_size > unit - position_) {
      return false;
    }
    position_ = unit - table_size;
    const auto entry = [&](std::size_t index) { return load<std::uint32_t>(&archive_[position_ + index * 4]); };

    std::size_t sectors = table_size / 4 - 1;
    // The span for checksums, which the games leave empty.
    sectors -= entry(sectors) == entry(sectors - 1) ? 1 : 0;
    const Bytes stored =
        archive_.subspan(position_, std::min<std::size_t>(entry(sectors), archive_.size() - position_));
    const auto sector = [&](std::size_t index) {
      const bool is_there = entry(index) < entry(index + 1) && entry(index + 1) <= stored.size();
      return is_there ? unpack(stored.subspan(entry(index), entry(index + 1) - entry(index))) : Bytes{};
    };
    const std::size_t last_size = sector(sectors - 1).size();
    const std::uint64_t size = (sectors - 1) * sector_size_ + (last_size != 0 ? last_size : sector_size_);
    give(std::max<std::size_t>(entry(sectors), table_size), size, kCarvedFlags, sector(0), false);
    return true;
  }

  Bytes archive_;
  std::uint64_t sector_size_;
  Budget& budget_;
  const CarvedHandler& handler_;
  std::size_t position_ = 0;
  Blob scratch_;
};

}  // namespace

void carve_members(Bytes archive, std::uint64_t sector_size, Budget& budget, const CarvedHandler& handler) {
  Carver{archive, sector_size, budget, handler}.run();
}

}  // namespace replaytool::blizzard
