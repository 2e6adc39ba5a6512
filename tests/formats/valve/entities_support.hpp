// What the tests of entities share.
#pragma once

#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "formats/valve/writers/entity_demo.hpp"
#include "support/harness.hpp"

namespace replaytool::test {

inline ValveBits raw(std::uint64_t value, unsigned count) { return ValveBits{}.bits(value, count); }
inline ValveBits raw_varint(std::uint64_t value) { return ValveBits{}.varint(value); }
inline ValveBits raw_floats(const std::vector<float>& values) {
  ValveBits out;
  for (const float value : values) {
    out.float32(value);
  }
  return out;
}
inline ValveBits operator+(ValveBits left, const ValveBits& right) { return left.append(right); }

inline Lines entities_of(const EntityDemo& demo, Selection selection = {}, const Options& options = {}) {
  selection.streams = {"entities"};
  return dump(demo.finish(), selection, options);
}

// One line for each record: `2 update 5 {"m_iHealth":3}`, with the fields in alphabetical order.
inline std::vector<std::string> story_of(const Lines& records) {
  std::vector<std::string> story;
  for (const Json& record : records.lines) {
    const Json& data = record.at("data");
    story.push_back(record.at("tick").dump() + " " + data.at("op").get<std::string>() + " " + data.at("index").dump() +
                    " " + data.at("fields").dump());
  }
  return story;
}

// All that a read complained of; empty if it was whole.
inline std::string complaints_of(const Outcome& outcome) {
  std::string text = outcome.error ? outcome.error->message : "";
  for (const Diagnostic& warning : outcome.warnings) {
    text += warning.message + "\n";
  }
  return text;
}

// The fields of one new entity of the first class, which has to be read without a complaint.
inline Json created_fields(EntityDemo demo, const ValveBits& list) {
  demo.send(1, demo.packet().create(1, 0, list).snapshot());
  const Lines records = entities_of(demo);
  EXPECT_EQ(complaints_of(records.outcome), "");
  return records.lines.empty() ? Json{} : records.lines.front().at("data").at("fields");
}

// What is said of such an entity when it cannot be read.
inline std::string complaints_about(EntityDemo demo, const ValveBits& list, const Options& options = {}) {
  demo.send(1, demo.packet().create(1, 0, list).snapshot());
  const Lines records = entities_of(demo, {}, options);
  EXPECT_EQ(records.outcome.status, Status::kPartial);
  EXPECT_THAT(records.lines, testing::IsEmpty());
  return complaints_of(records.outcome);
}

}  // namespace replaytool::test
