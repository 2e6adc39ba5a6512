// The files that lie beside PUBG.replayinfo. Any of them may be missing, and their names may be in any letter case.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "formats/format.hpp"

namespace replaytool::pubg {

inline constexpr std::string_view kReplayInfoName = "PUBG.replayinfo";
inline constexpr std::string_view kHeaderName = "PUBG.header";
inline constexpr std::string_view kDemoName = "PUBG.demo";
inline constexpr std::string_view kEventsFolder = "events";
inline constexpr std::string_view kDataFolder = "data";
inline constexpr std::string_view kCheckpointsFolder = "checkpoints";

// The last part of a path: "kill3" for "events/kill3".
inline std::string_view id_of(const Part& file) { return std::string_view{file.name}.substr(file.name.rfind('/') + 1); }

// A Part's name is its path in the folder, as it is spelt there.
class ReplayFolder {
 public:
  explicit ReplayFolder(const Context& context);

  [[nodiscard]] std::optional<Part> file(std::string_view name) const;
  [[nodiscard]] std::vector<Part> files_in(std::string_view folder) const;
  // Every file that the game wrote, except PUBG.replayinfo.
  [[nodiscard]] std::vector<Part> all_files() const;

  // A file in events/ or data/. Together they count as one part against Limits::part, however often each is read.
  [[nodiscard]] Buffer read_event_file(std::string_view path);
  [[nodiscard]] Buffer read(std::string_view path) const;
  // False if `path` is none of all_files().
  bool read(std::string_view path, const BytesHandler& handler) const;

 private:
  [[nodiscard]] const Folder::Entry* find(std::string_view name, bool is_folder) const;
  [[nodiscard]] bool takes_folder(bool is_listed_in_part) const;
  [[nodiscard]] bool is_own(std::string_view path) const;
  Buffer read_counted(std::string_view path, std::uint64_t& total, std::string_view what) const;

  const Context& context_;
  std::vector<Folder::Entry> top_;
  std::set<std::string, std::less<>> event_files_;
  std::uint64_t event_files_size_ = 0;
};

}  // namespace replaytool::pubg
