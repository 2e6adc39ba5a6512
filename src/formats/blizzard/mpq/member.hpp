// A member of an MPQ archive: where it is stored, and how to unpack it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "formats/blizzard/mpq/file.hpp"
#include "replaytool/diagnostic.hpp"

namespace replaytool::blizzard {

struct Block {
  enum Flag : std::uint32_t {
    kImploded = 0x100,
    kCompressed = 0x200,
    kEncrypted = 0x10000,
    kAdjustedKey = 0x20000,
    kSingleUnit = 0x1000000,
    kSectorChecksums = 0x4000000,
    kExists = 0x80000000,
  };

  std::uint32_t offset = 0;  // From the archive's header.
  std::uint32_t stored_size = 0;
  std::uint32_t size = 0;
  std::uint32_t flags = 0;

  [[nodiscard]] bool has(Flag flag) const { return (flags & flag) != 0; }
};

struct Member {
  std::string name;
  Block block;
  std::optional<std::size_t> index{};  // In the block table; empty for one that was recovered without it.
};

struct Contents {
  Blob stored;
  Blob unpacked{};                    // All that can be trusted, from the start.
  std::optional<Diagnostic> fault{};  // Why that is not everything.
  bool is_whole = false;
};

struct UnpackOptions {
  std::uint64_t sector_size;
  unsigned threads = 1;
  std::uint64_t enough = UINT64_MAX;  // A member in sectors is unpacked only as far as this.
};

// The method byte before a bzip2 stream.
inline constexpr std::uint8_t kBzip2Method = 0x10;

// May run on any thread. `stored` starts at the member's offset. The caller has checked the member's size.
Contents unpack_member(const Member& member, Blob stored, const UnpackOptions& options);

}  // namespace replaytool::blizzard
