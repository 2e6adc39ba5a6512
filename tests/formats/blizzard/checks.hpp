// What the tests of the Blizzard formats share.
#pragma once

#include <gmock/gmock.h>

#include "formats/blizzard/members.hpp"
#include "formats/blizzard/writers/matches.hpp"
#include "support/harness.hpp"

namespace replaytool::test {

// One member of each of some objects.
template <typename Objects>
Json each(const Objects& objects, const char* key) {
  Json values = Json::array();
  for (const Json& object : objects) {
    values.push_back(object.value(key, Json{}));
  }
  return values;
}

inline Lines dump_stream(const Buffer& file, const std::string& stream) { return dump(file, {.streams = {stream}}); }

// The result is partial, and says so with this code and part.
inline void expect_loss(const Lines& result, Code code, std::string_view part) {
  EXPECT_EQ(result.outcome.status, Status::kPartial);
  const Diagnostic* found = result.diagnostic(code);
  ASSERT_NE(found, nullptr) << (result.outcome.warnings.empty() ? "" : to_string(result.outcome.warnings.front()));
  EXPECT_EQ(found->part, part);
  EXPECT_TRUE(found->offset.has_value());
}

}  // namespace replaytool::test
