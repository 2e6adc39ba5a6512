// Bounds on what one replay may cost. The defaults are far above any real file.
#pragma once

#include <cstdint>

namespace replaytool {

struct Limits {
  // Bytes that may come out of one compression wrapper.
  std::uint64_t unpacked = std::uint64_t{32} << 30;
  // Bytes out of a wrapper for each byte of the input, after a first allowance of 64 MiB.
  std::uint64_t ratio = 1000;
  // Compression wrappers and archives inside one another.
  std::uint64_t wrappers = 8;
  // Bytes of one thing held in memory whole: an archive, a member, a frame, a string table.
  std::uint64_t part = std::uint64_t{128} << 20;
  // Entries in one archive or one replay folder.
  std::uint64_t entries = 1'000'000;
  // Values inside one another.
  std::uint64_t depth = 64;
  // Values in one record or in the live state of a game, and rows in one view.
  std::uint64_t values = 8'000'000;
  // Fields in a schema that the file itself supplies, once flattened.
  std::uint64_t schema = 4'000'000;
  // Values produced for each byte of the input, after a first allowance of 16 million.
  std::uint64_t output = 500;
};

}  // namespace replaytool
