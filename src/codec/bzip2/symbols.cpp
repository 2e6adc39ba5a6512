#include "codec/bzip2/symbols.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

namespace replaytool::bzip2 {
namespace {

constexpr unsigned kLongestCode = 20;
constexpr unsigned kMostSymbols = 258;
constexpr unsigned kMostCodes = 6;
constexpr unsigned kSymbolsPerGroup = 50;
constexpr unsigned kInvalidSymbol = 511;

// One canonical Huffman code. Short codes take a single look-up.
class HuffmanCode {
 public:
  bool read(BitReader& bits, unsigned symbol_count) {
    std::array<std::uint8_t, kMostSymbols> lengths{};
    auto length = static_cast<unsigned>(bits.read(5));
    for (unsigned symbol = 0; symbol < symbol_count; ++symbol) {
      while (length >= 1 && length <= kLongestCode && bits.read(1) != 0) {
        length = bits.read(1) != 0 ? length - 1 : length + 1;
      }
      if (length < 1 || length > kLongestCode) {
        return false;
      }
      lengths[symbol] = static_cast<std::uint8_t>(length);
    }
    build({lengths.data(), symbol_count});
    return true;
  }

  unsigned decode(BitReader& bits) const {
    const unsigned entry = quick_[bits.peek(kQuickBits)];
    if (entry != 0) [[likely]] {
      bits.skip(entry & 63);
      return entry >> 6;
    }
    const auto code = static_cast<std::uint32_t>(bits.peek(kLongestCode));
    for (unsigned length = kQuickBits + 1; length <= kLongestCode; ++length) {
      if (code < end_[length]) {
        bits.skip(length);
        return sorted_[first_[length] + ((code - end_[length - 1]) >> (kLongestCode - length))];
      }
    }
    return kInvalidSymbol;
  }

 private:
  static constexpr unsigned kQuickBits = 11;

  // Lengths that claim more codes than exist are accepted, as libbz2 does; the surplus can never be read.
  void build(Bytes lengths) {
    std::array<std::uint32_t, kLongestCode + 1> counts{};
    for (const std::uint8_t length : lengths) {
      ++counts[length];
    }
    end_[0] = 0;
    first_[0] = 0;
    for (unsigned length = 1; length <= kLongestCode; ++length) {
      end_[length] = end_[length - 1] + (counts[length] << (kLongestCode - length));
      first_[length] = first_[length - 1] + counts[length - 1];
    }
    auto next = first_;
    for (std::size_t symbol = 0; symbol < lengths.size(); ++symbol) {
      sorted_[next[lengths[symbol]]++] = static_cast<std::uint16_t>(symbol);
    }
    std::size_t filled = 0;
    for (std::size_t i = 0; i < first_[kQuickBits + 1]; ++i) {
      const unsigned length = lengths[sorted_[i]];
      const std::size_t span = std::min(std::size_t{1} << (kQuickBits - length), quick_.size() - filled);
      std::fill_n(quick_.begin() + filled, span, static_cast<std::uint16_t>(sorted_[i] << 6 | length));
      filled += span;
    }
    std::fill(quick_.begin() + filled, quick_.end(), 0);
  }

  std::array<std::uint16_t, 1 << kQuickBits> quick_;  // Symbol and length, or 0 for a longer code.
  std::array<std::uint32_t, kLongestCode + 1> end_;   // By length: the first code past it, padded to 20 bits.
  std::array<std::uint32_t, kLongestCode + 1> first_;
  std::array<std::uint16_t, kMostSymbols> sorted_;
};

// The move-to-front list. Its first sixteen bytes, which take most of the hits, stay in two registers and move without
// a branch. The rest is kept outside the object, which lets the compiler do that.
class MoveToFront {
 public:
  explicit MoveToFront(std::array<std::uint8_t, 256>& list)
      : low_{load<std::uint64_t>(list.data())}, high_{load<std::uint64_t>(list.data() + 8)}, rest_{list.data() + 16} {}

  std::uint8_t take(unsigned index) {
    if (index < 16) [[likely]] {
      const auto byte = static_cast<std::uint8_t>((index < 8 ? low_ : high_) >> (index % 8 * 8));
      const Masks& moved = kMoved[index];
      high_ ^= (high_ ^ (high_ << 8 | low_ >> 56)) & moved.high;
      low_ ^= (low_ ^ (low_ << 8 | byte)) & moved.low;
      return byte;
    }
    const std::uint8_t byte = rest_[index - 16];
    std::memmove(rest_ + 1, rest_, index - 16);
    rest_[0] = static_cast<std::uint8_t>(high_ >> 56);
    high_ = high_ << 8 | low_ >> 56;
    low_ = low_ << 8 | byte;
    return byte;
  }

 private:
  struct Masks {
    std::uint64_t low;
    std::uint64_t high;
  };
  static constexpr std::array<Masks, 16> kMoved = [] {
    std::array<Masks, 16> masks{};
    for (unsigned index = 0; index < 8; ++index) {
      const std::uint64_t through_index = UINT64_MAX >> (56 - 8 * index);
      masks[index] = {through_index, 0};
      masks[index + 8] = {UINT64_MAX, through_index};
    }
    return masks;
  }();

  std::uint64_t low_;
  std::uint64_t high_;
  std::uint8_t* rest_;
};

struct Tables {
  std::array<std::uint8_t, 256> used_bytes{};
  unsigned used_count = 0;
  std::vector<std::uint8_t> selectors;  // Which code each group of symbols uses.
  std::array<HuffmanCode, kMostCodes> codes;
};

void read_used_bytes(BitReader& bits, Tables& tables) {
  const std::uint64_t ranges = bits.read(16);
  for (unsigned range = 0; range < 16; ++range) {
    const std::uint64_t used = (ranges & (0x8000U >> range)) != 0 ? bits.read(16) : 0;
    for (unsigned i = 0; i < 16; ++i) {
      if ((used & (0x8000U >> i)) != 0) {
        tables.used_bytes[tables.used_count++] = static_cast<std::uint8_t>(range * 16 + i);
      }
    }
  }
}

bool read_tables(BitReader& bits, Tables& tables) {
  read_used_bytes(bits, tables);
  const auto code_count = static_cast<unsigned>(bits.read(3));
  if (tables.used_count == 0 || code_count < 2 || code_count > kMostCodes) {
    return false;
  }
  tables.selectors.resize(bits.read(15));
  std::array<std::uint8_t, 256> order{0, 1, 2, 3, 4, 5};
  MoveToFront recent{order};
  for (std::uint8_t& selector : tables.selectors) {
    bits.refill();
    const auto index = static_cast<unsigned>(std::countl_one(static_cast<std::uint8_t>(bits.peek(8))));
    bits.skip(index + 1);
    if (index >= code_count) {
      return false;
    }
    selector = recent.take(index);
  }
  return std::all_of(tables.codes.begin(), tables.codes.begin() + code_count,
                     [&](HuffmanCode& code) { return code.read(bits, tables.used_count + 2); });
}

constexpr std::uint32_t kRowsAtOnce = 8;

// Writes whole batches, so up to kRowsAtOnce rows past `count` are overwritten.
void write_rows(std::uint32_t* rows, std::uint32_t first, std::uint32_t count) {
  using Four = std::uint32_t __attribute__((vector_size(16)));
  Four batch = first + Four{0x000, 0x100, 0x200, 0x300};
  const std::uint32_t* const end = rows + count;
  do {
    const Four second = batch + 0x400;
    std::memcpy(rows, &batch, sizeof batch);
    std::memcpy(rows + 4, &second, sizeof second);
    batch += 0x800;
    rows += kRowsAtOnce;
  } while (rows < end);
}

// Symbols 0 and 1 are the digits of a run of the front byte. Each digit is written out at once, as a move of index 0
// with a count, so that runs and other symbols share one path and the unpredictable choice is never a branch.
bool read_rows(BitReader& shared_bits, Tables& tables, std::uint32_t* rows, Column& column) {
  BitReader bits = shared_bits;
  MoveToFront recent{tables.used_bytes};
  std::array<std::uint32_t, 256> next_row{};
  std::iota(next_row.begin(), next_row.end(), 0);
  const unsigned end_symbol = tables.used_count + 1;
  std::uint32_t size = 0;
  std::uint32_t digit_weight = 1;
  unsigned symbol = 0;
  for (const std::uint8_t selector : tables.selectors) {
    const HuffmanCode& code = tables.codes[selector];
    for (unsigned i = 0; i < kSymbolsPerGroup; ++i) {
      bits.refill();
      symbol = code.decode(bits);
      const std::uint32_t if_run = symbol < 2 ? UINT32_MAX : 0;
      const std::uint32_t count = 1 + (((digit_weight << (symbol & 1)) - 1) & if_run);
      if (symbol >= end_symbol || size + count > kLargestBlock) [[unlikely]] {
        shared_bits = bits;
        column.size = size;
        std::ranges::transform(next_row, column.counts.begin(), [](std::uint32_t row) { return row >> 8; });
        return symbol == end_symbol;
      }
      digit_weight = 1 + ((digit_weight * 2 - 1) & if_run);
      const std::uint8_t byte = recent.take((symbol - 1) & ~if_run);
      write_rows(rows + size, next_row[byte], count);
      next_row[byte] += count << 8;
      size += count;
    }
  }
  shared_bits = bits;
  return false;
}

}  // namespace

std::optional<Column> read_column(BitReader& bits, Scratch<std::uint32_t>& storage) {
  Tables tables;
  std::uint32_t* const rows = storage.reserve(kLargestBlock + kRowsAtOnce);
  Column column{rows};
  return read_tables(bits, tables) && read_rows(bits, tables, rows, column) ? std::optional{column} : std::nullopt;
}

}  // namespace replaytool::bzip2
