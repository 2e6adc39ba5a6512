// A frame is a command, a tick, in protocol 4 a player's slot, some bytes that depend on the command, and for most
// commands a size with that much data.
#include "formats/valve/hl2_frames.hpp"

namespace replaytool::valve {
namespace {

enum class Hl2Command : std::uint8_t { kSignon = 1, kPacket, kSync, kConsole, kInput, kTables, kStop, kEighth, kNinth };

// A packet has a camera for each player that can share the screen, and two sequence numbers.
constexpr std::size_t packet_prelude(std::size_t cameras) { return cameras * 76 + 8; }

struct Hl2Layout {
  std::size_t head_size;
  std::size_t packet_prelude;
  bool has_custom_data;  // As the command 8, which moves the string tables to 9.

  // The bytes between a frame's head and its size.
  [[nodiscard]] std::size_t prelude(Hl2Command command) const {
    if (command == Hl2Command::kSignon || command == Hl2Command::kPacket) {
      return packet_prelude;
    }
    return command == Hl2Command::kInput || (command == Hl2Command::kEighth && has_custom_data) ? 4 : 0;
  }
  [[nodiscard]] bool has(Hl2Command command) const {
    return command >= Hl2Command::kSignon && command <= (has_custom_data ? Hl2Command::kNinth : Hl2Command::kEighth);
  }
};

Hl2Layout hl2_layout(Stream& stream, std::int64_t demo_protocol) {
  if (demo_protocol < 4) {
    return {5, packet_prelude(1), false};
  }
  // Left 4 Dead has four cameras where others have two. They are blank in the first frame, whose size is not.
  constexpr std::size_t kHeadSize = 6;
  constexpr std::size_t kSizeAt = kHeadSize + packet_prelude(2);
  const Bytes first = stream.peek(kSizeAt + 4);
  const bool has_four = first.size() == kSizeAt + 4 && load<std::uint32_t>(&first[kSizeAt]) == 0;
  return {kHeadSize, packet_prelude(has_four ? 4 : 2), true};
}

// Nothing if there is more to come.
std::optional<Hl2Ending> skip_hl2_frame(Stream& stream, const Hl2Layout& layout) {
  const Bytes head = stream.take(layout.head_size);
  if (head.empty()) {
    return Hl2Ending::kCut;
  }
  const auto command = static_cast<Hl2Command>(head.front());
  if (!layout.has(command)) {
    return Hl2Ending::kNoFrame;
  }
  // Many games drop the last byte of a recording.
  if (head.size() < layout.head_size - (command == Hl2Command::kStop ? 1 : 0)) {
    return Hl2Ending::kCut;
  }
  if (command == Hl2Command::kStop || command == Hl2Command::kSync) {
    return command == Hl2Command::kStop ? std::optional{Hl2Ending::kStop} : std::nullopt;
  }
  const std::size_t size_at = layout.prelude(command);
  const Bytes prelude = stream.take(size_at + 4);
  if (prelude.size() < size_at + 4) {
    return Hl2Ending::kCut;
  }
  const auto size = load<std::uint32_t>(&prelude[size_at]);
  return stream.skip(size) < size ? std::optional{Hl2Ending::kCut} : std::nullopt;
}

}  // namespace

Hl2Walk walk_hl2_frames(const Context& context, std::int64_t demo_protocol, std::int64_t signon_length) {
  Stream& stream = context.stream;
  const Hl2Layout layout = hl2_layout(stream, demo_protocol);
  const std::uint64_t start = stream.position();
  for (bool is_proven = false;;) {
    context.budget.spend(8);
    const std::uint64_t offset = stream.position() - start;
    is_proven = is_proven || static_cast<std::int64_t>(offset) == signon_length;
    if (const auto ending = skip_hl2_frame(stream, layout)) {
      // A recording that was never closed has no length to prove the layout by, though it has no stop either.
      const bool is_foreign = !is_proven || (signon_length == 0 && ending == Hl2Ending::kNoFrame);
      return {is_foreign ? Hl2Ending::kForeign : *ending, offset};
    }
  }
}

}  // namespace replaytool::valve
