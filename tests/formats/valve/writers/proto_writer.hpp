// Writes a protobuf message by field numbers, in the order of the calls, and so also what no library would write.
#pragma once

#include <bit>
#include <concepts>
#include <cstdint>
#include <string_view>

#include "support/byte_writer.hpp"

namespace replaytool::test {

class Proto {
 public:
  // Any integer or bool. A negative one takes ten bytes, as in protobuf.
  template <std::integral T>
  Proto& varint(std::uint32_t number, T value) {
    tag(number, 0).varint(static_cast<std::uint64_t>(value));
    return *this;
  }
  Proto& fixed64(std::uint32_t number, std::uint64_t value) {
    tag(number, 1).u64(value);
    return *this;
  }
  Proto& float32(std::uint32_t number, float value) {
    tag(number, 5).put(value);
    return *this;
  }
  Proto& bytes(std::uint32_t number, Bytes value) {
    tag(number, 2).varint(value.size()).bytes(value);
    return *this;
  }
  Proto& text(std::uint32_t number, std::string_view value) { return bytes(number, as_bytes(value)); }
  Proto& message(std::uint32_t number, const Proto& value) { return bytes(number, value.buffer()); }

  [[nodiscard]] const Buffer& buffer() const { return out_.buffer(); }

 private:
  ByteWriter& tag(std::uint32_t number, unsigned wire_type) {
    return out_.varint(std::uint64_t{number} << 3 | wire_type);
  }

  ByteWriter out_;
};

}  // namespace replaytool::test
