// Splits the data of a packet into its messages.
#pragma once

#include <cstdint>

#include "formats/valve/bit_reader.hpp"
#include "formats/valve/game.hpp"

namespace replaytool::valve {

// CDemoPacket.data.
Bytes packet_data(Bytes demo_packet);

// Each message is an id, a size and that many bytes. Source 2 writes the id in a form of its own, which leaves the rest
// unaligned, so a payload is copied only when it is asked for.
class PacketReader {
 public:
  PacketReader(Game game, Bytes data) : in_{data, "a message"}, payload_{in_}, is_source1_{is_source1(game)} {}

  // False at the end.
  bool next() {
    // In a client's recording, an id of 0 may begin padding instead of a net_NOP.
    if (in_.remaining() < 8 || (is_at_zero_id() && !is_rest_whole())) {
      return false;
    }
    read_message();
    return true;
  }
  [[nodiscard]] std::uint32_t id() const { return id_; }
  // It may lie in `scratch`.
  Bytes payload(Buffer& scratch) const { return BitReader{payload_}.bytes(payload_.remaining() / 8, scratch); }

 private:
  [[nodiscard]] bool is_at_zero_id() const { return (in_.peek() & (is_source1_ ? 0xFF : 0x3F)) == 0; }
  bool is_rest_whole();
  [[gnu::always_inline]] void read_message() {
    id_ = is_source1_ ? static_cast<std::uint32_t>(in_.varint()) : in_.ubitvar();
    const std::uint64_t size = in_.varint();
    in_.check_bytes(size);
    payload_ = in_.section(size * 8);
  }

  BitReader in_;
  BitReader payload_;
  std::uint32_t id_ = 0;
  bool is_source1_;
  bool is_known_whole_ = false;
};

}  // namespace replaytool::valve
