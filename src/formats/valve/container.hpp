// The container that both engines share: a magic, the offset of the summary, and frames to the end of the file.
//
// A frame is three varints (command, tick, size) and its payload. The first is DEM_FileHeader. Sign-on frames set the
// game up until DEM_SyncTick; packets follow until DEM_Stop; and the summary, DEM_FileInfo, comes after that.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "formats/format.hpp"
#include "formats/valve/game.hpp"

namespace replaytool::valve {

inline constexpr std::string_view kSource1Magic{"PBUFDEM\0", 8};
inline constexpr std::string_view kSource2Magic{"PBDEMS2\0", 8};
// The part that diagnostics name. Their offsets are those of frames in the file.
inline constexpr std::string_view kFramesPart = "frames";

// The values of EDemoCommands that reading depends on.
enum class Command : std::uint32_t {
  kStop = 0,
  kFileHeader = 1,
  kFileInfo = 2,
  kSyncTick = 3,
  kSendTables = 4,
  kClassInfo = 5,
  kStringTables = 6,
  kPacket = 7,
  kSignonPacket = 8,
  kFullPacket = 13,
  kSpawnGroups = 15,
};

struct Frame {
  std::uint64_t offset = 0;
  Command command = Command::kStop;
  std::int32_t tick = 0;
  bool is_compressed = false;
  bool is_signon = false;  // It comes before play begins, so its tick is no time.
  Bytes stored{};          // Lasts until the next frame is read.
};

class Container {
 public:
  // Reads up to the end of the first frame, which next() still gives.
  explicit Container(const Context& context);

  [[nodiscard]] Game game() const { return game_; }
  // The CDemoFileHeader; empty if it was damaged.
  [[nodiscard]] Bytes file_header() const { return file_header_; }

  // Nothing at the end. Damage to the framing and a missing end go to the Reporter.
  std::optional<Frame> next();
  // Decompressed. It lasts until the next call.
  Bytes payload(const Frame& frame);

  // The CDemoFileInfo, if the file can seek and has one where its header says. The place of next() is kept.
  std::optional<Buffer> seek_summary();

 private:
  Frame peek_frame();
  void read_file_header();
  std::optional<Frame> resume_at_summary();
  void check_end();

  const Context& context_;
  Stream& stream_;
  Game game_ = Game::kOther;
  std::uint32_t summary_offset_ = 0;
  std::uint32_t spawn_groups_offset_ = 0;
  Buffer file_header_;
  Buffer scratch_;
  std::size_t peeked_size_ = 0;
  Command previous_ = Command::kFileHeader;
  bool is_signon_ = true;
  bool has_summary_ = false;
  bool is_over_ = false;
};

}  // namespace replaytool::valve
