//===- JsonReader.cpp - A result from its JSON ----------------------------===//
//
// LLVM's parser spends 4 kB on every object, which would be 2 GB for 5,000
// regions. So the records of the top-level lists are cut out first, and parsed
// one at a time.
//
//===----------------------------------------------------------------------===//

#include "analyzer/result/Fields.h"
#include "analyzer/result/Json.h"

#include "llvm/ADT/APInt.h"

namespace offload::result {
namespace {

namespace json = llvm::json;

/// LLVM's parser recurses. A result nests 9 deep.
constexpr int MaxNesting = 64;
/// Reading digits is quadratic. A product of 100 sizes of 64 bits has under 2,000.
constexpr size_t MaxDigits = 4096;

llvm::Error notAResult(const llvm::Twine &Why) {
  return llvm::createStringError("not a saved result: " + Why);
}

/// LLVM's message is "[line:column, byte=offset]: cause", counted within what it was given.
llvm::Error badJson(llvm::Error Fault, size_t LinesBefore) {
  const std::string Message = llvm::toString(std::move(Fault));
  size_t Line = 1;
  llvm::StringRef(Message).substr(1).consumeInteger(10, Line);
  return notAResult("bad JSON in line " + llvm::Twine(LinesBefore + Line) + ": " +
                    llvm::StringRef(Message).split("]: ").second);
}

/// The text that records were cut out of.
struct Records {
  llvm::StringRef Text;
  llvm::Error Fault = llvm::Error::success();

  /// The record that \p Slot stands for; null if there is none.
  json::Value parse(const json::Array &Slot) {
    if (Slot.size() != 2)
      return nullptr;
    const uint64_t Begin = Slot[0].getAsUINT64().value_or(0),
                   End = Slot[1].getAsUINT64().value_or(0);
    llvm::Expected<json::Value> Parsed = json::parse(Text.slice(Begin, End));
    if (Parsed)
      return std::move(*Parsed);
    Fault = llvm::joinErrors(std::move(Fault),
                             badJson(Parsed.takeError(), Text.take_front(Begin).count('\n')));
    return nullptr;
  }
};

/// Reads one object. A missing or null field keeps its default; the first fault is reported.
class Reader {
public:
  Reader(const json::Object &From, json::Path At, Records *Cut = nullptr)
      : From(From), At(At), Cut(Cut) {}
  bool ok() const { return Ok; }

  template <typename T> void field(llvm::StringRef Key, T &Value) {
    if (const json::Value *Given = Ok ? present(Key) : nullptr)
      Ok = read(*Given, Value, At.field(Key));
  }

  void field(llvm::StringRef Key, std::optional<Integer> &Value) {
    Value.reset();
    field<std::optional<Integer>>(present("digits") ? "digits" : Key, Value);
  }

  template <typename T> void extra(llvm::StringRef Key, T &Value) { field(Key, Value); }
  void nullable(llvm::StringRef Key, std::string &Text) { field(Key, Text); }
  template <typename T> void derived(llvm::StringRef /*Key*/, const T & /*Value*/) {}

  template <typename T> void inlined(std::optional<T> &Value, llvm::StringRef Key) {
    if (present(Key))
      fields(*this, Value.emplace());
  }

private:
  const json::Value *present(llvm::StringRef Key) const {
    const json::Value *Given = From.get(Key);
    return Given && Given->kind() != json::Value::Null ? Given : nullptr;
  }

  static bool refuse(json::Path At, llvm::StringLiteral Why) {
    At.report(Why);
    return false;
  }

  static bool read(const json::Value &Given, unsigned &Value, json::Path At) {
    const std::optional<int64_t> Number = Given.getAsInteger();
    if (!Number || !llvm::isUInt<32>(*Number))
      return refuse(At, "expected a whole number from 0 to 4294967295");
    Value = static_cast<unsigned>(*Number);
    return true;
  }

  static bool read(const json::Value &Given, Integer &Value, json::Path At) {
    if (const std::optional<int64_t> Small = Given.getAsInteger()) {
      Value = Integer(*Small);
      return true;
    }
    llvm::StringRef Digits = Given.getAsString().value_or("");
    const bool Negative = Digits.consume_front("-");
    llvm::APInt Large;
    if (Digits.size() > MaxDigits || Digits.getAsInteger(10, Large))
      return refuse(At, "expected a whole number");
    Value = Integer(Large.zext(Large.getBitWidth() + 1)) * (Negative ? -1 : 1);
    return true;
  }

  static bool read(const json::Value &Given, llvm::StringRef &Path, json::Path At) {
    std::string Text;
    const bool Read = json::fromJSON(Given, Text, At);
    Path = intern(Text);
    return Read;
  }

  template <typename T>
  static bool read(const json::Value &Given, std::optional<T> &Value, json::Path At) {
    return read(Given, Value.emplace(), At);
  }

  template <typename T> bool read(const json::Value &Given, std::vector<T> &Items, json::Path At) {
    const json::Array *List = Given.getAsArray();
    if (!List)
      return refuse(At, "expected an array");
    for (const auto &[Index, Element] : llvm::enumerate(*List)) {
      T &Item = Items.emplace_back();
      const json::Array *Slot = Cut ? Element.getAsArray() : nullptr;
      if (!(Slot ? read(Cut->parse(*Slot), Item, At.index(Index))
                 : read(Element, Item, At.index(Index))))
        return false;
    }
    return true;
  }

  template <typename T> static bool read(const json::Value &Given, T &Value, json::Path At) {
    if constexpr (std::is_enum_v<T>) {
      const auto Names = spellings(Value);
      const auto *Found = llvm::find(Names, Given.getAsString().value_or(""));
      if (Found == Names.end())
        return refuse(At, "unknown value");
      Value = static_cast<T>(Found - Names.begin());
      return true;
    } else if constexpr (llvm::is_one_of<T, bool, double, std::string>::value) {
      return json::fromJSON(Given, Value, At);
    } else {
      if (!Given.getAsObject())
        return refuse(At, "expected an object");
      Reader Inner(*Given.getAsObject(), At);
      fields(Inner, Value);
      return Inner.ok();
    }
  }

  const json::Object &From;
  json::Path At;
  Records *Cut; ///< At the top level only.
  bool Ok = true;
};

/// \p Text with each record of a top-level list replaced by its [begin, end] and its line breaks.
/// Nothing if it nests too deep.
std::optional<std::string> withoutRecords(llvm::StringRef Text) {
  constexpr int RecordDepth = 3;
  std::string Rest;
  size_t Copied = 0, Begin = 0;
  int Depth = 0;
  bool InString = false;
  for (size_t At = 0; At < Text.size(); ++At) {
    const char C = Text[At];
    if (C == '"') {
      InString = !InString;
    } else if (InString) {
      At += C == '\\' ? 1 : 0;
    } else if (C == '[' || C == '{') {
      if (++Depth > MaxNesting)
        return std::nullopt;
      Begin = Depth == RecordDepth ? At : Begin;
    } else if ((C == ']' || C == '}') && Depth-- == RecordDepth && Text[Begin] == '{') {
      Rest += llvm::formatv("{0}[{1},{2}]", Text.slice(Copied, Begin), Begin, At + 1);
      Rest.append(Text.slice(Begin, At).count('\n'), '\n');
      Copied = At + 1;
    }
  }
  return Rest + Text.substr(Copied).str();
}

llvm::Error checkVersion(const json::Object *Top) {
  const int64_t Version = Top ? Top->getInteger("schema").value_or(0) : 0;
  if (Version > SchemaVersion)
    return llvm::createStringError(
        llvm::formatv("saved in format {0} by offload-estimate {1}, but this version reads only up "
                      "to format {2}; upgrade to read it",
                      Version, Top->getString("tool_version").value_or("of a later date"),
                      SchemaVersion)
            .str());
  if (Version < 1 || !Top->get("regions"))
    return notAResult("it has no \"schema\" number or no \"regions\"; save one with --format json");
  return llvm::Error::success();
}

} // namespace

llvm::Expected<Result> readJson(llvm::StringRef Text) {
  Text.consume_front("\xEF\xBB\xBF");
  const std::optional<std::string> Top = withoutRecords(Text);
  if (!Top)
    return notAResult("it nests more than " + llvm::Twine(MaxNesting) + " deep");
  llvm::Expected<json::Value> Parsed = json::parse(*Top);
  if (!Parsed)
    return badJson(Parsed.takeError(), 0);
  if (llvm::Error Refusal = checkVersion(Parsed->getAsObject()))
    return Refusal;

  Result R;
  json::Path::Root Root("result");
  Records Cut{Text};
  Reader Fields(*Parsed->getAsObject(), Root, &Cut);
  fields(Fields, R);
  if (Cut.Fault)
    return std::move(Cut.Fault);
  if (!Fields.ok())
    return Root.getError();
  return R;
}

} // namespace offload::result
