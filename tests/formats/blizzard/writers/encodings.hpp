// Writes Blizzard's two encodings from JSON in the form that `dump` prints.
#pragma once

#include <cstdint>
#include <random>

#include <nlohmann/json.hpp>

#include "formats/blizzard/wire/layout.hpp"
#include "support/byte_writer.hpp"

namespace replaytool::test {

// One bit at a time, so that it shares no cleverness with the reader.
class BlizzardBits {
 public:
  BlizzardBits& put(std::uint64_t value, unsigned bits);
  // A number of any length, most significant bit first.
  BlizzardBits& put(const std::vector<bool>& number);
  BlizzardBits& align();
  BlizzardBits& bytes(Bytes bytes);
  [[nodiscard]] const Buffer& buffer() const { return buffer_; }

 private:
  Buffer buffer_;
  unsigned used_ = 8;  // Of the last byte.
};

// What the JSON leaves out is written as zero, empty or absent. What the layout lacks is left out, so one description
// serves every build.
void put_packed(BlizzardBits& out, const blizzard::Step& step, const nlohmann::json& value);
void put_versioned(ByteWriter& out, const blizzard::Step& step, const nlohmann::json& value);
// Sign and magnitude, without a marker.
void put_signed_varint(ByteWriter& out, std::int64_t value);

nlohmann::json random_value(const blizzard::Step& step, std::mt19937_64& random);

// The layout that a listed build has, or that an unlisted one would try first.
const blizzard::Step& layout_of(blizzard::Game game, std::uint32_t build, blizzard::Root root);

}  // namespace replaytool::test
