// Takes the parts of a whole demo apart, for seeds.
#pragma once

#include "core/byte_reader.hpp"
#include "formats/valve/container.hpp"
#include "formats/valve/packet.hpp"
#include "formats/valve/writers/demo_writer.hpp"

namespace replaytool::test {

// The data of each packet with this command, in the part `signon` or `packets`, which it borrows.
inline std::vector<Bytes> packets_in(Bytes frames, valve::Command wanted) {
  std::vector<Bytes> packets;
  for (ByteReader in{frames, "frames"}; !in.at_end();) {
    const auto command = static_cast<valve::Command>(in.varint("command"));
    in.varint("tick");
    if (const Bytes frame = in.take(in.varint("size"), "frame"); command == wanted) {
      packets.push_back(valve::packet_data(frame));
    }
  }
  return packets;
}

inline DemoMessages messages_in(valve::Game game, Bytes packet) {
  const Limits limits;
  const std::atomic<std::uint64_t> size{packet.size()};
  Budget budget{limits, size};
  Buffer scratch;
  DemoMessages messages;
  for (valve::PacketReader message{game, packet, budget}; message.next();) {
    const Bytes payload = message.payload(scratch);
    messages.push_back({message.id(), {payload.begin(), payload.end()}});
  }
  return messages;
}

}  // namespace replaytool::test
