#include "formats/valve/container.hpp"

#include "core/byte_reader.hpp"
#include "core/formatted.hpp"
#include "formats/valve/compression.hpp"
#include "formats/valve/faults.hpp"
#include "formats/valve/frame_search.hpp"
#include "formats/valve/wire.hpp"

namespace replaytool::valve {
namespace {

constexpr std::size_t kLongestFrameHead = 30;

Game game_of_header(Bytes header) {
  constexpr std::uint32_t kGameDirectory = 6;
  constexpr std::uint32_t kGame = 14;
  const Game named = game_in_folder(find_field(header, kGame).text());
  return named != Game::kOther ? named : game_in_folder(last_folder(find_field(header, kGameDirectory).text()));
}

}  // namespace

Container::Container(const Context& context) : context_{context}, stream_{context.stream} {
  ByteReader in{stream_.peek(16), "header"};
  const std::string_view magic = as_text(in.take(kSource1Magic.size(), "the magic"));
  if (magic != kSource1Magic && magic != kSource2Magic) {
    fail(Code::kNotAReplay, "the file does not begin like a Valve demo", in.part(), 0);
  }
  summary_offset_ = in.u32("the offset of the summary");
  if (magic == kSource1Magic) {
    game_ = Game::kDotaSource1;
  } else {
    spawn_groups_offset_ = in.u32("the offset of the spawn groups");
  }
  stream_.take(in.offset());
  read_file_header();
}

void Container::read_file_header() {
  const Frame first = peek_frame();
  if (first.command != Command::kFileHeader) {
    return context_.reporter.damage(Code::kCorrupt, "the first frame is not the file header", kFramesPart,
                                    first.offset);
  }
  Faults faults{context_};
  faults.enter_frame(first.offset);
  faults.attempt("DEM_FileHeader", [&] {
    const Bytes header = payload(first);
    const Game named = game_of_header(header);
    game_ = is_source1(game_) ? game_ : named;
    file_header_.assign(header.begin(), header.end());
  });
}

Frame Container::peek_frame() {
  const std::uint64_t offset = stream_.position();
  ByteReader in{stream_.peek(kLongestFrameHead), kFramesPart, offset};
  const std::uint64_t command = in.varint("the command of a frame");
  const std::uint64_t tick = in.varint("the tick of a frame");
  const std::uint64_t size = in.varint("the size of a frame");
  std::optional<Frame> frame = frame_of(game_, command, tick);
  if (!frame || size > UINT32_MAX) {
    fail(Code::kCorrupt, "no frame begins", kFramesPart, offset);
  }
  const std::size_t head_size = in.offset() - offset;
  if (const auto total = stream_.size(); total && offset + head_size + size > *total) {
    fail_past_end("the frame", kFramesPart, offset);
  }
  check_limit(context_.limits, &Limits::part, size, "the frame", kFramesPart, offset);
  peeked_size_ = head_size + size;
  const Bytes whole = stream_.peek(peeked_size_);
  if (whole.size() < peeked_size_) {
    fail_past_end("the frame", kFramesPart, offset);
  }
  frame->offset = offset;
  frame->stored = whole.subspan(head_size);
  return *frame;
}

// After a wrong size the reader stands amid a payload, where half of all bytes could begin a head.
Frame Container::peek_frame_in_step() {
  const Frame frame = peek_frame();
  // Three zero bytes are a DEM_Stop, and a crash can leave a file padded with zeros.
  if (frame.command == Command::kStop && previous_.command == Command::kStop) {
    fail(Code::kCorrupt, "zeros stand in place of a frame", kFramesPart, frame.offset);
  }
  if (!is_known(frame.command) && !is_signon_ && frame.tick != -1 && !is_near(previous_.tick, frame.tick)) {
    fail(Code::kCorrupt, "no frame begins", kFramesPart, frame.offset);
  }
  const bool is_packet = frame.command == Command::kPacket || frame.command == Command::kFullPacket;
  if (is_packet && !previous_.is_signon && previous_.tick > 0 && !is_near(previous_.tick, frame.tick)) [[unlikely]] {
    return peek_frame_out_of_time();
  }
  return frame;
}

// A leap in time is believed unless the next frame goes on from before it. One wrong tick would otherwise end a range
// of ticks early, and invent hours of game.
Frame Container::peek_frame_out_of_time() {
  Bytes after = stream_.peek(peeked_size_ + kLongestFrameHead).subspan(peeked_size_);
  const auto next = take_known_head(after, game_);
  Frame frame = peek_frame();
  if (next && is_near(previous_.tick, next->first.tick) && !is_near(frame.tick, next->first.tick)) {
    context_.reporter.damage(Code::kCorrupt, "a frame whose tick is out of line is given that of the one before",
                             kFramesPart, frame.offset);
    frame.tick = previous_.tick;
  }
  return frame;
}

std::optional<Frame> Container::peek_frame_after(const DecodeError& damage) {
  context_.budget.spend(kFailureCost);
  const std::uint64_t start = stream_.position();
  stream_.take(1);
  is_over_ = !search_frames(context_, game_, summary_offset_);
  if (is_over_ || damage.code() == Code::kLimit) {
    context_.reporter.damage(damage);
  }
  if (is_over_) {
    return std::nullopt;
  }
  context_.reporter.damage(Code::kCorrupt,
                           formatted("{} bytes are skipped to reach the next frame", stream_.position() - start),
                           kFramesPart, start);
  Frame frame = peek_frame();
  frame.follows_gap = true;
  return frame;
}

std::optional<Frame> Container::next() {
  if (is_over_ || stream_.at_end()) {
    check_end();
    return std::nullopt;
  }
  std::optional<Frame> frame;
  try {
    frame = peek_frame_in_step();
  } catch (const DecodeError& error) {
    frame = peek_frame_after(error);
  }
  if (!frame) {
    return std::nullopt;
  }
  stream_.take(peeked_size_);
  context_.budget.spend(8);
  has_summary_ = has_summary_ || frame->command == Command::kFileInfo;
  is_signon_ = is_signon_ && frame->command != Command::kPacket;
  frame->is_signon = is_signon_;
  is_signon_ = is_signon_ && frame->command != Command::kSyncTick;
  previous_ = *frame;
  return frame;
}

void Container::check_end() {
  if (!is_over_ && (!has_summary_ || spawn_groups_offset_ >= stream_.position())) {
    context_.reporter.damage(
        Code::kTruncated,
        formatted("the recording breaks off before its {}", has_summary_ ? "spawn groups" : "summary"), kFramesPart,
        stream_.position());
  }
  is_over_ = true;
}

Bytes Container::payload(const Frame& frame) {
  return frame.is_compressed ? unpack_snappy(frame.stored, scratch_, context_) : frame.stored;
}

std::optional<Buffer> Container::seek_summary() {
  if (!stream_.size()) {
    return std::nullopt;
  }
  const std::uint64_t start = stream_.position();
  std::optional<Buffer> summary;
  try {
    if (summary_offset_ >= start && stream_.seek(summary_offset_)) {
      if (const Frame frame = peek_frame(); frame.command == Command::kFileInfo) {
        const Bytes bytes = payload(frame);
        summary.emplace(bytes.begin(), bytes.end());
      }
    }
  } catch (const DecodeError&) {
    // Whoever reads on meets the same frame, and reports it then.
  }
  stream_.seek(start);
  return summary;
}

}  // namespace replaytool::valve
