// Turns a path into the replays that it stands for, in a stable order.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "input/location.hpp"
#include "replaytool/replay.hpp"

namespace replaytool {

struct Found {
  std::string label;  // The path as given, continued into folders with '/' and into archives with '!'.
  // What cannot be reached has a location too, which fails to open with the reason.
  std::shared_ptr<const Location> location;
  bool is_in_collection = false;    // It was met in a folder or a zip of several, and may well be no replay.
  std::filesystem::path on_disk{};  // The file or, for a replay that is a folder, the folder that holds its bytes.
  std::optional<std::string> skipped_because{};  // Set, with no location, for what is passed over with a remark.
};

struct FindOptions {
  const Options& reading;
  bool reads_twice = false;          // A pipe is then copied to a temporary file.
  std::filesystem::path left_out{};  // A folder that is not searched when it is met inside another.
};

using FoundHandler = std::function<void(Found)>;

// `path` is a file, a folder, "archive.zip!member", or "-" for standard input.
void find_replays(const std::string& path, const FindOptions& options, const FoundHandler& handler);

// Whether looking into the path would use it up.
bool is_pipe(const std::string& path);

// For a path that is to be one replay.
Location locate_replay(const std::filesystem::path& path, const Options& options);

}  // namespace replaytool
