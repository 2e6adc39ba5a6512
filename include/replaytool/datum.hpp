// A small owned value tree, for the parts of a summary that differ from game to game.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace replaytool {

class Datum;
struct Field;

// Named values, in the order in which they were first set.
class Fields {
 public:
  Fields();
  Fields(std::initializer_list<Field> fields);
  Fields(const Fields& other);
  Fields(Fields&& other) noexcept;
  Fields& operator=(const Fields& other);
  Fields& operator=(Fields&& other) noexcept;
  ~Fields();

  void set(std::string_view name, Datum value);
  [[nodiscard]] const Datum* find(std::string_view name) const;
  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] bool empty() const { return begin() == end(); }
  [[nodiscard]] const Field* begin() const;
  [[nodiscard]] const Field* end() const;

 private:
  std::vector<Field> fields_;
};

// An integer whose type can exceed 2^53, such as an account id, is stored as decimal text.
class Datum {
 public:
  using List = std::vector<Datum>;
  using Variant = std::variant<std::monostate, bool, std::int64_t, double, std::string, List, Fields>;

  Datum();
  Datum(bool value) : value_{value} {}
  template <std::integral T>
  Datum(T value) : value_{static_cast<std::int64_t>(value)} {}
  Datum(double value) : value_{value} {}
  Datum(std::string value);
  Datum(std::string_view value);
  Datum(const char* value);
  Datum(List value);
  Datum(Fields value);
  template <typename T>
  Datum(const std::optional<T>& value) : Datum{value ? Datum(*value) : Datum()} {}
  Datum(const Datum& other);
  Datum(Datum&& other) noexcept;
  Datum& operator=(const Datum& other);
  Datum& operator=(Datum&& other) noexcept;
  ~Datum();

  [[nodiscard]] bool is_null() const { return value_.index() == 0; }
  [[nodiscard]] const Variant& value() const { return value_; }
  // The value if it has that type, else null.
  template <typename T>
  [[nodiscard]] const T* get() const {
    return std::get_if<T>(&value_);
  }

 private:
  Variant value_;
};

struct Field {
  std::string name;
  Datum value;
};

}  // namespace replaytool
