// Numbers are LEB128, and each distinct string is written once. One list of each record's
// fields serves both directions.

#include "analyzer/ir/Serialize.h"
#include "analyzer/ir/Verify.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/DataExtractor.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/LEB128.h"
#include "llvm/Support/xxhash.h"

namespace offload::ir {
namespace {

constexpr llvm::StringLiteral Magic = "offload-estimate summary 1\n";
constexpr unsigned MaxNesting = 200'000; ///< Fits the large stacks that summaries are read on.

template <class A> void fields(A &Io, Location &It) {
  Io(It.Line);
  if (It.Line)
    Io(It.File, It.Column, It.Begin, It.End, It.InMacro);
}
template <class A> void fields(A &Io, Type &It) { Io(It.Is, It.Bytes, It.Lanes); }
template <class A> void fields(A &Io, Value &It) {
  Io(It.Is, It.Operator, It.Of, It.Number, It.Text, It.Where, It.Operands);
}
template <class A> void fields(A &Io, RegionMark &It) {
  Io(It.Is, It.Id, It.Parent, It.Function, It.Model, It.Name, It.Where, It.EndLine);
}
template <class A> void fields(A &Io, Remark &It) { Io(It.Where, It.Text); }
template <class A> void fields(A &Io, MapWording &It) {
  Io(It.Retypes, It.Openings, It.DirectiveEnd, It.ItemText, It.ElementBytes, It.Sizes,
     It.DataRegion, It.Loops);
}
template <class A> void fields(A &Io, MapRequest &It) {
  Io(It.When, It.To, It.From, It.Always, It.Delete, It.Present, It.Implicit, It.Tracked, It.Private,
     It.Dynamic, It.Zeroed, It.Name, It.Item, It.Wording);
}
template <class A> void fields(A &Io, Stmt &It) {
  Io(It.Is, It.Flags, It.Of, It.Number, It.Result, It.ReadOnly, It.Text, It.Where, It.Operands,
     It.Body, It.Other, It.Mark, It.Request);
}
template <class A> void fields(A &Io, Variable &It) {
  Io(It.Name, It.Of, It.Is, It.In, It.Register, It.Restrict, It.DeclaredBytes, It.Where);
}
template <class A> void fields(A &Io, Function &It) {
  Io(It.Key, It.Name, It.QualifiedName, It.Maker, It.Where, It.InLibrary, It.IsKernel,
     It.Parameters, It.Result, It.Locals, It.Body);
}
template <class A> void fields(A &Io, Global &It) {
  Io(It.Key, It.As, It.Bytes, It.Defined, It.Constant, It.ResidentOnDevice, It.Initialiser);
}
template <class A> void fields(A &Io, ClassTable::Entry &It) { Io(It.Method, It.Overrider); }
template <class A> void fields(A &Io, ClassTable &It) { Io(It.Key, It.Entries); }
template <class A> void fields(A &Io, Comment &It) { Io(It.Where, It.Text); }
template <class A> void fields(A &Io, Unit &It) {
  Io(It.File, It.FilesRead, It.StandIns, It.UnifiedMemory, It.Functions, It.Globals, It.Classes,
     It.Comments, It.IgnoredDirectives);
}

class Writer {
public:
  explicit Writer(std::string &Bytes) : Out(Bytes) {}
  template <class... Parts> void operator()(const Parts &...Each) { (write(Each), ...); }

private:
  void number(int64_t Value) { llvm::encodeSLEB128(Value, Out); }
  void write(llvm::StringRef Text) {
    auto [Entry, IsNew] = Strings.try_emplace(Text, Strings.size());
    number(Entry->second);
    if (IsNew) {
      number(static_cast<int64_t>(Text.size()));
      Out << Text;
    }
  }
  void write(const std::string &Text) { write(llvm::StringRef(Text)); }
  template <class T> void write(const std::vector<T> &Items) {
    number(static_cast<int64_t>(Items.size()));
    for (const T &Item : Items)
      write(Item);
  }
  template <class T> void write(const std::shared_ptr<T> &Item) {
    number(Item != nullptr);
    if (Item)
      write(*Item);
  }
  template <class T> void write(const T &Item) {
    if constexpr (std::is_class_v<T>)
      fields(*this, const_cast<T &>(Item));
    else
      number(static_cast<int64_t>(Item));
  }

  llvm::raw_string_ostream Out;
  llvm::StringMap<int64_t> Strings;
};

class Reader {
public:
  explicit Reader(llvm::StringRef Bytes) : In(Bytes, /*IsLittleEndian=*/true, 8) {}
  template <class... Parts> void operator()(Parts &...Each) { (read(Each), ...); }
  bool finish() { return !llvm::errorToBool(At.takeError()) && !Damaged && In.eof(At); }

private:
  /// A count of things that each take at least a byte.
  size_t count() {
    const auto Count = static_cast<uint64_t>(In.getSLEB128(At));
    Damaged |= Count > In.size() - At.tell() || Nesting > MaxNesting;
    return Damaged ? 0 : Count;
  }
  size_t stringIndex() {
    const auto Index = static_cast<uint64_t>(In.getSLEB128(At));
    if (Index < Strings.size())
      return Index;
    Damaged |= Index > Strings.size();
    Strings.push_back({In.getBytes(At, count()), {}});
    return Strings.size() - 1;
  }
  void read(std::string &Text) { Text = Strings[stringIndex()].Raw; }
  void read(llvm::StringRef &Text) {
    String &Entry = Strings[stringIndex()];
    if (Entry.Interned.size() != Entry.Raw.size())
      Entry.Interned = intern(Entry.Raw);
    Text = Entry.Interned;
  }
  template <class T> void read(std::vector<T> &Items) {
    const size_t Count = count();
    Items.reserve(std::min<size_t>(Count, 64));
    ++Nesting;
    while (Items.size() < Count && At && !Damaged)
      read(Items.emplace_back());
    --Nesting;
  }
  template <class T> void read(std::shared_ptr<T> &Item) {
    if (In.getSLEB128(At))
      read(*(Item = std::make_shared<T>()));
  }
  template <class T> void read(T &Item) {
    if constexpr (std::is_class_v<T>)
      fields(*this, Item);
    else
      Item = static_cast<T>(In.getSLEB128(At));
  }

  struct String {
    llvm::StringRef Raw, Interned;
  };
  llvm::DataExtractor In;
  llvm::DataExtractor::Cursor At{0};
  std::vector<String> Strings;
  unsigned Nesting = 0;
  bool Damaged = false;
};

std::string checksum(llvm::StringRef Bytes) {
  std::string Sum(sizeof(uint64_t), 0);
  llvm::support::endian::write64le(Sum.data(), llvm::xxh3_64bits(Bytes));
  return Sum;
}

} // namespace

std::string serialize(const Unit &Summary) {
  std::string Bytes;
  Writer{Bytes}(Summary);
  return Magic.str() + checksum(Bytes) + Bytes;
}

llvm::Expected<Unit> deserialize(llvm::StringRef Bytes) {
  if (!Bytes.consume_front(Magic))
    return llvm::createStringError("it is not a summary in this version's format");
  const llvm::StringRef Body = Bytes.substr(sizeof(uint64_t));
  Unit Summary;
  Reader In(Body);
  if (Bytes.starts_with(checksum(Body)))
    In(Summary);
  if (!In.finish() || Body.empty() || !isWellFormed(Summary))
    return llvm::createStringError("the summary is damaged");
  return Summary;
}

} // namespace offload::ir
