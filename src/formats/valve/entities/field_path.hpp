// Source 2 addresses a field by a path of indexes, and sends each path as an edit of the one before.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "formats/valve/bit_reader.hpp"

namespace replaytool::valve {

// The prefix code of each edit, in the order in which its bits are read.
inline constexpr std::array<std::string_view, 40> kPathCodes{"0",
                                                             "1110",
                                                             "110010",
                                                             "11011111",
                                                             "11010",
                                                             "110110001101",
                                                             "110110001100101",
                                                             "11011010",
                                                             "11000",
                                                             "11011100",
                                                             "11011001",
                                                             "1111",
                                                             "110110110",
                                                             "1101100011001000",
                                                             "11011000110010011",
                                                             "11011000110010010",
                                                             "11011000110011101",
                                                             "11011000110011100",
                                                             "11011000110011111",
                                                             "11011000110011110",
                                                             "11011000110011001",
                                                             "11011000110011000",
                                                             "11011000110011011",
                                                             "11011000110011010",
                                                             "1101100011000101",
                                                             "1101100011000100",
                                                             "110111011",
                                                             "110110001100001",
                                                             "1101100011000111",
                                                             "110011",
                                                             "110110000",
                                                             "110111010",
                                                             "11011110",
                                                             "1101100011000110",
                                                             "1101100011000001",
                                                             "1101100011000000",
                                                             "11011000111",
                                                             "110110111",
                                                             "1101100010",
                                                             "10"};

// Indexes wrap around, so the path starts as [-1] and a step back is an addition. The schema bounds them afterwards.
class FieldPath {
 public:
  static constexpr std::size_t kDeepest = 7;

  // Reads the next edit and applies it. False at the end of the list.
  [[gnu::always_inline]] bool advance(BitReader& in) {
    const std::uint64_t window = in.peek();
    const PrefixCode code = kCodeTables[(window & 0xFF) == kLongPrefix ? 1 : 0][code_index(window)];
    in.skip(code.length);
    first_changed_ = last_;
    if (code.edit <= kPlusFour) [[likely]] {
      indexes_[last_] += code.edit + 1U;
      return true;
    }
    if (code.edit == kEnd) {
      return false;
    }
    if (code.edit == kPlusMany) {
      indexes_[last_] += read_step(in) + 5;
      return true;
    }
    BitReader copy = in;
    change_depth(code.edit, copy);
    in.skip(copy.position() - in.position());
    return true;
  }

  [[nodiscard]] std::size_t depth() const { return last_ + 1; }
  [[nodiscard]] std::uint32_t operator[](std::size_t level) const { return indexes_[level]; }
  // The indexes above this level are the same as before the last edit.
  [[nodiscard]] std::size_t first_changed() const { return first_changed_; }

 private:
  struct PrefixCode {
    std::uint8_t edit;
    std::uint8_t length;
  };
  static constexpr std::uint8_t kPlusFour = 3;
  static constexpr std::uint8_t kPlusMany = 4;
  static constexpr std::uint8_t kEnd = 39;

  // Every code of more than nine bits begins with these eight, and has at most nine more. So there are two tables.
  static constexpr std::uint64_t kLongPrefix = 0b0001'1011;
  static constexpr std::size_t kTableSize = 512;
  using CodeTables = std::array<std::array<PrefixCode, kTableSize>, 2>;
  static const CodeTables kCodeTables;
  static constexpr CodeTables make_code_tables();
  static constexpr std::size_t code_index(std::uint64_t window) {
    return ((window & 0xFF) == kLongPrefix ? window >> 8 : window) % kTableSize;
  }

  // Up to four flags, of which the first that is set selects a width.
  [[gnu::always_inline]] static std::uint32_t read_step(BitReader& in) {
    const std::uint64_t window = in.peek();
    const unsigned zeros = std::countr_zero(window | 16);
    const unsigned flags = zeros < 4 ? zeros + 1 : 4;
    const unsigned width = std::array<std::uint8_t, 5>{2, 4, 10, 17, 31}[zeros];
    in.skip(flags + width);
    return static_cast<std::uint32_t>(window >> flags & BitReader::low_mask(width));
  }

  void change_depth(std::uint8_t edit, BitReader& in);
  void descend(std::uint8_t edit, BitReader& in);
  void push(std::uint32_t index);
  void push_steps(std::uint32_t count, BitReader& in);
  void pop(std::size_t count);
  template <typename Change>
  void change_flagged(BitReader& in, Change change);

  std::array<std::uint32_t, kDeepest> indexes_{UINT32_MAX};
  std::size_t last_ = 0;
  std::size_t first_changed_ = 0;
};

}  // namespace replaytool::valve
