//===- JsonReader.cpp - A result from its JSON ----------------------------===//
//
// RapidJSON parses it, because LLVM's parser spends 4 kB on every object, which
// is 2 GB for 5,000 regions. Numbers stay text until their field's type is
// known, so that none is rounded.
//
//===----------------------------------------------------------------------===//

#include "analyzer/result/Fields.h"
#include "analyzer/result/Json.h"

#include "llvm/ADT/APInt.h"

#include <charconv>
#include <rapidjson/error/en.h>
#include <rapidjson/reader.h>

namespace offload::result {
namespace {

using llvm::json::Path;

/// Reading digits is quadratic. A product of 100 sizes of 64 bits has under 2,000.
constexpr size_t MaxDigits = 4096;

llvm::Error notAResult(const llvm::Twine &Why) {
  return llvm::createStringError("not a saved result: " + Why);
}

enum class JsonValueKind : uint8_t { Null, False, True, Text, Array, Object };

/// One value of a document. What it holds follows it, each key before its value.
struct JsonValue {
  llvm::StringRef Text; ///< Of a string or a number.
  unsigned Size = 1;    ///< With all that it holds.
  JsonValueKind Kind = JsonValueKind::Null;

  const JsonValue *first() const { return this + 1; }
  const JsonValue *next() const { return this + Size; }
};
using Kind = JsonValueKind;

/// Takes the parser's events. RapidJSON 1.1's own document class does not compile with Clang 22.
struct Document : rapidjson::BaseReaderHandler<rapidjson::UTF8<>, Document> {
  std::vector<JsonValue> Values;
  std::vector<size_t> Open;

  bool add(Kind Kind, llvm::StringRef Text = {}) {
    if (Kind >= Kind::Array)
      Open.push_back(Values.size());
    Values.push_back({Text, 1, Kind});
    return true;
  }
  bool close() {
    Values[Open.back()].Size = Values.size() - Open.back();
    Open.pop_back();
    return true;
  }

  // NOLINTBEGIN(readability-identifier-naming,bugprone-derived-method-shadowing-base-method)
  bool Null() { return add(Kind::Null); }
  bool Bool(bool Value) { return add(Value ? Kind::True : Kind::False); }
  bool String(const char *Text, unsigned Size, bool) { return add(Kind::Text, {Text, Size}); }
  bool StartArray() { return add(Kind::Array); }
  bool StartObject() { return add(Kind::Object); }
  bool EndArray(unsigned) { return close(); }
  bool EndObject(unsigned) { return close(); }
  // NOLINTEND(readability-identifier-naming,bugprone-derived-method-shadowing-base-method)
};

/// Nothing if it is missing or null.
const JsonValue *memberOf(const JsonValue &Object, llvm::StringRef Name) {
  if (Object.Kind == Kind::Object)
    for (const JsonValue *Key = Object.first(); Key != Object.next(); Key = Key->next()->next())
      if (Key->Text == Name)
        return Key->next()->Kind == Kind::Null ? nullptr : Key->next();
  return nullptr;
}

/// Reads one object. A missing or null field keeps its default; the first fault is reported.
class Reader {
public:
  Reader(const JsonValue &From, Path At) : From(From), At(At) {}
  bool ok() const { return Ok; }

  template <typename T> void field(llvm::StringRef Key, T &Value) {
    if (const JsonValue *Given = Ok ? memberOf(From, Key) : nullptr)
      Ok = read(*Given, Value, At.field(Key));
  }

  /// A time or a rate has no default, since 0 would pass for a figure.
  void field(llvm::StringRef Key, double &Value) {
    if (Ok && !memberOf(From, Key))
      Ok = refuse(At.field(Key), "expected a number");
    field<double>(Key, Value);
  }

  void field(llvm::StringRef Key, std::optional<Integer> &Value) {
    Value.reset();
    field<std::optional<Integer>>(memberOf(From, "digits") ? "digits" : Key, Value);
  }

  template <typename T> void extra(llvm::StringRef Key, T &Value) { field(Key, Value); }
  void added(llvm::StringRef Key, double &Value) { field<double>(Key, Value); }
  void nullable(llvm::StringRef Key, std::string &Text) { field(Key, Text); }
  template <typename T> void derived(llvm::StringRef /*Key*/, const T & /*Value*/) {}

  template <typename T> void inlined(std::optional<T> &Value, llvm::StringRef Key) {
    if (memberOf(From, Key))
      fields(*this, Value.emplace());
  }

private:
  static bool refuse(Path At, llvm::StringLiteral Why) {
    At.report(Why);
    return false;
  }

  static bool read(const JsonValue &Given, bool &Value, Path At) {
    Value = Given.Kind == Kind::True;
    return Value || Given.Kind == Kind::False || refuse(At, "expected true or false");
  }

  static bool read(const JsonValue &Given, unsigned &Value, Path At) {
    return !Given.Text.getAsInteger(10, Value) ||
           refuse(At, "expected a whole number from 0 to 4294967295");
  }

  static bool read(const JsonValue &Given, double &Value, Path At) {
    const llvm::StringRef Digits = Given.Text;
    const auto [End, Fault] = std::from_chars(Digits.begin(), Digits.end(), Value);
    return (Fault == std::errc() && End == Digits.end() && std::isfinite(Value)) ||
           refuse(At, "expected a number");
  }

  static bool read(const JsonValue &Given, Integer &Value, Path At) {
    llvm::StringRef Digits = Given.Text;
    if (int64_t Small = 0; !Digits.getAsInteger(10, Small)) {
      Value = Integer(Small);
      return true;
    }
    const bool Negative = Digits.consume_front("-");
    llvm::APInt Large;
    if (Digits.size() > MaxDigits || Digits.getAsInteger(10, Large))
      return refuse(At, "expected a whole number");
    Value = Integer(Large.zext(Large.getBitWidth() + 1)) * (Negative ? -1 : 1);
    return true;
  }

  static bool read(const JsonValue &Given, std::string &Text, Path At) {
    Text = validText(Given.Text);
    return Given.Kind == Kind::Text || refuse(At, "expected a string");
  }

  static bool read(const JsonValue &Given, llvm::StringRef &File, Path At) {
    std::string Text;
    const bool Read = read(Given, Text, At);
    File = intern(Text);
    return Read;
  }

  template <typename T> static bool read(const JsonValue &Given, std::optional<T> &Value, Path At) {
    return read(Given, Value.emplace(), At);
  }

  template <typename T> static bool read(const JsonValue &Given, std::vector<T> &Items, Path At) {
    if (Given.Kind != Kind::Array)
      return refuse(At, "expected an array");
    for (const JsonValue *JsonValue = Given.first(); JsonValue != Given.next();
         JsonValue = JsonValue->next())
      if (const Path Place = At.index(Items.size()); !read(*JsonValue, Items.emplace_back(), Place))
        return false;
    return true;
  }

  template <typename T> static bool read(const JsonValue &Given, T &Value, Path At) {
    if constexpr (std::is_enum_v<T>) {
      const auto Names = spellings(Value);
      const auto *Found = llvm::find(Names, Given.Text);
      if (Found == Names.end())
        return refuse(At, "unknown value");
      Value = static_cast<T>(Found - Names.begin());
      return true;
    } else {
      if (Given.Kind != Kind::Object)
        return refuse(At, "expected an object");
      Reader Inner(Given, At);
      fields(Inner, Value);
      return Inner.ok();
    }
  }

  const JsonValue &From;
  Path At;
  bool Ok = true;
};

llvm::Error checkVersion(const JsonValue &Top) {
  int64_t Version = 0;
  if (const JsonValue *Given = memberOf(Top, "schema"))
    Given->Text.getAsInteger(10, Version);
  const JsonValue *Tool = memberOf(Top, "tool_version");
  if (Version > SchemaVersion)
    return llvm::createStringError(
        llvm::formatv("saved in format {0} by offload-estimate {1}, but this version reads only up "
                      "to format {2}; upgrade to read it",
                      Version, Tool ? Tool->Text : "of a later date", SchemaVersion)
            .str());
  if (Version < 1 || !memberOf(Top, "regions"))
    return notAResult("it has no \"schema\" number or no \"regions\"; save one with --format json");
  return llvm::Error::success();
}

/// Release 0.1.0 saved a plan's times without their shares.
void deriveShares(Plan &Whole) {
  const auto HasShare = [](const auto &Loop) { return Loop.Share > 0; };
  if (!(Whole.TimeNow > 0) || Whole.NowRange || llvm::any_of(Whole.Moves, HasShare) ||
      llvm::any_of(Whole.Stays, HasShare))
    return;
  for (Plan::Move &Loop : Whole.Moves)
    Loop.Share = Loop.HostTime / *Whole.TimeNow;
  for (Plan::Stay &Loop : Whole.Stays)
    Loop.Share = Loop.HostTime.value_or(0) / *Whole.TimeNow;
}

} // namespace

llvm::Expected<Result> readJson(llvm::StringRef Text, Variants *Others) {
  Text.consume_front("\xEF\xBB\xBF");
  std::string Strings = Text.str(); // Parsing unescapes them in place.
  rapidjson::InsituStringStream Stream(Strings.data());
  constexpr unsigned Flags = rapidjson::kParseInsituFlag | rapidjson::kParseIterativeFlag |
                             rapidjson::kParseNumbersAsStringsFlag;
  Document Parsed;
  if (const rapidjson::ParseResult Outcome = rapidjson::Reader().Parse<Flags>(Stream, Parsed);
      Outcome.IsError())
    return notAResult("bad JSON in line " +
                      llvm::Twine(Text.take_front(Outcome.Offset()).count('\n') + 1) + ": " +
                      rapidjson::GetParseError_En(Outcome.Code()));
  const JsonValue &Top = Parsed.Values.front();
  if (llvm::Error Refusal = checkVersion(Top))
    return Refusal;

  Result R;
  Path::Root Root("result");
  Reader Fields(Top, Root);
  fields(Fields, R);
  if (Others)
    fields(Fields, *Others);
  if (!Fields.ok())
    return Root.getError();
  llvm::for_each(R.Plans, deriveShares);
  return R;
}

} // namespace offload::result
