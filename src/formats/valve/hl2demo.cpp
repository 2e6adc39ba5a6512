#include "formats/valve/hl2demo.hpp"

#include <algorithm>
#include <cmath>

#include "core/byte_reader.hpp"
#include "core/text.hpp"
#include "formats/valve/game.hpp"
#include "formats/valve/names.hpp"

namespace replaytool::valve {
namespace {

constexpr std::size_t kHl2HeaderSize = 1072;

class Hl2Demo final : public Decoder {
 public:
  explicit Hl2Demo(const Context& context) : context_{context}, header_{context.limits} {
    const Bytes bytes = context.stream.take(kHl2HeaderSize);
    stored_.assign(bytes.begin(), bytes.end());
    read_header();
  }

  void summarize(Summary& summary) override {
    const Value header = header_.root();
    summary.game = source1_game_name(last_folder(*header["game_directory"_name].as_text()));
    summary.map = *header["map_name"_name].as_text();
    const double seconds = *header["playback_time"_name].as_number();
    if (is_closed() && std::isfinite(seconds) && seconds >= 0) {
      summary.duration_seconds = seconds;
      summary.ticks = header["playback_ticks"_name].as_int();
    }
    summary.extra.set("server", *header["server_name"_name].as_text());
    summary.extra.set("recorded_by", *header["client_name"_name].as_text());
    summary.extra.set("demo_protocol", header["demo_protocol"_name].as_int());
    summary.extra.set("network_protocol", header["network_protocol"_name].as_int());
    warn_of_body();
    // A file's size is known for nothing; a pipe's is not worth reading it for.
    check_length(context_.stream.size().value_or(UINT64_MAX));
  }

  void decode(Sink& sink) override {
    warn_of_body();
    sink.emit(Record{kHl2HeaderStream, kHl2HeaderStream, {}, header_.root()});
    skip_body();
  }

  void list_parts(std::vector<Part>& parts) override { parts = {{"header", kHl2HeaderSize}, {"body", skip_body()}}; }

  bool extract(std::string_view part, const BytesHandler& handler) override {
    if (part == "header") {
      handler(stored_);
    } else if (part == "body") {
      while (!context_.stream.at_end()) {
        handler(context_.stream.take_some());
      }
      check_length(context_.stream.position());
    }
    return part == "header" || part == "body";
  }

 private:
  void read_header() {
    constexpr std::size_t kTextSize = 260;
    ByteReader in{stored_, "header"};
    if (as_text(in.take(kHl2DemoMagic.size(), "the magic")) != kHl2DemoMagic) {
      fail(Code::kNotAReplay, "the file does not begin like an HL2DEMO", in.part(), 0);
    }
    const auto add_integer = [&](const Name& key) { header_.integer(key, in.read<std::int32_t>(key.text())); };
    add_integer("demo_protocol"_name);
    add_integer("network_protocol"_name);
    for (const Name* key : {&"server_name"_name, &"client_name"_name, &"map_name"_name, &"game_directory"_name}) {
      header_.text(*key, until_zero(as_text(in.take(kTextSize, key->text()))));
    }
    header_.real("playback_time"_name, in.read<float>("playback_time"));
    add_integer("playback_ticks"_name);
    add_integer("playback_frames"_name);
    add_integer("signon_length"_name);
  }

  // The game fills in the lengths when it closes the recording.
  bool is_closed() {
    const Value header = header_.root();
    return header["playback_ticks"_name].as_int() != 0 || header["playback_frames"_name].as_int() != 0;
  }

  void warn_of_body() {
    context_.reporter.warn(Code::kUnsupported, "only the header of an HL2DEMO file is decoded, not its body");
  }

  std::uint64_t skip_body() {
    constexpr std::size_t kTailSize = 16;
    constexpr std::size_t kStep = 64 << 10;
    Stream& stream = context_.stream;
    while (stream.peek(kStep + kTailSize).size() == kStep + kTailSize) {
      stream.take(kStep);
    }
    const Bytes rest = stream.take(kStep + kTailSize);
    const bool lacks_end = lacks_stop(as_text(rest.last(std::min(rest.size(), kTailSize))));
    check_length(stream.position(), lacks_end);
    return stream.position() - kHl2HeaderSize;
  }

  // A closed recording of protocol 3 ends with the command 7 and its last tick, of which the game keeps three bytes.
  bool lacks_stop(std::string_view tail) {
    const Value header = header_.root();
    const std::int64_t ticks = *header["playback_ticks"_name].as_int();
    const std::string stop{7, static_cast<char>(ticks), static_cast<char>(ticks >> 8), static_cast<char>(ticks >> 16)};
    const bool ends_with_a_stop = tail.size() >= stop.size() && tail[tail.size() - stop.size()] == stop.front();
    return header["demo_protocol"_name].as_int() == 3 && is_closed() && !ends_with_a_stop &&
           tail.find(stop) == std::string_view::npos;
  }

  // The header can tell only that much: the sign-on data, and a command and a tick for each frame.
  void check_length(std::uint64_t size, bool lacks_end = false) {
    constexpr std::int64_t kSmallestFrame = 5;
    const Value header = header_.root();
    const auto count = [&](const Name& key) { return std::max<std::int64_t>(*header[key].as_int(), 0); };
    const std::uint64_t least = count("signon_length"_name) + kSmallestFrame * count("playback_frames"_name);
    if (lacks_end || size < kHl2HeaderSize + least) {
      context_.reporter.damage(Code::kTruncated, "the recording breaks off", "body", size - kHl2HeaderSize);
    } else if (!is_closed()) {
      context_.reporter.warn(Code::kTruncated, "the recording was never closed, so its length is not known");
    }
  }

  const Context& context_;
  Buffer stored_;
  Tree header_;
};

}  // namespace

std::unique_ptr<Decoder> open_hl2demo(const Context& context) { return std::make_unique<Hl2Demo>(context); }

}  // namespace replaytool::valve
