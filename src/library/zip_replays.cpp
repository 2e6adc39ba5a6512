#include "library/zip_replays.hpp"

#include <algorithm>

#include "formats/registry.hpp"
#include "input/unwrap.hpp"
#include "library/opened.hpp"

namespace replaytool {
namespace {

std::string_view folder_of(std::string_view path) { return path.substr(0, path.rfind('/') + 1); }
std::string_view name_of(std::string_view path) { return path.substr(folder_of(path).size()); }

bool is_worth_opening(const Location& location, const Options& options) {
  Diagnostic error{Code::kNotAReplay, ""};
  try {
    StoredSize stored = 0;
    std::uint64_t depth = location.depth;
    Stream stream = unwrap(Stream{location.open(stored)}, depth, options.limits, stored, 1);
    const Bytes head = stream.peek(kProbeSize);
    if (!options.format.empty() || detect_format(head) != nullptr || starts_like_zip(head)) {
      return true;
    }
  } catch (const DecodeError& thrown) {
    error = thrown.diagnostic();
  }
  return !is_skippable(error, location.file_name);
}

}  // namespace

std::vector<const ZipEntry*> candidates_in(const Zip& zip) {
  const auto is_anchor = [](const ZipEntry& entry) { return format_anchored_by(name_of(entry.path)) != nullptr; };
  // Paths are sorted, so each replay folder is one run of entries; this marks where runs begin and end.
  const std::span<const ZipEntry> entries = zip.entries();
  std::vector<int> folders_entered(entries.size() + 1);
  for (const ZipEntry& entry : entries) {
    if (is_anchor(entry)) {
      const std::span<const ZipEntry> run = zip.entries_under(folder_of(entry.path));
      ++folders_entered[run.data() - entries.data()];
      --folders_entered[run.data() - entries.data() + run.size()];
    }
  }
  std::vector<const ZipEntry*> candidates;
  int depth = 0;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    depth += folders_entered[i];
    if (depth == 0 || is_anchor(entries[i])) {
      candidates.push_back(&entries[i]);
    }
  }
  return candidates;
}

std::vector<const ZipEntry*> first_replays_in(const Zip& zip, const Options& options) {
  std::vector<const ZipEntry*> replays;
  for (const ZipEntry* entry : candidates_in(zip)) {
    if (replays.size() < 2 && is_worth_opening(zip.locate(*entry), options)) {
      replays.push_back(entry);
    }
  }
  return replays;
}

}  // namespace replaytool
