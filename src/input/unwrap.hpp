// Removes compression wrappers, going by content alone.
#pragma once

#include <cstdint>

#include "core/stream.hpp"
#include "input/location.hpp"
#include "replaytool/limits.hpp"

namespace replaytool {

// Peels off gzip, bzip2 and zstd until something else shows, adding to `depth` for each. The limits and the stored size
// must outlast the stream.
Stream unwrap(Stream stream, std::uint64_t& depth, const Limits& limits, const StoredSize& stored, unsigned threads);

}  // namespace replaytool
