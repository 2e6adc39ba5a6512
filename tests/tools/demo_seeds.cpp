// demo_seeds OUTDIR FILE...
//
// Writes seeds for demo_fuzz: Valve demos without compression, so that mutations reach the messages. A real demo is far
// too large for a seed, so it gives its small sign-on frames with one run of packets after another, and no entities.
#include <filesystem>
#include <fstream>
#include <map>
#include <string>

#include "core/byte_reader.hpp"
#include "formats/valve/container.hpp"
#include "replaytool/replay.hpp"
#include "support/byte_writer.hpp"

namespace {

using namespace replaytool;
using valve::Command;

constexpr std::size_t kLargestPiece = 16'000;
constexpr int kSeedsOfOneDemo = 12;

using Sections = std::map<std::string, Buffer>;

// Takes frames from `in` until `out` has grown by `size` bytes, and leaves out those that are too large.
void copy_frames(ByteReader& in, std::size_t size, test::ByteWriter& out) {
  for (const std::size_t end = out.size() + size; !in.at_end() && out.size() < end;) {
    const Bytes rest = in.rest();
    in.varint("command");
    in.varint("tick");
    if (in.take(in.varint("size"), "frame").size() < kLargestPiece) {
      out.bytes(rest.first(rest.size() - in.remaining()));
    }
  }
}

void add_single_frame(Command command, const Buffer& payload, test::ByteWriter& out) {
  if (!payload.empty() && payload.size() < kLargestPiece) {
    out.varint(static_cast<std::uint64_t>(command)).varint(0).varint(payload.size()).bytes(payload);
  }
}

Buffer make_seed(bool is_source1, Sections& sections, ByteReader& packets) {
  test::ByteWriter out;
  out.text(is_source1 ? valve::kSource1Magic : valve::kSource2Magic).zeros(is_source1 ? 4 : 8);
  add_single_frame(Command::kFileHeader, sections["file_header"], out);
  ByteReader signon{sections["signon"], "signon"};
  copy_frames(signon, kLargestPiece, out);
  add_single_frame(Command::kSendTables, sections["send_tables"], out);
  add_single_frame(Command::kClassInfo, sections["class_info"], out);
  copy_frames(packets, kLargestPiece, out);
  out.patch(8, static_cast<std::uint32_t>(out.size()));
  add_single_frame(Command::kFileInfo, sections["file_info"], out);
  return out.buffer();
}

Buffer make_hl2_seed(Sections& sections) {
  return test::ByteWriter{}.bytes(sections["header"]).bytes(sections["body"]).buffer();
}

}  // namespace

int main(int argc, char** argv) {
  for (int i = 2; i < argc; ++i) {
    const Replay replay = Replay::open(argv[i]);
    const auto parts = replay.parts();
    const std::string_view format = parts.outcome.format;
    if (format != "dota-source1" && format != "source2" && format != "hl2demo") {
      continue;
    }
    Sections sections;
    for (const Part& part : parts.value) {
      test::ByteWriter content;
      static_cast<void>(replay.extract(part.name, [&](Bytes bytes) { content.bytes(bytes); }));
      sections[part.name] = content.buffer();
    }
    ByteReader packets{sections["packets"], "packets"};
    for (int seed = 0; seed == 0 || (seed < kSeedsOfOneDemo && !packets.at_end()); ++seed) {
      const std::string name = "demo-" + std::to_string(i) + "-" + std::to_string(seed);
      const Buffer bytes =
          format == "hl2demo" ? make_hl2_seed(sections) : make_seed(format == "dota-source1", sections, packets);
      std::ofstream{std::filesystem::path{argv[1]} / name, std::ios::binary} << as_text(bytes);
    }
  }
}
