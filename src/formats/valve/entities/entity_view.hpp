// Typed access to the current state of one entity, by the field names that `dump` prints.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace replaytool::valve {

struct Entity;

// Lasts until the next message is fed. A view of no entity has no fields, so look-ups chain.
class EntityView {
 public:
  EntityView() = default;
  explicit EntityView(const Entity* entity) : entity_{entity} {}

  explicit operator bool() const { return entity_ != nullptr; }
  // Empty for no entity. It is known for untracked classes too, and lasts as long as the schema does.
  [[nodiscard]] std::string_view class_name() const;

  // Each costs one hash look-up, and is empty where the field is unknown, not set or of another kind. A bool counts as
  // an integer, an integer as a number, and an unsigned one above 2^63 comes out negative. A list gives its length.
  [[nodiscard]] std::optional<std::int64_t> integer(std::string_view field) const;
  [[nodiscard]] std::optional<double> number(std::string_view field) const;
  [[nodiscard]] std::optional<std::string_view> text(std::string_view field) const;

 private:
  const Entity* entity_ = nullptr;
};

}  // namespace replaytool::valve
