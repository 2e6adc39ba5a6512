#include "formats/valve/entities_support.hpp"

namespace replaytool::test {
namespace {

using testing::HasSubstr;
using valve::PropType;
namespace prop = valve::prop_flag;

EntityDemo table_demo(const std::vector<Buffer>& tables) { return {valve::Game::kDotaSource1, tables, {"CUnit"}}; }

// A marker follows the value, so that reading too many bits or too few shows.
Json prop_value(const TableProp& value, const ValveBits& bits) {
  const Buffer table = send_table("CUnit", {value, {PropType::kInt, "marker", prop::kUnsigned, 16}});
  const Json fields = created_fields(table_demo({table}), source1_list({{{0}, bits}, {{1}, raw(0xBEEF, 16)}}));
  EXPECT_EQ(fields.value("marker", 0), 0xBEEF);
  return fields.value(value.name, Json{});
}

Json float_prop(std::uint32_t flags, const ValveBits& bits, std::uint32_t width = 0) {
  return prop_value({PropType::kFloat, "f", flags, width}, bits);
}

TableProp byte_prop(std::string name, std::uint32_t flags = 0, std::uint32_t priority = 128) {
  return {.type = PropType::kInt, .name = std::move(name), .flags = flags, .bits = 8, .priority = priority};
}

TableProp table_prop(std::string name, std::string table, std::uint32_t flags = 0) {
  return {.type = PropType::kTable, .name = std::move(name), .flags = flags, .table = std::move(table)};
}

// Sends each position as its own value, so that the result tells where each property has ended up.
Json positions_in(const std::vector<Buffer>& tables, std::uint32_t count) {
  FieldList fields;
  for (std::uint32_t i = 0; i < count; ++i) {
    fields.push_back({{i}, raw(i, 8)});
  }
  return created_fields(table_demo(tables), source1_list(fields));
}

TEST(ValveSendTables, Integers) {
  EXPECT_EQ(prop_value({PropType::kInt, "i", prop::kUnsigned, 32}, raw(0xFFFFFFFF, 32)), 4294967295);
  EXPECT_EQ(prop_value({PropType::kInt, "i", 0, 5}, raw(0b11101, 5)), -3);
  EXPECT_EQ(prop_value({PropType::kInt, "i", 0, 0}, {}), 0);
  EXPECT_EQ(prop_value({PropType::kInt, "i", prop::kVarint, 32}, raw_varint(599)), -300);
  EXPECT_EQ(prop_value({PropType::kInt, "i", prop::kVarint | prop::kUnsigned, 32}, raw_varint(599)), 599);
}

TEST(ValveSendTables, WideIntegersAreTextAndSignedOnesHaveAMagnitude) {
  EXPECT_EQ(prop_value({PropType::kInt64, "i", 0, 64}, raw(0, 1) + raw(76561198012345677, 63)), "76561198012345677");
  EXPECT_EQ(prop_value({PropType::kInt64, "i", 0, 40}, raw(1, 1) + raw(5, 39)), "-5");
  EXPECT_EQ(prop_value({PropType::kInt64, "i", prop::kUnsigned, 64}, raw(UINT64_MAX, 64)), "18446744073709551615");
  EXPECT_EQ(prop_value({PropType::kInt64, "i", prop::kVarint, 64}, raw_varint(UINT64_MAX)), "-9223372036854775808");
}

TEST(ValveSendTables, CoordinatesComeBeforeTheUnscaledFlag) {
  constexpr std::uint32_t kCoord = prop::kCoord | prop::kUnscaled;
  EXPECT_EQ(float_prop(kCoord, raw(0, 2)), 0);
  EXPECT_EQ(float_prop(kCoord, raw(0b111, 3) + raw(99, 14) + raw(8, 5)), -100.25);
  EXPECT_EQ(float_prop(kCoord, raw(0b010, 3) + raw(16, 5)), 0.5);
  EXPECT_EQ(float_prop(prop::kUnscaled, raw_floats({-1.5})), -1.5);
}

TEST(ValveSendTables, MultiplayerCoordinates) {
  constexpr std::uint32_t kIntegral = prop::kBoundedCoordIntegral | prop::kUnscaled;
  EXPECT_EQ(float_prop(kIntegral, raw(0b01, 2)), 0);
  EXPECT_EQ(float_prop(kIntegral, raw(0b111, 3) + raw(6, 11)), -7);
  EXPECT_EQ(float_prop(kIntegral, raw(0b010, 3) + raw(9000, 14)), 9001);
  EXPECT_EQ(float_prop(prop::kBoundedCoord, raw(0b011, 3) + raw(2, 11) + raw(8, 5)), 3.25);
  EXPECT_EQ(float_prop(prop::kBoundedCoord, raw(0b100, 3) + raw(8, 5)), -0.25);
  EXPECT_EQ(float_prop(prop::kBoundedCoordCoarse, raw(0b010, 3) + raw(2, 14) + raw(4, 3)), 3.5);
}

TEST(ValveSendTables, CellsNormalsAndRanges) {
  EXPECT_EQ(float_prop(prop::kCellIntegral, raw(100, 7), 7), 100);
  EXPECT_EQ(float_prop(prop::kCell, raw(100, 7) + raw(24, 5), 7), 100.75);
  EXPECT_EQ(float_prop(prop::kCellCoarse, raw(100, 7) + raw(1, 3), 7), 100.125);
  EXPECT_EQ(float_prop(prop::kNormal, raw(1, 1) + raw(2047, 11)), -1);
  EXPECT_EQ(prop_value({.type = PropType::kFloat, .name = "f", .bits = 4, .low = -10, .high = 20}, raw(15, 4)), 20);
  EXPECT_EQ(prop_value({.type = PropType::kFloat, .name = "f", .bits = 32, .high = 8}, raw(1U << 31, 32)), 4);
}

TEST(ValveSendTables, VectorsAndText) {
  EXPECT_EQ(prop_value({PropType::kVector, "v", prop::kUnscaled}, raw_floats({1, 2, 3})), Json({1, 2, 3}));
  EXPECT_EQ(prop_value({PropType::kVectorXy, "v", prop::kUnscaled}, raw_floats({1, 2})), Json({1, 2}));
  EXPECT_EQ(prop_value({PropType::kVector, "v", prop::kNormal}, raw(0, 24) + raw(1, 1)), Json({0, 0, -1}));
  const ValveBits too_long = raw(4094, 12) + raw(4094, 12) + raw(0, 1);
  EXPECT_EQ(prop_value({PropType::kVector, "v", prop::kNormal}, too_long), Json({1, 1, 0}));
  EXPECT_EQ(prop_value({PropType::kString, "s"}, raw(3, 9).bytes(as_bytes("Ada"))), "Ada");
}

EntityDemo array_demo(std::uint32_t elements) {
  return table_demo({send_table("CUnit", {byte_prop("item", prop::kElement),
                                          {.type = PropType::kArray, .name = "\"items\"", .elements = elements}})});
}

TEST(ValveSendTables, AnArrayIsReplacedAsAWhole) {
  EntityDemo demo = array_demo(4);
  demo.send(1, demo.packet().create(1, 0, demo.list({{{0}, raw(3, 3) + raw(0x030201, 24)}})).snapshot());
  demo.send(2, demo.packet().update(1, demo.list({{{0}, raw(1, 3) + raw(9, 8)}})).delta());
  EXPECT_THAT(story_of(entities_of(demo)),
              testing::ElementsAre(R"(1 create 1 {"\"items\"":[1,2,3]})", R"(2 update 1 {"\"items\"":[9]})"));
  EXPECT_THAT(complaints_about(array_demo(4), source1_list({{{0}, raw(5, 3) + raw(0, 40)}})),
              HasSubstr("more elements than"));
}

TEST(ValveSendTables, OwnPropertiesFollowThoseOfChildrenThatDoNotCollapse) {
  const std::vector<Buffer> tables{
      send_table("CUnit", {byte_prop("own"), table_prop("baseclass", "DT_Base", prop::kCollapsible),
                           table_prop("kills", "DT_Kills"), byte_prop("last")}),
      send_table("DT_Base", {byte_prop("inherited"), table_prop("inner", "DT_Kills")}),
      send_table("DT_Kills", {byte_prop("0000")})};
  EXPECT_EQ(positions_in(tables, 5),
            Json::parse(R"({"inner.0000":0, "kills.0000":1, "own":2, "inherited":3, "last":4})"));
}

TEST(ValveSendTables, AnExclusionHoldsForTheWholeClass) {
  TableProp exclusion = byte_prop("gone", prop::kExclusion);
  exclusion.table = "DT_Base";
  const std::vector<Buffer> tables{send_table("CUnit", {table_prop("baseclass", "DT_Base", prop::kCollapsible),
                                                        byte_prop("gone"), table_prop("later", "DT_Later")}),
                                   send_table("DT_Base", {byte_prop("gone"), byte_prop("kept")}),
                                   send_table("DT_Later", {exclusion})};
  EXPECT_EQ(positions_in(tables, 2), Json::parse(R"({"kept":0, "gone":1})"));
}

TEST(ValveSendTables, PrioritiesAreAppliedBySwapping) {
  const Buffer table = send_table("CUnit", {byte_prop("a"), byte_prop("b"), byte_prop("often", prop::kChangesOften),
                                            byte_prop("first", 0, 2), byte_prop("c")});
  EXPECT_EQ(positions_in({table}, 5), Json::parse(R"({"first":0, "often":1, "b":2, "a":3, "c":4})"));
}

TEST(ValveSendTables, SenselessTablesAreRefused) {
  const auto complaints = [](const TableProp& only) {
    return complaints_about(table_demo({send_table("CUnit", {only})}), source1_list({{{0}, raw(0, 64)}}));
  };
  EXPECT_THAT(complaints(table_prop("self", "CUnit")), HasSubstr("contains itself"));
  EXPECT_THAT(complaints(table_prop("other", "DT_Missing")), HasSubstr("DT_Missing is missing"));
  EXPECT_THAT(complaints(byte_prop("late", 0, 1000)), HasSubstr("impossible priority"));
  EXPECT_THAT(complaints(byte_prop("skipped", prop::kElement)), HasSubstr("that its class lacks"));
  EXPECT_THAT(complaints({PropType::kInt, "wide", 0, 33}), HasSubstr("impossible width"));
  EXPECT_THAT(complaints({PropType::kFloat, "wide", 0, 300}), HasSubstr("impossible width"));
  EXPECT_THAT(complaints({PropType{9}, "new"}), HasSubstr("unknown type"));
  EXPECT_THAT(complaints({.type = PropType::kArray, .name = "no_element", .elements = 1}), HasSubstr("unknown type"));
}

std::vector<Buffer> nested_tables(int levels, std::size_t copies) {
  std::vector<Buffer> tables{send_table("DT_0", {byte_prop("leaf")})};
  for (int level = 1; level <= levels; ++level) {
    const std::vector<TableProp> props(copies, table_prop("part", "DT_" + std::to_string(level - 1)));
    tables.push_back(send_table(level == levels ? "CUnit" : "DT_" + std::to_string(level), props));
  }
  return tables;
}

TEST(ValveSendTables, FlatteningIsBounded) {
  const Options options{.limits = {.schema = 50'000}};
  EXPECT_THAT(complaints_about(table_demo(nested_tables(60, 2)), source1_list({}), options), HasSubstr("--max-schema"));
  EXPECT_THAT(complaints_about(table_demo(nested_tables(100, 1)), source1_list({})), HasSubstr("--max-depth"));
  EXPECT_THAT(complaints_about(array_demo(2'000'000'000), source1_list({})), HasSubstr("--max-schema"));
}

Lines effects_of(std::uint32_t count, const ValveBits& data) {
  EntityDemo demo = table_demo({send_table("CUnit", {byte_prop("a"), byte_prop("b")})});
  const Buffer message = Proto{}.varint(2, count).bytes(3, data.buffer()).buffer();
  demo.writer().packet(7, {demo.writer().message("svc_TempEntities", message)});
  return dump(demo.finish(), {.streams = {"tempentities"}});
}

TEST(ValveTemporaryEntities, OneThatRepeatsTheClassBuildsOnTheOneBefore) {
  const ValveBits named = raw(0b10, 2) + raw(1, EntityDemo::kClassBits);
  const ValveBits delayed_repeat = raw(1, 1) + raw(25, 8) + raw(0, 1);
  const ValveBits only_b = source1_list({{{1}, raw(3, 8)}});
  const Lines effects = effects_of(
      3, named + source1_list({{{0}, raw(1, 8)}, {{1}, raw(2, 8)}}) + delayed_repeat + only_b + named + only_b);
  ASSERT_EQ(effects.of_type("CUnit").size(), 3);
  EXPECT_EQ(effects.lines[0]["data"], Json::parse(R"({"fields":{"a":1,"b":2}})"));
  EXPECT_EQ(effects.lines[1]["data"], Json::parse(R"({"delay_seconds":0.25,"fields":{"a":1,"b":3}})"));
  EXPECT_EQ(effects.lines[2]["data"], Json::parse(R"({"fields":{"b":3}})"));
}

TEST(ValveTemporaryEntities, ACountOfZeroMeansOne) {
  EXPECT_EQ(effects_of(0, raw(0b10, 2) + raw(1, EntityDemo::kClassBits) + source1_list({})).lines.size(), 1);
}

TEST(ValveTemporaryEntities, TheFirstMustNameAClass) {
  EXPECT_THAT(complaints_of(effects_of(1, raw(0, 2) + source1_list({})).outcome), HasSubstr("has no class"));
  EXPECT_THAT(complaints_of(effects_of(1, raw(0b10, 6) + source1_list({})).outcome), HasSubstr("not listed"));
}

}  // namespace
}  // namespace replaytool::test
