#include "formats/valve/writers/table_writer.hpp"

#include <algorithm>
#include <bit>
#include <deque>

#include <snappy.h>

#include "formats/valve/writers/bit_writer.hpp"
#include "formats/valve/writers/proto_writer.hpp"

namespace replaytool::test {
namespace {

void write_table_key(ValveBits& out, const std::string& key, const std::deque<std::string>& history) {
  std::size_t best_slot = 0;
  std::size_t best_size = 0;
  for (std::size_t slot = 0; slot < history.size(); ++slot) {
    const std::size_t size = std::min<std::size_t>(std::ranges::mismatch(key, history[slot]).in1 - key.begin(), 31);
    if (size > best_size) {
      best_slot = slot;
      best_size = size;
    }
  }
  if (out.flag(best_size != 0); best_size != 0) {
    out.bits(best_slot, 5).bits(best_size, 5);
  }
  out.text(key.substr(best_size));
}

void write_table_value(ValveBits& out, const Buffer& value, const TableStyle& style, bool is_source1) {
  if (style.value_bits) {
    for (std::uint32_t bit = 0; bit < *style.value_bits; ++bit) {
      out.bits(value.at(bit / 8) >> bit % 8, 1);
    }
  } else if (is_source1) {
    out.bits(value.size(), 14).bytes(value);
  } else {
    const bool is_packed = style.packs_values && value.size() > 8;
    const Buffer stored = is_packed ? snappy_block(value) : value;
    if (style.packs_values) {
      out.flag(is_packed);
    }
    (style.has_varint_sizes ? out.ubitvar(static_cast<std::uint32_t>(stored.size())) : out.bits(stored.size(), 17))
        .bytes(stored);
  }
}

struct LzssMatch {
  std::size_t length = 0;
  std::size_t distance = 0;
};

LzssMatch longest_match(Bytes bytes, std::size_t at) {
  LzssMatch best;
  for (std::size_t distance = 1; distance <= std::min<std::size_t>(at, 4096); ++distance) {
    std::size_t length = 0;
    while (length < 16 && at + length < bytes.size() && bytes[at + length] == bytes[at + length - distance]) {
      ++length;
    }
    best = length > best.length ? LzssMatch{length, distance} : best;
  }
  return best;
}

}  // namespace

Buffer snappy_block(Bytes bytes) {
  std::string packed;
  snappy::Compress(as_text(bytes).data(), bytes.size(), &packed);
  return to_buffer(packed);
}

Buffer lzss_block(Bytes bytes) {
  ByteWriter out;
  out.text("LZSS").u32(bytes.size());
  std::size_t control = 0;
  for (std::size_t at = 0, item = 0; at <= bytes.size(); ++item) {
    if (item % 8 == 0) {
      control = out.size();
      out.u8(0);
    }
    // A copy of length 1 ends the stream.
    const LzssMatch match = at == bytes.size() ? LzssMatch{1, 1} : longest_match(bytes, at);
    if (match.length < 3 && at != bytes.size()) {
      out.u8(bytes[at++]);
      continue;
    }
    out.patch(control, static_cast<std::uint8_t>(out.buffer()[control] | 1 << item % 8));
    out.u8((match.distance - 1) >> 4).u8((match.distance - 1) << 4 | (match.length - 1));
    at += match.length;
  }
  return out.buffer();
}

Buffer TableWriter::entries(const std::vector<TableRow>& rows) {
  ValveBits out;
  if (is_source1_) {
    out.flag(false);
  }
  std::deque<std::string> history;
  std::uint32_t next = 0;
  for (const TableRow& row : rows) {
    const std::uint32_t index = row.index.value_or(next);
    if (out.flag(index == next); index != next) {
      is_source1_ ? out.bits(index, std::bit_width(style_.max_entries - 1)) : out.varint(index - next - 1);
    }
    next = index + 1;
    if (out.flag(row.key.has_value()); row.key) {
      write_table_key(out, *row.key, history);
    }
    if (out.flag(row.value.has_value()); row.value) {
      write_table_value(out, *row.value, style_, is_source1_);
    }
    rows_.resize(std::max<std::size_t>(rows_.size(), next));
    rows_[index] = {row.key ? row.key : rows_[index].key, row.value};
    history.push_back(rows_[index].key.value_or(""));
    if (history.size() > 32) {
      history.pop_front();
    }
  }
  return out.buffer();
}

Buffer TableWriter::create(const std::vector<TableRow>& rows) {
  const Buffer data = entries(rows);
  const std::uint32_t bits = style_.value_bits.value_or(0);
  Proto message;
  message.text(1, name_);
  if (is_source1_) {
    message.varint(2, style_.max_entries).varint(3, rows.size()).varint(4, bits != 0).varint(6, bits);
    return message.bytes(8, data).buffer();
  }
  message.varint(2, rows.size()).varint(3, bits != 0).varint(5, bits).varint(6, style_.packs_values);
  const TableStyle::Packing packing = style_.packing;
  message.bytes(7, packing == TableStyle::kPlain  ? data
                   : packing == TableStyle::kLzss ? lzss_block(data)
                                                  : snappy_block(data));
  return message.varint(9, packing != TableStyle::kPlain).varint(10, style_.has_varint_sizes).buffer();
}

Buffer TableWriter::update(const std::vector<TableRow>& rows) {
  return Proto{}.varint(1, id_).varint(2, rows.size()).bytes(3, entries(rows)).buffer();
}

Buffer TableWriter::copy() const {
  Proto table;
  table.text(1, name_);
  for (const TableRow& row : rows_) {
    table.message(2, Proto{}.text(1, row.key.value_or("")).bytes(2, row.value.value_or(Buffer{})));
  }
  return Proto{}.message(1, table).buffer();
}

std::optional<std::uint32_t> TableWriter::find(const std::string& key) const {
  const auto found = std::ranges::find(rows_, key, &TableRow::key);
  return found == rows_.end() ? std::nullopt : std::optional{static_cast<std::uint32_t>(found - rows_.begin())};
}

}  // namespace replaytool::test
