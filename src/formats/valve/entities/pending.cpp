// Lets the program link until the entity decoders arrive, which delete this file.
#include "formats/valve/entities/entities.hpp"

namespace replaytool::valve {
namespace {

struct Pending final : Entities {
  void set_server(const ServerFacts&) override {}
  void read_schema(Bytes) override {}
  void read_demo_classes(Bytes) override {}
  void read_svc_classes(Bytes) override {}
  void set_baseline(std::uint32_t, std::string_view, Bytes) override {}
  void clear_baselines() override {}
  void begin_tick(std::int64_t) override {}
  void read_packet(Bytes, std::int64_t, std::int64_t) override {}
  void read_temporary(Bytes, std::int64_t) override {}
  bool needs_snapshot() const override { return false; }
  void read_full_packet(Bytes, std::int64_t, std::int64_t) override {}
  void finish() override {}
  std::vector<EntityView> all_of(std::string_view) const override { return {}; }
  EntityView first_of(std::string_view) const override { return {}; }
  EntityView at_index(std::int64_t) const override { return {}; }
  EntityView at_handle(std::int64_t) const override { return {}; }
};

}  // namespace

std::string_view EntityView::class_name() const { return {}; }
std::optional<std::int64_t> EntityView::integer(std::string_view) const { return {}; }
std::optional<double> EntityView::number(std::string_view) const { return {}; }
std::optional<std::string_view> EntityView::text(std::string_view) const { return {}; }
std::unique_ptr<Entities> make_source1_entities(const Context&, EntityRequest) { return std::make_unique<Pending>(); }
std::unique_ptr<Entities> make_source2_entities(const Context&, EntityRequest) { return std::make_unique<Pending>(); }

}  // namespace replaytool::valve
