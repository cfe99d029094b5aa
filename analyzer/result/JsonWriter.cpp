//===- JsonWriter.cpp - A result as JSON ----------------------------------===//

#include "analyzer/result/Fields.h"
#include "analyzer/result/Json.h"

namespace offload::result {
namespace {

/// Records that read best on one line.
template <typename T>
constexpr bool IsSmall =
    llvm::is_one_of<T, Figure, Remark, Range, TimeTerm, Bandwidth, Occupancy, RooflinePoint,
                    BreakEven, CurvePoint, Machine::Fact, Size, Work, Edit, UnknownReason>::value;

class Writer {
public:
  Writer(llvm::raw_ostream &OS, unsigned Indent) : Out(OS, Indent) {}

  void document(Result &R, Variants &Others) {
    Out.object([&] {
      Out.attribute("schema", SchemaVersion);
      fields(*this, R);
      fields(*this, Others);
    });
  }

  template <typename T> void field(llvm::StringRef Key, T &Value) {
    Out.attributeBegin(Key);
    if (Absent)
      Out.value(nullptr);
    else
      write(Value);
    Out.attributeEnd();
  }

  /// Most JSON readers round an integer past 2^64, so its digits go beside it. They refuse one that
  /// no double holds.
  void field(llvm::StringRef Key, std::optional<Integer> &Value) {
    std::optional<Integer> Readable =
        Value && std::isfinite(toDouble(*Value) * 10) ? Value : std::nullopt;
    field<std::optional<Integer>>(Key, Readable);
    if (Value && !toInt64(*Value))
      Out.attribute("digits", toString(*Value));
  }

  template <typename T> void extra(llvm::StringRef Key, T &Value) {
    if constexpr (requires { Value.empty(); }) {
      if (!Value.empty())
        field(Key, Value);
    } else if (Value) {
      field(Key, Value);
    }
  }

  void added(llvm::StringRef Key, double &Value) { field(Key, Value); }

  void nullable(llvm::StringRef Key, std::string &Text) {
    if (Text.empty())
      Out.attribute(Key, nullptr);
    else
      field(Key, Text);
  }

  template <typename T> void derived(llvm::StringRef Key, T Value) { field(Key, Value); }

  template <typename T> void inlined(std::optional<T> &Value, llvm::StringRef /*Key*/) {
    T Record = Value.value_or(T());
    Absent = !Value;
    fields(*this, Record);
    Absent = false;
  }

private:
  void write(bool Value) { Out.value(Value); }
  void write(unsigned Value) { Out.value(Value); }
  void write(std::string &Text) { Out.value(validText(Text)); }
  void write(Integer &Value) { Out.rawValue(toString(Value)); }
  void write(llvm::StringRef &Path) {
    Out.value(Path.empty() ? llvm::json::Value(nullptr) : validText(Path));
  }

  void write(double Value) { Out.rawValue(std::isfinite(Value) ? shortestDigits(Value) : "null"); }

  template <typename T> void write(std::optional<T> &Value) {
    if (Value)
      write(*Value);
    else
      Out.value(nullptr);
  }

  template <typename T> void write(std::vector<T> &Items) {
    Out.array([&] {
      for (T &Item : Items)
        write(Item);
    });
  }

  template <typename T> void write(T &Value) {
    if constexpr (std::is_enum_v<T>)
      Out.value(nameOf(Value));
    else if constexpr (IsSmall<T>)
      Out.rawValue([&](llvm::raw_ostream &OS) { Writer(OS, 0).record(Value); });
    else
      record(Value);
  }

  template <typename T> void record(T &Value) {
    Out.object([&] { fields(*this, Value); });
  }

  llvm::json::OStream Out;
  bool Absent = false;
};

} // namespace

void writeJson(const Result &R, llvm::raw_ostream &OS, const Variants &Others) {
  // The field lists serve the reader too, so they cannot promise const. The writer changes nothing.
  Writer(OS, 1).document(const_cast<Result &>(R), const_cast<Variants &>(Others));
  OS << '\n';
}

} // namespace offload::result
