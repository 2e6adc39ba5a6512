#include "formats/valve/packet.hpp"

#include "formats/valve/wire.hpp"

namespace replaytool::valve {

Bytes packet_data(Bytes demo_packet) { return find_field(demo_packet, 3).bytes(); }

bool PacketReader::is_rest_whole() {
  // The usual padding is told without the cost of an exception.
  if (in_.remaining() < (is_source1_ ? 16 : 14)) {
    return false;
  }
  try {
    for (PacketReader ahead = *this; !is_known_whole_ && ahead.in_.remaining() >= 8;) {
      ahead.read_message();
    }
    is_known_whole_ = true;
  } catch (const DecodeError&) {
    return false;
  }
  return true;
}

}  // namespace replaytool::valve
