// A zip archive as a tree of sources.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "input/location.hpp"
#include "input/zip_directory.hpp"

namespace replaytool {

// Each member that is opened reads the archive through a source of its own, so threads can share one Zip.
class Zip : public std::enable_shared_from_this<Zip> {
 public:
  // Reads the directory. An archive that cannot seek, such as one in a pipe, is first copied to a temporary file.
  // `stream` is `archive` opened and unwrapped, inside `depth` wrappers.
  static std::shared_ptr<const Zip> open(Location archive, Stream& stream, std::uint64_t depth, const Limits& limits);
  Zip(Location archive, ZipDirectory directory, std::uint64_t depth, const Limits& limits);

  [[nodiscard]] std::span<const ZipEntry> entries() const { return directory_.entries; }
  // Those whose path starts with `prefix`.
  [[nodiscard]] std::span<const ZipEntry> entries_under(std::string_view prefix) const;
  [[nodiscard]] const std::optional<Diagnostic>& damage() const { return directory_.damage; }

  [[nodiscard]] Location locate(const ZipEntry& entry) const;
  [[nodiscard]] std::unique_ptr<Source> open_member(const ZipEntry& entry) const;

 private:
  Location archive_;
  ZipDirectory directory_;
  std::uint64_t depth_;
  Limits limits_;
};

}  // namespace replaytool
