// The first stage of a block: Huffman codes, zero runs and move-to-front, giving the last column of the sorted matrix.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "codec/bzip2/bit_reader.hpp"
#include "codec/bzip2/scratch.hpp"

namespace replaytool::bzip2 {

inline constexpr std::size_t kLargestBlock = 900'000;

struct Column {
  // For each row: its byte, and above that byte the number of earlier rows that have the same one.
  const std::uint32_t* rows = nullptr;
  std::size_t size = 0;
  std::array<std::uint32_t, 256> counts{};
};

// Reads from the block's symbol map to its end. Nothing if the bits are invalid.
std::optional<Column> read_column(BitReader& bits, Scratch<std::uint32_t>& storage);

}  // namespace replaytool::bzip2
